"""Players' names, alone and as a typed list."""

import re
from collections.abc import Iterable
from typing import Self

from .errors import RefusalError, RuleViolation, excerpt
from .text import normalized

MAX_NAME_LENGTH = 20

_COMMAS = ",，、﹐﹑､"
_LIST_SEPARATORS = re.compile(f"[{_COMMAS}\r\n\u2028\u2029]")
_DEALERS_NAMES = ("dealer", "딜러")
# Letters, marks and symbols that draw nothing: Hangul fillers, variation selectors, the empty Braille cell.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    """What two names share when they differ only in letter case or width."""
    return normalized("NFKC", normalized("NFKC", name.strip()).casefold())


class PlayerName(str):
    """A trimmed, NFC-normalised name that obeys the name rule."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        name = normalized("NFC", text.strip())
        if reason := _fault_of(name):
            offer = {"offer": _without_spaces(name)} if reason is RuleViolation.NAME_HAS_SPACE else {}
            raise RefusalError(reason, name=excerpt(name), limit=MAX_NAME_LENGTH, **offer)
        return super().__new__(cls, name)


def _without_spaces(name: str) -> str:
    return normalized("NFC", "".join(name.split()))


def _fault_of(name: str) -> RuleViolation | None:
    if not name:
        return RuleViolation.NAME_EMPTY
    if any(char.isspace() for char in name):
        return (
            RuleViolation.NAME_HAS_SPACE_AND_MORE
            if _fault_of(_without_spaces(name))
            else RuleViolation.NAME_HAS_SPACE
        )
    if len(name) > MAX_NAME_LENGTH:
        return RuleViolation.NAME_TOO_LONG
    if any(char in _COMMAS for char in name):
        return RuleViolation.NAME_HAS_COMMA
    if not name.isprintable() or _BLANKS.search(name):
        return RuleViolation.NAME_HAS_INVISIBLE
    return RuleViolation.NAME_IS_DEALERS if name_key(name) in _DEALERS_NAMES else None


def table_names(texts: Iterable[str]) -> tuple[PlayerName, ...]:
    """Check names that will share a table."""
    names: dict[str, PlayerName] = {}
    for name in map(PlayerName, texts):
        if name_key(name) in names:
            raise RefusalError(RuleViolation.NAME_REPEATED, name=str(name))
        names[name_key(name)] = name
    return tuple(names.values())


def parse_names(text: str) -> tuple[PlayerName, ...]:
    """Read names separated by commas or line breaks. Empty items are dropped."""
    return table_names(item for item in _LIST_SEPARATORS.split(text.lstrip("\ufeff")) if item.strip())
