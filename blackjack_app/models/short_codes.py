"""The six characters that lead to a live table or a tournament."""

import secrets

SHORT_CODE_LENGTH = 6
# Nothing that passes for another sign across a room: no 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V.
_LETTERS = "3479ACDEFHJKMNPRTWXY"
# No constraint spans two models, so each draws its first letter from its own half.
_TOURNAMENT_INITIALS, _TABLE_INITIALS = _LETTERS[:10], _LETTERS[10:]


def new_tournament_short_code() -> str:
    return _starting_with(_TOURNAMENT_INITIALS)


def new_table_short_code() -> str:
    return _starting_with(_TABLE_INITIALS)


def _starting_with(initials: str) -> str:
    return "".join(map(secrets.choice, [initials, *[_LETTERS] * (SHORT_CODE_LENGTH - 1)]))
