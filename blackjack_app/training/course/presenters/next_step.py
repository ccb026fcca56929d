"""What a visitor should do next to learn. It solves no chart and stores nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blackjack_app.domain.rules import CASINO, Game, Rules
from blackjack_app.models import Mastery, Player
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.strategy.queries.solved import stored_indices
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.training.counting.presenters import counting_track
from blackjack_app.training.course.queries import Lesson, course_progress
from blackjack_app.training.daily.queries import day_of
from blackjack_app.training.drills.queries.mastery import Memory, current_mastery, due_by_rules, memories_in
from blackjack_app.training.drills.queries.questions import index_topic, is_index_topic
from blackjack_app.training.drills.text import REVIEW

MANY_DUE = 10
"""From this many, the cells that are due go before the next lesson."""
FEW_MET = 20
"""Someone who has had no lesson is a newcomer until they have met this many cells, anywhere."""
# The lobby asks on every visit, so it takes in only the latest of what has not been stored.
_EVENTS_READ = 200


@dataclass(frozen=True, slots=True)
class NextStep:
    kind: str
    """`start`, `lesson`, `due`, `daily`, `counting` or `practice`. The lobby adds its own."""
    title: str
    detail: str
    url: str


def next_step(
    player: Player | None,
    *,
    now: datetime,
    rules: Rules | None = None,
    mastery: Mastery | None = None,
    offers_daily: bool = True,
) -> NextStep:
    """By default it follows the rules of the player's latest check."""
    progress = course_progress(player)
    if player and mastery is None:
        mastery = current_mastery(player, Game.CASINO, most=_EVENTS_READ)
    memories = memories_in(mastery) if mastery else {}
    rules = rules or progress.rules
    query = f"?{rules_query(rules)}" if rules else ""
    if player is None:
        return _first_step(query)
    if not (progress.rules or len(memories) >= FEW_MET):
        return _index_plays_due(player, memories, now) or _first_step(query)
    by_rules = due_by_rules(memories, rules or CASINO, now)
    due_under, due = max(by_rules.items(), key=lambda each: each[1], default=(CASINO, 0))
    lesson = progress.next_lesson(rules)
    if lesson and progress.rules and due < MANY_DUE:
        return _lesson_step(lesson, query)
    if due:
        title = ngettext("Review %(count)s hand", "Review %(count)s hands", due) % {"count": due}
        url = f"{reverse('practice')}?{rules_query(due_under, **{REVIEW: '1'})}"
        return NextStep("due", title, _("Before you forget them."), url)
    if counting := _index_plays_due(player, memories, now):
        return counting
    if offers_daily and not player.daily_results.filter(hands=day_of(now)).exists():
        return NextStep("daily", _("Play today’s hands"), _("The same ten for everyone."), reverse("daily"))
    if lesson:
        return _lesson_step(lesson, query) if progress.rules else _first_step(query)
    if step := counting_track(player).next_step:
        return NextStep("counting", _("Learn to count cards"), step.title, step.url)
    detail = _("Nothing is due. New daily hands come tomorrow.")
    return NextStep("practice", _("Keep practising"), detail, reverse("practice") + query)


def _index_plays_due(player: Player, memories: Mapping[str, Memory], now: datetime) -> NextStep | None:
    """Only those that the drill will ask: of the player's system and among their chosen plays."""
    due = {topic for topic, memory in memories.items() if is_index_topic(topic) and memory.is_due(now)}
    indices = stored_indices(my_casino(player), player.counts_by) if due and player.system else None
    if indices is None:
        return None
    plays = indices.best(Player.Plays(player.plays).number).ranked
    count = sum(index_topic(indices.system, play, move) in due for play in plays for move in play.moves)
    title = ngettext("Review %(count)s index play", "Review %(count)s index plays", count) % {"count": count}
    return (
        NextStep("due", title, _("Before you forget them."), reverse("practice-indices", query={REVIEW: 1}))
        if count
        else None
    )


def _first_step(query: str) -> NextStep:
    detail = _("From your first hand to perfect play, three minutes at a time.")
    return NextStep("start", _("Learn to play"), detail, reverse("lesson", args=[Lesson.FIRST_HAND]) + query)


def _lesson_step(lesson: Lesson, query: str) -> NextStep:
    return NextStep(
        "lesson", _("Continue the course"), str(lesson.label), reverse("lesson", args=[lesson]) + query
    )
