from django.utils.translation import get_language
from django.utils.translation import gettext as _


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


def signed_chips_text(amount: int) -> str:
    return "+" + chips_text(amount) if amount > 0 else chips_text(amount)


def amount_text(amount: int, in_chips: bool) -> str:
    return chips_text(amount) if in_chips else won(amount)


def signed_amount_text(amount: int, in_chips: bool) -> str:
    return signed_chips_text(amount) if in_chips else signed_won(amount)


def figure(amount: int, in_chips: bool) -> str:
    """As short as the felt needs it: won with their sign, and chips bare."""
    return chips(amount) if in_chips else won(amount)


def signed_figure(amount: int, in_chips: bool) -> str:
    return signed_chips(amount) if in_chips else signed_won(amount)


def short_won(amount: float) -> str:
    """For an axis: 1.2M in English, 120만 in Korean."""
    size, sign = next(((size, sign) for size, sign in _units() if abs(amount) >= size), (1, ""))
    return f"{round(amount / size, 4):z,.8g}{sign}".replace("-", "−")


def _units() -> tuple[tuple[int, str], ...]:
    if get_language() == "ko":
        return ((10**12, "조"), (10**8, "억"), (10**4, "만"))
    return ((10**9, "B"), (10**6, "M"), (10**3, "K"))
