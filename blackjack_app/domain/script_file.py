"""Finds the scripts in a file, however an editor saved it."""

import json
import re
from collections.abc import Iterable, Iterator

from .errors import Broken, RefusalError, excerpt

MAX_SCRIPT_LENGTH = 65_536
MAX_SCRIPT_DEPTH = 8
MAX_NUMBER_DIGITS = 40

_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKETS = re.compile(r"[\[\]{}]")


def read_scripts(lines: Iterable[str]) -> Iterator[object | RefusalError]:
    """Yield each script decoded, or the refusal that stands in for it.

    A script lies on one line or is spread over many. A broken one does not take the next with it.
    """
    return (_decode(text, line_number) for line_number, text in _script_texts(lines))


def _script_texts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    text, first_line, depth = "", 0, 0
    for line_number, raw_line in enumerate(lines, 1):
        line = _trimmed(raw_line)
        if text and _starts_another_script(line, text):
            yield first_line, text
            text = ""
        if not line:
            continue
        if not text:
            first_line, depth = line_number, 0
        text = f"{text} {line}"[: MAX_SCRIPT_LENGTH + 2]
        depth += sum(_bracket_steps(line))
        if depth <= 0:
            yield first_line, text
            text = ""
    if text:
        yield first_line, text


def _trimmed(line: str) -> str:
    # A line past the limit may have been cut short, so its blanks must not make it look empty or whole.
    return line if len(line.rstrip("\r\n")) > MAX_SCRIPT_LENGTH else line.strip().lstrip("\ufeff")


def _starts_another_script(line: str, unfinished: str) -> bool:
    # Inside a script an object can only follow one of these signs, and none of them has a "game".
    return line.startswith("{") and (unfinished[-1] not in "[,:" or '"game"' in line)


def _bracket_steps(text: str) -> list[int]:
    return [1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(_STRINGS.sub("", text))]


def _is_too_deep(text: str) -> bool:
    depth = 0
    for step in _bracket_steps(text):
        depth += step
        if depth > MAX_SCRIPT_DEPTH:
            return True
    return False


def _decode(text: str, line_number: int) -> object | RefusalError:
    if len(text) > MAX_SCRIPT_LENGTH + 1 or _is_too_deep(text):
        return RefusalError(
            Broken.SCRIPT_TOO_LARGE, line=line_number, length=MAX_SCRIPT_LENGTH, depth=MAX_SCRIPT_DEPTH
        )
    if "\ufffd" in text:
        return RefusalError(Broken.SCRIPT_NOT_TEXT, line=line_number)
    try:
        decoded: object = json.loads(text, parse_int=_integer, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        return RefusalError(Broken.SCRIPT_NOT_JSON, line=line_number, detail=error.msg)
    except RefusalError as refusal:
        return RefusalError(refusal.reason, line=line_number, **refusal.facts)
    return decoded


def _integer(digits: str) -> int:
    if len(digits.removeprefix("-")) > MAX_NUMBER_DIGITS:
        raise RefusalError(Broken.SCRIPT_NUMBER_TOO_LONG, limit=MAX_NUMBER_DIGITS)
    return int(digits)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a key given twice, a reader could believe one value while the other is checked."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RefusalError(Broken.SCRIPT_KEY_REPEATED, field=excerpt(key))
        found[key] = value
    return found
