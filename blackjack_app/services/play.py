"""Betting and moving. A request names the state that it answers, so a repeat changes nothing."""

from collections.abc import Sequence
from datetime import datetime

from blackjack_app import odds
from blackjack_app.domain.errors import Broken, RefusalError
from blackjack_app.domain.money import Bet, Chips, Won
from blackjack_app.domain.moves import Move
from blackjack_app.domain.shuffle import parse_seed
from blackjack_app.models import Decision, Player, Seat
from blackjack_app.selectors.funds import funds_of
from blackjack_app.selectors.indices import plays_held_to
from blackjack_app.selectors.state import TableState

from ._decisions import How
from ._locking import LockedTable, changing_table
from ._rounds import carry_on, deal_if_all_have_bet, make_move
from ._set_hands import set_missed_hands
from ._stakes import locked_funds
from ._wagers import add_wager
from .players import require_unsuspended
from .reasons import Denied


def place_bets(
    *, code: str, player: Player, number: int, bets: Sequence[int], seed: str, now: datetime
) -> TableState:
    """Bet on round `number` for each of the player's seats, and deal if nobody else has to bet."""
    require_unsuspended(player)
    seed = parse_seed(seed)
    with changing_table(code, player=player, now=now) as state:
        seats = _own_seats(state, player)
        if state.record.number != number or state.play or any(map(state.has_bet, seats)):
            raise RefusalError(Denied.STALE)
        for seat, bet in zip(seats, _checked_bets(state, seats, bets), strict=True):
            add_wager(state, seat, bet, seed=seed, now=now)
            if state.table.kind.plays_set_hands:
                set_missed_hands(seat, 0)
        deal_if_all_have_bet(state, now=now)
    return state


def play_move(
    *, seen: TableState, player: Player, number: int, step: int, move: Move, now: datetime
) -> TableState:
    """Make a move. It is graded on the table as `seen` a moment ago, since no lock may wait for the odds."""
    index = require_turn(seen, player, number=number, step=step)
    offered = _require_offer(seen, index, move, funds_of(seen.wagers[index].seat, player.bankroll))
    how = How(Decision.Source.PLAYER, offered, _grade(seen, index, player, move, offered))
    with changing_table(seen.table.code, player=player, now=now) as state:
        require_turn(state, player, number=number, step=step)
        if state.play and state.play.price(move, index):
            # The player may have staked the same won at another table meanwhile.
            _require_offer(state, index, move, locked_funds(state, state.wagers[index].seat))
        if state.table.kind.plays_set_hands:
            set_missed_hands(state.wagers[index].seat, 0)
        make_move(state, index, move, how=how, now=now)
        carry_on(state, now=now)
    return state


def _grade(seen: TableState, index: int, player: Player, move: Move, offered: tuple[Move, ...]) -> odds.Grade:
    assert seen.play is not None
    table, situation = seen.table, seen.situation_of(index)
    # A hint goes by the very cards, and nobody is told off for following it.
    is_hinted = seen.wagers[index].hinted_step == seen.play.step_of(index)
    held_to = plays_held_to(player, table.rules) if table.kind.counts_in_stats and not is_hinted else None
    return odds.grade_with_count(
        situation,
        move,
        offered,
        system=player.counts_by,
        held_to=held_to,
        is_counter=player.is_counter,
        on_felt=len(seen.play.shown_cards),
    )


def require_turn(state: TableState, player: Player, *, number: int, step: int) -> int:
    """The index of the wager that the player may move for at this round and step."""
    _own_seats(state, player)
    play = state.play
    if play is None or state.record.number != number or step not in map(play.step_of, play.waiting_seats):
        raise RefusalError(Denied.STALE)
    index = state.turn_of(player)
    if index is None or play.step_of(index) != step:
        raise RefusalError(Denied.NOT_YOUR_TURN)
    return index


def _own_seats(state: TableState, player: Player) -> list[Seat]:
    if seats := state.seats_of(player):
        return seats
    raise RefusalError(Denied.NOT_SEATED)


def _checked_bets(state: LockedTable, seats: Sequence[Seat], bets: Sequence[int]) -> list[int]:
    if not state.table.rules.takes_bets:
        return [0] * len(seats)
    if len(bets) != len(seats):
        raise RefusalError(Denied.BET_COUNT, count=len(seats))
    if state.table.kind.in_chips:
        _check_chip_bet(state, seats[0], bets[0])
    checked = [int(Bet(bet)) for bet in bets]
    # A player's seats at one table all pay from the same place.
    _require_covered(checked, locked_funds(state, seats[0]))
    return checked


def _check_chip_bet(state: LockedTable, seat: Seat, bet: int) -> None:
    (minimum, maximum), stack = state.table.bet_limits, state.stack_before_bet(seat)
    if state.table.ended_at:
        raise RefusalError(Denied.TABLE_ENDED)
    if state.is_out(seat):
        raise RefusalError(Denied.OUT_OF_CHIPS)
    if bet < minimum:
        raise RefusalError(Broken.BET_TOO_SMALL, minimum=Chips(minimum))
    if bet > maximum:
        raise RefusalError(Broken.BET_TOO_LARGE, maximum=Chips(maximum))
    if bet > stack:
        raise RefusalError(Denied.BET_OVER_STACK, stack=Chips(stack))


def _require_covered(bets: Sequence[int], funds: int | None) -> None:
    if funds is None or sum(bets) <= funds:
        return
    if len(bets) == 1:
        raise RefusalError(Denied.BET_NOT_COVERED, price=Won(bets[0]), balance=Won(funds))
    raise RefusalError(Denied.BETS_NOT_COVERED, total=Won(sum(bets)), balance=Won(funds))


def _require_offer(state: TableState, index: int, move: Move, funds: int | None) -> tuple[Move, ...]:
    play = state.play
    assert play is not None
    if move not in play.legal_moves(index):
        raise RefusalError(Broken.MOVE_ILLEGAL, move=move, allowed=play.legal_moves(index))
    offered = play.offered_moves(index, funds)
    if funds is None or move in offered:
        return offered
    price = play.price(move, index)
    if state.table.kind.in_chips:
        raise RefusalError(Denied.MOVE_OVER_STACK, move=move, price=Chips(price), stack=Chips(funds))
    raise RefusalError(Denied.MOVE_NOT_COVERED, move=move, price=Won(price), balance=Won(funds))
