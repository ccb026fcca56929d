from copy import deepcopy
from datetime import timedelta

import pytest
from django.core import signing
from django.db import transaction

from blackjack_app.models import Round
from blackjack_app.records.queries.history import PAGE_SIZE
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

    assert len(guest.get("/history/").select(".history li")) == PAGE_SIZE
    assert len(guest.get("/history/" + guest.values("[rel=next]", "href")[0]).select(".history li")) == 2
    assert not guest.select("[rel=next]")


def test_times_are_shown_in_the_viewers_zone(guest):
    guest.sit_solo("duel").move("deal").move("stand")
    Round.objects.filter(number=1).update(finished_at=NOON)

    for zone, shown in [("Asia/Seoul", "2026-01-01 21:00"), ("../etc", "2026-01-01 12:00")]:
        guest.client.cookies["time_zone"] = zone
        assert guest.get("/history/").text("time") == shown


@pytest.mark.parametrize(
    ("query", "profits"),
    [
        ("game=party", "−₩3,000"),
        ("outcome=win", "+₩10,000"),
        ("mistake=on", "−₩3,000"),
        ("game=casino&outcome=lose", ""),
        ("since=2026-01-02", "−₩3,000"),
        ("until=2026-01-01", "+₩10,000"),
        ("since=2026-01-01&until=2026-01-02", "−₩3,000 +₩10,000"),
    ],
)
def test_history_is_filtered_by_its_address_with_days_in_the_viewers_zone(guest, query, profits):
    guest.sit_solo().deal("T T T 9").move("stand").sit_solo("party").deal("2 3 T T", bet="3k").move("stand")
    for game, hours in (("casino", 2), ("party", 3)):  # 23:00 and 00:00 in Seoul
        Round.objects.filter(session__game=game, number=1).update(finished_at=NOON + timedelta(hours=hours))
    guest.client.cookies["time_zone"] = "Asia/Seoul"

    assert guest.get(f"/history/?{query}").text(".sum b") == profits


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=yesterday", "valid date"),
        ("until=9999-12-31", "less than or equal"),
        ("since=2026-02-02&until=2026-02-01", "before the first"),
        ("game=poker", "poker"),
    ],
)
def test_a_bad_filter_is_explained(guest, query, cause):
    assert cause in guest.get(f"/history/?{query}").alerts


def test_a_round_is_shared_by_a_link_that_leads_nowhere_else(guest):
    guest.open_table(mode="live").deal("T T T 9").move("stand")
    code, cards = guest.code, guest.cards
    link = guest.get(guest.values("#coach a", "href")[0]).values("#share input", "value")[0]

    stranger = Visitor().get(link)

    assert (stranger.cards, code in stranger.html) == (cards, False)
    assert stranger.get(link.replace("/shared/", "/shared/1")).status == 404
    guest.get("/accounts/close/").press("main button")
    assert stranger.get(link).status == 404


def test_a_link_never_shows_a_later_round_that_took_its_id_after_a_restore(guest):
    table = guest.sit_solo().path
    links, cookies = [], deepcopy(guest.client.cookies)
    for _ in range(2):
        with transaction.atomic():
            guest.client.cookies = deepcopy(cookies)
            guest.get(table).deal("T T T 9").move("stand")
            links += guest.get(guest.values("#coach a", "href")[0]).values("#share input", "value")
            statuses = [Visitor().get(link).status for link in links]
            transaction.set_rollback(True)

    assert len({link.rpartition(".")[0] for link in links}) == 1
    assert statuses == [404, 200]


def test_a_link_of_the_first_release_shows_only_a_round_that_it_finished(guest):
    table = guest.sit_solo().deal("T T T 9").move("stand").table
    record = table.rounds.get(number=1)
    token = signing.Signer(salt="blackjack_app.shared_round", sep=".").sign(f"{record.pk}.{table.host_id}")
    assert guest.get(f"/shared/{token}/").status == 404

    Round.objects.update(link_salt="")

    assert guest.get(f"/shared/{token}/").status == 200


@pytest.mark.parametrize("is_of_first_release", [False, True])
def test_a_link_that_is_taken_back_is_gone_and_the_round_can_be_shared_anew(guest, is_of_first_release):
    record = guest.sit_solo().deal("T T T 9").move("stand").table.rounds.get(number=1)
    if is_of_first_release:
        Round.objects.update(link_salt="")
    links = guest.get(f"/rounds/{record.pk}/").values("#share .copy input", "value")

    for _ in range(2):
        links += guest.press("#unshare").values("#share .copy input", "value")

    assert [Visitor().get(link).status for link in links] == [404, 404, 200]
    assert not Visitor().get(links[-1]).select("#unshare")


def test_a_guests_link_stays_taken_back_or_open_after_a_login(guest):
    Visitor().sign_up("ara")
    record = guest.sit_solo().deal("T T T 9").move("stand").table.rounds.get(number=1)
    links = guest.get(f"/rounds/{record.pk}/").values("#share .copy input", "value")
    links += guest.press("#unshare").values("#share .copy input", "value")

    guest.log_in("ara")

    assert [Visitor().get(link).status for link in links] == [404, 200]
    guest.get(f"/rounds/{record.pk}/").press("#unshare")
    assert Visitor().get(links[-1]).status == 404


def test_only_ones_own_link_is_taken_back(guest):
    guest.open_table(mode="live", name="ara")
    friend = Visitor().get(guest.path).move("sit", name="bo")
    friend.move("deal")
    guest.get().move("deal")
    while waiting := [
        each
        for each in (guest, friend)
        if each.get().select("[value=stand]:enabled, [value=decline]:enabled")
    ]:
        waiting[0].press("[value=stand]:enabled, [value=decline]:enabled")
    review = f"/rounds/{guest.table.rounds.get(number=1).pk}/"
    links = [each.get(review).values("#share .copy input", "value")[0] for each in (guest, friend)]

    stranger = Visitor().sit_solo()
    assert stranger.post(f"{review}unshare/", stranger.form_of("[name=language]")[1]).status == 404
    guest.press("#unshare")

    assert [Visitor().get(link).status for link in links] == [404, 200]


def test_a_filter_says_whether_it_takes_in_busts(guest):
    guest.sit_solo().deal("T T T 9 T", bet="1k").move("hit").deal("T T 5 T", bet="2k").move("stand")

    found = {}
    for outcome in ("lose", "any-loss", "any-win"):
        guest.get(f"/history/?outcome={outcome}")
        found[guest.text("[name=outcome] [selected]")] = guest.text(".sum b")

    assert found == {
        "Loss, without busts or surrenders": "−₩2,000",
        "Any loss": "−₩2,000 −₩1,000",
        "Any win": "",
    }
