"""What the dock says to a viewer."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.models import Player, Seat
from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.models.tables import MISSED_ROUNDS_ALLOWED
from blackjack_app.services.reasons import Denied
from blackjack_app.wording.money import amount_text, chips
from blackjack_app.wording.refusals import explain
from blackjack_app.wording.tournaments import play_off_text

from .contest import ContestView
from .display import TableView, Turn
from .live_display import LiveView


def turn_prompt(turn: Turn, *, in_chips: bool) -> str:
    """Empty where the buttons say it all."""
    whose = _("%(name)s’s turn.") % {"name": turn.label} if turn.is_a_friends else f"{turn.label}."
    parts = [whose] if turn.label else []
    if turn.insurance_price:
        parts.append(_("Insure for %(price)s?") % {"price": amount_text(turn.insurance_price, in_chips)})
    if turn.unaffordable:
        moves = ", ".join(str(MOVE_LABELS[move]) for move in turn.unaffordable)
        parts += [_("Not enough chips for:") if in_chips else _("Not enough won for:"), moves]
    return " ".join(parts)


def betting_prompt(view: TableView) -> str:
    if not view.rules.takes_bets:
        seat = view.own_seats[0]
        return _("Won %(wins)s, lost %(losses)s.") % {"wins": seat.wins, "losses": seat.losses}
    if view.contest:
        least, most = view.session.bet_limits
        limits = {"least": chips(least), "most": chips(min(most, view.funds or most))}
        return _("Bet %(least)s to %(most)s.") % limits
    return _("New shoe. Place your bet.") if view.shoe.is_fresh else ""


def waiting_prompt(view: TableView, player: Player | None) -> str:
    """Why there is nothing to press."""
    if player and player.is_suspended:
        return explain(RefusalError(Denied.SUSPENDED))
    if view.contest and (reason := _idle_in(view.contest)):
        return reason
    if view.bet_slots:
        return _("Your won are at stake at another table. Finish that hand first.")
    if view.live is None:
        return _("This table is closed.")
    if view.live.is_leaving:
        return _("You leave when this round ends.")
    if view.live.has_bet:
        return (
            _("Your bet is in. Waiting for the others.") if view.is_betting else _("Waiting for the others.")
        )
    return (
        _("You join from the next round.")
        if view.live.is_seated
        else explain(RefusalError(Denied.TABLE_FULL))
    )


def _idle_in(contest: ContestView) -> str:
    own = contest.own
    if own and own.is_removed:
        return _("You were removed from this tournament. You can still watch.")
    if contest.table.is_done:
        return _("This table has played its last hand.")
    if own is None:
        return _("You are watching.")
    return _("You are out. Stay and watch who wins.") if own.is_out else ""


def news_for(view: TableView) -> str:
    """What happened while the viewer was not looking."""
    if view.live is None:
        return ""
    if view.contest is None:
        return _live_news(view.live)
    is_play_off_ahead = view.contest.table.is_play_off and view.felt is None
    return _tournament_news(view.live, has_hand=view.felt is not None) or (
        play_off_text() if is_play_off_ahead else ""
    )


def _tournament_news(live: LiveView, *, has_hand: bool) -> str:
    if live.is_absent:
        return _("You missed two bets, so the table no longer waits for you.")
    if live.misses_left is None or not has_hand:
        return _timeout_news(live)
    if live.timed_out_move == Move.STAND:
        return _("Time ran out, so you bet the minimum and your hand stood.")
    return _("Time ran out, so you bet the minimum.")


def _timeout_news(live: LiveView) -> str:
    if live.timed_out_move == Move.DECLINE:
        return _("Time ran out, so you took no insurance.")
    return _("Time ran out, so your hand stood.") if live.timed_out_move else ""


def _live_news(live: LiveView) -> str:
    if live.freed == Seat.Freed.BY_HOST:
        return _("The host freed your seat. Any bet on it came back.")
    if live.freed:
        return _("Your seat was freed after %(count)s missed rounds.") % {"count": MISSED_ROUNDS_ALLOWED}
    if live.timed_out_move:
        return _timeout_news(live)
    if live.misses_left is None or live.has_bet:
        return ""
    return ngettext(
        "You missed the bets. One more miss frees your seat.",
        "You missed the bets. %(count)s more misses free your seat.",
        live.misses_left,
    ) % {"count": live.misses_left}
