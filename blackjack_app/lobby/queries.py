"""The open tables that Friends lists."""

from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet

from blackjack_app.models import GameSession

LISTED_WHILE_IDLE = timedelta(minutes=30)
MOST_LISTED = 20


def listed_tables(now: datetime) -> QuerySet[GameSession]:
    """The tables that their hosts have listed, and where somebody still sits."""
    recent = GameSession.objects.filter(is_listed=True, changed_at__gt=now - LISTED_WHILE_IDLE)
    counted = recent.annotate(
        seated=Count("seats", filter=Q(seats__left_at=None, seats__player__isnull=False))
    ).filter(seated__gt=0)
    return counted.select_related("host").order_by("-changed_at")[:MOST_LISTED]
