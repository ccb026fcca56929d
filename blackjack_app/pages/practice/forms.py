"""A question as its form carries it, and its answer."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.core import signing

from blackjack_app.domain.errors import Broken, RefusalError
from blackjack_app.domain.moves import Move, parse_move
from blackjack_app.pages.common.counts import parse_count, parse_true_count
from blackjack_app.pages.common.fields import read_number
from blackjack_app.selectors.count_questions import (
    DeckQuestion,
    TrayCountQuestion,
    TrayQuestion,
    TrueCountQuestion,
)
from blackjack_app.selectors.questions import (
    HandQuestion,
    IndexQuestion,
    Question,
    QuizQuestion,
    read_question,
)
from blackjack_app.services.learning_reasons import Declined
from blackjack_app.services.reasons import Denied
from blackjack_app.wording.keys import INSURANCE_KEYS, MOVE_KEYS

_LONGEST_TIME = timedelta(hours=1)


def seal(question: Question, token: str | None = None) -> str:
    """The question as its form carries it. Asking stores nothing, so a visit makes no guest."""
    sealed = [token or secrets.token_hex(16), question.facts]
    return signing.dumps(sealed, salt=f"drill.{question.drill}", compress=True)


def unseal(drill: str, text: str) -> tuple[str, Question]:
    try:
        token, facts = signing.loads(text, salt=f"drill.{drill}")
    except signing.BadSignature:
        raise RefusalError(Denied.QUESTION_UNKNOWN) from None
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
    """The buttons to draw, each with its key."""
    keys = {**MOVE_KEYS, **INSURANCE_KEYS}
    return {move: keys[move] for move in moves}


def _read_move(offered: tuple[Move, ...], text: str) -> str:
    move = parse_move(text)
    if move not in offered:
        raise RefusalError(Broken.MOVE_ILLEGAL, move=move, allowed=offered)
    return move.value


def _read_choice(choices: Iterable[str], text: str) -> str:
    if text not in choices:
        raise RefusalError(Declined.CHOICE_UNKNOWN)
    return text
