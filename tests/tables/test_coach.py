import pytest

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Decision, Round, Seat
from tests.support.stacking import reseal
from tests.support.visitor import HTMX, Visitor

# Eric Farmer's analyzer, six decks off the top: 6 5 against a 6 is worth these for each unit bet.
HIT_11, DOUBLE_11 = 0.34133234789565, 0.682664695791299


def test_a_mistake_is_priced_in_won(guest):
    cost = round((DOUBLE_11 - HIT_11) * 10_000)

    guest.sit_solo().deal("6 6 5 ? T").move("hit")

    assert "11 vs 6: Double was best. Double hard 11 against 2 to 10." in guest.text(".advice summary")
    assert f"Hit gives up ₩{cost:,} on average." in guest.text(".advice .why")
    assert guest.text("#coach [data-move=double]").endswith(f"+₩{round(DOUBLE_11 * 10_000):,}")
    assert Decision.objects.values_list("verdict", "best", "cell", "cost").get() == (
        "mistake",
        "double",
        "hard-11-6",
        cost,
    )


def test_the_next_decisions_buttons_say_nothing_of_the_last(guest):
    guest.sit_solo().deal("T 6 3 ? 2").move("hit")

    assert "Stand was best" in guest.text(".advice")
    assert (guest.text("#move-hit"), guest.text("#move-stand")) == ("Hit H", "Stand S")


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    ("game", "values", "move", "words"),
    [
        (
            "casino",
            "T 6 6",
            "stand",
            "The dealer’s 6 busts 42% of the time, and a card would bust you 61% of the time.",
        ),
        ("casino", "T 6 9", "stand", "Standing wins"),
        ("casino", "A 8 8", "stand", "; after one more card you win"),
        ("casino", "T 8 3", "stand", "while a card busts you 39% of the time"),
        ("casino", "2 8 3", "stand", "No card can bust you"),
        (
            "casino",
            "6 6 5",
            "double",
            "doubling averages +68.3% of the bet, and hitting, which may draw again, +34.1%",
        ),
        ("casino", "6 A 5 7", "decline hit", "doubling averages +"),
        ("casino", "2 9 3", "double", "doubling averages −"),
        ("casino", "T 6 9", "double", "and standing +"),
        ("casino", "2 8 2", "hit", "2,2 vs 8: Hit was the best move. Do not split 2-2"),
        ("casino", "8 6 8", "stand", "two hands average +"),
        ("casino", "T T 6 7", "stand", "Playing on loses 53."),
        ("casino", "T 6 9", "surrender", "Playing on gains"),
        ("casino", "T A 9 7", "insure", "a ten 30.7% of the time"),
        ("casino", "T A 9 7", "decline", "Insurance: "),
        ("duel", "T T", "hit", "points of winning chance"),
    ],
)
def test_the_reason_comes_from_the_numbers_in_both_languages(db, game, values, move, words):
    visitor = Visitor().sit_solo(game).deal(values)
    for word in move.split():
        visitor.move(word)

    assert words in visitor.text(".advice")
    korean = visitor.get(headers={"Accept-Language": "ko"}).text(".advice .why")
    assert "%" in korean
    assert "니다" in korean


def test_following_the_chart_is_a_tip_and_no_mistake_when_the_cards_seen_favour_another_move(guest):
    guest.sit_solo()
    reseal(guest.code, shoe=Shoe.full(6).without(DECK[4:24] * 4))

    guest.get().deal("T 3 2 ? T").move("hit")

    assert "Hit follows the chart." in guest.text(".advice")
    assert "With the cards seen, Stand is better." in guest.text(".advice")
    assert Seat.objects.values_list("counted_moves", "mistakes").get() == (1, 0)


def test_a_move_that_the_bankroll_could_not_cover_is_not_held_against_the_player(guest):
    guest.sit_solo().deal("6 6 5 ? T", bet="600k").move("hit")

    assert "Hit was the best move" in guest.text(".advice")
    assert "not covered" in guest.text("#coach [data-move=double]")


def test_a_hint_survives_a_reload_and_its_move_does_not_count(guest):
    assert "Best move: Hit" in guest.sit_solo().deal("5 T 4 T T").press("#hint").get().text(".advice")

    guest.move("hit").move("stand")

    assert list(Decision.objects.order_by("step").values_list("hinted", flat=True)) == [True, False]
    assert Seat.objects.get().counted_moves == 1


@pytest.mark.parametrize(
    ("mode", "has_hint", "comments"), [("off", 0, 0), ("hints", 1, 0), ("comments", 1, 1)]
)
def test_every_decision_is_graded_whatever_the_coach_shows(guest, mode, has_hint, comments):
    guest.sit_solo().press(f"#coach-{mode}").deal("T 6 9")
    assert len(guest.select("#hint")) == has_hint

    assert len(guest.move("stand").select(".advice")) == comments
    assert Decision.objects.get().verdict == "best"


def test_the_hole_card_changes_no_advice(db):
    def hint_with(hole):
        return Visitor().sit_solo().deal(f"T 9 6 {hole}").press("#hint").text("#coach")

    assert hint_with("2") == hint_with("T")


def test_a_thin_shoe_is_called_approximate(guest):
    guest.sit_solo()
    reseal(guest.code, shoe=Shoe.full(6).without(DECK[12:] * 6 + DECK[:12] * 4))

    assert "approximate" in guest.get().deal("2 3 2").press("#hint").text("#coach")


def test_the_review_steps_through_a_finished_round_for_its_player_alone(guest):
    guest.sit_solo().deal("5 T 4 T 3").move("hit")
    path = f"/rounds/{Round.objects.get().pk}/"
    table = guest.path
    assert guest.get(path).status == 404
    guest.get(table).move("stand")

    assert guest.get("/history/").values(".history a", "href") == [path]
    assert guest.text(".history .tag") == "Mistake"
    assert guest.get(path).values(".step .headline", "class") == [
        ["headline", "best"],
        ["headline", "mistake"],
    ]
    assert guest.text("#summary").startswith("1 mistake. On average that costs ₩")
    assert [visitor.get(path).status for visitor in (Visitor(), Visitor().sit_solo())] == [404, 404]


def test_the_count_is_shown_from_the_cards_seen(guest):
    guest.sit_solo().press("#count-show").deal("5 T 4 T 3")
    assert guest.text(".tally") == "Running count +1, true count +0.1"

    assert guest.move("hit").move("stand").text(".tally").startswith("Running count +1,")


@pytest.mark.parametrize(
    ("guess", "answer"), [("−４", "Right."), ("4", "Not quite. Running count −4"), ("x", "whole number")]
)
def test_the_count_is_hidden_and_asked_for(guest, guess, answer):
    guest.sit_solo().press("#count-show").press("#count-ask").deal("T T T T").move("stand")
    assert "Running count" not in guest.html

    assert answer in guest.press("#check-count", guess=guess).alerts
    assert guest.values("#guess", "value") == [guess]


@pytest.mark.parametrize(("guess", "verdict"), [("-4", "Right."), ("0", "Right."), ("4", "Not quite.")])
def test_after_a_shoes_last_round_its_count_is_right_and_so_is_the_new_shoes(guest, guess, verdict):
    guest.open_table(penetration="0.01").press("#count-show").press("#count-ask").deal("T T T T").move(
        "stand"
    )

    assert guest.press("#check-count", guess=guess).alerts == (
        f"{verdict} That shoe ended on a running count of −4. The new one starts at 0."
    )


def test_a_count_of_zero_has_no_sign(guest):
    assert guest.sit_solo().press("#count-show").text(".tally") == "Running count 0, true count 0"


def test_the_figures_are_left_out_of_a_move_and_fetched_as_the_page_has_them(guest):
    table = guest.sit_solo().deal("T 6 6 T").path
    assert guest.move("stand", headers=HTMX).select(".values") == []

    fetched = guest.get(guest.values("#figures", "hx-get")[0], headers=HTMX).text("#figures")

    assert "Review this round" in fetched
    assert fetched == guest.get(table).text("#figures")
