"""What the audit reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from blackjack_app.domain.errors import RefusalError

Progress = Callable[[int], object]


@dataclass(frozen=True, slots=True)
class Finding:
    row: str
    """The model and key, such as `Wager 12`."""
    problem: str | RefusalError


def differences(row: str, **columns: tuple[object, object]) -> Iterator[Finding]:
    """Each column comes as what is stored, and what is due."""
    for name, (stored, due) in columns.items():
        if stored != due:
            yield Finding(row, f"{name} is {stored!r}, and should be {due!r}.")
