from typing import Any

from django.utils import timezone

from blackjack_app.management.base import CasinoCommand
from blackjack_app.tables.services.voiding import Voided, void_open_rounds


class Command(CasinoCommand):
    help = "Void every open round, refund its stakes and draw new secrets. Run it after pg_restore."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(summary(void_open_rounds(now=timezone.now())))


def summary(voided: Voided) -> str:
    return (
        f"Open rounds voided: {voided.rounds:,}. Bets refunded: {voided.wagers:,}, "
        f"for {voided.refunded_won:,} won. Every table has a new secret."
    )
