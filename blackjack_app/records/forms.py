from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.models.labels import GAME_LABELS, OUTCOME_FILTER_LABELS
from blackjack_app.records.queries.history import HistoryFilter


class _DayField(forms.DateField):
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))]

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


def _midnight(day: date) -> datetime:
    """In the viewer's time zone."""
    return timezone.make_aware(datetime.combine(day, time()))


class DaysForm(forms.Form):
    since = _DayField(label=_("From"))
    until = _DayField(label=_("Until"))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day is before the first."))

    @property
    def start(self) -> datetime | None:
        return _midnight(day) if (day := self.cleaned_data["since"]) else None

    @property
    def end(self) -> datetime | None:
        return _midnight(day + timedelta(days=1)) if (day := self.cleaned_data["until"]) else None


class HistoryForm(DaysForm):
    game = forms.ChoiceField(label=_("Game"), required=False, choices=[("", _("All")), *GAME_LABELS.items()])
    outcome = forms.ChoiceField(
        label=_("Outcome"), required=False, choices=[("", _("All")), *OUTCOME_FILTER_LABELS.items()]
    )
    mistake = forms.BooleanField(label=_("Had a mistake"), required=False)

    field_order = ["game", "outcome"]

    @property
    def asks_only_for_mistakes(self) -> bool:
        return self.changed_data == ["mistake"]

    @property
    def filter(self) -> HistoryFilter:
        data = self.cleaned_data
        return HistoryFilter(data["game"], data["outcome"], self.start, self.end, had_mistake=data["mistake"])
