from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from blackjack_app.accounts.services.closing import close_account
from blackjack_app.models import DailyHands, DailyResult, DrillAnswer, Player
from blackjack_app.training.daily.queries import board_of, day_of, day_to_finish, hands_in, streak_of
from blackjack_app.training.daily.services import answer_daily, hands_of_day, set_listed
from tests.support.tables import at_once, new_player
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

DAY = date(2026, 3, 10)
LATE = datetime(2026, 3, 10, 23, 59, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.fixture(autouse=True)
def _in_seoul(settings):
    settings.TIME_ZONE = "Asia/Seoul"


def today():
    return day_of(timezone.now())


def best_moves(day):
    return [each.graded["chart_move"] for each in hands_in(hands_of_day(day=day))]


def play(visitor, moves, path="/daily/"):
    visitor.get(path)
    for move in moves:
        visitor.move(move)
    return visitor


def answer(player, numbers, now, day=DAY):
    hands, moves = hands_of_day(day=day), best_moves(day)
    for number in numbers:
        answer_daily(player=player, hands=hands, number=number, answer=moves[number - 1], now=now)


def test_the_hands_are_the_same_for_all_and_outlive_the_key(guest, settings):
    cards = guest.get("/daily/").cards
    other_day = hands_of_day(day=DAY).questions
    DailyHands.objects.filter(day=DAY).delete()
    assert hands_of_day(day=DAY).questions == other_day

    settings.SECRET_KEY = "another key"
    DailyHands.objects.filter(day=DAY).delete()

    assert (Visitor().get("/daily/").cards, Player.objects.count()) == (cards, 0)
    assert hands_of_day(day=DAY).questions != other_day


@pytest.mark.slow_after_first
@pytest.mark.parametrize("back", range(20))
def test_a_day_has_ten_different_hands_that_the_chart_answers_for_nothing(back):
    hands = hands_in(hands_of_day(day=DAY - timedelta(days=back)))

    assert len({each.topic for each in hands}) == 10
    assert [each.assessed(each.graded["chart_move"]).cost for each in hands] == [0] * 10


def test_the_score_is_the_value_given_up_and_the_result_spoils_nothing(guest):
    values = [each.graded["advice"]["values"] for each in hands_in(hands_of_day(day=today()))]
    play(Visitor(), ["hit"] * 10)

    play(guest, ["stand"] * 10)

    score = sum(round((max(each.values()) - each["stand"]) * 10_000) for each in values)
    assert guest.values("[data-score]", "data-score") == [str(score)]
    assert (guest.text("#days"), guest.text("li:first-child .others")) == (
        "1 day in a row",
        "Others: Hit 100%",
    )
    shared = guest.text("#to-share")
    assert shared.count("✅") == best_moves(today()).count("stand") == 10 - shared.count("❌")
    assert not any(word in shared.lower() for word in ("hit", "stand", "soft", "pair"))


def test_a_second_tab_changes_nothing(guest):
    path, first = guest.get("/daily/").form_of("#move-stand")
    guest.post(path, first).post(path, {**first, "move": "hit"})
    assert "this question first" in guest.post(path, {**first, "number": "5"}).alerts
    assert (guest.text("#place"), DrillAnswer.objects.get().answer) == ("2/10", "stand")

    score = play(guest, ["stand"] * 9).values("[data-score]", "data-score")

    assert (
        guest.post(path, {**first, "number": "10", "move": "hit"}).values("[data-score]", "data-score")
        == score
    )


def test_last_answers_at_once_make_one_result(transactional_db):
    answer(player := new_player(), range(1, 10), LATE)

    at_once([partial(answer, player, [10], LATE)] * 4)

    assert (DailyResult.objects.count(), DrillAnswer.objects.count()) == (1, 10)


@pytest.mark.parametrize(
    ("begun", "finished", "is_scored"), [(0, 2, True), (2, 3, False), (0, 24 * 60 + 2, False)]
)
def test_hands_begun_before_midnight_are_scored_after_it(begun, finished, is_scored):
    answer(player := new_player(), range(1, 6), LATE + timedelta(minutes=begun))

    answer(player, range(6, 11), LATE + timedelta(minutes=finished))

    assert list(player.daily_results.values_list("hands", "given_up")) == [(DAY, 0)] * is_scored


def test_a_past_day_is_played_unscored(guest):
    path = f"/daily/{today() - timedelta(days=2)}/"

    play(guest, ["hit"] * 10, path)

    assert (len(guest.select(".reasons > li")), guest.values("[data-score]", "data-score")) == (10, [])
    token = guest.client.cookies["csrftoken"].value
    assert "Only a scored day" in guest.post(f"{path}board/", {"csrfmiddlewaretoken": token}).alerts


def test_no_future_or_long_past_day_is_drawn(guest):
    days = (today() + timedelta(days=1), today() - timedelta(days=30), "2026-02-30", "x")

    assert {guest.get(f"/daily/{day}/").status for day in days} == {404}


def test_the_streak_lasts_while_today_can_be_played():
    player = new_player()
    for back in (0, 1, 3):
        answer(player, range(1, 11), LATE - timedelta(days=back), DAY - timedelta(days=back))

    assert [streak_of(player, DAY + timedelta(days=ahead)) for ahead in range(3)] == [2, 2, 0]


def test_the_board_has_those_who_choose_it_until_they_leave_or_close(guest):
    play(guest.sign_up("ara"), best_moves(today()))
    assert guest.text(".board") == ""
    other = play(Visitor().sign_up("bom"), ["hit"] * 10).press("[name=listed]")
    assert guest.press("[name=listed]").text(".board tbody th") == "ara bom"

    close_account(player=Player.objects.get(name="ara"), now=timezone.now())

    assert other.get("/daily/").text(".board tbody th") == "bom"
    assert other.press("[name=listed]").text(".board") == ""


def test_equal_scores_share_a_place():
    hands = hands_of_day(day=DAY)
    for player in map(new_player, ("ara", "bom")):
        answer(player, range(1, 11), LATE)
        set_listed(player=player, hands=hands, is_listed=True)

    assert [(each.place, each.name) for each in board_of(hands, None)] == [(1, "ara"), (1, "bom")]


def test_a_course_that_was_never_begun_is_not_continued(guest):
    play(guest, best_moves(today()))

    assert guest.get("/").text("#next-step b") == "Learn to play"
    assert guest.text("#today[data-done]").startswith("Daily hands ✓ 1 day in a row")


def test_the_day_is_the_players_own(settings):
    settings.TIME_ZONE, player, zone = "UTC", new_player(), ZoneInfo("America/Los_Angeles")

    with timezone.override(zone):
        for now in (datetime(2026, 3, 9, 12, tzinfo=zone), datetime(2026, 3, 10, 18, tzinfo=zone)):
            answer(player, range(1, 11), now, day_of(now))

        assert streak_of(player, day_of(now)) == 2


@pytest.mark.parametrize(("zone", "hour"), [("America/Los_Angeles", 2), ("Asia/Seoul", 22)])
def test_a_streak_that_was_stored_by_the_sites_date_does_not_shrink(settings, zone, hour):
    settings.TIME_ZONE, player = "UTC", new_player()
    for day in (8, 9, 10):
        answer(player, range(1, 11), now := datetime(2026, 3, day, hour, tzinfo=ZoneInfo("UTC")), now.date())

    with timezone.override(zone):
        assert [streak_of(player, day_of(now + timedelta(days=ahead))) for ahead in (0, 1)] == [3, 3]


def test_hands_begun_before_midnight_are_offered_until_they_are_finished():
    answer(player := new_player(), range(1, 4), LATE)

    assert [day_to_finish(player, LATE + timedelta(hours=hours)) for hours in (0, 1, 25)] == [None, DAY, None]
    answer(player, range(4, 11), LATE + timedelta(hours=1))
    assert day_to_finish(player, LATE + timedelta(hours=1)) is None


def test_a_link_from_further_east_leads_to_todays_hands(guest):
    tomorrow = hands_of_day(day=today() + timedelta(days=1)).day

    assert guest.get(f"/daily/{tomorrow}/").path == "/daily/"


def test_a_hand_links_the_lesson_that_it_needs_and_the_result_names_the_next_step(guest):
    guest.get("/daily/").move("hit")
    assert guest.values(".felt .needs a", "href") == ["/learn/pairs/"]

    play(guest, ["hit"] * 9)

    assert guest.values(".day-score #next-step", "href")
    assert "midnight (KST)" in guest.text("#next-hands")


def test_an_earlier_days_result_leads_on_to_todays_hands(guest):
    play(guest, ["hit"] * 10, f"/daily/{today() - timedelta(days=1)}/")

    assert guest.values(".day-score a", "href").count("/daily/") == 1
