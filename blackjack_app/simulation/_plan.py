"""The rules and a strategy as lookup tables, so that playing a card is indexing an array.

In these tables a player's state also carries the dealer's up card: it is `number * VALUES + up`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack_app import odds
from blackjack_app.domain.cards import Card
from blackjack_app.domain.moves import Move
from blackjack_app.domain.spread import MAX_COUNT

from ._arrays import CARDS, VALUES, Array
from ._setup import Setup, Strategy
from ._states import DealerStates, Held, PlayerStates, over_first

_UPS = np.arange(VALUES)

Chooser = Callable[[odds.Cell, tuple[Move, ...]], Sequence[Move]]
"""Gives the move among those offered at each of some counts, or one move for them all."""


@dataclass(frozen=True, slots=True)
class Playbook:
    """How one seat plays. Where a hand ends the same way at every count, the tables lead straight there."""

    dealt: Array
    """The state by first card, second card and up card."""
    split: Array
    """The same for a half of a pair, first by whether the seat may split again."""
    after_move: Array
    """By count and state."""
    after_card: Array
    """By state and card."""
    rows: Array | None
    """Where each count's part of `after_move` starts, from `-MAX_COUNT` up. `None` for the chart."""


@dataclass(frozen=True, slots=True)
class Dealer:
    dealt: Array
    """The state by up card and second card."""
    after_card: Array
    over: int
    """The dealer draws no more in the states below this."""
    is_natural: Array


@dataclass(frozen=True, slots=True)
class Plan:
    setup: Setup
    counter: Playbook
    others: Playbook
    insures_from: int | None
    over: int
    """A player's hand is over in the states below this."""
    unplayed: Array
    """By first and second card: the state of a hand that a dealer's natural cuts short."""
    awaits_dealer: Array
    dealer: Dealer
    profits: Array
    """By the player's and the dealer's last state."""


@lru_cache(maxsize=64)
def plan_for(setup: Setup) -> Plan:
    """Solves the chart, and the indices if the counter plays them."""
    rules = setup.rules
    player, dealer = _PlayerTables(PlayerStates(rules)), DealerStates(rules)
    if setup.strategy is Strategy.INDICES:
        indices = odds.indices(rules, setup.system)
        others = player.playbook(lambda cell, offered: [indices.chart_move(cell, offered)], range(1))
        counter, insures_from = _with_indices(player, indices), indices.insurance
    else:
        chart = {each.cell: each.values for row in odds.chart(rules).rows for each in row.cells}
        others = player.playbook(lambda cell, offered: [odds.best_of(chart[cell], offered)], range(1))
        counter, insures_from = others, None
    old, new, over = over_first(not rules.dealer_draws(hand) for hand in dealer.examples)
    hands = [dealer.examples[number] for number in old]
    profits = [[player.states.profit(example, hand) for hand in hands] for example in player.finished]
    return Plan(
        setup,
        counter,
        others,
        insures_from,
        over=len(player.finished) * VALUES,
        unplayed=player.unplayed(),
        awaits_dealer=np.repeat([player.states.awaits_dealer(each) for each in player.finished], VALUES),
        dealer=Dealer(
            dealt=new[dealer.dealt].ravel(),
            after_card=new[dealer.after_card][old].ravel(),
            over=over,
            is_natural=np.array([rules.has_naturals and hand.is_two_card_21 for hand in hands]),
        ),
        profits=np.repeat(np.array(profits, np.int16), VALUES, axis=0),
    )


def _with_indices(player: "_PlayerTables", indices: odds.Indices) -> Playbook:
    turns = [play.index for play in indices.ranked]
    counts = range(min(turns) - 1, max(turns) + 1)

    def choose(cell: odds.Cell, offered: tuple[Move, ...]) -> list[Move]:
        asked = counts if indices.plays_in(cell) else counts[:1]
        return [indices.move(cell, offered, count) for count in asked]

    return player.playbook(choose, counts)


class _PlayerTables:
    def __init__(self, states: PlayerStates) -> None:
        self.states = states
        self._long_hands = odds.chart(states.rules).long_hands
        self._old, self._new, over = over_first(map(states.is_over, states.examples))
        self.finished = [states.examples[number] for number in self._old[:over]]
        assert self._new[states.splitting] == 0

    def unplayed(self) -> Array:
        stood = [moves.get(Move.STAND, number) for number, moves in enumerate(self.states.after_move)]
        return (self._new[stood][self.states.dealt] * VALUES).ravel()

    def playbook(self, choose: Chooser, counts: range) -> Playbook:
        after_move = self._after_move(choose, len(counts))
        is_foregone = (after_move == after_move[0]).all(axis=0) & (
            after_move[0] < len(self.finished) * VALUES
        )
        shortcut = np.where(is_foregone, after_move[0], np.arange(after_move.shape[1]))
        after_card = self._new[self.states.after_card][self._old]
        rows = np.clip(np.arange(-MAX_COUNT, MAX_COUNT + 1), counts[0], counts[-1]) - counts[0]
        return Playbook(
            dealt=shortcut[self._against_each_up(self.states.dealt)].ravel(),
            split=shortcut[self._against_each_up(self.states.split)].ravel(),
            after_move=after_move.astype(np.int16).ravel(),
            after_card=shortcut[after_card[:, None, :] * VALUES + _UPS[:, None]].ravel(),
            rows=rows * after_move.shape[1] if len(counts) > 1 else None,
        )

    def _against_each_up(self, numbers: Sequence[object]) -> Array:
        states: Array = self._new[np.array(numbers)][..., None] * VALUES + _UPS
        return states

    def _after_move(self, choose: Chooser, count_count: int) -> Array:
        table = np.empty((count_count, len(self._old), VALUES), np.intp)
        for number, example in enumerate(self.states.examples):
            after = self.states.after_move[number]
            for up, card in enumerate(CARDS):
                offered = self.states.moves(example, card) if after else ()
                moves = self._choose(choose, example, card, offered) if offered else ()
                table[:, self._new[number], up] = [after[move] for move in moves] or number
        states: Array = self._new[table] * VALUES + _UPS
        return states.reshape(count_count, -1)

    def _choose(self, choose: Chooser, example: Held, up: Card, offered: tuple[Move, ...]) -> Sequence[Move]:
        hand, shown = example.held.hand, up.points if self.states.rules.shows_up_card else None
        cell = odds.cell_of_hand(hand, shown, offered)
        near_a_charlie = self._long_hands.get((len(hand.cards), cell))
        return [near_a_charlie] if near_a_charlie else choose(cell, offered)
