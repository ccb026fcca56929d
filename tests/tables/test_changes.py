"""A page that takes a change from its stream ends as the page that its viewer would have fetched."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest
from django.utils import timezone

from blackjack_app.accounts.services import moderation
from blackjack_app.models import Player
from blackjack_app.tables.presenters.changes import change_between, snapshot_of
from blackjack_app.tables.queries.loading import load_state
from tests.support.evening import Evening
from tests.support.markup import attribute_of, parse, select
from tests.support.stacking import seed_for
from tests.support.visitor import Visitor

PLAYS = ["deal", "hit", "stand", "double", "split", "surrender", "insure", "decline"]


def scene_at(code):
    return snapshot_of(load_state(code), now=timezone.now())


def like_of(page, part):
    if owner := attribute_of(part, "data-owner"):
        return page.css_first(f'.seat[data-owner="{owner}"]')
    return page.css_first(f"#{part.id}" if part.id else "#felt .clock")


def show_change(page, html):
    """As `live.js` does. Says whether the page could take it."""
    parts = parse(f"<!doctype html><body>{html}").css("body > *")
    is_own = any("mine" in attribute_of(like_of(page, part), "class") for part in parts)
    if is_own or page.css("[data-turn], .tally") or not page.css(".seat.mine"):
        return False
    for part in parts:
        like_of(page, part).replace_with(part)
    felt = page.css_first("#felt").attrs
    felt["data-version"] = str(int(felt["data-version"]) + 1)
    return True


def looks_of(page):
    for fleeting in reversed(select(page, "[name=csrfmiddlewaretoken], .clock progress, [role=timer]")):
        fleeting.decompose()
    return " ".join(page.body.html.split()).split("<")


def play_at_random(people, steps, chance):
    """Count the pages that took a bet, that took a move, and that had to fetch."""
    code, counts = people[0].code, Counter()
    for _ in range(steps):
        owed = [(each, move) for each in people for move in PLAYS if move in each.moves]
        if not owed:
            break
        mover, move = chance.choice(owed)
        others, before = [each for each in people if each is not mover], scene_at(code)
        mover.move(move)
        html = change_between(before, scene_at(code))
        for other in others:
            shown, fetched = parse(other.html), other.get().html
            if html and show_change(shown, html):
                assert looks_of(shown) == looks_of(parse(fetched))
                counts["bet" if move == "deal" else "move"] += 1
            else:
                counts["fetch"] += 1
    return counts


def seated(count, **choices):
    host = Visitor().open_table(mode="live", **choices)
    friends = [Visitor().get(host.path).move("sit", name=f"p{number}") for number in range(count - 1)]
    return [each.get() for each in (host, *friends)]


@pytest.mark.slow_after_first
@pytest.mark.parametrize("choices", [{}, {"bots": 2}, {"game": "party"}], ids=str)
def test_at_a_live_table(db, choices):
    counts = play_at_random(seated(3, **choices), 24, random.Random(1))

    assert set(counts) == {"bet", "move", "fetch"}


@pytest.mark.slow
def test_in_a_tournament(db):
    evening = Evening("bom", "cho", hands=5).start()

    counts = play_at_random(list(evening.people.values()), 20, random.Random(2))

    assert set(counts) == {"bet", "move", "fetch"}


def test_a_tournaments_bet_stays_secret(db):
    first, *_others = Evening("bom", "cho").start().in_order
    before = scene_at(first.code)

    first.move("deal", bet="7,777")

    html = change_between(before, scene_at(first.code))
    assert ("has bet" in html, re.search("7,?777", html)) == (True, None)


def test_a_hit_carries_that_seats_cards_and_no_others(db):
    people = seated(3)
    seed = seed_for(people[0].code, "2 ? ? 9 3 ? ? ? 4", other_seeds=[None] * 3)
    for each in people:
        each.get().move("deal", seed=seed)
    before = scene_at(people[0].code)

    people[0].get().move("hit")

    html = change_between(before, scene_at(people[0].code))
    assert [card[0] for card in re.findall(r'data-card="(\w+)"', html)] == ["2", "3", "4"]


def test_what_is_no_bet_or_move_makes_every_page_fetch(db, django_capture_on_commit_callbacks):
    host, friend, _third = seated(3)
    scenes = [scene_at(host.code)]

    friend.press("#reactions button")
    scenes.append(scene_at(host.code))
    with django_capture_on_commit_callbacks(execute=True):
        moderation.set_suspended(player=Player.objects.latest("pk"), is_suspended=True, now=timezone.now())
    scenes.append(scene_at(host.code))

    assert scenes[0].version < scenes[1].version < scenes[2].version
    assert [change_between(*pair) for pair in pairwise(scenes)] == [None, None]


def test_two_steps_at_once_make_every_page_fetch(db):
    host, friend, _third = seated(3)
    before = scene_at(host.code)

    host.move("deal")
    friend.move("deal")

    assert change_between(before, scene_at(host.code)) is None
