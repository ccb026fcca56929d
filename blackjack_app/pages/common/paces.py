"""How fast cards are shown in a drill or a test-out."""

from django.db import models
from django.utils.translation import pgettext_lazy


class Pace(models.TextChoices):
    SLOW = "slow", pgettext_lazy("pace", "Slow")
    STEADY = "steady", pgettext_lazy("pace", "Steady")
    QUICK = "quick", pgettext_lazy("pace", "Quick")
    FAST = "fast", pgettext_lazy("pace", "Fast")

    @property
    def card_milliseconds(self) -> int:
        return {Pace.SLOW: 1500, Pace.STEADY: 900, Pace.QUICK: 550, Pace.FAST: 300}[self]
