"""How far a player has come in learning to count. It follows from their answers, and nothing else is kept."""

from django.db.models import Max, Q

from blackjack_app.domain.counting import System
from blackjack_app.models import DrillAnswer, Player
from blackjack_app.training.drills.queries.count_questions import LEAST_DECK_MILLISECONDS, kind_of

Drill = DrillAnswer.Drill

SYSTEM = "system"
TEST_OUT = "test-out"
STREAKS = {
    Drill.RUNNING: 5,
    Drill.FLASH: 5,
    Drill.DECK: 3,
    Drill.TRAY: 5,
    Drill.TRAY_COUNT: 5,
    Drill.INDEX: 10,
}
"""The right answers in a row that pass a drill."""
DECK_SECONDS = 45
"""For the last of its streak."""


def passed_steps(player: Player | None, system: System) -> set[str]:
    """The drills that are passed in this system, and `SYSTEM` and `TEST_OUT`."""
    if player is None:
        return set()
    in_system = Q(kind=kind_of(system)) | Q(drill=Drill.TRAY)
    answers = player.drill_answers.filter(in_system, drill__in=STREAKS)
    is_quick = Q(milliseconds__range=(LEAST_DECK_MILLISECONDS, DECK_SECONDS * 1000))
    bests = answers.filter(is_quick | ~Q(drill=Drill.DECK)).values_list("drill").annotate(Max("streak"))
    passed = {drill for drill, streak in bests if streak >= STREAKS[drill]}
    if player.system == system.name:
        passed.add(SYSTEM)
    if player.shoe_tests.filter(system=system.name, is_passed=True).exists():
        passed.add(TEST_OUT)
    return passed
