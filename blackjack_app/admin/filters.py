"""Filters of the round list."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.models import Round, Wager
from blackjack_app.models.labels import OUTCOME_FILTER_LABELS, OUTCOME_FILTERS
from blackjack_app.records.forms import DaysForm

from .searching import people_named

PLAYER_LOOKUP = "wagers__player"


class DaysFilter(admin.ListFilter):
    """Any run of days. Django's `date_hierarchy` would read every round to render its links."""

    title = _("days")
    template = "admin/days_filter.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        super().__init__(request, params, *args)
        self.form = DaysForm({name: params.pop(name)[-1] for name in DaysForm.base_fields if name in params})

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(DaysForm.base_fields)

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        """The rest of the URL, which the form must send again."""
        return iter([pair for pair in changelist.params.items() if pair[0] not in DaysForm.base_fields])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Round]) -> QuerySet[Round]:
        if not self.form.is_valid():
            return queryset.none()
        limits = {"dealt_at__gte": self.form.start, "dealt_at__lt": self.form.end}
        return queryset.filter(**{lookup: time for lookup, time in limits.items() if time})


class OutcomeFilter(admin.SimpleListFilter):
    """The outcome of any person's hand, or of a named player's own."""

    title = _("outcome")
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return list(OUTCOME_FILTER_LABELS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Round]) -> QuerySet[Round]:
        if (wanted := self.value()) is None:
            return queryset
        if wanted not in OUTCOME_FILTERS:
            return queryset.none()
        for wagers in _named_wagers(request) or [Wager.objects.of_people()]:
            with_outcome = wagers.filter(round=OuterRef("pk"), hands__outcome__in=OUTCOME_FILTERS[wanted])
            queryset = queryset.filter(Exists(with_outcome))
        return queryset


def _named_wagers(request: HttpRequest) -> list[QuerySet[Wager]]:
    """The wagers of the player in the link, and those of the first one in the search."""
    named: list[QuerySet[Wager]] = []
    if player_ids := request.GET.getlist(PLAYER_LOOKUP):
        named.append(Wager.objects.filter(player__in=player_ids))
    return named + [first.wagers for first in people_named(request.GET.get(SEARCH_VAR, ""))[:1]]
