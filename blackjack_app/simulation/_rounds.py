"""Plays many games in step: one round of each, as operations on arrays.

Every array has an entry for each game that is still in play. Each pass deals one card to all the hands that
want one, and then drops those that are over.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from blackjack_app.domain.settlement import INSURANCE_PAYS
from blackjack_app.domain.spread import MAX_COUNT

from ._arrays import ACE, UNIT, VALUES, Array
from ._plan import Plan, Playbook
from ._shoes import Shoes, counting_for

_INSURANCE_PRICE = UNIT // 2
_NO_GAMES: Array = np.empty(0, np.intp)


@dataclass(frozen=True, slots=True)
class Played:
    """One round of each of some games."""

    games: Array
    """Their places in `Shoes.tops`."""
    counts: Array
    """Before the deal, plus `MAX_COUNT`."""
    profits: Array
    """The counter's, on a bet of one `UNIT`."""


def play_out(plan: Plan, shoes: Shoes) -> Iterator[Played]:
    """The first round of every game, then the second, until each has reached its shuffle."""
    counting = counting_for(plan.setup.system, plan.setup.rules.decks)
    games, places = np.arange(shoes.tops.size), shoes.tops
    ends, offsets = places + shoes.depth, counting.start - shoes.readings.take(places)
    while games.size:
        counts = counting.count_at(shoes.readings.take(places) + offsets)
        current = _Round(plan, shoes, places, offsets)
        yield Played(games, counts, current.play())
        places = current.places
        if not (goes_on := places < ends).all():
            games, places, ends, offsets = _only(goes_on, games, places, ends, offsets)


def _only(is_kept: Array, *arrays: Array) -> list[Array]:
    kept = is_kept.nonzero()[0]
    return [array.take(kept) for array in arrays]


class _Round:
    def __init__(self, plan: Plan, shoes: Shoes, tops: Array, offsets: Array) -> None:
        self.plan, self.shoes, self.rules = plan, shoes, plan.setup.rules
        self.counting = counting_for(plan.setup.system, self.rules.decks)
        self.tops = tops
        self.places = tops + 2 * plan.setup.seats + 1 + self.rules.peek
        """Of each game's next card."""
        self.up = self._first_card(plan.setup.seats)
        self.hole = self._second_card(plan.setup.seats) if self.rules.peek else None
        self.offsets = offsets if plan.counter.rows is None else self._without_hole_card(offsets)
        """Added to the reading at a place, this gives the reading of the cards that the counter has seen."""

    def play(self) -> Array:
        plan = self.plan
        insured = self._insured()
        dealer = None if self.hole is None else plan.dealer.dealt.take(self.up * VALUES + self.hole)
        cut_short = _NO_GAMES if dealer is None else plan.dealer.is_natural.take(dealer).nonzero()[0]
        is_awaited = np.zeros(self.places.size, bool)
        for seat in range(plan.setup.seats):
            states, halves = self._play_seat(seat, cut_short)
            is_awaited |= plan.awaits_dealer.take(states)
            for games, half in halves:
                is_awaited[games] |= plan.awaits_dealer.take(half)
        if dealer is None:
            dealer = plan.dealer.dealt.take(self.up * VALUES + self.shoes.cards.take(self.places))
            self.places += 1
        self._draw_for_dealer(dealer, is_awaited)
        return self._settle(states, halves, dealer, insured)

    def _first_card(self, seat: int) -> Array:
        """The dealer is the seat after the last."""
        return self.shoes.cards[2 * seat if self.rules.deals_in_pairs else seat :].take(self.tops)

    def _second_card(self, seat: int) -> Array:
        place = 2 * seat + 1 if self.rules.deals_in_pairs else seat + self.plan.setup.seats + 1
        return self.shoes.cards[place:].take(self.tops)

    def _without_hole_card(self, offsets: Array) -> Array:
        seen: Array = offsets if self.hole is None else offsets - self.counting.weights.take(self.hole)
        return seen

    def _counts(self, games: Array, places: Array) -> Array:
        return self.counting.count_at(self.shoes.readings.take(places) + self.offsets.take(games))

    def _insured(self) -> Array:
        if self.plan.insures_from is None:
            return _NO_GAMES
        offered = (self.up == ACE).nonzero()[0]
        counts = self._counts(offered, self.places.take(offered))
        insured: Array = offered[counts >= self.plan.insures_from + MAX_COUNT]
        return insured

    def _play_seat(self, seat: int, cut_short: Array) -> tuple[Array, list[tuple[Array, Array]]]:
        """Each game's last state; and for the games that split, each further hand's."""
        book = self.plan.counter if seat == self.plan.setup.seats - 1 else self.plan.others
        first = self._first_card(seat)
        two_cards = first * VALUES + self._second_card(seat)
        states = book.dealt.take(two_cards * np.int16(VALUES) + self.up)
        states[cut_short] = self.plan.unplayed.take(two_cards.take(cut_short))
        games = (states >= self.plan.over).nonzero()[0]
        states[games] = self._play_hands(book, games, states.take(games))
        return states, list(self._play_halves(book, (states < VALUES).nonzero()[0], first))

    def _play_hands(self, book: Playbook, games: Array, states: Array) -> Array:
        """Play one hand in each of these games to its end, or to a split."""
        last_states, hands, places = states, None, self.places.take(games)
        while games.size:
            if book.rows is not None:
                states = states + book.rows.take(self._counts(games, places))
            chosen = book.after_move.take(states)
            states = book.after_card.take(chosen * np.intp(VALUES) + self.shoes.cards.take(places))
            places += chosen >= self.plan.over
            self.places[games] = places
            going = (states >= self.plan.over).nonzero()[0]
            if hands is None:
                last_states, hands = states, going
            else:
                last_states[hands] = states
                hands = hands.take(going)
            games, states, places = games.take(going), states.take(going), places.take(going)
        return last_states

    def _play_halves(self, book: Playbook, games: Array, first: Array) -> Iterator[tuple[Array, Array]]:
        held = np.full(games.size, 2)
        waiting = held.copy()
        while games.size:
            pair = (held < self.rules.max_hands) * VALUES + first.take(games)
            two_cards = pair * VALUES + self.shoes.cards.take(self.places.take(games))
            self.places[games] += 1
            states = self._play_hands(book, games, book.split.take(two_cards * VALUES + self.up.take(games)))
            yield games, states
            splits_again = states < VALUES
            waiting += 2 * splits_again - 1
            games, held, waiting = _only(waiting > 0, games, held + splits_again, waiting)

    def _draw_for_dealer(self, last_states: Array, is_awaited: Array) -> None:
        dealer = self.plan.dealer
        games = (is_awaited & (last_states >= dealer.over)).nonzero()[0]
        states, places = last_states.take(games), self.places.take(games)
        while games.size:
            states = dealer.after_card.take(states * VALUES + self.shoes.cards.take(places))
            places += 1
            last_states[games], self.places[games] = states, places
            games, states, places = _only(states >= dealer.over, games, states, places)

    def _settle(
        self, states: Array, halves: list[tuple[Array, Array]], dealer: Array, insured: Array
    ) -> Array:
        table, is_natural = self.plan.profits, self.plan.dealer.is_natural
        profits: Array = table.take(states * table.shape[1] + dealer)
        for games, half in halves:
            profits[games] += table.take(half * table.shape[1] + dealer.take(games))
        if self.rules.original_bets_only:
            np.maximum(profits, -UNIT, out=profits, where=is_natural.take(dealer))
        is_paid = is_natural.take(dealer.take(insured))
        profits[insured] += np.where(is_paid, INSURANCE_PAYS * _INSURANCE_PRICE, -_INSURANCE_PRICE)
        return profits
