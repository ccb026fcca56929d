import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.money import parse_amount, parse_bet, parse_priced_amount
from tests.support.refusals import refused

READ = {
    10_000: [
        *(
            "10000",
            "10,000",
            "10 000",
            "10\u00a0000",
            "10\u202f000",
            " 10000\n",
            "\u200b10000",
            "0010000",
            "0010,000",
        ),
        *("₩10,000", "₩ 10,000", "￦10000", "\\10000", "10000원", "10,000 원", "10000 won", "KRW 10,000"),
        *("10k", "10K", "10 k", "１００００", "１０，０００", "１０ｋ", "1만", "만", "만원", "10천"),
    ],
    15_000: [
        "1만5천",
        "1만 5천원",
        "만5천",
        "1만5000",
        "1만 5,000",
        "1.5만",
        unicodedata.normalize("NFD", "1만5천"),
    ],
    1_000: ["천", "1천", "천원", "1k"],
    1_500: ["1.5k", "1천5백"],
    1_000_000: ["1m", "100만", "백만", "1,000k"],
    12_345_678: ["1천2백3십4만5천6백7십8", "1234만5678", "1,234만 5,678"],
    50_000_000: ["5천만", "0.5억"],
    100_000_000: ["1억", "억", "100,000,000"],
}
REFUSED = {
    RuleViolation.AMOUNT_EMPTY: ["", "  ", "원"],
    RuleViolation.AMOUNT_HAS_POINT: ["10.000", "10000.0", "10.000k", "1.25십", "1.5만3천"],
    RuleViolation.AMOUNT_UNREADABLE: [
        "1e4",
        "ten",
        "10,00",
        "1,0000",
        "1_000",
        "100²",
        "k",
        "만만",
        "1만20000",
        "1만5",
        "2천5",
        "1 2 3",
    ],
    RuleViolation.AMOUNT_NEGATIVE: ["-5000", "−5000", "–5000", "₩-5000"],
    RuleViolation.AMOUNT_TOO_LONG: ["9" * 5000],
    RuleViolation.BET_TOO_SMALL: ["999", "0"],
    RuleViolation.BET_TOO_LARGE: ["100,000,001", "1억1천"],
}


@pytest.mark.parametrize(("text", "won"), [(text, won) for won, texts in READ.items() for text in texts])
def test_a_bet_is_read_as_people_type_it(text, won):
    assert parse_bet(text) == won


@pytest.mark.parametrize(
    ("text", "reason"),
    [(text, why) for why, texts in REFUSED.items() for text in texts],
    ids=lambda v: str(v)[:24],
)
def test_a_bad_bet_is_refused_for_its_cause(text, reason):
    with refused(reason):
        parse_bet(text)


@given(st.integers(0, 10**12 - 1))
def test_an_amount_reads_back_in_every_notation(won):
    in_units = f"{won // 10**8}억 {won // 10**4 % 10**4}만 {won % 10**4:04}원"

    assert {parse_amount(text) for text in (str(won), f"₩{won:,}", in_units)} == {won}


@pytest.mark.parametrize(
    ("text", "amount"),
    [("$25", 25), ("US$ 25.00", 25), ("10\u202f000 €", 10_000), ("£1.5k", 1_500), ("1만원", 10_000)],
)
def test_a_priced_amount_may_have_any_sign(text, amount):
    assert parse_priced_amount(text) == amount
