"""How a hand ended, and a bot's name where only text can mark it as one."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blackjack_app.core.amounts import figure, signed_figure
from blackjack_app.core.cards import score_text, total_text
from blackjack_app.domain.moves import Outcome
from blackjack_app.domain.rules import Rules
from blackjack_app.models.labels import OUTCOME_LABELS
from blackjack_app.tables.queries.felt_values import DealerView, HandView


@dataclass(frozen=True, slots=True)
class Marks:
    """The words beside a hand's cards."""

    total: str
    verdict: str
    outcome: Outcome | None
    versus: int | None
    stake: str
    gain: str
    profit: int


def marks_of(held: HandView, rules: Rules, dealer_total: int | None) -> Marks:
    return Marks(
        total=(score_text if held.outcome else total_text)(held.hand, rules),
        verdict=verdict_label(held, rules),
        outcome=held.outcome,
        versus=dealer_total if _is_compared(held, rules) else None,
        stake=figure(held.stake) if held.stake else "",
        gain=signed_figure(held.profit) if held.outcome else "",
        profit=held.profit,
    )


def verdict_label(held: HandView, rules: Rules) -> str:
    """How a hand ended. A bust or a Charlie is named even while its result waits for the dealer's card."""
    if held.hand.is_bust:
        return str(OUTCOME_LABELS[Outcome.BUST])
    if held.outcome is Outcome.LOSE and held.stake and not held.profit:
        return _("Stake returned")
    if rules.is_charlie(held.hand) and held.outcome is not Outcome.LOSE:
        return _("Charlie")
    return str(OUTCOME_LABELS[held.outcome]) if held.outcome else ""


def _is_compared(held: HandView, rules: Rules) -> bool:
    """Whether the dealer's total decided it."""
    has_won_by_cards = held.outcome is Outcome.WIN and rules.is_charlie(held.hand)
    return held.outcome in (Outcome.WIN, Outcome.PUSH, Outcome.LOSE) and not has_won_by_cards


def drawing_text(dealer: DealerView) -> str:
    """Whether the dealer drew, and how that ended."""
    if not dealer.drew:
        return _("did not draw")
    drew = ngettext("drew %(count)s card", "drew %(count)s cards", dealer.drew) % {"count": dealer.drew}
    return f"{OUTCOME_LABELS[Outcome.BUST]} · {drew}" if dealer.hand.is_bust else drew


def bot_name(name: str) -> str:
    return _("%(name)s (bot)") % {"name": name}
