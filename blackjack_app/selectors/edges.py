from blackjack_app.domain.rules import Rules
from blackjack_app.models import RoundValue


def known_round_value(rules: Rules) -> float | None:
    """The value of a round, if any process has computed it. This never computes."""
    return RoundValue.objects.filter(pk=RoundValue.key_of(rules)).values_list("value", flat=True).first()
