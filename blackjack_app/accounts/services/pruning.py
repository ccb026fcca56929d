"""Removes what nobody will miss. Played rounds and their transfers stay."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet

from blackjack_app.core.batches import BATCH_SIZE, key_batches
from blackjack_app.core.errors import ignoring
from blackjack_app.core.transactions import write_transaction
from blackjack_app.models import (
    Bankroll,
    GameSession,
    Player,
    Seat,
    Simulation,
    Throttle,
    Tournament,
    Transfer,
)
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.services.tables import leave_table
from blackjack_app.tournaments.services.pausing import end_by_standings

from .policies import POLICIES, batches

_PRUNED = [policy for policy in POLICIES if policy.prune]


def prune_logins(*, now: datetime) -> int:
    return _delete_in_batches(Session.objects.filter(expire_date__lt=now))


def prune_throttles(*, now: datetime) -> int:
    return _delete_in_batches(Throttle.objects.filter(expires_at__lte=now))


def prune_expired_batch(*, now: datetime) -> None:
    """For the ticker. Guests and waiting rooms are somebody's, so only `casino prune` removes them."""
    _delete_batch(Session.objects.filter(expire_date__lt=now))
    _delete_batch(Throttle.objects.filter(expires_at__lte=now))


def prune_simulations(*, idle_since: datetime) -> int:
    """Remove those that nobody waited for to the end."""
    unfinished = Simulation.objects.filter(chunks__lt=Simulation.CHUNKS)
    return _delete_in_batches(unfinished.filter(changed_at__lt=idle_since))


def prune_tournaments(*, idle_since: datetime, now: datetime) -> int:
    """Finish those that were abandoned in play, and remove those that never started and have lain idle."""
    for code in list(
        Tournament.objects.running().filter(seen_at__lt=idle_since).values_list("code", flat=True)
    ):
        end_by_standings(code=code, unseen_since=idle_since, now=now)
    idle = Tournament.objects.filter(started_at=None, changed_at__lt=idle_since)
    return sum(_delete_tournament(idle.filter(pk=pk)) for keys in key_batches(idle) for pk in keys)


def _delete_tournament(still_idle: QuerySet[Tournament]) -> bool:
    with write_transaction():
        tournament = still_idle.select_for_update().first()
        if tournament is None:
            return False
        tournament.entrants.all().delete()
        tournament.delete()
    return True


def prune_guests(*, idle_since: datetime, now: datetime) -> int:
    """Remove the guests who never played and were last seen before `idle_since`."""
    guests = _idle_guests(idle_since)
    for pk in (pk for keys in key_batches(guests) for pk in keys):
        _leave_shared_tables(pk, idle_since, now)
    # Guests before hosts: a table is empty only once its other visitors are gone.
    hosts = Exists(GameSession.objects.public().filter(host=OuterRef("pk")))
    groups = (guests.filter(~hosts), guests.filter(hosts))
    return sum(_remove(pk, guests, now) for group in groups for keys in key_batches(group) for pk in keys)


def _delete_in_batches(expired: QuerySet[Any]) -> int:
    return sum(iter(lambda: _delete_batch(expired), 0))


def _delete_batch(expired: QuerySet[Any]) -> int:
    if not (keys := list(expired.values_list("pk", flat=True)[:BATCH_SIZE])):
        return 0
    with write_transaction():
        return expired.filter(pk__in=keys).delete()[0]


def _idle_guests(idle_since: datetime) -> QuerySet[Player]:
    # A merged guest stays, since the links to its rounds name it.
    guests = Player.objects.filter(user=None, closed_at=None, merged_into=None, last_seen_at__lt=idle_since)
    pruned = {(policy.model, policy.field) for policy in _PRUNED}
    for relation in Player._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ForeignObjectRel):
            continue
        model, name = relation.field.model, relation.field.name
        if (model, name) not in pruned:
            guests = guests.filter(~Exists(model._base_manager.filter(**{name: OuterRef("pk")})))
    moved = Transfer.objects.filter(bankroll__player=OuterRef("pk")).exclude(kind=Transfer.Kind.GRANT)
    return guests.filter(~Exists(moved))


def _leave_shared_tables(pk: int, idle_since: datetime, now: datetime) -> None:
    others = Seat.objects.people().filter(session=OuterRef("session")).exclude(player=pk)
    seats = Seat.objects.filter(Exists(others), player=pk, player__last_seen_at__lt=idle_since, left_at=None)
    for seat in seats.select_related("session"):
        assert seat.player is not None
        with ignoring(TableError.STALE):  # The guest has just come back and bet.
            leave_table(code=seat.session.code, player=seat.player, expects_no_hand=True, now=now)


def _remove(pk: int, guests: QuerySet[Player], now: datetime) -> bool:
    """A table at a time, and the guest last. Each step checks again that they have not come back."""
    still_idle, seats = guests.filter(pk=pk), Seat.objects.filter(player=pk)
    sits_elsewhere = seats.present().exclude(session__host=pk)
    has_had_company = Seat.objects.people().filter(session__host=pk).exclude(player=pk)
    if sits_elsewhere.exists() or has_had_company.exists():
        return False
    shared = [policy for policy in _PRUNED if policy.via]
    # An `IntegrityError` means that some row still needs the guest.
    with suppress(IntegrityError):
        for batch in batches(shared, pk):
            with batch.locked([pk], now=now):
                if not still_idle.exists() or sits_elsewhere.exists():
                    return False
                batch.prune(pk)
        return _delete_guest(pk, still_idle)
    return False


def _delete_guest(pk: int, still_idle: QuerySet[Player]) -> bool:
    with write_transaction():
        # The bankroll, then the player, as opening a table does: it comes wholly before or after.
        for rows in (Bankroll.objects.filter(player=pk), Player.objects.filter(pk=pk)):
            list(rows.select_for_update().values_list("pk"))
        if not still_idle.exists():
            return False
        for batch in batches([policy for policy in _PRUNED if not policy.via], pk):
            batch.prune(pk)
        Player.objects.filter(pk=pk).delete()
    return True
