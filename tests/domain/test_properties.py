from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from blackjack_app.domain.round import deal, resume
from blackjack_app.domain.rules import DUEL, OPTIONS, PARTY
from blackjack_app.domain.settlement import settle
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from tests.support.options import rules_with

casino_rules = st.fixed_dictionaries({name: st.sampled_from(values) for name, values in OPTIONS.items()})
any_rules = st.one_of(st.sampled_from([DUEL, PARTY]), casino_rules.map(rules_with))


@st.composite
def rounds(draw):
    """A deal, and the round that some legal moves make of it."""
    rules = draw(any_rules)
    bet = st.integers(1_000, 100_000_000) if rules.takes_bets else st.just(0)
    bets = draw(st.lists(bet, min_size=1, max_size=rules.max_seats))
    cards = ShuffledShoe(Shoe.full(rules.decks), secret=draw(st.binary(max_size=4)), number=1, seeds=[""])
    current = dealt = deal(rules, bets, cards)
    # A seat makes at most one insurance answer, three splits and, on each of four hands, 20 moves.
    for _ in range(84 * len(bets)):
        if current.is_finished:
            break
        seat = draw(st.sampled_from(current.waiting_seats))
        current = current.play(draw(st.sampled_from(current.legal_moves(seat)[::-1])), seat)
    return dealt, current


@given(rounds())
def test_every_legal_sequence_of_moves_ends_and_replays(case):
    dealt, last = case

    assert last.is_finished
    assert last.legal_moves() == ()
    assert resume(dealt, last.moves) == last


@given(rounds())
def test_no_card_is_lost_or_repeated(case):
    _, last = case

    assert Counter(last.shown_cards) == Counter(last.cards)
    assert max(Counter(last.cards[: 52 * last.rules.decks]).values()) <= last.rules.decks


@given(rounds())
def test_what_the_players_win_the_dealer_loses(case):
    dealt, last = case
    results = settle(last)
    taken, current = sum(seat.bet for seat in dealt.seats), dealt
    for move in last.moves:
        taken += current.price(move, current.waiting_seats[0])
        current = current.play(move)
    paid = sum(result.payout for result in results)

    assert (taken - paid) + sum(result.profit for result in results) == 0
    assert all(type(result.payout) is int and result.payout >= 0 for result in results)
