from django import forms
from django.utils.translation import gettext_lazy as _

from blackjack_app.core.forms import ParsedField
from blackjack_app.domain.counting import system_named
from blackjack_app.models import Player


class CountingForm(forms.Form):
    system = ParsedField(system_named)
    plays = forms.ChoiceField(label=_("Index plays to learn"), label_suffix="", choices=Player.Plays)
    is_held_to_plays = forms.BooleanField(label=_("Tell me when I miss one at a table"), required=False)
