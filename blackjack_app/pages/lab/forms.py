"""What the lab reads from its address."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any

from django import forms
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.counting import HI_LO, System, system_named
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.money import MAX_BET, Won
from blackjack_app.domain.rules import CASINO, GAMES, MAX_SEATS, Rules
from blackjack_app.domain.spread import (
    MAX_COUNT,
    MAX_UNITS,
    Spread,
    telling_counts,
    usual_spread,
)
from blackjack_app.domain.spread_notation import parse_spread, parse_units
from blackjack_app.models.labels import SYSTEM_LABELS
from blackjack_app.pages.common.fields import ParsedField, refusals_as_errors
from blackjack_app.pages.strategy.forms import AddressRulesForm
from blackjack_app.services.reasons import Denied
from blackjack_app.simulation import Setup, Strategy
from blackjack_app.wording.lab import MAX_PACE, STRATEGY_LABELS, count_text, parse_risk, parse_whole

from .question import DEFAULTS, Question

MAX_BANKROLL = 10**12
MAX_QUERY_LENGTH = 6_000

_COUNTS_BY_BOX = {f"at{count}": count for count in range(-MAX_COUNT, MAX_COUNT + 1)}
_TEXT = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class LabRulesForm(AddressRulesForm):
    other_names = ("preset", "shown", "shown_for", *DEFAULTS, *_COUNTS_BY_BOX)

    def clean_game(self) -> str:
        game: str = self.cleaned_data["game"]
        with refusals_as_errors():
            if not GAMES[game].takes_bets:
                raise RefusalError(Denied.LAB_NEEDS_BETS)
        return game


def _whole_field(name: str, label: StrOrPromise, most: int, **options: Any) -> ParsedField:
    parse = partial(parse_whole, field=label, least=1, most=most, example=int(DEFAULTS[name]))
    options.setdefault("widget", forms.TextInput({**_TEXT, "inputmode": "numeric"}))
    return ParsedField(parse, label=label, **options)


def _parse_top(text: str) -> int | None:
    return (
        parse_whole(text, field=_("Top bet in units"), least=1, most=MAX_UNITS, example=12) if text else None
    )


class LabForm(forms.Form):
    """All but the rules. A field that is left out or empty takes its default.

    The spread is there twice: as text, and as a box for each count. `shown` is the spread that the boxes
    were drawn with, so boxes that differ from it were changed by hand, and then they win. `shown_for` names
    the counts that they were drawn for.
    """

    system = ParsedField(
        system_named,
        label=_("Counting system"),
        widget=forms.Select(choices=list(SYSTEM_LABELS.items())),
    )
    strategy = forms.ChoiceField(label=_("How you play"), choices=STRATEGY_LABELS)
    seats = _whole_field(
        "seats",
        _("Seats at the table"),
        MAX_SEATS,
        widget=forms.Select(choices=[(each, each) for each in range(1, MAX_SEATS + 1)]),
    )
    pace = _whole_field("pace", _("Rounds an hour"), MAX_PACE)
    spread = forms.Field(
        label=_("Bet spread"),
        widget=forms.TextInput(_TEXT),
        help_text=_("1-12 bets 1 unit on a poor shoe, and up to 12 on a rich one."),
    )
    unit = _whole_field("unit", _("One unit, in won"), MAX_BET)
    bankroll = _whole_field("bankroll", _("Bankroll, in won"), MAX_BANKROLL)
    risk = ParsedField(
        parse_risk,
        label=_("Risk you accept, in %"),
        widget=forms.TextInput({**_TEXT, "inputmode": "decimal"}),
    )
    top = ParsedField(
        _parse_top, label=_("Top bet in units"), widget=forms.TextInput({**_TEXT, "inputmode": "numeric"})
    )
    versus = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, query: Mapping[str, Any], rules: Rules = CASINO) -> None:
        data = {**DEFAULTS, **{name: query[name] for name in query if query[name].strip()}}
        for name in ("unit", "bankroll"):
            if data[name].isascii() and data[name].isdigit() and len(data[name]) <= len(str(MAX_BANKROLL)):
                data[name] = f"{int(data[name]):,}"
        with suppress(RefusalError):
            data["system"] = system_named(data["system"]).name
        self._texts = data
        super().__init__(data, label_suffix="")
        self.rules = rules
        self.has_changed_boxes = False

    def clean_spread(self) -> Spread:
        with refusals_as_errors():
            if boxes := self._changed_boxes():
                self._texts["spread"] = str(boxes)
                return boxes
            return parse_spread(self.cleaned_data["spread"], self._system, self.rules.decks)

    def clean_bankroll(self) -> int:
        bankroll: int = self.cleaned_data["bankroll"]
        spread, unit = self.cleaned_data.get("spread"), self.cleaned_data.get("unit")
        with refusals_as_errors():
            if spread and unit and bankroll < spread.top * unit:
                raise RefusalError(Denied.BANKROLL_TOO_SMALL, top=Won(spread.top * unit))
        return bankroll

    def clean_top(self) -> int | None:
        top: int | None = self.cleaned_data["top"]
        bankroll, unit = self.cleaned_data.get("bankroll"), self.cleaned_data.get("unit")
        with refusals_as_errors():
            if top and bankroll and unit and bankroll < top * unit:
                raise RefusalError(Denied.BANKROLL_TOO_SMALL, top=Won(top * unit))
        return top

    def clean_versus(self) -> str:
        kept = read_question(self.cleaned_data["versus"] or "", is_kept=True)
        return kept.query if kept else ""

    @property
    def has_lost_its_other(self) -> bool:
        return bool(self._texts["versus"]) and not self.cleaned_data.get("versus")

    @cached_property
    def question(self) -> Question:
        asked = self.cleaned_data
        strategy, spread = Strategy(asked["strategy"]), asked["spread"]
        setup = Setup.asked_for(self.rules, asked["system"], strategy, asked["seats"])
        money = (asked[name] for name in ("unit", "bankroll", "pace", "risk", "top", "versus"))
        return Question(setup, strategy, spread, self._spread_text(spread), *money)

    @property
    def boxes(self) -> list[tuple[str, str, str]]:
        """Each one's name, label and text. Boxes that were refused keep what was typed."""
        if self.has_changed_boxes and "spread" in self.errors:
            texts = self._typed_boxes
        else:
            spread, usual = self._drawn, telling_counts(self._system, self.rules.decks)
            counts = [usual[0], usual[-1], *(count for count, _units in spread.steps)]
            texts = {count: str(spread.units_at(count)) for count in range(min(counts), max(counts) + 1)}
        ends = min(texts), max(texts)
        return [(f"at{count}", count_text(count, ends), text) for count, text in texts.items()]

    @property
    def shown(self) -> str:
        is_refused = self.has_changed_boxes and "spread" in self.errors
        return self._texts["shown"] if is_refused else str(self._drawn)

    @property
    def shown_for(self) -> str:
        return f"{self._system.name} {self.rules.decks}"

    @property
    def needs_new_boxes(self) -> bool:
        """Boxes that are still right are left alone, since the player may be typing in one."""
        if self.has_changed_boxes or "spread" in self.errors:
            return False
        return (self.shown, self.shown_for) != (self._texts.get("shown"), self._texts.get("shown_for"))

    @property
    def counts_true(self) -> bool:
        return self._system.is_balanced

    @property
    def _system(self) -> System:
        system: System = self.cleaned_data.get("system", HI_LO)
        return system

    @property
    def _drawn(self) -> Spread:
        with suppress(RefusalError):
            text = self._texts.get("shown", "") if "spread" in self.errors else self._texts["spread"]
            return parse_spread(text, self._system, self.rules.decks)
        return usual_spread(self._system, self.rules.decks)

    @property
    def _typed_boxes(self) -> dict[int, str]:
        return {count: self._texts[name] for name, count in _COUNTS_BY_BOX.items() if name in self._texts}

    def _changed_boxes(self) -> Spread | None:
        """An empty box bets as the one before it does."""
        if "shown" not in self._texts or not self._typed_boxes:
            return None
        try:
            spread = Spread.of({count: parse_units(text) for count, text in self._typed_boxes.items()})
        except RefusalError:
            if self._has_new_text:
                return None
            self.has_changed_boxes = True
            raise
        self.has_changed_boxes = str(spread) != self._texts["shown"]
        return spread if self.has_changed_boxes else None

    @property
    def _has_new_text(self) -> bool:
        """Typing another spread is a way out of boxes that were refused."""
        with suppress(RefusalError):
            shown: str = self._texts["shown"]
            return str(parse_spread(self._texts["spread"], self._system, self.rules.decks)) != shown
        return False

    def _spread_text(self, spread: Spread) -> str:
        bottom = spread.steps[0][1]
        is_ramp = bottom < spread.top and spread == usual_spread(
            self._system, self.rules.decks, spread.top, bottom
        )
        return f"{bottom}-{spread.top}" if is_ramp else str(spread)


def read_question(query: str, *, is_kept: bool = False) -> Question | None:
    """From the query of an address. A game that is kept beside another keeps none itself."""
    return _read_question(query, is_kept) if 0 < len(query) <= MAX_QUERY_LENGTH else None


@lru_cache(maxsize=256)
def _read_question(query: str, is_kept: bool) -> Question | None:
    try:
        fields = QueryDict(query).dict() | ({"versus": ""} if is_kept else {})
    except TooManyFieldsSent:
        return None
    rules_form = LabRulesForm(fields)
    if not rules_form.is_valid():
        return None
    form = LabForm(fields, rules_form.rules)
    return form.question if form.is_valid() else None
