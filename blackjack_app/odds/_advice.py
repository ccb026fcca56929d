"""The value of each legal move, and the chances that explain it."""

from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.settlement import INSURANCE_PAYS

from ._arrays import Floats
from ._choice import TIE, best_of
from ._draws import all_draws
from ._errors import Unanswerable
from ._situation import Situation
from ._split import split_hands
from ._thin_shoes import is_exact, playable_shoe
from ._tree import Tree, solve
from ._values import TEN, Amounts, Counts, with_card

_INSURANCE_STAKE = 0.5
_Chance = TypeVar("_Chance", float, Floats)


@dataclass(frozen=True, slots=True)
class Advice:
    """Values are per unit of the first bet. Chances take in the dealer's check, once it is made.

    In mid-split a value covers the hand in play alone: how it is played does not change what the
    seat's other hands are worth. A resplit does, because it uses up a split that a waiting hand
    might have wanted, so its value is that of the two hands it makes plus the change to the hands
    that wait. The difference between any two values is thus the whole cost to the seat.

    Insuring and declining are valued as the side bet alone.
    """

    values: dict[Move, float] = field(hash=False)
    best: Move
    is_exact: bool
    """False if the cards could run out before the round ends."""
    dealer_bust: float
    dealer_natural: float
    """0 once the dealer has checked."""
    ten_in_hole: float
    """The chance that insurance wins; 0 when it is not being asked."""
    player_bust: float
    """The chance that one more card busts the hand."""
    stand_win: float
    stand_push: float
    stand_lose: float
    double_win: float
    """The chance of winning with exactly one more card, even where doubling is not allowed."""
    double_push: float
    double_lose: float


def advise(situation: Situation) -> Advice:
    moves = situation.legal_moves
    if not moves:
        raise RefusalError(Unanswerable.NO_DECISION)
    tree, values = solve_moves(situation, moves)
    return Advice(
        values=values,
        best=best_of(values),
        is_exact=is_exact(situation, moves),
        ten_in_hole=_ten_chance(situation.unseen) if situation.is_insurance else 0.0,
        **_chances(tree),
    )


def solve_moves(situation: Situation, moves: tuple[Move, ...]) -> tuple[Tree, dict[Move, float]]:
    """The hand's tree, and the values of these of its moves."""
    return solve_moves_on(playable_shoe(situation, moves), situation, moves)


def solve_moves_on(
    shoe: Amounts, situation: Situation, moves: tuple[Move, ...]
) -> tuple[Tree, dict[Move, float]]:
    rules, hand, up = situation.rules, situation.hand, situation.up
    if situation.is_insurance:
        return solve(rules, hand, up, shoe, has_checked=False), _insurance_values(situation.unseen)
    if Move.SPLIT in moves:
        lone = solve(rules, hand[:1], up, with_card(shoe, hand[1]), has_checked=rules.peek)
        split = split_hands(rules, lone).value_of_splitting(situation.waiting_hands, situation.hand_count)
        tree = lone.after(hand[1])
        values = tree.values() | {Move.SPLIT: split}
    else:
        tree = solve(rules, hand, up, shoe, has_checked=rules.peek)
        values = tree.values()
    spared = 0.0 if situation.holds_first_bet else tree.first_bet_risk
    return tree, {move: values[move] + spared for move in moves}


def _ten_chance(unseen: Counts) -> float:
    return unseen[TEN - 1] / max(sum(unseen), 1)


def insurance_value(ten_chance: _Chance) -> _Chance:
    return _INSURANCE_STAKE * ((1 + INSURANCE_PAYS) * ten_chance - 1)


def _insurance_values(unseen: Counts) -> dict[Move, float]:
    return {Move.INSURE: insurance_value(_ten_chance(unseen)), Move.DECLINE: 0.0}


def _chances(tree: Tree) -> dict[str, float]:
    # The hand as it is, then after each card that does not bust it.
    children = all_draws().children[0]
    rows = np.concatenate(((0,), children[children < len(tree.stand)]))
    no_natural = tree.no_natural[rows]
    pushes = np.vecdot(tree.dealer.losses[tree.scores[rows]] == 1, tree.endings[rows])
    outcomes = np.array([(tree.stand[rows] - pushes) / 2, pushes, tree.passes(rows)]) / tree.chance_to_pass
    stand_win, stand_push, _ = outcomes[:, 0].tolist()
    double_win, double_push, survives = (outcomes[:, 1:] @ tree.next_card[0, : len(rows) - 1]).tolist()
    chances = {
        "dealer_bust": (no_natural[0] - tree.endings[0].sum()) / tree.chance_to_pass,
        "dealer_natural": 1 - no_natural[0] / tree.chance_to_pass,
        "player_bust": 1 - survives,
        "stand_win": stand_win,
        "stand_push": stand_push,
        "stand_lose": 1 - stand_win - stand_push,
        "double_win": double_win,
        "double_push": double_push,
        "double_lose": 1 - double_win - double_push,
    }
    return {name: _without_noise(float(chance)) for name, chance in chances.items()}


def _without_noise(chance: float) -> float:
    """What cannot or must happen is exactly 0 or 1, so that a sentence can say "never" or "always"."""
    if chance < TIE:
        return 0.0
    return 1.0 if chance > 1 - TIE else chance
