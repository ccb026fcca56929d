"""What a guest has learnt goes to the account that it logs in to."""

from datetime import date, timedelta

import pytest

from blackjack_app.accounts.services import merging
from blackjack_app.domain.counting import SYSTEMS
from blackjack_app.domain.rules import CASINO, rules_for
from blackjack_app.models import DrillAnswer, Mastery, MyCasino
from blackjack_app.strategy.services import preferences
from blackjack_app.training.course import services as course
from blackjack_app.training.course.queries import Lesson, course_progress, latest_check
from blackjack_app.training.daily import services as daily
from blackjack_app.training.daily.queries import board_of, hands_in, questions_of_day, streak_of
from blackjack_app.training.drills import services as drills
from blackjack_app.training.drills.queries.mastery import memories_of
from tests.support.merging import fresh, merge, new_account
from tests.support.tables import NOON, bet, move, new_player, solo_table

pytestmark = pytest.mark.django_db

DAY = date(2026, 1, 1)


@pytest.fixture
def guest():
    return new_player("Guest1234")


@pytest.fixture
def account():
    return new_account()


@pytest.fixture
def questions():
    return hands_in(daily.hands_of_day(day=DAY))


def reply(question, *, is_right):
    return next(each for each in question.offered if question.accepts(each) == is_right)


def play_daily(player, numbers, *, is_right=True, day=DAY, minute=0):
    hands, now = daily.hands_of_day(day=day), NOON + (day - DAY) + timedelta(minutes=minute)
    for number in numbers:
        answer = reply(hands_in(hands)[number - 1], is_right=is_right)
        daily.answer_daily(player=player, hands=hands, number=number, answer=answer, now=now)


def drill(player, question, token, *, is_right=True, minute=0):
    answer, now = reply(question, is_right=is_right), NOON + timedelta(minutes=minute)
    drills.answer_question(player=player, question=question, token=token, answer=answer, now=now)


def shown_answers(player):
    return [each.is_right for each in questions_of_day(daily.hands_of_day(day=DAY)).answers_of(player)]


@pytest.mark.parametrize("guest_is_first", [True, False])
def test_the_earlier_daily_result_is_kept_with_its_own_answers(guest, account, guest_is_first):
    first, second = (guest, account) if guest_is_first else (account, guest)
    play_daily(first, range(1, 11), is_right=False)
    play_daily(second, range(1, 11), minute=1)

    merge(guest, account)

    assert (account.daily_results.get().finished_at, shown_answers(account)) == (NOON, [False] * 10)
    assert account.drill_answers.count() == 20


@pytest.mark.parametrize("own_answers", [0, 2])
def test_a_half_finished_daily_goes_on(guest, account, own_answers):
    play_daily(account, range(1, own_answers + 1), is_right=False)
    play_daily(guest, range(1, 6))

    merge(guest, account)
    play_daily(account, range(6, 11))

    assert (account.daily_results.get().given_up, shown_answers(account)) == (0, [True] * 10)


def test_streaks_join_up(guest, account):
    play_daily(account, range(1, 11))
    play_daily(guest, range(1, 11), day=DAY + timedelta(days=1))

    merge(guest, account)

    assert (streak_of(account, DAY + timedelta(days=1)), DrillAnswer.objects.latest("pk").streak) == (2, 20)


def test_a_guest_left_behind_is_off_the_board_and_a_merged_one_is_on_it_as_the_account(guest, account):
    hands, other = daily.hands_of_day(day=DAY), new_player("bom")
    for player in (guest, other):
        play_daily(player, range(1, 11))
        daily.set_listed(player=player, hands=hands, is_listed=True)

    merging.leave_guest_behind(guest=other, user=account.user, now=NOON)
    merge(guest, account)

    assert [place.name for place in board_of(hands, None)] == ["ara"]


def test_a_question_that_both_answered_keeps_the_accounts_answer(guest, account, questions):
    drill(account, questions[0], "same")
    drill(guest, questions[0], "same", is_right=False)

    merge(guest, account)

    assert (account.drill_answers.count(), account.drill_answers.get(token="same").is_right) == (2, True)


def test_mastery_is_as_if_one_player_had_done_it_all(guest, account, questions):
    drill(guest, questions[0], "a", is_right=False)
    drill(guest, questions[1], "b")
    bet(code := solo_table(guest), guest, "5 T 3 7")
    move(code, guest, "stand")
    drill(account, questions[0], "c", minute=1)
    drill(account, questions[2], "d", minute=1)

    merge(guest, account)
    merged = memories_of(account, "casino")
    Mastery.objects.get().delete()

    assert (merged, len(merged)) == (memories_of(account, "casino"), 4)


def test_a_passed_lesson_stays_passed_and_a_half_finished_check_goes_on(guest, account, questions):
    def check(player, lesson, answers):
        begun = course.start_check(
            player=player, lesson=lesson, rules=CASINO, questions=questions[:2], now=NOON
        )
        for number, is_right in enumerate(answers, 1):
            answer = reply(questions[number - 1], is_right=is_right)
            course.answer_check(check=begun, number=number, answer=answer, now=NOON)

    check(guest, Lesson.HARD, [True, True])
    check(account, Lesson.HARD, [False, False])
    check(guest, Lesson.SOFT, [True])

    merge(guest, account)
    last = reply(questions[1], is_right=False)
    course.answer_check(check=latest_check(account, Lesson.SOFT), number=2, answer=last, now=NOON)

    assert course_progress(account).passed == {Lesson.HARD, Lesson.SOFT}


@pytest.mark.parametrize(("has_chosen", "kept"), [(False, ("ko", "5", 2)), (True, ("hi-lo", "all", 8))])
def test_only_a_setting_that_the_account_never_chose_is_the_guests(guest, account, has_chosen, kept):
    def choose(player, system, plays, decks):
        preferences.choose_counting(
            player=player, system=SYSTEMS[system], plays=plays, is_held_to_plays=False
        )
        preferences.keep_rules(player=player, rules=rules_for("casino", {"decks": decks}))

    choose(guest, "ko", "5", 2)
    if has_chosen:
        choose(account, "hi-lo", "all", 8)

    merge(guest, account)

    assert (fresh(account).system, fresh(account).plays, MyCasino.objects.get(player=account).decks) == kept
    assert MyCasino.objects.count() == 1
