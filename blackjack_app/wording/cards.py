from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from blackjack_app.domain.cards import Card
from blackjack_app.domain.hand import BEST_TOTAL, Hand
from blackjack_app.domain.moves import Outcome
from blackjack_app.domain.rules import Rules
from blackjack_app.models.labels import OUTCOME_LABELS
from blackjack_app.selectors.felt_values import DealerView, HandView

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

_SUITS = {
    "C": gettext_lazy("clubs"),
    "D": gettext_lazy("diamonds"),
    "H": gettext_lazy("hearts"),
    "S": gettext_lazy("spades"),
}
_RANKS = {
    "A": gettext_lazy("ace"),
    "J": gettext_lazy("jack"),
    "Q": gettext_lazy("queen"),
    "K": gettext_lazy("king"),
}


def rank_sign(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {
        "rank": _RANKS.get(card.rank, rank_sign(card)),
        "suit": _SUITS[card.suit],
    }


def total_text(hand: Hand, rules: Rules) -> str:
    """A hand's total as its badge says it, such as "soft 17"."""
    if hand.is_soft and len(hand.cards) > 1 and hand.total < BEST_TOTAL:
        return _("soft %(total)s") % {"total": hand.total}
    return score_text(hand, rules)


def score_text(hand: Hand, rules: Rules) -> str:
    if hand.is_bust and rules.bust_scores_zero:
        return _("0, over 21: %(total)s") % {"total": hand.total}
    return str(hand.total)


def verdict_label(held: HandView, rules: Rules) -> str:
    """How a hand ended. A bust or a Charlie is named even while its result waits for the dealer's card."""
    if held.hand.is_bust:
        return str(OUTCOME_LABELS[Outcome.BUST])
    if held.outcome is Outcome.LOSE and held.stake and not held.profit:
        return _("Stake returned")
    if rules.is_charlie(held.hand) and held.outcome is not Outcome.LOSE:
        return _("Charlie")
    return str(OUTCOME_LABELS[held.outcome]) if held.outcome else ""


def is_compared(held: HandView, rules: Rules) -> bool:
    """Whether the dealer's total decided it."""
    has_won_by_cards = held.outcome is Outcome.WIN and rules.is_charlie(held.hand)
    return held.outcome in (Outcome.WIN, Outcome.PUSH, Outcome.LOSE) and not has_won_by_cards


def drawing_text(dealer: DealerView) -> str:
    """Whether the dealer drew, and how that ended."""
    if not dealer.drew:
        return _("did not draw")
    drew = ngettext("drew %(count)s card", "drew %(count)s cards", dealer.drew) % {"count": dealer.drew}
    return f"{OUTCOME_LABELS[Outcome.BUST]} · {drew}" if dealer.hand.is_bust else drew
