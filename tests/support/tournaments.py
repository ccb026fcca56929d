"""Plays tournaments through the services, on a clock that the test sets."""

from datetime import timedelta
from functools import partial

from django.db.models import F

from blackjack_app.models import GameSession, Player, Tournament
from blackjack_app.records.audit import findings
from blackjack_app.tables.formats import format_of
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.ticker import tick
from blackjack_app.tournaments.presenters.results import results_view
from blackjack_app.tournaments.queries.overview import overview_of
from blackjack_app.tournaments.services import advancing, entering, hosting, pausing
from tests.support.stacking import seed_for
from tests.support.tables import NOON, bet, move, new_player

NEXT_DAY = NOON + timedelta(days=1)


def after(seconds):
    return NOON + timedelta(seconds=seconds)


def people(count):
    return [new_player(f"p{number}") for number in range(count)]


def waiting(host, *others, **choices):
    code = hosting.open_tournament(host=host, name=host.name, now=NOON, **choices).code
    for player in others:
        entering.join(code=code, player=player, name=player.name, now=NOON)
    return code


def started(host, *others, **choices):
    code = waiting(host, *others, **choices)
    hosting.start(code=code, host=host, now=NOON)
    return code


def stored(code):
    return Tournament.objects.get(code=code)


def overview(code):
    return overview_of(stored(code))


def results(code):
    return results_view(stored(code), overview(code)).facts


def look(code, now):
    """As an entrant's page does on a server without a ticker."""
    tournament = stored(code)
    viewer = Player.objects.filter(entries__tournament=tournament, entries__removed_at=None).first()
    pausing.note_viewer(tournament=tournament, player=viewer, now=now)
    advancing.advance_if_due(tournament=tournament, now=now)
    return overview(code)


def play_out(code):
    """Someone watches every clock run out."""
    now = NOON
    while not stored(code).is_over:
        now += timedelta(seconds=stored(code).turn_seconds + 6)
        assert now < NEXT_DAY
        look(code, now)
    return overview(code)


def tick_through(*seconds):
    for each in seconds:
        tick(after(each))


def table_codes(code):
    return [table.code for table in overview(code).stage.tables]


def in_dealing_order(table):
    state = load_state(table)
    seats = sorted(state.contenders, key=partial(format_of(state.table).deal_order_of, state))
    return [Player.objects.get(pk=seat.player_id) for seat in seats if not seat.is_bot]


def deal_hand(table, bets, values="", *, now=NOON):
    """`bets` are in dealing order. Stack `values` only at a table without bots."""
    players = in_dealing_order(table)
    seed = seed_for(table, values, other_seeds=[None] * len(players)) if values else ""
    for player, amount in zip(players, bets, strict=False):
        bet(table, player, bets=[amount], seed=seed, now=now)


def all_stand(table, *, now=NOON):
    while (state := load_state(table)).round:
        player = Player.objects.get(pk=state.wagers[state.round.waiting_seats[0]].player_id)
        move(table, player, state.round.idle_move, now=now)


def play_hand(table, bets, values="", *, now=NOON):
    deal_hand(table, bets, values, now=now)
    all_stand(table, now=now)


def assert_books_are_clean():
    assert list(findings()) == []


def let_pass(seconds):
    """For pages, which read the real clock: move every table's times into the past."""
    ago = timedelta(seconds=seconds)
    GameSession.objects.update(
        deadline=F("deadline") - ago, ended_at=F("ended_at") - ago, version=F("version") + 1
    )
