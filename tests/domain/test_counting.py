from blackjack_app.domain.cards import DECK, parse_cards
from blackjack_app.domain.counting import count_of, hi_lo
from blackjack_app.domain.shoe import Shoe


def test_hi_lo_tags_from_ace_to_king():
    assert [hi_lo(card) for card in DECK[::4]] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]


def test_the_count_takes_in_the_discards_and_the_cards_shown():
    low_cards_gone = Shoe.full(1).without(DECK[4:28])

    count = count_of(low_cards_gone, parse_cards("KS AH"))

    assert (count.running, count.unseen_cards, count.true) == (18, 26, 36)
