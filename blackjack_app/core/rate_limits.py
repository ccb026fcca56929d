"""Limits on how often something may be tried, and whom they count."""

import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from blackjack_app.models import Throttle
from blackjack_app.models.clocks import is_within

from .errors import LimitReachedError, ServiceError
from .transactions import write_transaction


@dataclass(frozen=True, slots=True)
class Limit:
    reason: ServiceError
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
        # Hashed: people type passwords into the name field, and IP addresses are personal.
        return salted_hmac(self.reason.name, ascii(who), algorithm="sha256").hexdigest()


def client_ip_of(request: HttpRequest) -> str:
    """What counts as one IP address. An IPv6 customer is given a whole /64, and can use any part of it."""
    client_ip: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(client_ip)
    except ValueError:
        return client_ip
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class RateLimitKey(TypedDict):
    client_ip: str
    now: datetime


def rate_limit_key(request: HttpRequest) -> RateLimitKey:
    """Who is charged for a calculation, and when."""
    return {"client_ip": client_ip_of(request), "now": timezone.now()}
