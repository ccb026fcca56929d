"""Tidying of typed text that is safe at any length."""

import unicodedata
from typing import Literal

# Far above any name, card or number, however it is spelled.
MAX_NORMALIZED_LENGTH = 1_000
# The minus that our pages print, and the dashes that keyboards put in the place of a hyphen.
_DASHES = str.maketrans(dict.fromkeys("−\u2010\u2011\u2012\u2013\u2014\u2015", "-"))


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Longer text comes back as it is, for its reader to refuse.

    Python sorts a run of accents in quadratic time, and stops every other thread while it does.
    """
    return unicodedata.normalize(form, text) if len(text) <= MAX_NORMALIZED_LENGTH else text


def with_plain_dashes(text: str) -> str:
    return text.translate(_DASHES)
