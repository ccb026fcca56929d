"""How closely a system's tags follow what each card is really worth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from threading import Lock

import numpy as np

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import System
from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.domain.shoe import Shoe

from ._values import TEN, VALUES, full_counts, without
from ._whole_game import round_value, round_value_on

REFERENCE_GAME = replace(CASINO, decks=1, surrender=False)
"""Systems are by custom compared on one deck without surrender."""

_solving_lock = Lock()


# The standard game's `removal_effects`, centred on 0. Stored sums rest on them, so they must not change.
_EFFECTS_PER_MILLION = (-5678, 4083, 4919, 6732, 8639, 4618, 2335, -735, -2557, -5589)


def removal_effects(rules: Rules) -> tuple[float, ...]:
    """What a round gains when one card of each value has left every deck. It solves ten whole games."""
    with _solving_lock:
        return _effects(rules)


@lru_cache(maxsize=4)
def _effects(rules: Rules) -> tuple[float, ...]:
    full, value = full_counts(rules.decks), round_value(rules)
    return tuple(rules.decks * (round_value_on(rules, without(full, card)) - value) for card in VALUES)


def shoe_edge(shoe: Shoe) -> int:
    """What a round gains from the cards that have gone, in millionths of the bet, to first order."""
    effects = sum(
        _EFFECTS_PER_MILLION[card.points - 1] * gone
        for card, gone in zip(DECK, shoe.discards.counts, strict=True)
    )
    return effects * len(DECK) // shoe.size


def betting_correlation(system: System, effects: Sequence[float]) -> float:
    moments = np.cov(system.tags, effects, fweights=full_counts(1))
    return float(moments[0, 1] / np.sqrt(moments[0, 0] * moments[1, 1]))


def insurance_correlation(system: System) -> float:
    """Insurance gains alike from the loss of every card but a ten."""
    return betting_correlation(system, [float(card != TEN) for card in VALUES])


def value_of_a_count(system: System, effects: Sequence[float]) -> float:
    """What a round gains, on average, for one more in the running count with one deck left."""
    moments = np.cov(system.tags, effects, fweights=full_counts(1))
    return float(moments[0, 1] / moments[0, 0])
