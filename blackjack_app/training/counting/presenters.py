"""The steps from a first count to the test-out."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from blackjack_app.domain.counting import HI_LO, System
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Player
from blackjack_app.strategy.text.rules import rules_query

from .queries import DECK_SECONDS, STREAKS, SYSTEM, TEST_OUT, Drill, passed_steps

_ROUTES_WITH_RULES = ("practice-indices", "test-out")
DRILL_ROUTES = {
    Drill.RUNNING: "practice-running",
    Drill.FLASH: "practice-flash",
    Drill.DECK: "practice-deck",
    Drill.TRAY: "practice-tray",
    Drill.TRAY_COUNT: "practice-tray-count",
    Drill.INDEX: "practice-indices",
}


@dataclass(frozen=True, slots=True)
class TrackStep:
    name: str
    title: str
    goal: str
    url: str
    is_passed: bool


@dataclass(frozen=True, slots=True)
class Track:
    steps: list[TrackStep]

    @property
    def passed(self) -> int:
        return sum(step.is_passed for step in self.steps)

    @property
    def next_step(self) -> TrackStep | None:
        return next((step for step in self.steps if not step.is_passed), None)

    def step_named(self, name: str) -> TrackStep | None:
        return next((step for step in self.steps if step.name == name), None)


def counting_track(player: Player | None, system: System | None = None, rules: Rules | None = None) -> Track:
    """Its links keep the system and the rules of the page that shows it; by default, the player's."""
    own = player.counts_by if player else HI_LO
    system = system or own
    named = {} if system == own else {"system": system.name}

    def url(route: str) -> str:
        if rules and route in _ROUTES_WITH_RULES:
            return f"{reverse(route)}?{rules_query(rules, **named)}"
        return reverse(route, query=named)

    # An unbalanced system needs no true count, and so no tray.
    skipped = () if system.is_balanced else (Drill.TRAY, Drill.TRAY_COUNT)
    steps = [
        (
            SYSTEM,
            _("Pick a system"),
            _("Why counting works, and which count suits you."),
            f"{url('counting')}#how",
        ),
        *(
            (drill.value, str(drill.label), _goal(drill), url(route))
            for drill, route in DRILL_ROUTES.items()
            if drill not in skipped
        ),
        (TEST_OUT, _("The test-out"), _("A whole shoe without an error."), url("test-out")),
    ]
    passed = passed_steps(player, system)
    return Track([TrackStep(*step, is_passed=step[0] in passed) for step in steps])


def _goal(drill: Drill) -> str:
    if drill is Drill.DECK:
        return _("%(count)s right in a row, the last in %(seconds)s s.") % {
            "count": STREAKS[drill],
            "seconds": DECK_SECONDS,
        }
    return _("Get %(count)s right in a row.") % {"count": STREAKS[drill]}
