"""One split hand's profit with each number of further pair cards gone, in one pass over the dealer's draws.

The chance of some cards in a given order does not depend on the order. So the pair cards that are gone
can be drawn last, after the hand's and the dealer's, and their chance then depends on two numbers alone:
how many pair cards those took, and how many cards in all. The two are packed into one *key*, so that the
key of two draws together is the sum of their keys.
"""

from functools import cache, lru_cache

import numpy as np

from ._arrays import MAX_DRAWN, MAX_TAKEN, SIZE, Flags, Floats, Integers, order_chances
from ._dealer import Dealer
from ._draws import all_draws
from ._tree import Tree

_BASE = MAX_TAKEN + MAX_DRAWN + 1


def hand_profits(lone: Tree, finishes: Floats, stakes: Floats, most_gone: int) -> Floats:
    """Laid out like `hand_weights`. By draw, `finishes` has the units that stand, `stakes` those put up."""
    (card,) = lone.hand
    (rows,) = (finishes[:, 0] + stakes[:, 0]).nonzero()
    cards = all_draws().cards.take(rows, axis=1)
    chances = order_chances(lone.shoe, cards)
    standing, staked = finishes.take(rows, axis=0).T * chances, stakes.take(rows, axis=0).T * chances
    # The sum is that of `Dealer.stand_returns`, less the stakes, with each term kept under its key.
    keys, losses = _losses(lone, rows)
    by_key = -_summed(keys[:, None] + _key(cards, card), losses, standing)
    without_natural = 2 * standing - staked * lone.spares_added_stakes
    natural_key = 1 + _BASE * (lone.dealer.natural_card == card)
    by_key += _summed(_key(cards, card), 1.0, 2 * standing - staked)
    if lone.dealer.natural_card:
        by_key -= _summed(_key(cards, card) + natural_key, 1 - lone.no_natural[rows], without_natural)
    return _with_pair_cards(lone, by_key.reshape(-1, _BASE, _BASE), most_gone)


def _key(cards: Integers, card: int) -> Integers:
    keys: Integers = cards[card - 1] * _BASE + cards[SIZE]
    return keys


def _summed(keys: Integers, terms: Floats | float, weights: Floats) -> Floats:
    """By row of `weights` and key."""
    return np.array([np.bincount(keys.ravel(), (terms * each).ravel(), _BASE**2) for each in weights])


def _losses(lone: Tree, rows: Integers) -> tuple[Integers, Floats]:
    """The keys of the dealer's draws, and by key and row what standing loses to those draws."""
    keys, has_key = _draws_by_key(lone.dealer, lone.hand[0])
    of_score, all_losses = _losses_by_score(lone.dealer)
    of_row = of_score.take(lone.scores[rows])
    lost = np.zeros((len(keys), len(rows)))
    for number, losses in enumerate(all_losses):
        (alike,) = (of_row == number).nonzero()
        if len(alike) and len(losses):
            weights = has_key[:, -len(losses) :] * losses
            lost[:, alike] = lone.draw_chances.of_shoes(rows[alike]).summed(weights)
    return keys, lost


@lru_cache(maxsize=256)
def _draws_by_key(dealer: Dealer, card: int) -> tuple[Integers, Flags]:
    """The distinct keys of the dealer's draws, and by key and draw whether it has that one."""
    keys = _key(dealer.cards, card)
    distinct = np.unique(keys)
    return distinct, distinct[:, None] == keys


@cache
def _losses_by_score(dealer: Dealer) -> tuple[Integers, list[Floats]]:
    """Which list of losses each score has, and those lists: by draw, from the first that costs anything."""
    losses, of_score = np.unique(dealer.losses, axis=0, return_inverse=True)
    return of_score, [np.trim_zeros(each @ dealer.orders, "f") for each in losses]


def _with_pair_cards(lone: Tree, by_key: Floats, most_gone: int) -> Floats:
    """Draw the pair's other card, which is known to come, and then each number of further ones."""
    pair_cards, size = lone.shoe[lone.hand[0] - 1], sum(lone.shoe)
    gone = np.arange(most_gone + 1)[:, None] + np.arange(_BASE)
    ways = np.maximum(pair_cards - gone, 0).cumprod(axis=0)
    all_ways = np.maximum(size - gone, 1).cumprod(axis=0)
    profits: Floats = np.vecdot(ways @ by_key, 1 / all_ways).T * (size / pair_cards)
    return profits
