"""The rules that a player keeps."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .people import Player
from .rule_columns import RuleColumns


class MyCasino(RuleColumns):
    """The rules that a player's pages start from."""

    player = models.OneToOneField(Player, models.PROTECT, related_name="casino", verbose_name=_("player"))

    class Meta:
        verbose_name = _("player’s casino")
        verbose_name_plural = _("players’ casinos")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"#{self.player_id}"
