from django.utils.translation import gettext as _


def won(amount: int) -> str:
    text = _("₩%(amount)s") % {"amount": f"{abs(amount):,}"}
    return "−" + text if amount < 0 else text


def signed_won(amount: int) -> str:
    return "+" + won(amount) if amount > 0 else won(amount)
