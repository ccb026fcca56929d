from datetime import timedelta
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from blackjack_app.accounts.services.pruning import (
    prune_guests,
    prune_logins,
    prune_simulations,
    prune_throttles,
    prune_tournaments,
)
from blackjack_app.management.base import CasinoCommand

IDLE_DAYS = 30
MAX_IDLE_DAYS = 36_500


class Command(CasinoCommand):
    help = "Remove expired logins and throttles, and idle guests who never played. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=IDLE_DAYS, help=f"how long a guest must be idle; default: {IDLE_DAYS}"
        )

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= MAX_IDLE_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_IDLE_DAYS}.")
        now = timezone.now()
        self.stdout.write(f"Expired logins removed: {prune_logins(now=now):,}")
        self.stdout.write(f"Expired throttles removed: {prune_throttles(now=now):,}")
        idle_since = now - timedelta(days=days)
        if simulations := prune_simulations(idle_since=idle_since):
            self.stdout.write(f"Unfinished simulations removed: {simulations:,}")
        # Before the guests, whom an entry would keep.
        if tournaments := prune_tournaments(idle_since=idle_since, now=now):
            self.stdout.write(f"Tournaments that never started removed: {tournaments:,}")
        self.stdout.write(f"Idle guests removed: {prune_guests(idle_since=idle_since, now=now):,}")
