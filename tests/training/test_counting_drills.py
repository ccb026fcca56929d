from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from blackjack_app import odds
from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import DrillAnswer, Player
from blackjack_app.tables.queries.felt_values import TrayView
from blackjack_app.training.counting.text import tray_working_text
from blackjack_app.training.course.presenters.next_step import next_step
from blackjack_app.training.drills.forms import seal, unseal
from blackjack_app.training.drills.queries.count_questions import (
    DeckQuestion,
    Layout,
    TrayCountQuestion,
    TrayQuestion,
)
from blackjack_app.training.drills.queries.dealing import hand_at_index

TAGS = dict(zip("A23456789T", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1), strict=True))


def asked(visitor, drill):
    return unseal(drill, visitor.values("[name=question]", "value")[0])[1]


def result(visitor):
    return visitor.values("#drill", "data-result")[0]


def halves_on_page(visitor, selector):
    ranks = [sign[:-1] for sign in visitor.text(selector).replace("\ufe0e", "").split()]
    return sum(TAGS.get(rank, -1) for rank in ranks), len(ranks)


@pytest.mark.parametrize(("show", "flashes"), [("single", 16), ("pairs", 8), ("table", 2)])
def test_flashing_cards_can_be_counted_from_the_plain_page(guest, show, flashes):
    guest.get(f"/practice/flash/?show={show}&system=halves&pace=fast")
    count = float(guest.text("#start").replace("−", "-")) + halves_on_page(guest, ".at-once .sign")[0]
    assert len(guest.select(".flash")) == flashes

    guest.press("#check", count=f"{count:+}".replace(".", ","))

    assert result(guest) == "right"
    assert f"show={show}&pace=fast&system=halves" in guest.press("#next").path


def test_a_streak_belongs_to_one_system(guest):
    for system in ("hi-lo", "hi-lo", "zen", "hi-lo"):
        guest.get(f"/practice/running-count/?system={system}")
        guest.press("#check", count=asked(guest, "running").solution)

    assert list(DrillAnswer.objects.order_by("pk").values_list("streak", flat=True)) == [1, 2, 1, 3]


def count_a_deck(visitor, *, since, off_by=0, **sent):
    question = DeckQuestion.choose(Random(1), HI_LO, Layout.PAIRS, timezone.now() - timedelta(seconds=since))
    visitor.get("/practice/deck/")
    return visitor.press("#check", question=seal(question), count=question.solution + off_by, **sent)


def test_the_personal_best_is_the_quickest_right_count(guest):
    count_a_deck(guest, since=90, milliseconds="50000")
    assert (guest.text("#best-time"), guest.text(".new-best")) == ("50.0 s", "Your best so far.")

    count_a_deck(guest, since=90, milliseconds="20000", off_by=1)
    count_a_deck(guest, since=90, milliseconds="60000")
    assert (guest.text("#best-time"), guest.text(".new-best")) == ("50.0 s", "")
    assert "Passed" not in guest.text("#goal")

    assert count_a_deck(guest, since=90, milliseconds="1300").text("#best-time") == "50.0 s"
    assert "Passed" in count_a_deck(guest, since=90, milliseconds="31200").text("#goal")


def test_without_a_script_a_deck_is_timed_from_its_question(guest):
    assert halves_on_page(guest.get("/practice/deck/"), ".at-once .sign")[1] == 49

    count_a_deck(guest, since=70)

    assert 70_000 <= DrillAnswer.objects.get().milliseconds < 130_000


@pytest.mark.parametrize("decks", [2, 6, 8])
def test_the_decks_left_are_judged_from_the_drawn_tray(guest, decks):
    guest.get(f"/practice/tray/?decks={decks}")
    left = round((decks * 52 - int(guest.values(".pile", "height")[0])) / 26) / 2

    assert result(guest.press(f"[name=count][value='{left:g}']")) == "right"
    assert result(guest.press("#next").press(f"[name=count][value='{decks}']")) == "wrong"


@pytest.mark.parametrize(
    ("running", "unseen", "right"),
    [(7, 104, ["3", "3.5"]), (-1, 260, ["-1", "-0.2"]), (6, 108, ["2", "3", "3.5"])],
)
def test_a_true_count_from_the_tray_is_rounded_down(running, unseen, right):
    question = TrayCountQuestion(TrayQuestion(TrayView(6, unseen)), running, HI_LO)

    accepted = [
        answer for answer in ("-2", "-1", "-0.2", "0", "1", "2", "3", "3.5", "4") if question.accepts(answer)
    ]

    assert accepted == right


def test_the_true_count_is_asked_beside_the_tray(guest):
    question = asked(guest.get("/practice/tray-count/"), "traytrue")

    assert result(guest.press("#check", count=question.solution)) == "right"
    assert "so play by" in guest.text(".verdict-card")


@pytest.mark.parametrize("name", ["hi-lo", "ko"])
def test_every_index_play_can_be_asked_on_either_side_and_agrees_with_the_strategy(name):
    indices, chance = odds.indices(CASINO, SYSTEMS[name]), Random(name)
    for play in indices.ranked:
        for move in play.moves:
            question = hand_at_index(CASINO, indices, play, move, chance)
            posed = question.posed

            assert posed.cell == play.cell
            assert set(posed.offered) <= set(posed.situation.legal_moves)
            assert indices.move(play.cell, posed.offered, question.call.count) is question.solution is move


def test_a_play_that_surrender_hides_is_asked_with_three_cards():
    indices = odds.indices(CASINO, HI_LO)
    play = next(play for play in indices.plays_in(odds.parse_cell("hard-16-10")) if "stand" in play.moves)

    assert len(hand_at_index(CASINO, indices, play, play.below, Random(1)).posed.hand.cards) == 3


def test_index_answers_reach_the_map_and_the_schedule(guest):
    guest.get("/counting/").press("#save", plays="5").get("/practice/indices/?cell=insurance")
    question = asked(guest, "index")
    (wrong,) = guest.moves - {question.solution}

    assert result(guest.move(wrong)) == "wrong"
    assert "Insure at +3 or more; otherwise no insurance." in guest.text(".verdict-card")
    marks = guest.get("/learn/").values("#index-map [data-standing]", "data-standing")
    assert (len(marks), marks.index("missed")) == (10, question.call.play.moves.index(question.solution))
    step = next_step(Player.objects.get(), now=timezone.now() + timedelta(hours=1))
    assert (step.title, step.url) == ("Review 1 index play", "/practice/indices/?due=1")


@pytest.mark.slow
def test_the_track_leads_from_drill_to_drill(guest):
    guest.get("/counting/").press("#save", system="ko").get("/practice/running-count/")
    for _ in range(5):
        assert guest.select("#next-step") == []
        guest.get("/practice/running-count/").press("#check", count=asked(guest, "running").solution)

    assert guest.values("#next-step", "href") == ["/practice/flash/"]
    guest.get("/learn/")
    assert guest.values("[data-step][data-passed]", "data-step") == ["system", "running"]
    assert "tray" not in guest.values("[data-step]", "data-step")
    guest.get("/counting/").press("#save", system="zen")
    assert guest.values("[data-step][data-passed]", "data-step") == ["system"]


@pytest.mark.parametrize("query", ["pace=warp", "show=fan", "system=red-seven"])
def test_an_unknown_choice_is_named(guest, query):
    assert f"“{query.partition('=')[2]}”" in guest.get(f"/practice/flash/?{query}").alerts


@pytest.mark.parametrize(
    ("answer", "working"),
    [("2", "+12 ÷ 4.12 decks = +2.91, so play by +2."), ("3", "+12 ÷ 4 decks = +3, so play by +3.")],
)
def test_the_tray_drills_working_leads_to_the_answer_that_it_accepts(answer, working):
    question = TrayCountQuestion(TrayQuestion(TrayView(6, 214)), 12, HI_LO)

    assert (question.accepts(answer), tray_working_text(question, answer)) == (True, working)
