"""Rounds and shoes written as ranks, such as "8 6 8 T"."""

from collections import Counter

from blackjack_app.domain.cards import DECK, parse_card
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import rules_for
from blackjack_app.domain.shoe import Shoe

BET = 1_000


def casino(**options):
    return rules_for("casino", options)


def cards_of(ranks):
    return tuple(parse_card(rank + "S") for rank in ranks.split())


def shoe_of(cards, decks=8):
    counts = Counter(cards)
    return Shoe(decks, tuple(counts[card] for card in DECK))


def dealt(rules, cards, seats=1):
    return deal(rules, [BET if rules.takes_bets else 0] * seats, cards)


def played(rules, ranks, moves="", seats=1):
    current = dealt(rules, cards_of(ranks), seats)
    for move in moves.split():
        current = current.play(Move(move))
    return current
