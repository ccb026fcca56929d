"""New players, and what every feature asks of one."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils import translation
from django.utils.translation import gettext as _

from blackjack_app.domain.currency import Currency
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.money import STARTING_BALANCE
from blackjack_app.domain.names import PlayerName
from blackjack_app.models import Bankroll, Player, Transfer, User
from blackjack_app.models.clocks import is_within

from .errors import PlayerError
from .ledger import post
from .rate_limits import Limit
from .transactions import write_transaction

REPEAT_WINDOW = timedelta(minutes=2)
"""For so long, the form that made a guest leads to the same guest if it is sent again."""


# By IP address, with room for a whole school behind one.
GUESTS = Limit(PlayerError.TOO_MANY_GUESTS, attempts=1_000, window=timedelta(hours=1))

_NUMBERS = range(1_000, 10_000)
_NEWEST_PLAYERS = 200


def create_player(*, name: str, user: User | None = None, form_key: str = "", now: datetime) -> Player:
    with write_transaction():
        player = Player.objects.create(
            name=PlayerName(name),
            user=user,
            form_key=form_key,
            currency=settings.CURRENCY,
            created_at=now,
            last_seen_at=now,
        )
        post(Bankroll.objects.create(player=player), Transfer.Kind.GRANT, STARTING_BALANCE, now=now)
    return player


def guest_of_form(*, form_key: str, client_ip: str, now: datetime) -> Player:
    """A new guest, unless this form has just made one: its repeat comes without that answer's cookie."""
    made = Player.objects.with_form_key(form_key)
    if earlier := made.first():
        if earlier.is_active_guest and is_within(REPEAT_WINDOW, since=earlier.created_at, now=now):
            return earlier
        with write_transaction():
            made.filter(pk=earlier.pk).update(form_key="")
    GUESTS.spend(client_ip, now=now)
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


def require_unsuspended(player: Player) -> None:
    if player.is_suspended:
        raise RefusalError(PlayerError.SUSPENDED)


def note_visit(*, player: Player, now: datetime) -> None:
    player.last_seen_at = now
    with write_transaction():
        player.save(update_fields=["last_seen_at"])


def choose_currency(*, player: Player, currency: Currency) -> None:
    player.currency = currency.value
    with write_transaction():
        player.save(update_fields=["currency"])


def generated_name() -> str:
    """One that none of the newest players has: a class arrives at once, and a table takes a name once."""
    taken = set(Player.objects.order_by("-pk").values_list("name", flat=True)[:_NEWEST_PLAYERS])
    while (name := _numbered(secrets.choice(_NUMBERS))) in taken:
        pass
    return name


def is_generated(name: str) -> bool:
    """In any language, since the guest may have switched."""
    digits = "".join(char for char in name if char in "0123456789")
    if not digits or int(digits) not in _NUMBERS:
        return False
    return any(name == _numbered_in(language, int(digits)) for language, _label in settings.LANGUAGES)


def _numbered_in(language: str, number: int) -> str:
    with translation.override(language):
        return _numbered(number)


def _numbered(number: int) -> str:
    return _("Guest%(number)s") % {"number": number}
