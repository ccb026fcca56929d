"""Which cell to practise next: one that is likely to be missed, and whose errors cost most in real play."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from math import sqrt
from random import Random

from blackjack_app import odds
from blackjack_app.domain.rules import Rules
from blackjack_app.strategy.queries.grades import INSURANCE

from .mastery import Memory

DUE_SHARE = 0.7
"""How often a cell that is due goes before all others, while there is one."""
# A cell whose two best moves differ by this share of the bet is taken to be missed half as often as a tie.
_PLAIN_GAP = 0.2
# So that a cell which is hardly ever dealt still has its turn.
_LEAST_STAKE = 1e-6
_LEAST_DOUBT = 0.002


@dataclass(frozen=True, slots=True)
class Topic:
    stake: float
    """What always making the second best move costs in a round, per unit of the bet."""
    gap: float

    def weight(self, memory: Memory | None, now: datetime) -> float:
        """Squared, so that what matters most leads clearly, and the order still varies."""
        return (self.stake * self._doubt(memory, now)) ** 2

    def _doubt(self, memory: Memory | None, now: datetime) -> float:
        if memory is None:
            return 0.5 / (1 + self.gap / _PLAIN_GAP)
        if not memory.was_right:
            return 1.0 if memory.is_due(now) else _LEAST_DOUBT
        return max(1 - memory.recall(now), _LEAST_DOUBT) / (1 + self.gap / _PLAIN_GAP)


def pick_topic(
    topics: Mapping[str, Topic],
    memories: Mapping[str, Memory],
    *,
    last_topic: str = "",
    is_review: bool = False,
    now: datetime,
    chance: Random,
) -> str:
    """A review asks nothing but what is due while anything is, even what was asked last."""
    # A hand that only a split or a third card makes is asked once it has been met.
    names = [name for name in topics if name != last_topic and (topics[name].stake or name in memories)]
    due = [name for name in names if name in memories and memories[name].is_due(now)]
    if is_review and not due and last_topic in topics.keys() & memories and memories[last_topic].is_due(now):
        return last_topic
    if due and (is_review or chance.random() < DUE_SHARE):
        names = due
    weights = [topics[name].weight(memories.get(name), now) or _LEAST_STAKE**2 for name in names]
    return chance.choices(names, weights)[0]


@lru_cache(maxsize=16)
def topics_of(rules: Rules) -> Mapping[str, Topic]:
    """Each cell by its name, and insurance."""
    shares = odds.cell_shares(rules).values()
    topics = {str(share.cell): _topic(share) for share in shares}
    if rules.offers_insurance:
        gap = odds.insurance_cost(rules)
        topics[INSURANCE] = Topic(odds.ACE_UP_CHANCE * gap, gap)
    return topics


def play_topic(play: odds.IndexPlay) -> Topic:
    """The root keeps insurance, which gains most by far, from crowding out the rest."""
    return Topic(sqrt(max(play.gain, _LEAST_STAKE)), gap=0.0)


def _topic(share: odds.CellShare) -> Topic:
    return Topic(max(share.cost_of(share.runner_up), _LEAST_STAKE) if share.dealt else 0.0, share.lead)
