import re

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.text import normalized
from blackjack_app.models import Player

from .fields import ParsedField


class CoachingForm(forms.Form):
    coach = forms.ChoiceField(choices=Player.Coach, required=False)
    count = forms.ChoiceField(choices=Player.Count, required=False)


def parse_count(text: str) -> int:
    tidy = "".join(normalized("NFKC", text).replace("−", "-").split())
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", tidy):
        raise ValidationError(_("Write a whole number, such as 3 or -2."), code="invalid")
    return int(tidy)


class CountGuessForm(forms.Form):
    guess = ParsedField(parse_count)
