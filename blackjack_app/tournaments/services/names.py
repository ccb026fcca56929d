"""What entrants are called. A person's claim to a name comes before a bot's."""

from collections.abc import Iterable
from datetime import datetime

from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import Entrant, Player, Seat, Wager
from blackjack_app.models.faces import BOT_NAMES
from blackjack_app.tables.services.locking import touching_table

from .locking import changing_tournament


def unused_bot_names(used: Iterable[str]) -> list[PlayerName]:
    keys = set(map(name_key, used))
    return [PlayerName(name) for name in BOT_NAMES if name_key(name) not in keys]


def rename_entries(*, player: Player, name: str, now: datetime) -> None:
    """For an admin, in unfinished tournaments. Where the name is taken, the entrant goes by a number."""
    entries = player.entries.filter(tournament__ended_at=None)
    for entrant in list(entries.select_related("tournament")):
        with changing_tournament(entrant.tournament.code, now=now) as tournament:
            is_taken = tournament.entrants.exclude(pk=entrant.pk).filter(name_key=name_key(name)).exists()
            columns = stand_in_columns(player) if is_taken else {"name": name, "name_key": name_key(name)}
            Entrant.objects.filter(pk=entrant.pk).update(**columns)
        seats = Seat.objects.filter(pk__in=entrant.seats.values("seat"))
        for table_id in seats.table_ids():
            with touching_table(table_id):
                seats.filter(session=table_id).update(**columns)
                open_wagers = Wager.objects.filter(player=player, seat__session=table_id, profit=None)
                open_wagers.update(name=columns["name"])


def stand_in_columns(player: Player) -> dict[str, str]:
    # No name has a space, so this key clashes with none.
    return {"name": f"#{player.pk}", "name_key": f"player {player.pk}"}
