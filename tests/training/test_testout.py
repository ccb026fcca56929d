import re
from dataclasses import replace

import pytest

from blackjack_app import odds
from blackjack_app.domain.cards import DECK, parse_cards
from blackjack_app.domain.counting import HI_LO, SYSTEMS, Count
from blackjack_app.domain.rules import CASINO
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.spread_notation import parse_spread
from blackjack_app.models import Player, Round, ShoeTest
from blackjack_app.training.counting.presenters import counting_track
from blackjack_app.training.testout.presenters import table_of
from blackjack_app.training.testout.queries.report import Edge, report_on
from blackjack_app.training.testout.queries.state import Action, Task, states_of
from tests.support.visitor import HTMX, Visitor

SHORT = "/practice/test-out/?decks=4&surrender=false&hit_soft_17=true"
SPREAD = "0:1,1:2,2:4,3:8"


def start(visitor, address=SHORT, *, secret="01", **terms):
    visitor.get(address).press("#start", **{"spread": SPREAD, "bots": "2", **terms})
    ShoeTest.objects.filter(finished_at=None).update(secret=secret * 32)
    return visitor.get()


def task(visitor):
    return next(iter(visitor.values("[data-task]", "data-task")), None)


class Counter:
    """Knows only the cards that the pages have shown."""

    def __init__(self, visitor):
        self.visitor, self.test = visitor, ShoeTest.objects.latest("pk")
        self.system, self.rules = SYSTEMS[self.test.system], self.test.rules
        self.indices = odds.indices(self.rules, self.system).best(18)
        self.spread = parse_spread(self.test.spread, self.system, self.rules.decks)
        self.discards, self.showing = [], []

    @property
    def count(self):
        seen = [*self.discards, *self.showing]
        running = self.system.starting_count(self.rules.decks) + self.system.sum_of(seen)
        return Count(running, 52 * self.rules.decks - len(seen), self.system)

    def right_answer(self):
        if self.visitor.text(".felt .ask").startswith("A new shoe"):
            self.discards, self.showing = [], []
        self.showing = parse_cards(" ".join(self.visitor.cards)) if self.visitor.cards else self.showing
        if task(self.visitor) == "count":
            return {"count": self.count.running}
        if task(self.visitor) == "bet":
            self.discards, self.showing = [*self.discards, *self.showing], []
            return {"units": self.spread.units_at(self.count.to_play_by)}
        situation = states_of(ShoeTest.objects.get(pk=self.test.pk))[-1].situation
        return {
            "move": self.indices.move(odds.cell_of(situation), situation.legal_moves, self.count.to_play_by)
        }

    def play(self, change=lambda answer: answer):
        while task(self.visitor):
            path, data = self.visitor.form_of("#dock button:not([type=button])")
            data = {name: data[name] for name in ("csrfmiddlewaretoken", "step")}
            self.visitor.post(path, data | change(self.right_answer()))
            assert self.visitor.alerts == ""
        return ShoeTest.objects.get(pk=self.test.pk)


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    "terms",
    [{}, {"system": "halves", "spread": "-3:0,-2:1,2:4", "bots": "1"}, {"system": "ko", "bots": "4"}],
    ids=["hi-lo", "sitting out", "ko"],
)
def test_a_counter_who_sees_only_the_page_can_pass(guest, terms):
    balance = start(guest, **terms).balance

    test = Counter(guest).play()

    assert test.is_passed
    assert "A perfect shoe" in guest.text("h1")
    assert min(test.report[name]["asked"] for name in ("counts", "plays", "bets")) >= 2
    assert (guest.balance, Round.objects.count()) == (balance, 0)


@pytest.mark.slow
def test_each_error_is_listed_and_priced(guest):
    def blunder(answer):
        if "count" in answer:
            return {"count": answer["count"] + 20}
        if "units" in answer:
            return {"units": 100}
        return {"move": "stand"} if answer["move"] == "hit" else answer

    test = Counter(start(guest)).play(blunder)

    counts, plays, bets = (test.report[name] for name in ("counts", "plays", "bets"))
    assert not test.is_passed
    assert (len(counts["errors"]), len(bets["errors"])) == (counts["asked"], bets["asked"])
    # The first bet is off the top, where 99 units too many lose the house edge.
    assert bets["errors"][0]["cost"] == pytest.approx(-99 * odds.round_value(test.rules))
    assert {(error["move"], error["due"]) for error in plays["errors"]} == {("stand", "hit")}
    assert max(error["cost"] for error in plays["errors"]) > 1
    assert len(guest.select(".errors li")) == sum(len(each["errors"]) for each in (counts, plays, bets))
    assert "You bet 100. At 0 your spread says 1" in guest.text("#bets")
    assert "decks=4" in guest.values("#plays a", "href")[0]


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "spread"), [(1, "1-8"), (2, "1-8"), (2, "0-12")])
def test_new_shoes_come_until_a_flawless_counter_has_passed(guest, decks, spread):
    test = Counter(start(guest, f"/practice/test-out/?decks={decks}", bots="3", spread=spread)).play()

    assert test.is_passed
    assert sum(each.play is None for each in states_of(test)) > 1


def test_terms_that_could_never_bet_are_refused(guest):
    guest.get("/practice/test-out/?decks=1").press("#start", spread="0-12", bots="5")

    assert "fewer bots" in guest.alerts


def test_the_report_names_the_index_that_leads_to_the_move(guest):
    test, indices = (
        ShoeTest(options={}, system="hi-lo", secret="01" * 32, bots=0),
        odds.indices(CASINO, HI_LO),
    )
    rich = Shoe(6, tuple(6 - 3 * (2 <= card.points <= 6 and card.suit in "CD") for card in DECK))
    sitting = replace(states_of(test)[0], shoe=rich, cards=parse_cards("TS 9H 5S TH 2S 2H"))
    steps = [(sitting.after(Action(Task.BET, "1")), Action(Task.MOVE, "stand"))]

    (error,) = report_on(steps, indices, parse_spread("1", HI_LO, 6), Edge(0, 0)).plays.errors

    assert (error["due"], error["index"]) == ("surrender", 2)


@pytest.mark.slow
def test_the_track_keeps_the_pages_system_and_rules(guest):
    Counter(start(guest)).play()
    player, rules = Player.objects.get(), replace(CASINO, decks=2)

    last = counting_track(player, SYSTEMS["zen"], rules).steps[-1]

    assert (counting_track(player).steps[-1].is_passed, last.is_passed) == (True, False)
    assert guest.get(last.url).values("[name=system] [selected]", "value") == ["zen"]
    assert "decks=2" in last.url


def test_an_edge_grows_with_the_count_alike_in_a_balanced_and_an_unbalanced_system():
    edge, ko = Edge(-0.005, 0.005), SYSTEMS["ko"]

    assert edge.at(Count(12, 156, HI_LO)) == pytest.approx(0.015)
    # KO's pivot is a true count of 4 at any depth, and a new shoe is neutral.
    assert [edge.at(Count(4, unseen, ko)) for unseen in (52, 260)] == pytest.approx([0.015, 0.015])
    assert edge.at(Count(-20, 312, ko)) == pytest.approx(-0.005)


def test_the_felt_has_no_figure_and_no_hole_card(guest):
    start(guest).press("[name=units]")
    sitting = states_of(ShoeTest.objects.get())[-1]

    assert not sitting.play.is_finished
    assert sorted(guest.cards) == sorted(map(str, sitting.play.shown_cards))
    for card in guest.select(".card"):
        card.decompose()
    assert not re.search(r"\d", guest.text("#drill .felt"))


@pytest.mark.slow
def test_each_card_is_dealt_once_and_in_its_order(guest):
    test = Counter(start(guest, "/practice/test-out/?preset=standard", bots="5")).play()
    sittings, dealt, splits = states_of(test), [], 0

    for end, sitting in enumerate(sittings, start=1):
        table = table_of(sittings[:end])
        if sitting.task == "bot" or not table.dealer:
            continue
        hands = [table.dealer, *table.own, *(hand for hands in table.bots for hand in hands)]
        turns = {turn: card for each in hands for turn, card in zip(each.turns, each.hand.cards, strict=True)}
        dealt += [turns[turn] for turn in sorted(turns) if turn]
        splits += len(hands) > 7

    seen = sittings[0].cards[: 312 - sittings[-1].count.unseen_cards]
    assert splits
    assert sorted(map(str, dealt)) == sorted(map(str, seen))
    assert dealt[:7] == list(seen[:7])


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_double_tap_acts_once(guest, headers):
    form = start(guest).form_of("[name=units]")
    guest.post(*form)
    actions = ShoeTest.objects.get().actions

    guest.post(*form, headers=headers)

    assert "already moved on" in guest.alerts
    # The first answer may have been lost, so its cards are dealt in full view again.
    assert guest.select("[data-seen]") == []
    assert ShoeTest.objects.get().actions == actions


def test_a_new_shoe_replaces_an_unfinished_one_but_a_second_tap_does_not(guest):
    form = guest.get(SHORT).form_of("#start")
    first = guest.post(*form).path
    assert guest.post(*form).path == first

    guest.press("[name=units]").post(*form)

    assert (ShoeTest.objects.count(), ShoeTest.objects.get().actions) == (1, [])
    assert "no longer there" in guest.get(first).alerts


def test_another_player_cannot_open_it(guest):
    other = Visitor().sit_solo().get(start(guest).path)

    assert (other.path, task(other)) == ("/practice/test-out/", None)


def test_the_labs_spread_and_a_wrong_one_stay_as_typed(guest):
    guest.get("/practice/test-out/?game=casino&decks=2&system=Zen&spread=1:1,4:6")
    assert (guest.text(".spread-steps"), guest.alerts) == ("True count Bet ≤+3 1 ≥+4 6", "")

    guest.press("#start", spread="12-1")

    assert guest.values("form.panel [name=spread]", "value") == ["12-1"]
    assert (guest.values("[aria-invalid]", "name"), Player.objects.count()) == (["spread"], 0)
