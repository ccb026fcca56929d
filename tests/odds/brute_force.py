"""Values found by playing the real `Round` through every order of a small shoe.

It shares no code with the odds engine. The player is at seat 0, and knows only which cards are shown.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.moves import Move, Outcome
from blackjack_app.domain.round import RoundState
from blackjack_app.domain.settlement import settle

from .stacking import BET, cards_of, dealt


@dataclass(frozen=True)
class World:
    """One way that the hidden cards may lie."""

    round: RoundState
    left: Counter
    chance: float


def worlds_of(rules, ranks, unseen, moves="", seats=1):
    """Each way to fill the "?" in `ranks` that leaves the round open after `moves`."""
    worlds = []
    for hidden in product(+unseen, repeat=ranks.count("?")):
        left, chance, filled = unseen, 1.0, ranks
        for card in hidden:
            chance *= left[card] / left.total()
            left, filled = left - Counter([card]), filled.replace("?", card.rank, 1)
        current = dealt(rules, cards_of(filled), seats)
        for move in moves.split():
            current = current if current.is_finished else current.play(Move(move))
        if chance and not current.is_finished:
            worlds.append(World(current, left, chance))
    passing = sum(world.chance for world in worlds)
    return [replace(world, chance=world.chance / passing) for world in worlds]


def after(world, move):
    """Play a move, trying every card for each one that the round asks for."""
    try:
        return [World(world.round.play(move), world.left, world.chance)]
    except RefusalError as refusal:
        if refusal.reason is not RuleViolation.CARDS_RAN_OUT or not world.left:
            raise
    return [outcome for card in world.left for outcome in after(_with_next_card(world, card), move)]


def move_values(worlds):
    """The seat's whole profit by move. The hand in play is played best; split hands as if unsplit."""
    now = worlds[0].round
    unseen = worlds[0].left + Counter(now.dealer.cards[len(now.shown_dealer.cards) :])
    unsplit_move = cache(partial(_unsplit_move, now, unseen))

    def choices(current, *, resplits):
        legal = current.legal_moves()
        if current.waiting_seats[0] != 0:
            return [
                Move.HIT if current.active_hand.hand.total < 15 and Move.HIT in legal else current.idle_move
            ]
        if current.turn == now.turn and len(current.seats[0].hands) == len(now.seats[0].hands):
            return legal
        if resplits and Move.SPLIT in legal:
            return [Move.SPLIT]
        return [unsplit_move(current.active_hand.hand.cards, legal)]

    def value(move):
        can_resplit = move is Move.SPLIT or len(now.seats[0].hands) > 1
        policies = (True, False) if can_resplit and now.rules.max_hands > 2 else (False,)
        return max(_value(worlds, move, partial(choices, resplits=resplits)) for resplits in policies)

    return {move: value(move) for move in now.legal_moves()}


def _value(worlds, move, choices):
    value, by_view = 0.0, defaultdict(list)
    for outcome in (outcome for world in worlds for outcome in after(world, move)):
        if outcome.round.is_finished:
            value += outcome.chance * _profit(outcome.round)
        else:
            by_view[outcome.round.shown_cards].append(outcome)
    for alike in by_view.values():
        value += max(_value(alike, choice, choices) for choice in choices(alike[0].round))
    return value


def _profit(finished):
    result = settle(finished)[0]
    if finished.rules.takes_bets:
        return result.profit / BET
    return 1 if result.hands[0].outcome is Outcome.WIN else -1


def _unsplit_move(now, unseen, cards, legal):
    """The best move for these cards had they been dealt, with the other pair card still in the shoe."""
    if Move.HIT not in legal:
        return Move.STAND
    rules, up = replace(now.rules, max_hands=1), now.dealer.cards[0]
    first, second, *drawn = (card.rank for card in cards)
    ranks = " ".join([first, up.rank, second, *["?"] * rules.peek, *drawn])
    moves = "decline " * up.is_ace + "hit " * len(drawn)
    values = move_values(worlds_of(rules, ranks, unseen + Counter(cards[:1]) - Counter(cards[1:]), moves))
    allowed = [move for move in (Move.STAND, Move.HIT, Move.DOUBLE) if move in legal]
    return max(allowed, key=lambda move: round(values[move], 11))


def _with_next_card(world, card):
    current = replace(world.round, shoe=(*world.round.shoe, card))
    return World(current, world.left - Counter([card]), world.chance * world.left[card] / world.left.total())
