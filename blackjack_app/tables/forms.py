from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms

from blackjack_app.core.forms import ParsedField
from blackjack_app.domain.counting import System
from blackjack_app.models import Player
from blackjack_app.strategy.forms.counting import parse_count


class CoachingForm(forms.Form):
    coach = forms.ChoiceField(choices=Player.Coach, required=False)
    count = forms.ChoiceField(choices=Player.Count, required=False)


class CountGuessForm(forms.Form):
    def __init__(self, data: Mapping[str, Any], *, system: System) -> None:
        super().__init__(data)
        self.fields["guess"] = ParsedField(partial(parse_count, system=system))
