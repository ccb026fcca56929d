"""The drills that ask for a number."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.counting import System
from blackjack_app.domain.errors import RefusalError, RuleViolation, excerpt
from blackjack_app.domain.rules import CASINO
from blackjack_app.strategy.forms.counting import counting_choice
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.training.drills.forms import Pace
from blackjack_app.training.drills.presenters import Link
from blackjack_app.training.drills.queries import count_questions
from blackjack_app.training.drills.queries.count_questions import CountQuestion, Layout, kind_of

from .serving import CHANCE, Page, drill_view, serve, show_drill

_DECK_LAYOUTS: dict[str, StrOrPromise] = {Layout.SINGLE: _("One by one"), Layout.PAIRS: _("In pairs")}
_FLASH_LAYOUTS = {**_DECK_LAYOUTS, Layout.TABLE: _("A full table")}
_USUAL_TRAYS = (2, 6, 8)

_Chosen = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class _Option:
    """A choice that the URL holds."""

    name: str
    labels: Mapping[str, StrOrPromise]
    usual: str

    def chosen_in(self, request: VisitorRequest) -> str:
        text = request.GET.get(self.name, "").strip().lower() or self.usual
        if text not in self.labels:
            choices = ", ".join(self.labels)
            raise RefusalError(
                RuleViolation.OPTION_VALUE, option=self.name, value=excerpt(text), choices=choices
            )
        return text

    def links(self, path: str, chosen: _Chosen) -> list[Link]:
        return [
            Link(label, f"{path}?{urlencode({**chosen, self.name: text})}", text == chosen[self.name])
            for text, label in self.labels.items()
        ]


@drill_view
def running_count_drill(request: VisitorRequest) -> HttpResponse:
    kind = count_questions.RunningCountQuestion
    return _serve(request, kind.drill, lambda system, _chosen: kind.choose(CHANCE, system))


@drill_view
def flash_drill(request: VisitorRequest) -> HttpResponse:
    kind = count_questions.FlashQuestion
    options = _Option("show", _FLASH_LAYOUTS, Layout.SINGLE), _Option("pace", dict(Pace.choices), Pace.STEADY)
    return _serve(
        request,
        kind.drill,
        lambda system, chosen: kind.choose(CHANCE, system, Layout(chosen["show"])),
        *options,
    )


@drill_view
def deck_drill(request: VisitorRequest) -> HttpResponse:
    def ask(system: System, chosen: _Chosen) -> CountQuestion:
        return count_questions.DeckQuestion.choose(CHANCE, system, Layout(chosen["show"]), timezone.now())

    return _serve(
        request, count_questions.DeckQuestion.drill, ask, _Option("show", _DECK_LAYOUTS, Layout.SINGLE)
    )


@drill_view
def true_count_drill(request: VisitorRequest) -> HttpResponse:
    kind = count_questions.TrueCountQuestion
    return _serve(request, kind.drill, lambda _system, _chosen: kind.choose(CHANCE))


@drill_view
def tray_drill(request: VisitorRequest) -> HttpResponse:
    kind = count_questions.TrayQuestion
    return _serve(
        request,
        kind.drill,
        lambda _system, chosen: kind.choose(CHANCE, int(chosen["decks"])),
        _trays(request),
    )


@drill_view
def tray_count_drill(request: VisitorRequest) -> HttpResponse:
    def ask(system: System, chosen: _Chosen) -> CountQuestion:
        return count_questions.TrayCountQuestion.choose(CHANCE, system, int(chosen["decks"]))

    return _serve(request, count_questions.TrayCountQuestion.drill, ask, _trays(request))


def _trays(request: VisitorRequest) -> _Option:
    """One deck would always have half a deck left."""
    own = my_casino(request.visitor.player).decks
    usual = own if own > 1 else CASINO.decks
    sizes = sorted({*_USUAL_TRAYS, usual})
    labels = {
        str(decks): ngettext("%(count)s deck", "%(count)s decks", decks) % {"count": decks} for decks in sizes
    }
    return _Option("decks", labels, str(usual))


def _serve(
    request: VisitorRequest, drill: str, ask: Callable[[System, _Chosen], CountQuestion], *options: _Option
) -> HttpResponse:
    try:
        system = counting_choice(request.GET, request.visitor.player).system
        chosen = {option.name: option.chosen_in(request) for option in options}
    except RefusalError as refusal:
        return show_drill(request, {"drill": drill}, refusal)
    chosen |= {"system": system.name} if request.GET.get("system") else {}
    context = {
        "system": system,
        "options": [option.links(request.path, chosen) for option in options],
        "pace": Pace(chosen.get("pace", Pace.STEADY)),
    }
    url = f"{request.path}?{urlencode(chosen)}".removesuffix("?")
    is_for_any_system = drill in (count_questions.TrueCountQuestion.drill, count_questions.TrayQuestion.drill)
    kind = "" if is_for_any_system else kind_of(system)
    return serve(request, Page(drill, url, lambda: ask(system, chosen), context, kind))
