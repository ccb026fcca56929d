"""A question as its form carries it, and its answer."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.core import signing
from django.db import models
from django.utils.translation import pgettext_lazy

from blackjack_app.core.http import read_number
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.moves import Move, parse_move
from blackjack_app.strategy.forms.counting import parse_count, parse_true_count
from blackjack_app.strategy.text.chart import INSURANCE_KEYS, MOVE_KEYS
from blackjack_app.training.drills.queries.count_questions import (
    DeckQuestion,
    TrayCountQuestion,
    TrayQuestion,
    TrueCountQuestion,
)
from blackjack_app.training.drills.queries.questions import (
    HandQuestion,
    IndexQuestion,
    Question,
    QuizQuestion,
    read_question,
)
from blackjack_app.training.errors import TrainingError

_LONGEST_TIME = timedelta(hours=1)


class Pace(models.TextChoices):
    SLOW = "slow", pgettext_lazy("pace", "Slow")
    STEADY = "steady", pgettext_lazy("pace", "Steady")
    QUICK = "quick", pgettext_lazy("pace", "Quick")
    FAST = "fast", pgettext_lazy("pace", "Fast")

    @property
    def card_milliseconds(self) -> int:
        return {Pace.SLOW: 1500, Pace.STEADY: 900, Pace.QUICK: 550, Pace.FAST: 300}[self]


def seal(question: Question, token: str | None = None) -> str:
    """The question as its form carries it. Asking stores nothing, so a visit makes no guest."""
    sealed = [token or secrets.token_hex(16), question.facts]
    return signing.dumps(sealed, salt=f"drill.{question.drill}", compress=True)


def unseal(drill: str, text: str) -> tuple[str, Question]:
    try:
        token, facts = signing.loads(text, salt=f"drill.{drill}")
    except signing.BadSignature:
        raise RefusalError(TrainingError.QUESTION_UNKNOWN) from None
    return token, read_question(drill, facts)


def read_answer(question: Question, data: Mapping[str, Any]) -> str:
    typed = data.get("count", "")
    match question:
        case HandQuestion():
            return _read_move(question.offered, data.get("move", ""))
        case IndexQuestion():
            return _read_move(question.posed.offered, data.get("move", ""))
        case QuizQuestion():
            return _read_choice(map(str, question.order), data.get("choice", ""))
        case TrayQuestion():
            return _read_choice(question.choices, typed)
        case TrayCountQuestion():
            return f"{parse_true_count(typed):g}"
        case TrueCountQuestion():
            return f"{parse_count(typed):g}"
        case _:
            return f"{parse_count(typed, question.system):g}"


def read_time(question: Question, data: Mapping[str, Any], now: datetime) -> int | None:
    """In milliseconds. A script times the cards alone; without one, it is the time since the question."""
    if not isinstance(question, DeckQuestion):
        return None
    since_asked = min(max(now - question.asked_at, timedelta()), _LONGEST_TIME) // timedelta(milliseconds=1)
    return min(read_number(data, "milliseconds") or since_asked, since_asked)


def keys_of(moves: Iterable[Move]) -> dict[Move, str]:
    """The buttons to show, each with its key."""
    keys = {**MOVE_KEYS, **INSURANCE_KEYS}
    return {move: keys[move] for move in moves}


def _read_move(offered: tuple[Move, ...], text: str) -> str:
    move = parse_move(text)
    if move not in offered:
        raise RefusalError(RuleViolation.MOVE_ILLEGAL, move=move, allowed=offered)
    return move.value


def _read_choice(choices: Iterable[str], text: str) -> str:
    if text not in choices:
        raise RefusalError(TrainingError.CHOICE_UNKNOWN)
    return text
