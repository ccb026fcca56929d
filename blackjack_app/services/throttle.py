"""Limits on how often something may be tried."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.crypto import salted_hmac

from blackjack_app.clocks import is_within
from blackjack_app.models import Throttle

from ._transaction import write_transaction
from .reasons import Denied, LimitReachedError


@dataclass(frozen=True, slots=True)
class Limit:
    reason: Denied
    attempts: int
    window: timedelta

    def spend(self, *who: str, now: datetime) -> None:
        """Count one attempt, or refuse it. Count before the work, so that attempts at once all count."""
        with write_transaction():
            fresh = {"count": 0, "expires_at": now + self.window}
            row, _ = Throttle.objects.select_for_update().get_or_create(key=self._key(who), defaults=fresh)
            if not is_within(self.window, since=row.expires_at - self.window, now=now):
                row.count, row.expires_at = 0, now + self.window
            if row.count >= self.attempts:
                minutes = math.ceil((row.expires_at - now).total_seconds() / 60)
                raise LimitReachedError(self.reason, wait_seconds=60 * minutes, minutes=minutes)
            row.count += 1
            row.save()

    def forget(self, *who: str) -> None:
        with write_transaction():
            Throttle.objects.filter(key=self._key(who)).delete()

    def _key(self, who: tuple[str, ...]) -> str:
        # Hashed: people type passwords into the name field, and addresses are personal.
        return salted_hmac(self.reason.name, ascii(who), algorithm="sha256").hexdigest()


# By address, with room for a whole school behind one.
GUESTS = Limit(Denied.TOO_MANY_GUESTS, attempts=1_000, window=timedelta(hours=1))
SIGNUPS = Limit(Denied.TOO_MANY_SIGNUPS, attempts=250, window=timedelta(hours=1))
# By user name and address together: nobody can lock out a stranger, or a whole classroom.
LOGINS = Limit(Denied.TOO_MANY_LOGINS, attempts=5, window=timedelta(minutes=10))
RESETS = Limit(Denied.TOO_MANY_RESETS, attempts=50, window=timedelta(hours=1))
RESET_MAILS = Limit(Denied.TOO_MANY_RESETS, attempts=5, window=timedelta(hours=1))
