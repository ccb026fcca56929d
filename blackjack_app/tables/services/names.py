"""A player's name and face, which their seats follow."""

from django.db.models import Q

from blackjack_app.core.players import require_unsuspended
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import Player, Seat, Wager
from blackjack_app.models.faces import Face
from blackjack_app.models.kinds import modes_where
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.visits import open_wagers, present_seats

from .bots import give_up_name
from .locking import touching_table


def rename(*, player: Player, name: str) -> None:
    """Change the name shown at solo tables and in later visits. Finished rounds keep the old one."""
    player.name = str(PlayerName(name))
    with write_transaction():
        player.save(update_fields=["name"])
    rename_solo_seats(player)


def rename_solo_seats(player: Player) -> None:
    solo_seats = present_seats(player).at_tables_for_one()
    for table_id in solo_seats.exclude(name=player.name).table_ids():
        with touching_table(table_id):
            seats = list(Seat.objects.present().filter(session=table_id))
            give_up_name(player.name, seats, Wager.objects.filter(seat__in=seats, player=None, profit=None))
            solo_seats.filter(session=table_id).update(name=player.name, name_key=name_key(player.name))
            open_wagers(player.pk).filter(seat__session=table_id).update(name=player.name)


def adopt_seat_name(*, player: Player, name: str) -> None:
    """A guest has no other name to be known by than the one that they have just sat down under."""
    if name and name != player.name and player.is_guest:
        rename(player=player, name=name)


def rename_oneself(*, player: Player, name: str) -> None:
    """A suspended player cannot undo the name that an admin gave them."""
    require_unsuspended(player)
    rename(player=player, name=name)


def choose_face(*, player: Player, face: str) -> None:
    require_unsuspended(player)
    if face not in Face.values:
        raise RefusalError(TableError.NO_SUCH_CHOICE)
    player.face = face
    with write_transaction():
        player.save(update_fields=["face"])
    friends = Q(session__mode__in=modes_where(lambda kind: kind.shares_a_device), position__gt=0)
    seats = present_seats(player).exclude(friends)
    for table_id in seats.exclude(face=face).table_ids():
        with touching_table(table_id):
            seats.filter(session=table_id).update(face=face)
