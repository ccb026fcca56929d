"""Each of a test-out's errors, with its price."""

from typing import Any

from django.utils.translation import gettext as _

from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.hand import HandState
from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.strategy.text.coach import share_of_bet, signed_count

_Error = dict[str, Any]


def units_text(cost: float) -> str:
    units = f"{cost:.3f}" if round(cost, 3) else "<0.001"
    return _("%(units)s units") % {"units": units if cost else "0"}


def hand_in(cards: str) -> HandState:
    return HandState(parse_cards(cards))


def count_error_text(error: _Error) -> str:
    facts = {**error, "said": signed_count(error["said"]), "running": signed_count(error["running"])}
    if error["units"] == error["due"]:
        return _("You said %(said)s, and it was %(running)s. The bet would have been the same.") % facts
    return _("You said %(said)s, and it was %(running)s. That bets %(units)s in place of %(due)s.") % facts


def play_error_text(error: _Error) -> str:
    facts = {
        "move": MOVE_LABELS[error["move"]],
        "due": MOVE_LABELS[error["due"]],
        "count": signed_count(error["count"]),
    }
    if error["index"] is None:
        return _("You chose %(move)s. At %(count)s the chart holds: %(due)s.") % facts
    return _("You chose %(move)s. At %(count)s the index of %(index)s says %(due)s.") % {
        **facts,
        "index": signed_count(error["index"]),
    }


def bet_error_text(error: _Error) -> str:
    facts = {**error, "count": signed_count(error["count"]), "edge": share_of_bet(error["edge"])}
    sentence = _(
        "You bet %(units)s. At %(count)s your spread says %(due)s, and a round is worth about %(edge)s."
    )
    is_riskier = error["units"] > error["due"] and not error["cost"]
    return sentence % facts + (" " + _("It loses nothing on average, but adds risk.") if is_riskier else "")
