"""Unicode normalisation that is safe for text of any length."""

import unicodedata
from typing import Literal

# Far above any name, card or number, however it is spelled.
MAX_NORMALIZED_LENGTH = 1_000


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Longer text comes back as it is, for its reader to refuse.

    Python sorts a run of accents in quadratic time, and stops every other thread while it does.
    """
    return unicodedata.normalize(form, text) if len(text) <= MAX_NORMALIZED_LENGTH else text
