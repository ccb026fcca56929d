"""What reaches a live table from outside it, and what must leave it as it is."""

import pytest
from django.utils import timezone

from blackjack_app.accounts.services import moderation
from blackjack_app.core.errors import ignoring
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.models import Player, Seat, User, Wager
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.services import money
from tests.support.refusals import refused
from tests.support.stacking import seed_for
from tests.support.visitor import HTMX, Visitor


@pytest.fixture
def host(db):
    return Visitor().open_table(mode="live")


def test_a_guest_takes_the_name_that_they_sit_under_and_not_one_that_was_refused(host, guest):
    taken = Seat.objects.get().name
    assert "already at this table" in guest.get(host.path).move("sit", name=taken).alerts
    assert Player.objects.filter(name=taken).count() == 1

    guest.move("sit", name="Dana")

    assert Player.objects.latest("pk").name == "Dana"


def test_a_suspended_player_is_told_why_and_can_change_nothing_while_their_hand_stands(host, guest):
    seed = seed_for(guest.get(host.path).move("sit", name="bom").code, "T T T T T 9")
    guest.move("deal", seed=seed)
    host.move("deal", seed=seed)
    rename, react = guest.get().form_of(".greeting button", name="rude"), guest.form_of("#reactions button")
    moderation.set_suspended(player=Player.objects.latest("pk"), is_suspended=True, now=timezone.now())

    assert ["suspended" in guest.post(*request).alerts for request in (rename, react)] == [True, True]
    assert Seat.objects.values_list("name", "reaction").latest("pk") == ("bom", "")
    host.move("stand")
    assert ("suspended" in guest.get().text("#prompt"), guest.moves) == (True, set())


def test_a_rename_in_mid_round_is_the_name_that_the_round_keeps(host):
    host.deal("T T T 9").press(".greeting button", name="ara").move("stand")

    assert Wager.objects.get().name == "ara"


def test_an_adjustment_reaches_an_open_page(host, django_capture_on_commit_callbacks):
    version = host.table.version
    adjustment = {
        "amount": -995_000,
        "reason": "x",
        "earlier": 0,
        "made_by": User.objects.create_user("boss"),
    }
    with django_capture_on_commit_callbacks(execute=True):
        money.adjust(bankroll_id=host.table.host.bankroll.pk, now=timezone.now(), **adjustment)

    host.get(f"{host.path}?version={version}", headers=HTMX)

    assert (host.balance, host.values(".bets", "data-most")) == (5_000, ["5000"])


def test_leaving_without_a_seat_and_freeing_a_free_seat_make_no_new_version(host, guest):
    guest.get(host.path).move("sit")
    leave, free = guest.form_of("[value=leave]"), host.get().form_of("[name=seat]")
    version = host.post(*free).table.version

    guest.post(*leave)
    host.post(*free)

    assert host.table.version == version


def test_only_the_refusal_that_is_expected_is_let_pass():
    with ignoring(TableError.STALE):
        raise RefusalError(TableError.STALE)
    with refused(RuleViolation.BET_MISSING), ignoring(TableError.STALE):
        raise RefusalError(RuleViolation.BET_MISSING)


def test_the_hosts_move_that_ends_a_round_stops_offering_to_free_a_seat_that_was_left(host, guest):
    seed = seed_for(guest.get(host.path).move("sit", name="bom").code, "T T T T T 9")
    guest.move("deal", seed=seed)
    host.move("deal", seed=seed)
    guest.get().move("leave")
    assert host.get().text(".freeing button") == "bom"

    host.move("stand", headers=HTMX)

    assert (len(host.select("#choices")), host.text(".freeing button")) == (1, "")
