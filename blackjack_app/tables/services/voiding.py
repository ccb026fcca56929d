"""After a restore. A backup's open rounds may have been played since, and their secrets revealed."""

from dataclasses import dataclass
from datetime import datetime

from blackjack_app.core.batches import key_batches
from blackjack_app.core.transactions import write_transaction
from blackjack_app.models import GameSession
from blackjack_app.tables.formats import format_of

from .locking import changing_table
from .settlement import void_round


@dataclass(slots=True)
class Voided:
    rounds: int = 0
    wagers: int = 0
    refunded_won: int = 0


def void_open_rounds(*, now: datetime) -> Voided:
    """Void every table's open round, refund its stakes, and seal the next with a new secret and shoe."""
    voided = Voided()
    for keys in key_batches(GameSession.objects.all()):
        for code, changed_at in list(
            GameSession.objects.filter(pk__in=keys).values_list("code", "changed_at")
        ):
            # Nobody played, so an old table must not come back to the top of the lobby.
            with changing_table(code, now=changed_at) as state:
                voided.rounds += 1
                voided.wagers += sum(not wager.is_bot for wager in state.wagers)
                refunded = void_round(state, now=now)
                voided.refunded_won += 0 if state.table.kind.in_chips else refunded
                format_of(state.table).after_restore(state, now)
                _skip_lost_versions(state.table, now)
    return voided


def void_restored_copy(*, now: datetime) -> Voided:
    """The same in one transaction, for a database that nobody else has open."""
    with write_transaction():
        return void_open_rounds(now=now)


def _skip_lost_versions(table: GameSession, now: datetime) -> None:
    """A page that stayed open ignores versions below its own. No table changes faster than the clock."""
    table.version = max(table.version, int(now.timestamp() * 1000))
