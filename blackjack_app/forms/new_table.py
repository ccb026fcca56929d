from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.names import PlayerName, parse_names
from blackjack_app.domain.round import check_seat_count
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import GameSession

from .fields import ParsedField
from .rules import RulesForm

Mode = GameSession.Mode


def _seat_names(text: str) -> tuple[PlayerName, ...]:
    names = parse_names(text) or (PlayerName(""),)
    check_seat_count(CASINO, len(names))
    return names


class NewTableForm(RulesForm):
    mode = forms.ChoiceField(label=_("Who plays"), choices=Mode.choices[:2], widget=forms.RadioSelect)
    names = ParsedField(
        _seat_names,
        label=_("Names"),
        help_text=_("1 to 7 names in playing order, separated by commas."),
        widget=forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"}),
    )

    def defaults(self) -> dict[str, Any]:
        return {**super().defaults(), "mode": Mode.SOLO.value}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("mode") != Mode.LOCAL:
            self.ignore("names")

    @property
    def table_options(self) -> dict[str, Any]:
        """The arguments for `open_table`."""
        data = self.cleaned_data
        return {"rules": self.rules, "mode": Mode(data["mode"]), "names": data.get("names", ())}
