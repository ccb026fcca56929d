"""The way from one drill to another: a tab for each skill, and within it the easy and the harder drills."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.models import DrillAnswer
from blackjack_app.training.counting.presenters import DRILL_ROUTES

Drill = DrillAnswer.Drill

_ROUTES = {Drill.STRATEGY: "practice", Drill.TRUE: "practice-true", **DRILL_ROUTES}
_SKILLS: tuple[tuple[StrOrPromise, dict[Drill, StrOrPromise]], ...] = (
    (_("Strategy"), {Drill.STRATEGY: ""}),
    (
        _("Running count"),
        {Drill.RUNNING: _("At rest"), Drill.FLASH: _("Flashing"), Drill.DECK: _("Timed deck")},
    ),
    (
        _("True count"),
        {Drill.TRUE: _("By figures"), Drill.TRAY: _("Decks left"), Drill.TRAY_COUNT: _("By the tray")},
    ),
    (_("Index plays"), {Drill.INDEX: ""}),
)


@dataclass(frozen=True, slots=True)
class Link:
    label: StrOrPromise
    url: str
    is_current: bool


@dataclass(frozen=True, slots=True)
class Tabs:
    skills: list[Link]
    drills: list[Link]
    """Of the present skill, if it has several."""


def tabs_for(drill: str, *, query: str, is_counter: bool) -> Tabs:
    """`query` has the rules, for the drills that go by them."""

    def url_of(each: Drill) -> str:
        return reverse(_ROUTES[each]) + (
            f"?{query}" if query and each in (Drill.STRATEGY, Drill.INDEX) else ""
        )

    skills = [Link(label, url_of(next(iter(drills))), drill in drills) for label, drills in _SKILLS]
    if drill == Drill.STRATEGY and not is_counter:
        return Tabs([skill for skill in skills if skill.is_current], [])
    present = next(drills for _label, drills in _SKILLS if drill in drills)
    return Tabs(
        skills, [Link(label, url_of(each), each == drill) for each, label in present.items() if label]
    )
