"""Rules as forums write them: `6D H17 DAS LS 75%`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .errors import RefusalError, RuleViolation, excerpt
from .rules import CASINO, OptionValue, option_text, read_option
from .text import normalized, with_plain_dashes

MAX_SHORTHAND_LENGTH = 200

Options = Mapping[str, OptionValue]

_NO_HOLE_CARD: Options = {"peek": False, "surrender": False}
_FIXED_WORDS: Mapping[str, Options] = {
    "sd|single[ -]?deck": {"decks": 1},
    "dd|double[ -]?deck": {"decks": 2},
    "s17": {"hit_soft_17": False},
    "h17": {"hit_soft_17": True},
    "(?:bj ?)?3 ?(?::|/|to) ?2": {"blackjack_pays": "3:2"},
    "(?:bj ?)?6 ?(?::|/|to) ?5": {"blackjack_pays": "6:5"},
    "(?:bj ?)?1 ?(?::|to) ?1": {"blackjack_pays": "1:1"},
    "das": {"double_after_split": True},
    "(?:n|no[ -]?)das": {"double_after_split": False},
    "doa|da2": {"double_on": "any"},
    "d9(?:-11)?": {"double_on": "9-11"},
    "d10(?:-11)?": {"double_on": "10-11"},
    "ls|late surrender": {"surrender": True, "early_surrender": "none"},
    "ns|no surrender": {"surrender": False, "early_surrender": "none"},
    "es|early surrender": {**_NO_HOLE_CARD, "early_surrender": "any"},
    "es10": {**_NO_HOLE_CARD, "early_surrender": "ten"},
    "rsa": {"resplit_aces": True},
    "(?:n|no[ -]?)rsa": {"resplit_aces": False},
    "hsa": {"hit_split_aces": True},
    "(?:n|no[ -]?)hsa": {"hit_split_aces": False},
    "enhc": _NO_HOLE_CARD,
    "obo": {**_NO_HOLE_CARD, "original_bets_only": True},
    "csm": {"penetration": 0.0},
}
_NUMBER = r"[0-9]++(?:\.[0-9]++)?"
_PENETRATION = "pen(?:etration)?"
_VALUED_WORDS = {
    "decks": "([0-9]++)[ -]?(?:decks?|d|덱)",
    "penetration": rf"(?:{_PENETRATION}:? ?)?({_NUMBER} ?(?:%|/ ?{_NUMBER}))(?: ?{_PENETRATION})?",
}
_SEPARATORS = " ,;/|·、"


def _whole_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?![^{_SEPARATORS}])", re.IGNORECASE | re.ASCII)


_FIXED = {_whole_word(pattern): options for pattern, options in _FIXED_WORDS.items()}
_VALUED = {_whole_word(pattern): name for name, pattern in _VALUED_WORDS.items()}
_BY_NAME = _whole_word(r"(\w++)=([^ ,;]++)")


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    options: Options


def options_after(
    text: str, *, start: Mapping[str, object], stated: Mapping[str, object]
) -> dict[str, object]:
    """The options once a line has changed those of `start`. Those that are `stated` by name stand beside it.

    A line that names the decks describes a whole game: the default one, without surrender unless it has one.
    """
    words = list(_words(text))
    if any("decks" in word.options for word in words):
        start = {**CASINO.all_options, "surrender": False}
    named = [_by_name(name, value) for name, value in stated.items()]
    options = {**start, **_agreed([*named, *words])}
    _check_late_surrender(words, options)
    return options


def _words(text: str) -> Iterator[_Word]:
    if len(text) > MAX_SHORTHAND_LENGTH:
        raise RefusalError(RuleViolation.RULES_TOO_LONG, limit=MAX_SHORTHAND_LENGTH)
    rest = " ".join(with_plain_dashes(normalized("NFKC", text)).split())
    while rest := rest.lstrip(_SEPARATORS):
        word = _first_word(rest)
        yield word
        rest = rest.removeprefix(word.text)


def _first_word(text: str) -> _Word:
    for pattern, options in _FIXED.items():
        if found := pattern.match(text):
            return _Word(found[0], options)
    for pattern, name in _VALUED.items():
        if found := pattern.match(text):
            return _with_value(found[0], name, found[1])
    if found := _BY_NAME.match(text):
        return _Word(found[0], _by_name(found[1].lower(), found[2]).options)
    raise RefusalError(RuleViolation.RULE_WORD_UNKNOWN, word=excerpt(re.split(f"[{_SEPARATORS}]", text)[0]))


def _with_value(text: str, name: str, value: str) -> _Word:
    try:
        return _Word(text, {name: read_option(name, value)})
    except RefusalError as refusal:
        choices = refusal.facts["choices"]
        raise RefusalError(
            RuleViolation.RULE_WORD_OUT_OF_RANGE, word=excerpt(text), choices=choices
        ) from None


def _by_name(name: str, value: object) -> _Word:
    read = read_option(name, value)
    return _Word(f"{name}={option_text(read)}", {name: read})


def _agreed(words: list[_Word]) -> Options:
    first_to_set: dict[str, _Word] = {}
    for word in words:
        for name, value in word.options.items():
            first = first_to_set.setdefault(name, word)
            if first.options[name] != value:
                raise RefusalError(RuleViolation.RULES_CONTRADICT, first=first.text, second=word.text)
    return {name: word.options[name] for name, word in first_to_set.items()}


def _check_late_surrender(words: list[_Word], options: Mapping[str, object]) -> None:
    """`rules_for` would drop it in silence from a game with no hole card."""
    for word in words:
        if word.options.get("surrender") and not read_option("peek", options.get("peek", CASINO.peek)):
            raise RefusalError(RuleViolation.RULES_CONTRADICT, first="peek=false", second=word.text)
