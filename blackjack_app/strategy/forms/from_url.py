"""What the chart, the calculator and the drills read."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError, RuleViolation, excerpt
from blackjack_app.domain.rules import CASINO, OPTIONS, Rules
from blackjack_app.strategy.text.rules import NAMED_RULES, rules_query

from .rules import RULE_NAMES, SHORTHAND, RulesForm, has_every_option, option_texts

# What other sites add to a link that is shared on them.
_TRACKING = re.compile(r"utm_\w+|\w+clid")
_CARD_TEXT = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


class UrlRulesForm(RulesForm):
    """Rules from a URL, where `preset` stands for the options that the URL leaves out."""

    other_names: tuple[str, ...] = ("preset", "cell", "pose", "answered", "system", "plays", "due")

    def __init__(self, query: Mapping[str, Any], *, rules: Rules = CASINO) -> None:
        data = {name: query[name] for name in query}
        preset = NAMED_RULES.get(data.get("preset", ""))
        # Beside every option, a preset can only be meant to replace them.
        if preset and "game" in data and has_every_option(data):
            data |= {"game": preset.game.value, SHORTHAND: "", **option_texts(preset)}
        self._names_rules = preset is not None or any(name in data for name in RULE_NAMES)
        super().__init__(data, rules=preset or (CASINO if self._names_rules else rules))

    @property
    def link_query(self) -> str:
        """The rules for links to other drills. With none chosen, the drill still follows the last table."""
        if not self.is_valid() or (self.rules == CASINO and not self._names_rules):
            return ""
        return rules_query(self.rules)

    @property
    def ignored(self) -> list[str]:
        """A message for the first name in the URL that means nothing, such as a mistyped option."""
        known = (*self.fields, *self.other_names)
        unknown = [name for name in self.data if name not in known and not _TRACKING.fullmatch(name)]
        if (preset := self.data.get("preset", "standard")) not in NAMED_RULES:
            facts = {"option": "preset", "value": excerpt(preset), "choices": ", ".join(NAMED_RULES)}
            return [explain(RefusalError(RuleViolation.OPTION_VALUE, **facts))]
        return [
            explain(
                RefusalError(RuleViolation.OPTION_UNKNOWN, option=excerpt(name), known=", ".join(OPTIONS))
            )
            for name in unknown[:1]
        ]

    @property
    def shown_rules(self) -> Rules | None:
        return self.rules if self.is_valid() else None

    @property
    def rule_problems(self) -> list[str]:
        return [str(error) for name in RULE_NAMES for error in self.errors.get(name, ())]


class CalculatorForm(UrlRulesForm):
    buttons = ("preset", "pick", "clear")
    other_names = (*buttons, "stay")

    # Plain fields: `odds.ask` reads the text, and names what is wrong with it.
    hand = forms.Field(
        label=_("Your cards"), required=False, widget=forms.TextInput({**_CARD_TEXT, "placeholder": "10 6"})
    )
    up = forms.Field(label=_("Dealer’s up card"), required=False, widget=forms.TextInput(_CARD_TEXT))
    unseen = forms.Field(
        label=_("Unseen cards"),
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text=_(
            "Ten counts with commas between: aces, 2 to 9, then ten-valued cards. "
            "The dealer’s hidden card is among them. Leave it empty for a full shoe."
        ),
    )

    def __init__(self, query: Mapping[str, Any], *, rules: Rules = CASINO) -> None:
        """A card picker is a submit button, so that it works without a script."""
        data = {name: query[name] for name in query}
        field, _colon, card = data.get("pick", "").partition(":")
        if field == "hand":
            data["hand"] = f"{data.get('hand', '')} {card}".strip()
        if field == "up":
            data["up"] = card
        if "clear" in data:
            data |= {"hand": "", "up": ""}
        super().__init__(data, rules=rules)

    @property
    def texts(self) -> dict[str, str]:
        """The arguments for `odds.ask`. The page hides the up card in a duel, so it is dropped there."""
        texts = {name: self.cleaned_data[name] or "" for name in ("hand", "up", "unseen")}
        return texts if self.rules.shows_up_card else {**texts, "up": ""}
