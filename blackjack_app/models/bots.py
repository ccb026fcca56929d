"""What bots play by."""

from django.db import models


class BotChart(models.Model):
    """The chart of one rule set, stored before its first bot sits down.

    So no round waits for a solver or a rate limit, in any process, however many rule sets are in play.
    """

    rules = models.CharField(max_length=1000, primary_key=True)
    """As `RoundValue.key_of` writes them."""
    moves = models.JSONField()
    """For each cell its moves, the best first, such as `{"hard-16-10": "surrender hit stand"}`.

    A key such as `hard-13-4/4` is for a hand of four cards, near a Charlie.
    """

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.rules
