"""The casino game's options as a form."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import (
    CASINO,
    GAMES,
    NO_PEEK_OPTIONS,
    OPTIONS,
    Game,
    OptionValue,
    Rules,
    option_text,
    read_option,
    rules_for,
)
from blackjack_app.models import GameSession
from blackjack_app.models.labels import GAME_LABELS

from .fields import ParsedField

_VALUE_LABELS = {"true": _("Yes"), "false": _("No"), "any": _("Any two cards")}


def option_texts(rules: Rules) -> dict[str, str]:
    return {name: option_text(value) for name, value in rules.all_options.items()}


def _read_labelled(name: str, label: object, text: str) -> OptionValue:
    try:
        return read_option(name, text)
    except RefusalError as refusal:
        raise RefusalError(refusal.reason, **{**refusal.facts, "option": label}) from None


def _option_field(name: str) -> ParsedField:
    label = capfirst(GameSession._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
    parse = partial(_read_labelled, name, label)
    if name == "penetration":
        widget = forms.TextInput({"inputmode": "decimal"})
        return ParsedField(
            parse, label=label, widget=widget, help_text=_("0 to 0.85; 0 shuffles for every round.")
        )
    choices = [(text, _VALUE_LABELS.get(text, text)) for text in map(option_text, OPTIONS[name])]
    return ParsedField(parse, label=label, widget=forms.Select(choices=choices))


class RulesForm(forms.Form):
    """A game and its options. A field that is left out takes its default."""

    game = forms.ChoiceField(label=_("Game"), choices=GAME_LABELS, widget=forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None = None, *, rules: Rules = CASINO) -> None:
        initial = {**self.defaults(), **option_texts(rules), "game": rules.game.value}
        given = None if data is None else {**initial, **{key: data[key] for key in data if data[key] != ""}}
        super().__init__(given, initial=initial, label_suffix="")
        self.fields.update({name: _option_field(name) for name in OPTIONS})

    def defaults(self) -> dict[str, Any]:
        return option_texts(CASINO)

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    @property
    def has_option_errors(self) -> bool:
        return any(name in self.errors for name in OPTIONS)

    def clean(self) -> None:
        if self.cleaned_data.get("game") != Game.CASINO:
            self.ignore(*OPTIONS)
        elif self.cleaned_data.get("peek"):
            self._refuse_what_needs_no_peek()

    def _refuse_what_needs_no_peek(self) -> None:
        message = _("“%(option)s” needs a game with no hole card: set “%(peek)s” to No.")
        for name in NO_PEEK_OPTIONS:
            if self.cleaned_data.get(name) not in (None, getattr(CASINO, name)):
                self.add_error(name, message % {"option": self[name].label, "peek": self["peek"].label})

    def ignore(self, *names: str) -> None:
        """Drop the errors of fields that the other choices leave unused."""
        for name in names:
            self.errors.pop(name, None)

    @property
    def rules(self) -> Rules:
        game = self.cleaned_data["game"]
        return rules_for(game, {name: self.cleaned_data[name] for name in GAMES[game].all_options})
