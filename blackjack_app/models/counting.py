"""What card counting keeps."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.rules import Game, Rules, rules_for

from .labels import SYSTEM_LABELS
from .people import Player


class IndexSet(models.Model):
    """The index plays of one system under one rule set. One process computes them for all."""

    rules = models.CharField(max_length=1000)
    """As `RoundValue.key_of` writes them."""
    system = models.CharField(max_length=16)
    indices = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_index_set", fields=["rules", "system"])]

    def __str__(self) -> str:
        return f"{self.system}, {self.rules}"


class ShoeTest(models.Model):
    """One test-out. It stakes nothing, and its state follows from its secret and its actions."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="shoe_tests", verbose_name=_("player"))
    options = models.JSONField(_("rules"))
    system = models.CharField(_("counting system"), max_length=16, choices=SYSTEM_LABELS)
    plays = models.CharField(_("index plays"), max_length=3, choices=Player.Plays)
    spread = models.TextField(_("bet spread"))
    bots = models.PositiveSmallIntegerField(_("bots"))
    pace = models.CharField(max_length=6)
    secret = models.CharField(max_length=64)
    actions = models.JSONField(default=list)
    """Every bet, move and count in turn, the bots' moves too."""
    report = models.JSONField(null=True)
    """As it was given at the end."""
    started_at = models.DateTimeField(_("started"))
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    is_passed = models.BooleanField(_("passed"), default=False)

    class Meta:
        verbose_name = _("test-out")
        verbose_name_plural = _("test-outs")
        default_permissions = ("view",)
        constraints = [
            models.CheckConstraint(
                name="a_finished_test_has_its_report",
                condition=Q(finished_at__isnull=True, report__isnull=True, is_passed=False)
                | Q(finished_at__isnull=False, report__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.system} #{self.pk}"

    @property
    def url(self) -> str:
        """Not `get_absolute_url`: admin would link to it, and only its player may open it."""
        return reverse("test-out-shoe", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return rules_for(Game.CASINO, self.options)
