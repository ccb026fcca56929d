from django.db import models


class Heartbeat(models.Model):
    """One row, by which a server tells that none has been running."""

    beat_at = models.DateTimeField(null=True)
    """Renewed by the tickers while any table's clock runs, and empty otherwise."""
    resumed_at = models.DateTimeField(null=True)
    """When the last outage ended."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"heartbeat at {self.beat_at}"
