import pytest

from blackjack_app.models import DrillAnswer, Player, Transfer
from tests.support.visitor import Visitor

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)


def drill(visitor, cell, move):
    return visitor.get(f"/practice/?cell={cell}").move(move)


def asked(visitor):
    return visitor.values("#drill", "data-cell")[0]


def result(visitor):
    return visitor.values("#drill", "data-result")[0]


def number(visitor, selector):
    return float(visitor.text(selector).replace("−", "-"))


def test_only_an_answer_makes_a_guest_and_nothing_is_staked(guest):
    guest.get("/practice/?cell=hard-16-10")
    assert (asked(guest), guest.cards, Player.objects.count()) == ("hard-16-10", [], 0)
    assert guest.moves == {"hit", "stand", "double", "surrender"}

    guest.move("double")

    assert (result(guest), guest.moves) == ("wrong", set())
    assert guest.text(".headline").startswith("Surrender was best. Double cost")
    assert list(Transfer.objects.values_list("kind", flat=True)) == ["grant"]
    assert asked(guest.press("#next")) != "hard-16-10"


def test_an_answer_sent_twice_counts_once_and_cannot_be_corrected(guest):
    path, data = guest.get("/practice/?cell=hard-5-2").form_of("#move-stand")

    guest.post(path, data).post(path, data).post(path, {**data, "move": "hit"})

    assert (result(guest), DrillAnswer.objects.count()) == ("wrong", 1)
    assert result(Visitor().get(guest.path)) is None


def test_streaks_and_accuracy_by_kind(guest):
    for cell, move in [
        ("hard-5-2", "hit"),
        ("pair-8-6", "split"),
        ("hard-19-6", "hit"),
        ("soft-20-6", "stand"),
    ]:
        drill(guest, cell, move)

    assert (guest.text("#streak"), guest.text("#best-streak")) == ("1", "2")
    assert guest.text("[data-kind] td") == "1/2 50% 1/1 100% 1/1 100% 3/4 75%"
    assert guest.get("/practice/true-count/").text("#streak") == "0"


@pytest.mark.parametrize(("game", "values"), [("casino", "5 T 3 7"), ("party", "5 3 T 7")])
def test_a_mistake_at_the_table_is_the_next_question_under_its_rules(guest, game, values):
    cards = guest.sit_solo(game).deal(values).values(".hand .card", "aria-label")

    guest.move("stand").get("/practice/")

    assert (asked(guest), guest.values(".hand .card", "aria-label")) == ("hard-8-10", cards)
    assert ("double" in guest.moves) == (game == "casino")
    assert "missed this one" in guest.text()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"move": "split"}, "not allowed"),
        ({"move": "fold"}, "no move “fold”"),
        ({"question": "x"}, "out of date"),
    ],
)
def test_a_bad_answer_is_told_why_and_not_counted(guest, sent, cause):
    assert cause in guest.get("/practice/?cell=hard-16-10").press("#move-hit", **sent).alerts
    assert not Player.objects.exists()


@pytest.mark.parametrize(("error", "verdict"), [(0, "right"), (1, "wrong")])
def test_the_running_count(guest, error, verdict):
    names = guest.get("/practice/running-count/").values(".run .card", "aria-label")
    count = number(guest, "#start") + sum(TAGS.get(name[0], -1) for name in names)

    assert result(guest.press("#check", count=f"{count + error:+.0f}")) == verdict


@pytest.mark.parametrize(("error", "verdict"), [(0, "right"), (2, "wrong")])
def test_the_true_count(guest, error, verdict):
    guest.get("/practice/true-count/")
    count = round(number(guest, "#running") / number(guest, "#decks-left"))

    assert result(guest.press("#check", count=count + error)) == verdict


@pytest.mark.parametrize("typed", ["", "1.5", "many", "9" * 5000])
def test_a_count_that_is_not_a_whole_number_stays_with_its_question(guest, typed):
    cards = guest.get("/practice/running-count/").values(".run .card", "aria-label")

    assert "whole number" in guest.press("#check", count=typed).alerts
    assert (guest.values(".count", "value"), guest.values(".run .card", "aria-label")) == ([typed], cards)


def test_a_split_hand_comes_back_without_the_moves_that_it_lacked(guest):
    guest.sit_solo().deal("8 6 8 T 3 T 9").move("split").move("stand").move("stand")

    guest.get("/practice/").move("double")

    assert guest.values(".values tr", "data-move") == ["double", "hit", "stand"]
