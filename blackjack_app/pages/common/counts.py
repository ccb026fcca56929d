"""Counts, as people type them."""

import re

from blackjack_app.domain.counting import HI_LO, System
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.text import normalized, with_plain_dashes
from blackjack_app.services.learning_reasons import Declined
from blackjack_app.services.reasons import Denied

_MAX_LENGTH = 40
# Before NFKC, which would make 21 halves of 2½.
_FRACTION_SIGNS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_DECIMALS = {"1/2": ".5", "1/4": ".25", "3/4": ".75"}
_FRACTION = re.compile(rf"(?<![0-9])({'|'.join(_DECIMALS)})$")
# At most two decimals, so that 1,000 is not read as 1.
_NUMBER = re.compile(r"[+-]?([0-9]{1,3}(\.[0-9]{0,2})?|\.[0-9]{1,2})")


def parse_count(text: str, system: System = HI_LO) -> float:
    """A running count in this system: whole, or with a half if its tags have halves."""
    number = _number(text)
    if system.has_halves and (number is None or number % 0.5):
        raise RefusalError(Declined.COUNT_NOT_HALVES)
    if number is None or (number % 1 and not system.has_halves):
        raise RefusalError(Denied.COUNT_NOT_WHOLE)
    return number


def parse_true_count(text: str) -> float:
    """Any decimals are kept: whoever works it out exactly has not made an error."""
    number = _number(text)
    if number is None:
        raise RefusalError(Denied.COUNT_NOT_WHOLE)
    return number


def _number(text: str) -> float | None:
    if len(text) > _MAX_LENGTH:
        return None
    tidy = with_plain_dashes(normalized("NFKC", text.translate(_FRACTION_SIGNS))).strip()
    tidy = _FRACTION.sub(lambda fraction: _DECIMALS[fraction[0]], tidy.replace("\u2044", "/"))
    tidy = "".join(tidy.replace(",", ".").split())
    # Adding 0.0 turns -0.0 into 0.0.
    return float(tidy) + 0.0 if _NUMBER.fullmatch(tidy) else None
