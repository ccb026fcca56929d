"""A page that takes the changes from its stream ends as the page that its viewer would have fetched."""

import random
import re

import pytest
from django.utils import timezone

from blackjack_app.accounts.services import moderation
from blackjack_app.models import Player
from blackjack_app.tables.presenters.changes import Changes
from blackjack_app.tables.queries.followers import Follower
from blackjack_app.tables.queries.loading import load_state
from tests.support.evening import Evening
from tests.support.markup import parse, select
from tests.support.stacking import seed_for
from tests.support.visitor import Visitor

PLAYS = ["deal", "hit", "stand", "double", "split", "surrender", "insure", "decline"]


class Stream:
    """The pages of these visitors, which only ever change by what is pushed to them."""

    def __init__(self, visitors):
        self.code, self.changes = visitors[0].code, Changes()
        self.visitors = {self._follower(each, number): each for number, each in enumerate(visitors)}
        self.pages = {follower: parse(each.get().html) for follower, each in self.visitors.items()}
        self.push()

    def _follower(self, visitor, number):
        session = visitor.client.session
        return Follower(
            visitor.response["Content-Language"],
            f"token{number}",
            session.get("guest_id"),
            session.session_key,
        )

    def push(self):
        """As `parts.js` shows them. Returns what each visitor got."""
        changes = self.changes.up_to(load_state(self.code), list(self.visitors), now=timezone.now())
        for follower, change in changes.items():
            for part in parse(f"<!doctype html><body>{change.html}").css("body > *"):
                if old := self.pages[follower].css_first(f"#{part.id}"):
                    old.replace_with(part)
        return {self.visitors[follower]: change.html for follower, change in changes.items()}

    def check(self):
        assert len(self.push()) == len(self.visitors)
        for follower, visitor in self.visitors.items():
            assert looks_of(self.pages[follower].html) == looks_of(visitor.get().html)


def looks_of(html):
    page = parse(html)
    for fleeting in reversed(
        select(page, "[name=csrfmiddlewaretoken], .clock progress, [role=timer], #greeting, #figures")
    ):
        fleeting.decompose()
    return re.sub(r'data-version="\d+"', "", " ".join(page.body.html.split())).split("<")


def play_at_random(people, steps, chance):
    stream = Stream(people)
    for _ in range(steps):
        owed = [(each, move) for each in people for move in PLAYS if move in each.moves]
        if not owed:
            break
        mover, move = chance.choice(owed)
        mover.move(move)
        stream.check()
    assert load_state(stream.code).round_row.number > 1


def seated(count, **choices):
    host = Visitor().open_table(mode="live", **choices)
    friends = [Visitor("ko").get(host.path).move("sit", name=f"p{number}") for number in range(count - 1)]
    return [each.get() for each in (host, *friends)]


@pytest.mark.slow_after_first
@pytest.mark.parametrize("choices", [{"bots": 2}, {}, {"game": "party"}], ids=str)
def test_at_a_live_table(db, choices):
    people = seated(2, **choices)
    Player.objects.filter(name="p0").update(count="show")

    play_at_random([*people, Visitor().get(people[0].path)], 16, random.Random(1))


def test_in_a_tournament(db):
    evening = Evening("bom", hands=5).start()

    play_at_random(list(evening.people.values()), 16, random.Random(2))


def test_what_is_no_bet_or_move_is_pushed_too(db, django_capture_on_commit_callbacks):
    host, friend, third = people = seated(3)
    stream = Stream(people)
    for visitor, button in (
        (friend, "#reactions button"),
        (friend, "#face-fox"),
        (host, "#bots-2"),
        (host, "#listing"),
    ):
        visitor.press(button)
        stream.check()

    host.move("leave").get(friend.path)
    stream.check()
    with django_capture_on_commit_callbacks(execute=True):
        moderation.set_suspended(player=Player.objects.latest("pk"), is_suspended=True, now=timezone.now())
    stream.check()
    assert (friend.values("#listing", "value"), third.moves) == (["false"], set())


def test_the_felt_is_the_same_for_every_viewer(db):
    host, friend = people = seated(2, bots=1)
    viewers = [host, Visitor().get(host.path).move("sit", name="cho"), Visitor().get(host.path)]

    def felts():
        return {re.sub(r"<progress.*?</span>", "", each.get().select("#felt")[0].html) for each in viewers}

    assert len(felts()) == 1
    for each in (*people, viewers[1]):
        each.get().move("deal")
        assert len(felts()) == 1
    assert friend.own_seat != host.own_seat


def test_a_tournaments_bet_is_pushed_to_its_player_alone(db):
    first, *others = Evening("bom", "cho").start().in_order
    stream = Stream([first, *others])

    first.move("deal", bet="7,777")

    pushed = stream.push()
    assert ["has bet" in html for html in pushed.values()] == [True] * 3
    assert [visitor for visitor, html in pushed.items() if re.search("7,?777", html)] == [first]


def test_a_hit_carries_that_seats_cards_and_nobody_elses_controls(db):
    people = seated(3)
    seed = seed_for(people[0].code, "2 ? ? 9 3 ? ? ? 4", other_seeds=[None] * 3)
    for each in people:
        each.get().move("deal", seed=seed)
    stream = Stream(people)

    people[0].get().move("hit")

    html = stream.push()[people[2]]
    assert [card[0] for card in re.findall(r'data-card="(\w+)"', html)] == ["2", "3", "4"]
    assert 'id="dock"' not in html


def test_a_pushed_form_has_its_own_viewers_token(db):
    host, friend = people = seated(2)
    stream = Stream(people)

    for each in people:
        each.move("deal")

    pushed = stream.push()
    tokens = [
        set(re.findall(r'csrfmiddlewaretoken" value="([^"]*)"', pushed[each])) for each in (host, friend)
    ]
    assert tokens == [{"token0"}, {"token1"}]


def test_nothing_more_is_pushed_once_the_session_has_ended(db):
    host, friend = people = seated(2)
    stream = Stream(people)

    friend.sign_up("bom")
    host.move("deal")

    assert list(stream.push()) == [host]


def test_whoever_belongs_elsewhere_has_to_fetch(db):
    evening = Evening("bom").start()
    stream = Stream(list(evening.people.values()))

    evening.host.get(f"{evening.path}standings/").move("cancel")

    assert stream.push() == {}
