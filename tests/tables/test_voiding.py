from datetime import timedelta

from blackjack_app.models import GameSession, Player, Round, RoundSecret
from blackjack_app.records.audit import findings
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import tables
from blackjack_app.tables.services.voiding import Voided, void_open_rounds
from tests.support.playing import local_table, play_rounds
from tests.support.tables import NOON, all_bet, balance_of, bet, live_table, move, new_player, solo_table

LATER = NOON + timedelta(days=1)


def test_every_stake_comes_back_and_every_table_gets_a_new_secret(db):
    ara, bo = new_player("ara"), new_player("bo")
    split, betting, insured = solo_table(ara), live_table(ara, bo), live_table(ara, bo)
    local, idle = local_table(ara, ["a"]), solo_table(bo)
    bet(split, ara, "8 6 8")
    move(split, ara, "split")
    bet(betting, bo, seed="")
    all_bet(insured, [ara, bo], "? ? A")
    move(insured, bo, "insure")
    tables.leave_table(code=insured, player=bo, now=NOON)
    bet(local, ara, "9 7 8")
    old_secrets = set(RoundSecret.objects.values_list("secret", flat=True))

    assert void_open_rounds(now=LATER) == Voided(rounds=5, wagers=5, refunded_won=55_000)

    assert (balance_of(ara), balance_of(bo)) == (1_000_000, 1_000_000)
    for state in map(load_state, [split, betting, insured, local, idle]):
        assert (state.round, state.wagers, state.table.deadline, state.table.changed_at) == (
            None,
            [],
            None,
            NOON,
        )
        assert state.secret.hex() not in old_secrets
    assert [seat.name for seat in load_state(insured).seats] == ["ara"]
    play_rounds(split, ara, count=2)
    assert list(findings()) == []


def test_the_pages_show_a_table_whose_round_was_voided(guest, boss):
    play_rounds(guest.sit_solo().code, Player.objects.get())
    balance = guest.get().balance
    guest.deal("9 7 8")

    void_open_rounds(now=LATER)

    void = Round.objects.get(status="void")
    assert (guest.get().balance, "deal" in guest.moves) == (balance, True)
    assert guest.get(f"/rounds/{void.pk}/").status == 404
    assert boss.get(f"/admin/blackjack_app/round/{void.pk}/change/").status == 200


def test_a_restored_table_is_newer_than_any_page_that_stayed_open(db):
    code = live_table(ara := new_player())
    backed_up = load_state(code).table.version
    play_rounds(code, ara, count=3)
    shown = load_state(code).table.version
    GameSession.objects.update(version=backed_up)

    void_open_rounds(now=LATER)

    assert load_state(code).table.version > shown
