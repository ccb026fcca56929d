"""A finished round in one line, where no single hand's result can stand for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from blackjack_app.domain.moves import Outcome
from blackjack_app.models import Player
from blackjack_app.models.labels import OUTCOME_FILTERS
from blackjack_app.selectors.felt_values import FeltView, WagerView
from blackjack_app.wording.money import signed_figure


@dataclass(frozen=True, slots=True)
class Summary:
    headline: str
    detail: str
    profit: int = 0


def summary_of(felt: FeltView | None, player: Player | None) -> Summary | None:
    """Of all the player's hands, also at a seat that they have given up since."""
    if felt is None or not felt.is_finished:
        return None
    own = [wager for wager in felt.wagers if player and wager.player_id == player.pk]
    wagers = own or felt.wagers
    if len(wagers) == 1 and len(wagers[0].hands) == 1 and not wagers[0].insurance:
        return None
    if not own:
        return Summary(_dealers_ending(felt), _("Players: %(tally)s") % {"tally": _tally_of(wagers)})
    profit = sum(wager.profit or 0 for wager in own)
    return Summary(signed_figure(profit, felt.in_chips), _tally_of(own), profit)


def tally_text(*, wins: int, pushes: int, losses: int) -> str:
    parts = {_("%(count)s won"): wins, _("%(count)s pushed"): pushes, _("%(count)s lost"): losses}
    return " · ".join(text % {"count": f"{count:,}"} for text, count in parts.items() if count)


def _tally_of(wagers: Sequence[WagerView]) -> str:
    outcomes = [held.outcome for wager in wagers for held in wager.hands]
    wins, pushes = sum(each in OUTCOME_FILTERS["any-win"] for each in outcomes), outcomes.count(Outcome.PUSH)
    return tally_text(wins=wins, pushes=pushes, losses=len(outcomes) - wins - pushes)


def _dealers_ending(felt: FeltView) -> str:
    if felt.dealer_view.has_natural:
        return _("Dealer’s blackjack")
    if felt.dealer.is_bust:
        return _("Dealer busts")
    return _("Dealer has %(total)s") % {"total": felt.dealer.total}
