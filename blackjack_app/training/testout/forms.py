"""The terms of a test-out, and one action in it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blackjack_app.core.forms import ParsedField, refusals_as_errors
from blackjack_app.domain.counting import HI_LO, System, system_named
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import parse_move
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.spread_notation import parse_spread, parse_units
from blackjack_app.models import Player
from blackjack_app.models.labels import SYSTEM_LABELS
from blackjack_app.models.tables import MAX_BOTS
from blackjack_app.strategy.forms.counting import parse_count
from blackjack_app.training.drills.forms import Pace
from blackjack_app.training.errors import TrainingError
from blackjack_app.training.testout.queries.state import Action, Task

from .services import Terms

_USUAL = {"system": HI_LO.name, "plays": Player.Plays.USUAL, "spread": "1-8", "bots": 3, "pace": Pace.QUICK}


class TermsForm(forms.Form):
    system = ParsedField(
        system_named, label=_("Counting system"), widget=forms.Select(choices=list(SYSTEM_LABELS.items()))
    )
    plays = forms.ChoiceField(label=_("Index plays"), choices=Player.Plays)
    bots = forms.TypedChoiceField(
        label=_("Bots"), choices=[(bots, bots) for bots in range(1, MAX_BOTS + 1)], coerce=int
    )
    pace = forms.ChoiceField(label=_("Dealing speed"), choices=Pace)
    spread = forms.Field(
        label=_("Bet spread"),
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text=_(
            "Your least and greatest bet in units, such as 1-8. Or counts with their bets: 1:1, 2:4, 3:8."
        ),
    )

    def __init__(self, given: Mapping[str, Any], *, rules: Rules, player: Player | None) -> None:
        """What is left out is the player's own choice, or the usual one."""
        own = {"system": player.counts_by.name, "plays": player.plays} if player else {}
        super().__init__(
            {**_USUAL, **own, **{name: given[name] for name in _USUAL if given.get(name)}}, label_suffix=""
        )
        self.rules = rules

    def clean_system(self) -> System:
        system: System = self.cleaned_data["system"]
        # So that the list shows it, however it was written.
        self.data = {**self.data, "system": system.name}
        return system

    def clean_spread(self) -> object:
        with refusals_as_errors():
            return parse_spread(
                self.cleaned_data["spread"], self.cleaned_data.get("system", HI_LO), self.rules.decks
            )

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, **self.cleaned_data)


def read_action(data: Mapping[str, str], system: System) -> Action:
    if "move" in data:
        return Action(Task.MOVE, parse_move(data["move"]).value)
    if "units" in data:
        return Action(Task.BET, str(parse_units(data["units"])))
    if "count" in data:
        return Action(Task.COUNT, f"{parse_count(data['count'], system):g}")
    raise RefusalError(TrainingError.CHOICE_UNKNOWN)
