"""Cards and totals, in words and as pictures. Each card is rendered once a language."""

from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from blackjack_app.domain.cards import Card
from blackjack_app.domain.hand import BEST_TOTAL, HandState
from blackjack_app.domain.rules import Rules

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


# Pips as (x, y) from the middle of the card. Those below the middle are drawn upside down.
_CORNERS = ((-9.5, -30), (9.5, -30), (-9.5, 30), (9.5, 30))
_SIX = (*_CORNERS, (-9.5, 0), (9.5, 0))
_EIGHT = (*_CORNERS, (-9.5, -10), (9.5, -10), (-9.5, 10), (9.5, 10))
_PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "2": ((0, -30), (0, 30)),
    "3": ((0, -30), (0, 0), (0, 30)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -15)),
    "8": (*_SIX, (0, -15), (0, 15)),
    "9": (*_EIGHT, (0, 0)),
    "T": (*_EIGHT, (0, -20), (0, 20)),
}


def rank_sign(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {
        "rank": _RANKS.get(card.rank, rank_sign(card)),
        "suit": _SUITS[card.suit],
    }


def total_text(hand: HandState, rules: Rules) -> str:
    """A hand's total as its badge says it, such as "soft 17"."""
    if hand.is_soft and len(hand.cards) > 1 and hand.total < BEST_TOTAL:
        return _("soft %(total)s") % {"total": hand.total}
    return score_text(hand, rules)


def score_text(hand: HandState, rules: Rules) -> str:
    if hand.is_bust and rules.bust_scores_zero:
        return _("0, over 21: %(total)s") % {"total": hand.total}
    return str(hand.total)


def faces(hand: HandState) -> SafeString:
    """The hand as playing cards. The page must include `common/felt/_shapes.html`."""
    return _joined("common/felt/_face.html", hand, is_on_felt=True)


def cover_faces(hand: HandState) -> SafeString:
    """The same without `data-card`, which marks only the round on the felt."""
    return _joined("common/felt/_face.html", hand)


def signs(hand: HandState) -> SafeString:
    """The hand as small labels, for lists."""
    return _joined("common/felt/_sign.html", hand)


def _joined(template_name: str, hand: HandState, *, is_on_felt: bool = False) -> SafeString:
    language = get_language()
    return mark_safe("".join(_rendered(template_name, card, is_on_felt, language) for card in hand.cards))


@cache
def _rendered(template_name: str, card: Card, is_on_felt: bool, language: str) -> str:
    pips = _PIPS.get(card.rank, ())
    context: dict[str, Any] = {
        "card": card,
        "is_on_felt": is_on_felt,
        "name": card_name(card),
        "rank": rank_sign(card),
        "suit_sign": SUIT_SIGNS[card.suit],
        "is_red": card.suit in "DH",
        "halves": (1, -1),
        "pips": [_placed(x, y, scale=0.47 if len(pips) > 8 else 0.58) for x, y in pips],
    }
    return strip_spaces_between_tags(" ".join(render_to_string(template_name, context).split()))


def _placed(x: float, y: float, *, scale: float) -> str:
    return f"translate({x} {y})scale({-scale if y > 0 else scale})"
