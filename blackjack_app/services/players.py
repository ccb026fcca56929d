"""Guests, accounts and names."""

from datetime import datetime, timedelta

from django.db import IntegrityError

from blackjack_app.clocks import is_within
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.money import STARTING_BALANCE
from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import Bankroll, Player, Seat, Transfer, User, Wager
from blackjack_app.selectors.players import open_wagers, present_seats

from ._bot_seats import give_up_name
from ._guest_names import generated_name, is_generated
from ._ledger import post
from ._locking import touching_table
from ._transaction import write_transaction
from .reasons import Denied
from .throttle import GUESTS

REPEAT_WINDOW = timedelta(minutes=2)
"""For so long, the form that made a guest leads to the same guest if it is sent again."""


def create_player(*, name: str, user: User | None = None, form_key: str = "", now: datetime) -> Player:
    with write_transaction():
        player = Player.objects.create(
            name=PlayerName(name), user=user, form_key=form_key, created_at=now, last_seen_at=now
        )
        post(Bankroll.objects.create(player=player), Transfer.Kind.GRANT, STARTING_BALANCE, now=now)
    return player


def guest_of_form(*, form_key: str, address: str, now: datetime) -> Player:
    """A new guest, unless this form has just made one: its repeat comes without that answer's cookie."""
    made = Player.objects.with_form_key(form_key)
    if earlier := made.first():
        if earlier.is_active_guest and is_within(REPEAT_WINDOW, since=earlier.created_at, now=now):
            return earlier
        with write_transaction():
            made.filter(pk=earlier.pk).update(form_key="")
    GUESTS.spend(address, now=now)
    try:
        return create_player(name=generated_name(), form_key=form_key, now=now)
    except IntegrityError:
        return made.get()  # Both came at once.


def player_of_user(*, user: User, name: str = "", now: datetime) -> Player:
    """The user's player. One made by `createsuperuser` or in admin has none until they first play."""
    try:
        return create_player(name=name or user.username, user=user, now=now)
    except IntegrityError:
        return Player.objects.get(user=user)


def sign_up(*, user: User, guest: Player | None, now: datetime) -> Player:
    """Save a new user, whose password is already hashed. A guest keeps all, and a name of their choice."""
    try:
        with write_transaction():
            user.save()
            if guest is None:
                return create_player(name=user.username, user=user, now=now)
            if not Player.objects.active_guests().filter(pk=guest.pk).update(user=user):
                raise RefusalError(Denied.ALREADY_SIGNED_UP)
    except IntegrityError:
        raise RefusalError(Denied.USER_NAME_TAKEN) from None
    guest.user = user
    # Afterwards: a move at a table locks the table before the player, and this would do the reverse.
    if is_generated(guest.name) and not guest.is_suspended:
        rename(player=guest, name=user.username)
    return guest


def rename(*, player: Player, name: str) -> None:
    """Change the name shown at solo tables and in later sittings. Finished rounds keep the old one."""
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


def require_unsuspended(player: Player) -> None:
    if player.is_suspended:
        raise RefusalError(Denied.SUSPENDED)


def rename_oneself(*, player: Player, name: str) -> None:
    """A suspended player cannot undo the name that an admin gave them."""
    require_unsuspended(player)
    rename(player=player, name=name)


def note_visit(*, player: Player, now: datetime) -> None:
    player.last_seen_at = now
    with write_transaction():
        player.save(update_fields=["last_seen_at"])


def change_email(*, user: User, email: str) -> None:
    user.email = email
    with write_transaction():
        user.save(update_fields=["email"])
