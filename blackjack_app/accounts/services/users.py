"""Signing up, and the limits on it and on logins."""

from datetime import datetime, timedelta

from django.db import IntegrityError

from blackjack_app.accounts.errors import AccountError
from blackjack_app.core.players import create_player, is_generated
from blackjack_app.core.rate_limits import Limit
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player, User
from blackjack_app.tables.services.names import rename

SIGNUPS = Limit(AccountError.TOO_MANY_SIGNUPS, attempts=250, window=timedelta(hours=1))
# By user name and IP address together: nobody can lock out a stranger, or a whole classroom.
LOGINS = Limit(AccountError.TOO_MANY_LOGINS, attempts=5, window=timedelta(minutes=10))
RESETS = Limit(AccountError.TOO_MANY_RESETS, attempts=50, window=timedelta(hours=1))
RESET_MAILS = Limit(AccountError.TOO_MANY_RESETS, attempts=5, window=timedelta(hours=1))


def sign_up(*, user: User, guest: Player | None, now: datetime) -> Player:
    """Save a new user, whose password is already hashed. A guest keeps all, and a name of their choice."""
    try:
        with write_transaction():
            user.save()
            if guest is None:
                return create_player(name=user.username, user=user, now=now)
            if not Player.objects.active_guests().filter(pk=guest.pk).update(user=user):
                raise RefusalError(AccountError.ALREADY_SIGNED_UP)
    except IntegrityError:
        raise RefusalError(AccountError.USER_NAME_TAKEN) from None
    guest.user = user
    # Afterwards: a move at a table locks the table before the player, and this would do the reverse.
    if is_generated(guest.name) and not guest.is_suspended:
        rename(player=guest, name=user.username)
    return guest


def change_email(*, user: User, email: str) -> None:
    user.email = email
    with write_transaction():
        user.save(update_fields=["email"])
