"""The benchmark's yardstick: the same values by memoised recursion in plain Python.

It covers the default casino rules for a hand that has not been split. Nothing is kept between hands.
"""

from collections import Counter
from functools import cache

from blackjack_app.odds._resplits import hand_weights

CARDS = range(1, 11)
TIE = 1e-12


def take(shoe, card):
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def total_of(hard, has_ace):
    return hard + 10 if has_ace and hard <= 11 else hard


class PlainRecursion:
    def __init__(self, up):
        self.up = up
        self.natural_card = {1: 10, 10: 1}.get(up)
        self.dealer, self.stand, self.hit = cache(self.dealer), cache(self.stand), cache(self.hit)

    def values(self, hand, shoe):
        state = (shoe, sum(hand), 1 in hand)
        returns = {"stand": self.stand(*state), "hit": self.hit(*state), "double": self.double(*state)}
        values = {move: each / self.passes(shoe) - 1 for move, each in returns.items()}
        return values | ({"split": self.split(hand[0], shoe)} if hand[0] == hand[1] else {})

    def passes(self, shoe):
        return 1 - shoe[self.natural_card - 1] / sum(shoe) if self.natural_card else 1

    def dealer(self, shoe, hard, has_ace):
        """The chances of ending on 17 to 21 without a natural."""
        endings, size = [0.0] * 5, sum(shoe)
        for card, count in enumerate(shoe, 1):
            total = total_of(hard + card, has_ace or card == 1)
            if not count or total > 21 or (hard == self.up and card == self.natural_card):
                continue
            if total >= 17:
                endings[total - 17] += count / size
                continue
            for place, chance in enumerate(self.dealer(take(shoe, card), hard + card, has_ace or card == 1)):
                endings[place] += count / size * chance
        return endings

    def stand(self, shoe, hard, has_ace):
        total, endings = total_of(hard, has_ace), enumerate(self.dealer(shoe, self.up, self.up == 1), 17)
        return 2 * self.passes(shoe) - sum(
            chance * ((end > total) + (end >= total)) for end, chance in endings
        )

    def draws(self, shoe, hard, has_ace):
        size = sum(shoe)
        for card, count in enumerate(shoe[: 21 - hard], 1):
            if count:
                yield count / size, (take(shoe, card), hard + card, has_ace or card == 1)

    def hit(self, *state):
        return sum(chance * max(self.stand(*then), self.hit(*then)) for chance, then in self.draws(*state))

    def double(self, *state):
        return 2 * sum(chance * self.stand(*then) for chance, then in self.draws(*state)) - self.passes(
            state[0]
        )

    def split(self, card, shoe):
        strategy = cache(lambda drawn: self.unsplit_move(card, shoe, drawn))
        play = cache(lambda left, drawn: self.play_split_hand(card, left, drawn, strategy, play))
        weights = hand_weights(2, 0 if card == 1 else 2)
        profits, reach, left = Counter(), 1 / self.passes(shoe), shoe
        for gone in range(1 if card == 1 else 5):
            for second in (second for second in CARDS if left[second - 1]):
                profit = reach * left[second - 1] / sum(left) * play(take(left, second), (second,))
                profits[gone, 0] += profit
                profits[gone, 1] += profit * (second == card)
            reach, left = reach * left[card - 1] / sum(left), take(left, card)
        return max(2 * profits[0, 0], sum(weights[place] * profit for place, profit in profits.items()))

    def unsplit_move(self, card, shoe, drawn):
        if card == 1:
            return "stand"
        left = tuple(count + (value == card) - drawn.count(value) for value, count in enumerate(shoe, 1))
        state = (left, card + sum(drawn), 1 in drawn)
        stand, hit = self.stand(*state), self.hit(*state)
        if len(drawn) == 1 and total_of(*state[1:]) < 21 and self.double(*state) > max(stand, hit) + TIE:
            return "double"
        return "hit" if hit > stand + TIE else "stand"

    def play_split_hand(self, card, shoe, drawn, strategy, play):
        """The profit, counting nothing where the dealer has a natural."""
        state, move = (shoe, card + sum(drawn), card == 1 or 1 in drawn), strategy(drawn)
        if move != "hit":
            return (self.stand if move == "stand" else self.double)(*state) - self.passes(shoe)
        profit = -self.passes(shoe)
        for chance, (left, hard, _) in self.draws(*state):
            profit += chance * (play(left, tuple(sorted((*drawn, hard - state[1])))) + self.passes(left))
        return profit
