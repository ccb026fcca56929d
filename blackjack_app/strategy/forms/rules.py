"""The casino game's options as a form."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import explain
from blackjack_app.core.forms import ParsedField
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import (
    CASINO,
    FIRST_OPTIONS,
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
from blackjack_app.domain.shorthand import options_after
from blackjack_app.domain.text import normalized
from blackjack_app.models import GameSession
from blackjack_app.models.labels import GAME_LABELS
from blackjack_app.strategy.queries.solved import COMPARED_RULES, Choice, edge_changes, known_round_values
from blackjack_app.strategy.text.rules import (
    OPTION_SENTENCES,
    choice_text,
    edge_change_text,
    edge_text,
    rules_in_words,
)

SHORTHAND = "rules"
"""The name of the field, and of the part of a URL, that takes rules in shorthand."""
RULE_NAMES = ("game", SHORTHAND, *OPTIONS)

_CHOSEN_FROM_A_LIST = tuple(name for name in OPTIONS if name != "penetration")


def option_texts(rules: Rules) -> dict[str, str]:
    return {name: option_text(value) for name, value in rules.all_options.items()}


def has_every_option(data: Mapping[str, Any]) -> bool:
    """As a form sends them, whether or not the player chose them."""
    return all(name in data for name in FIRST_OPTIONS)


def _as_share(text: str) -> str:
    """Read `75` as 75% and `0,75` as 0.75. Any other text stays as it is, for its refusal to quote."""
    tidy = normalized("NFKC", text).strip().replace(",", ".")
    share = f"{tidy}%" if re.fullmatch("[1-9][0-9]", tidy) else tidy
    with suppress(RefusalError):
        return option_text(read_option("penetration", share))
    return text


def _stated(data: Mapping[str, Any]) -> dict[str, str]:
    """The options that were asked for by name, which a line of shorthand has to agree with."""
    texts = {
        **{name: data.get(name, "") for name in OPTIONS},
        "penetration": _as_share(data.get("penetration", "")),
    }
    return {} if has_every_option(data) else {name: text for name, text in texts.items() if text}


def _read_labelled(name: str, label: object, text: str) -> OptionValue:
    try:
        return read_option(name, _as_share(text) if name == "penetration" else text)
    except RefusalError as refusal:
        raise RefusalError(refusal.reason, **{**refusal.facts, "option": label}) from None


def _option_field(name: str) -> ParsedField:
    label = capfirst(GameSession._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
    parse = partial(_read_labelled, name, label)
    widget = forms.Select if name in _CHOSEN_FROM_A_LIST else forms.TextInput
    return ParsedField(parse, label=label, widget=widget, help_text=OPTION_SENTENCES[name])


def _shorthand_field() -> forms.Field:
    typing = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    widget = forms.TextInput(
        {**typing, "placeholder": "6D H17 DAS LS 75%", "aria-describedby": "shorthand-reading"}
    )
    return forms.Field(label=_("Rules in shorthand"), required=False, widget=widget)


def _choice_label(choice: Choice, changes: Mapping[Choice, float]) -> str:
    text = choice_text(*choice)
    return f"{text} ({edge_change_text(changes[choice])})" if choice in changes else text


class RulesForm(forms.Form):
    """A game and its options. A field that is left out takes its default."""

    game = forms.ChoiceField(label=_("Game"), choices=GAME_LABELS, widget=forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None = None, *, rules: Rules = CASINO) -> None:
        initial = {**self.defaults(), **option_texts(rules), "game": rules.game.value}
        given = None if data is None else {**initial, **{key: data[key] for key in data if data[key] != ""}}
        super().__init__(given, initial=initial, label_suffix="")
        self.fields.update({SHORTHAND: _shorthand_field(), **{name: _option_field(name) for name in OPTIONS}})
        self.has_read_shorthand, self.shorthand_problem = False, ""
        if data and given:
            given.update(self.read_shorthand(data, start=given))

    def read_shorthand(self, data: Mapping[str, Any], *, start: Mapping[str, Any]) -> dict[str, str]:
        """The fields' new texts. A line that was read is cleared, or it would undo a later choice."""
        line = data.get(SHORTHAND, "")
        if not line.strip():
            return {}
        try:
            options = options_after(line, start={name: start[name] for name in OPTIONS}, stated=_stated(data))
        except RefusalError as refusal:
            self.shorthand_problem = explain(refusal)
            return {SHORTHAND: line}
        self.has_read_shorthand = True
        return {SHORTHAND: "", **{name: option_text(value) for name, value in options.items()}}

    @property
    def shorthand_field(self) -> forms.BoundField:
        return self[SHORTHAND]

    @property
    def shorthand_reading(self) -> str:
        options = self.shown_options
        return rules_in_words(options.rules) if self.has_read_shorthand and options.is_valid() else ""

    def defaults(self) -> dict[str, Any]:
        return option_texts(CASINO)

    @property
    def option_fields(self) -> list[forms.BoundField]:
        for name, labels in self.choice_labels.items():
            self.fields[name].widget.choices = list(labels.items())
        return [self[name] for name in OPTIONS]

    @property
    def choice_labels(self) -> dict[str, dict[str, str]]:
        """By option and value. Each says what it does to the house edge, once that is stored."""
        changes = self.edge_changes
        return {
            name: {option_text(value): _choice_label((name, value), changes) for value in OPTIONS[name]}
            for name in _CHOSEN_FROM_A_LIST
        }

    @property
    def edge_changes(self) -> dict[Choice, float]:
        return edge_changes(self._known_values)

    @cached_property
    def edge_line(self) -> str:
        """The edge of the options as they are shown, if it is stored."""
        rules = self.shown_options.rules if self.shown_options.is_valid() else None
        return edge_text(self._known_values[rules], rules) if rules and rules in self._known_values else ""

    @cached_property
    def shown_options(self) -> "RulesForm":
        """The casino options by themselves, whether or not this form is bound or its other fields valid."""
        return RulesForm({name: self[name].value() for name in OPTIONS})

    @cached_property
    def _known_values(self) -> dict[Rules, float]:
        shown = [self.shown_options.rules] if self.shown_options.is_valid() else []
        return known_round_values([*COMPARED_RULES, *shown])

    @property
    def shown_rules(self) -> Rules | None:
        """What the line about the rules names. `None` if they cannot be played."""
        options = self.shown_options
        return options.rules if options.is_valid() and not self.shorthand_problem else None

    @property
    def rule_problems(self) -> list[str]:
        options = self.shown_options.errors.values()
        return [
            *filter(None, [self.shorthand_problem]),
            *(str(each) for errors in options for each in errors),
        ]

    @property
    def hidden_options(self) -> list[forms.BoundField]:
        """For a form that carries the rules along, and leaves changing them to the picker."""
        return [self[name] for name in (SHORTHAND, *OPTIONS)]

    def clean(self) -> None:
        if self.cleaned_data.get("game") != Game.CASINO:
            self.ignore(*OPTIONS)
        elif self.shorthand_problem:
            self.add_error(SHORTHAND, self.shorthand_problem)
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
