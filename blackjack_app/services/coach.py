"""Asking the coach for things."""

from datetime import datetime

from blackjack_app.domain.counting import System
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player

from ._locking import changing_table
from ._transaction import write_transaction
from .play import require_turn
from .reasons import Denied


def take_hint(*, code: str, player: Player, number: int, step: int, now: datetime) -> None:
    """Note that this step was hinted. Only then does the table show the hint, so none goes uncounted."""
    with changing_table(code, now=now) as state:
        if not state.table.allows_hints:
            raise RefusalError(Denied.HINTS_ARE_OFF)
        wager = state.wagers[require_turn(state, player, number=number, step=step)]
        wager.hinted_step = step
        wager.save(update_fields=["hinted_step"])


def choose_coaching(*, player: Player, coach: str, count: str) -> None:
    player.coach, player.count = coach, count
    with write_transaction():
        player.save(update_fields=["coach", "count"])


def choose_counting(*, player: Player, system: System, plays: str, is_held_to_plays: bool) -> None:
    player.system, player.plays, player.is_held_to_plays = system.name, plays, is_held_to_plays
    with write_transaction():
        player.save(update_fields=["system", "plays", "is_held_to_plays"])
