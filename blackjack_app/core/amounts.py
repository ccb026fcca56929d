"""Amounts in words, and as the chips that lie for them."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from blackjack_app.domain.money import Chips

DENOMINATIONS = (10_000_000, 1_000_000, 500_000, 100_000, 50_000, 10_000, 5_000, 1_000)
TALLEST_STACK = 10


def won(amount: float) -> str:
    """Only an average has a fraction."""
    digits = f"{abs(amount):,}" if isinstance(amount, int) else f"{abs(amount):,.12f}".rstrip("0").rstrip(".")
    text = _("₩%(amount)s") % {"amount": digits}
    return "−" + text if amount < 0 else text


def signed_won(amount: float) -> str:
    return "+" + won(amount) if amount > 0 else won(amount)


def chips(amount: int) -> str:
    """A bare number, for where it is plain that chips are meant."""
    return f"{amount:,}".replace("-", "−")


def signed_chips(amount: int) -> str:
    return "+" + chips(amount) if amount > 0 else chips(amount)


def chips_text(amount: int) -> str:
    """With the unit, for a sentence or a list that also has won."""
    return _("%(amount)s chips") % {"amount": chips(amount)}


def amount_text(amount: int) -> str:
    """In the amount's own unit, which for a plain number is won."""
    return chips_text(amount) if isinstance(amount, Chips) else won(amount)


def signed_amount_text(amount: int) -> str:
    return "+" + amount_text(amount) if amount > 0 else amount_text(amount)


def figure(amount: int) -> str:
    """As short as the felt needs it: won with their sign, and chips bare."""
    return chips(amount) if isinstance(amount, Chips) else won(amount)


def signed_figure(amount: int) -> str:
    return "+" + figure(amount) if amount > 0 else figure(amount)


def short_won(amount: float) -> str:
    """For an axis: 1.2M in English, 120만 in Korean."""
    size, sign = next(((size, sign) for size, sign in _units() if abs(amount) >= size), (1, ""))
    return f"{round(amount / size, 4):z,.8g}{sign}".replace("-", "−")


def _units() -> tuple[tuple[int, str], ...]:
    if get_language() == "ko":
        return ((10**12, "조"), (10**8, "억"), (10**4, "만"))
    return ((10**9, "B"), (10**6, "M"), (10**3, "K"))


def chips_for(won: int) -> tuple[int, ...]:
    """From the bottom up. A stack has only its largest chips, and the amount is written beside it."""
    chips: list[int] = []
    for value in DENOMINATIONS:
        count, won = divmod(won, value)
        chips += [value] * min(count, TALLEST_STACK)
    return tuple(chips[:TALLEST_STACK])
