"""How often play by the chart meets each cell, and so what an error there costs in the long run."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from types import MappingProxyType

from blackjack_app.domain.cards import RANKS
from blackjack_app.domain.hand import ACE_BONUS, BEST_TOTAL
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._advice import advise
from ._cache_keys import rules_of_play
from ._cells import Cell, Kind, off_the_top, playing_cell, ways_to_deal
from ._choice import best_of
from ._long_hands import PLAIN
from ._situation import Situation
from ._values import ACE, TEN, VALUES, Counts, full_counts, without
from ._whole_game import ChartCell, chart

ACE_UP_CHANCE = 1 / len(RANKS)


@dataclass(frozen=True, slots=True)
class CellShare:
    """A cell with the times that it is met in one round. Hands made by a split are left out."""

    cell: Cell
    values: Mapping[Move, float]
    dealt: float
    drawn_to: float
    """After a hit, when only hitting and standing are left. Draws are taken as from a full shoe."""

    @property
    def runner_up(self) -> Move:
        return best_of(self.values, set(self.values) - {best_of(self.values)})

    @property
    def lead(self) -> float:
        """By how much the best move beats the next. The smaller it is, the harder the cell."""
        return max(self.values.values()) - self.values[self.runner_up]

    def cost_of(self, move: Move) -> float:
        """What always making this move here gives up in a round, per unit of the bet."""
        cost = self.dealt * (max(self.values.values()) - self.values[move])
        if move not in PLAIN:
            return cost
        return cost + self.drawn_to * (self.values[best_of(self.values, PLAIN)] - self.values[move])


def cell_shares(rules: Rules) -> Mapping[Cell, CellShare]:
    """Every cell of the chart. It solves the whole game."""
    return _shares(rules_of_play(rules))


def insurance_cost(rules: Rules) -> float:
    """What insuring gives up, per unit of the bet, when nothing but the dealer's ace has been seen."""
    # The hand is only there to be asked about. It stays among the unseen cards.
    asked = Situation(rules, (TEN, 9), ACE, without(full_counts(rules.decks), ACE), is_insurance=True)
    return -advise(asked).values[Move.INSURE]


@lru_cache(maxsize=16)
def _shares(rules: Rules) -> Mapping[Cell, CellShare]:
    solved = chart(rules)
    cells = {each.cell: each for row in solved.rows for each in row.cells}
    dealt = {cell: chance for up in solved.ups for cell, chance in _dealt(rules, up).items()}
    drawn_to = _drawn_to(cells, dealt, full_counts(rules.decks))
    shares = (CellShare(cell, cells[cell].values, dealt.get(cell, 0.0), drawn_to[cell]) for cell in cells)
    return MappingProxyType({share.cell: share for share in shares})


def _dealt(rules: Rules, up: int | None) -> dict[Cell, float]:
    full = full_counts(rules.decks)
    shoe = without(full, up)
    chance = (1 if up is None else full[up - 1] / sum(full)) / comb(sum(shoe), 2)
    if rules.peek and rules.has_naturals and up in (ACE, TEN):
        chance *= 1 - shoe[(TEN if up == ACE else ACE) - 1] / sum(shoe)
    dealt: dict[Cell, float] = defaultdict(float)
    for hand in combinations_with_replacement(reversed(VALUES), 2):
        situation = off_the_top(rules, hand, up)
        if moves := situation.legal_moves:
            dealt[playing_cell(situation, moves)] += chance * ways_to_deal(shoe, hand)
    return dealt


def _drawn_to(cells: dict[Cell, ChartCell], dealt: dict[Cell, float], shoe: Counts) -> dict[Cell, float]:
    drawn_to: dict[Cell, float] = defaultdict(float)
    # A card only adds points, so in this order all that leads to a cell has been counted before it.
    for cell in sorted(cells, key=_points):
        hits = dealt.get(cell, 0.0) if cells[cell].best is Move.HIT else 0.0
        hits += drawn_to[cell] if best_of(cells[cell].values, PLAIN) is Move.HIT else 0.0
        for card in VALUES:
            drawn_to[_after(cell, card)] += hits * shoe[card - 1] / sum(shoe)
    return drawn_to


def _points(cell: Cell) -> int:
    """The total with every ace as 1."""
    return {Kind.HARD: cell.total, Kind.SOFT: cell.total - ACE_BONUS, Kind.PAIR: cell.total * 2}[cell.kind]


def _after(cell: Cell, card: int) -> Cell:
    points = _points(cell) + card
    has_ace = cell.kind is Kind.SOFT or ACE in (card, cell.total)
    if has_ace and points + ACE_BONUS <= BEST_TOTAL:
        return Cell(Kind.SOFT, points + ACE_BONUS, cell.up)
    return Cell(Kind.HARD, points, cell.up)
