import re

import pytest

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import HI_LO, Count
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Decision, IndexSet, Player, Wager
from blackjack_app.strategy.text.coach import count_text
from blackjack_app.tables.presenters.coach import final_count, table_count
from blackjack_app.tables.queries.loading import load_state
from tests.support.stacking import reseal
from tests.support.visitor import Visitor

# Six decks less three of each 2 to 6 of two suits: a Hi-Lo running count of +30, with 5.4 decks left.
RICH = Shoe(6, tuple(6 - 3 * (2 <= card.points <= 6 and card.suit in "CD") for card in DECK))


def counter(visitor, system="hi-lo", **choices):
    return visitor.get("/counting/").press("#save", system=system, **choices)


def at_rich_table(visitor, **rules):
    visitor.open_table(**rules)
    reseal(visitor.code, shoe=RICH)
    return visitor.get()


def test_an_index_play_gets_its_own_grade_at_the_table_and_in_the_review(guest):
    at_rich_table(counter(guest)).deal("T 3 2").move("stand")

    said = "Stand follows the index: count +5, index +2. Hi-Lo: Stand at +2 or more; otherwise hit."
    assert said in guest.text(".advice summary")
    assert Wager.objects.values_list("counted_moves", "mistakes").get() == (1, 0)
    assert said in guest.get(f"/rounds/{Decision.objects.get().round_id}/").text("#step-1")


def test_a_stored_grade_stays_when_the_system_changes(guest):
    at_rich_table(counter(guest)).deal("T 3 2").move("stand")

    counter(guest, "zen").get(f"/rounds/{Decision.objects.get().round_id}/")

    assert "count +5, index +2. Hi-Lo:" in guest.text("#step-1")


@pytest.mark.parametrize(
    ("choices", "verdict"),
    [({"plays": "18", "is_held_to_plays": "on"}, "missed"), ({"plays": "18"}, "chart")],
)
def test_a_player_who_asks_for_it_is_told_of_a_missed_play(guest, choices, verdict):
    at_rich_table(counter(guest, **choices)).deal("T 3 2 ? T").move("hit")

    assert Decision.objects.get().verdict == verdict
    assert ("Missed index play: Stand at count +5, index +2." in guest.text(".advice")) == (
        verdict == "missed"
    )
    guest.get(f"/rounds/{Decision.objects.get().round_id}/")
    assert ("1 index play was missed." in guest.text("#summary")) == (verdict == "missed")


def test_a_move_never_solves_a_whole_set(guest):
    at_rich_table(counter(guest, is_held_to_plays="on"), hit_soft_17="true")
    table, stored = guest.path, IndexSet.objects.count()
    (address,) = guest.values("#lacks-indices", "hx-get")

    guest.deal("T 3 2 ? T").move("hit")

    assert (Decision.objects.get().verdict, IndexSet.objects.count()) == ("chart", stored)
    assert guest.get(address).get(table).select("#lacks-indices") == []


def test_a_played_or_missed_index_marks_the_map_and_leaves_the_charts_cell_alone(guest):
    at_rich_table(counter(guest, is_held_to_plays="on")).deal("T 3 2 ? T").move("hit")

    guest.get("/learn/")

    assert guest.values("#index-map [data-cell=hard-12-3] [data-standing]", "data-standing") == [
        "new",
        "missed",
    ]
    assert guest.values("#hard-12-3", "data-standing") == ["new"]


@pytest.mark.parametrize(
    ("system", "tally"),
    [("ko", "Running count −19"), ("halves", "Running count +2, true count +0.3")],
)
def test_the_table_counts_in_the_players_system(guest, system, tally):
    counter(guest, system).sit_solo().press("#count-show").deal("5 5 T")

    assert guest.text(".tally") == tally
    assert Player.objects.get().counts_by.title in guest.text("#count-title")


@pytest.mark.parametrize(
    ("system", "typed", "answer"),
    [
        ("halves", "0,0", "Right."),
        ("halves", "2½", "Not quite."),
        ("halves", "2.25", "or with a half"),
        ("hi-lo", "+2,5", "whole number from"),
        ("ko", "−20", "Right. Running count −20."),
    ],
)
def test_a_guess_is_read_in_the_players_system(guest, system, typed, answer):
    counter(guest, system).sit_solo().press("#count-ask").press("#check-count", guess=typed)

    assert answer in guest.text("#count-form")


def test_the_grade_reads_in_korean(db):
    visitor = at_rich_table(counter(Visitor("ko"))).deal("T 3 2").move("stand")

    assert "인덱스대로 스탠드(카운트 +5, 인덱스 +2)." in visitor.text(".advice summary")


@pytest.mark.parametrize(("move", "verdict"), [("insure", "mistake"), ("decline", "best")])
def test_a_counter_is_told_the_index_of_insurance_and_not_never(guest, move, verdict):
    counter(guest).sit_solo().deal("9 A 9 8").move(move)

    assert "The count was −1. Hi-Lo: Insure at +3 or more" in guest.text(".advice summary")
    assert Decision.objects.get().verdict == verdict


def test_a_counter_is_told_why_a_table_has_no_count(guest):
    assert "shuffled for every round" in counter(guest).open_table(penetration="0").text("#no-count")


def test_a_beginner_who_insures_hears_of_no_index(guest):
    at_rich_table(guest).deal("T A 9 5").move("insure")

    assert Decision.objects.get().verdict != "mistake"
    assert not re.search("index|count", guest.text(".advice"))


def test_a_counter_who_stands_on_16_is_told_that_surrender_comes_first(guest):
    at_rich_table(counter(guest)).deal("T T 6 7").move("stand")

    step = guest.get(f"/rounds/{Decision.objects.get().round_id}/").text("#step-1")
    assert "Played: Stand Surrender was best. Surrender comes first" in step
    assert "If you cannot surrender: Stand at 0 or more" in step


@pytest.mark.parametrize(
    ("running", "unseen", "true"), [(13, 228, "+2.9"), (-1, 300, "−0.2"), (6, 104, "+3.0")]
)
def test_the_true_count_is_never_rounded_up_to_an_index(running, unseen, true):
    assert count_text(Count(running, unseen)).endswith(f"true count {true}")


def test_bots_who_bring_on_a_new_shoe_are_known_to_before_the_bet(guest):
    guest.open_table(decks=2)
    reseal(guest.code, shoe=Shoe(2, (0,) * 22 + (2,) * 30))
    assert "60 of 104 cards left A new shoe comes when 26 are left." in guest.get().text()

    guest.press("#bots-6")

    assert "104 of 104 cards left A new shoe comes when 63 are left." in guest.text()
    assert "New shoe" in guest.text("#prompt")
    state = load_state(guest.code)
    assert (table_count(state, HI_LO).running, final_count(state, HI_LO).running) == (0, 28)
