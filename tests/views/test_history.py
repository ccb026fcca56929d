from blackjack_app.models import Round
from blackjack_app.selectors.history import PAGE_SIZE
from tests.support.tables import NOON, bet, move
from tests.support.visitor import Visitor


def test_history_lists_own_finished_rounds_with_cards_bet_and_result(guest):
    guest.sit_solo().deal("9 A 9 8", bet="20k").move("insure").move("stand").deal("T 6 9")
    Visitor().sit_solo().deal("T T T 9").move("stand")

    guest.get("/history/")

    assert [name.split()[0] for name in guest.values(".history .sign", "aria-label")] == [
        "9",
        "9",
        "ace",
        "8",
    ]
    assert guest.text(".history .verdict") == "Loss"
    assert guest.text(".history .sum") == "−₩30,000 Bet ₩20,000 Insurance −₩10,000"


def test_history_is_paged_without_a_gap_or_a_repeat(guest):
    table = guest.sit_solo("duel").table
    for _ in range(PAGE_SIZE + 2):
        bet(table.code, table.host)
        move(table.code, table.host, "stand")

    assert len(guest.get("/history/").page.select(".history li")) == PAGE_SIZE
    assert len(guest.get("/history/" + guest.values("[rel=next]", "href")[0]).page.select(".history li")) == 2
    assert not guest.page.select("[rel=next]")


def test_times_are_shown_in_the_viewers_zone(guest):
    guest.sit_solo("duel").move("deal").move("stand")
    Round.objects.filter(number=1).update(finished_at=NOON)

    for zone, shown in [("Asia/Seoul", "2026-01-01 21:00"), ("../etc", "2026-01-01 12:00")]:
        guest.client.cookies["time_zone"] = zone
        assert guest.get("/history/").text("time") == shown
