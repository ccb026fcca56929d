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
    assert (asked(guest), len(guest.cards), Player.objects.count()) == ("hard-16-10", 3, 0)
    assert guest.moves == {"hit", "stand", "double", "surrender"}

    guest.move("double")

    assert (result(guest), guest.moves) == ("wrong", set())
    assert guest.text(".headline") == "Surrender was best."
    assert guest.text(".rule-of-thumb") == "Surrender hard 16 against 9 to A."
    assert "of the bet on average." in guest.text("details .why")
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


def practice_link(visitor):
    visitor.get(visitor.get("/history/").values(".history a", "href")[0])
    return visitor.values(".step a[href^='/practice/']", "href")[0]


@pytest.mark.parametrize("page", ["review", "stats"])
def test_practising_a_mistake_poses_that_very_decision(guest, page):
    guest.sit_solo().deal("5 T 2 T 4 4").move("hit").move("hit")
    cards = guest.values(".hand .card, .dealer [data-card]", "aria-label")
    link = practice_link(guest.move("stand"))
    assert guest.text("#step-3 .headline").startswith("Hit was best.")

    guest.get(link if page == "review" else guest.get("/stats/").values(".ranking a", "href")[0])

    assert guest.values(".hand .card, .dealer .card:not(.back)", "aria-label") == cards
    assert (guest.moves, guest.alerts) == ({"hit", "stand"}, "")
    assert result(guest.move("hit")) == "right"


def test_a_move_that_the_review_calls_best_is_right_in_the_drill_too(guest):
    # So few values are left in this shoe that standing on 12 against a 2 beats the chart's hit.
    guest.sit_solo().deal("T 2 2 T T T T T T").move("double")
    link = practice_link(guest)
    assert guest.text(".step .headline").startswith("Stand was best.")

    verdicts = [result(Visitor().get(link).move(move)) for move in ("stand", "hit", "double")]

    assert verdicts == ["right", "right", "wrong"]


def test_a_spoiled_link_to_a_question_says_so(guest):
    assert "out of date" in guest.get("/practice/?cell=hard-16-10&pose=x").alerts


@pytest.mark.parametrize("values", ["9 A 9 8", "A A T 8"])
def test_an_insurance_mistake_is_listed_in_the_stats_and_drilled(guest, values):
    guest.sit_solo().deal(values).move("insure")
    if "stand" in guest.moves:
        guest.move("stand")

    assert guest.get("/stats/").text(".ranking a > :first-child") == "1. Insurance"
    assert (asked(guest.get("/practice/")), guest.moves) == ("insurance", {"insure", "decline"})
    assert result(guest.move("decline")) == "right"
    assert guest.text("[data-kind=insurance]") == "Insurance 1/1 100%"


def test_insurance_can_be_asked_for_by_name_where_it_is_offered(guest):
    assert result(drill(guest, "insurance", "insure")) == "wrong"
    assert "no cell" in guest.get("/practice/?game=party&cell=insurance").alerts


@pytest.mark.parametrize("typed", ["−3", "-3", "–3", "－３", " - 3 "])
def test_a_minus_sign_is_read_however_it_is_written(guest, typed):
    guest.get("/practice/true-count/").press("#check", count=typed)

    assert DrillAnswer.objects.get().answer == "-3"
