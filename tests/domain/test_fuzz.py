"""Whatever our parsers are given, they read it rightly or refuse it in a short, printable message.

`pytest tests/domain/test_fuzz.py --hypothesis-profile long` searches further, from a new seed.
"""

import json
import re
from copy import deepcopy
from functools import reduce
from operator import getitem

from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from blackjack_app import odds
from blackjack_app.core.errors import explain
from blackjack_app.domain.cards import DECK, format_cards, parse_cards
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.money import MAX_BET, MIN_BET, parse_amount, parse_bet
from blackjack_app.domain.moves import Move
from blackjack_app.domain.names import MAX_NAME_LENGTH, PlayerName, name_key, parse_names
from blackjack_app.domain.proof import verify_script
from blackjack_app.domain.rules import GAMES, OPTIONS, read_option
from blackjack_app.domain.script import play_script
from blackjack_app.domain.script_file import read_scripts
from blackjack_app.domain.shuffle import parse_seed
from blackjack_app.domain.text import normalized
from blackjack_app.models.people import NAME_KEY_LENGTH
from tests.support.vectors import EXPORT

LONGEST_MESSAGE = 300
ROUND = json.loads(EXPORT)
ODD_SIGNS = "\0\t\r\n \xa0\u200b\u202e\u3000\u3164\ufeff\ufe0f\ufffd\u0301\ud800²٣①ßİſﷺ％%\\\"'"


def texts_of(*words):
    """Mostly the notation's own words, so that the search gets past the first check."""
    own = st.sampled_from(words)
    any_sign = st.sampled_from(ODD_SIGNS) | st.characters()
    return st.lists(own, max_size=7).map("".join) | st.lists(own | any_sign, max_size=30).map("".join)


amounts = texts_of(*"0159,. -+km억만천백십원₩１，", "000", ",000", "won", "krw", "e9", "9" * 12)
names = texts_of(*"aA,，、 \n가ㅋ\u1100\u1161\u0301é😀", "dealer", "ＤＥＡＬＥＲ", "딜러", "ara")
cards = texts_of(*"A29TKcdHS♠♥, 01", "10", "KD ", "Ａ")
numbers = st.integers(-2, 10) | st.integers() | st.sampled_from([1_000, 2**63, 10**40 - 1, 10**400])
words = st.sampled_from([*GAMES, *Move, *OPTIONS, "", "live", "3:2", "75%", "nan", "1e999"]).map(str)
json_values = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | words | cards | names,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


def places_in(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places_in(child, (*path, key))


@st.composite
def spoiled_rounds(draw):
    """A real export with a few values replaced, dropped or repeated."""
    script = deepcopy(ROUND)
    for _ in range(draw(st.integers(1, 3))):
        *path, key = draw(st.sampled_from(list(places_in(script))))
        holder = reduce(getitem, path, script)
        match draw(st.sampled_from(["replace", "alike", "drop", "repeat"])), holder[key]:
            case "drop", _:
                del holder[key]
            case "repeat", str() | list():
                holder[key] = holder[key][:500] * draw(st.sampled_from([2, 7, 100]))
            case "alike", str(text):
                place = draw(st.integers(0, len(text)))
                holder[key] = text[:place] + draw(st.sampled_from("0179afAKS ")) + text[place + 1 :]
            case "alike", int():
                holder[key] = draw(numbers)
            case _:
                holder[key] = draw(json_values)
    return script


def check_message(refusal):
    for language in ("en", "ko"):
        with translation.override(language):
            message = explain(refusal)
        assert message.isprintable()
        assert len(message) <= LONGEST_MESSAGE


def read(parse, *arguments):
    """What it read, or `None` after a sound refusal."""
    try:
        return parse(*arguments)
    except RefusalError as refusal:
        check_message(refusal)
        return None


def read_from_a_file(use, script):
    (decoded,) = read_scripts([json.dumps(script)])
    return check_message(decoded) if isinstance(decoded, RefusalError) else read(use, decoded)


@given(amounts)
def test_a_bet_is_within_the_limits_and_is_its_digits_unless_it_has_a_unit(text):
    if (bet := read(parse_bet, text)) is not None:
        assert MIN_BET <= bet <= MAX_BET
        assert re.search("(?i)[kmｋｍ억만천백십]", text) or bet == int("".join(filter(str.isdigit, text)))


@given(st.integers(1, 10**12 - 1), st.sampled_from(["", " "]))
def test_an_amount_in_korean_units_is_read_as_written(won, gap):
    counts = zip((won // 10**8, won // 10**4 % 10**4, won % 10**4), ("억", "만", ""), strict=True)
    text = gap.join(f"{count:,}{unit}" for count, unit in counts if count)
    is_ambiguous = won > 10**4 and 0 < won % 10**4 < 10

    assert read(parse_amount, text) == (None if is_ambiguous else won)


@given(names)
def test_a_name_that_is_accepted_stays_the_same_and_fits_its_columns(text):
    if (name := read(PlayerName, text)) is not None:
        assert (PlayerName(name), parse_names(name)) == (name, (name,))
        assert name_key(name) == name_key(text)
        assert len(name) <= MAX_NAME_LENGTH
        assert 0 < len(name_key(name)) <= NAME_KEY_LENGTH


@given(names)
def test_a_list_of_names_has_no_two_alike(text):
    if (listed := read(parse_names, text)) is not None:
        assert len(set(map(name_key, listed))) == len(listed)
        assert parse_names(", ".join(listed)) == listed


@given(cards)
def test_cards_are_read_one_for_each_word(text):
    if (found := read(parse_cards, text)) is not None:
        assert (len(found), set(found) <= set(DECK)) == (len(text.replace(",", " ").split()), True)
        assert parse_cards(format_cards(found)) == found


@given(
    st.sampled_from(list(GAMES.values())),
    cards | st.just("T 6"),
    cards | st.sampled_from(["", "A"]),
    st.lists(st.integers(-1, 4).map(str) | amounts, min_size=9, max_size=10).map(",".join) | st.just(""),
)
def test_the_calculator_accepts_only_a_hand_with_a_move(rules, hand, up, unseen):
    if (situation := read(odds.ask, rules, hand, up, unseen)) is not None:
        assert situation.legal_moves
        assert min(situation.unseen) >= 0


@given(st.sampled_from(list(OPTIONS)), json_values | texts_of(*"0178.%-e_", "true", "nan"))
def test_an_option_is_one_of_its_choices(name, value):
    assert read(read_option, name, value) in (None, *OPTIONS[name])


@given(names)
def test_a_seed_can_be_stored_and_hashed(text):
    if (seed := read(parse_seed, text)) is not None:
        assert (b"\0" in seed.encode(), parse_seed(seed)) == (False, seed)


@given(spoiled_rounds())
def test_a_script_that_plays_adds_up_and_can_be_printed(script):
    if (result := read_from_a_file(play_script, script)) is not None:
        assert result["dealer"]["profit"] == -sum(seat["profit"] for seat in result["seats"])
        assert json.loads(json.dumps(result, ensure_ascii=False).encode()) == result


@given(spoiled_rounds())
@example({**ROUND, "proof": {**ROUND["proof"], "format": 10**400}})
@example({**ROUND, "seats": [{**ROUND["seats"][0], "profit": 10**400}]})
def test_a_proof_that_holds_is_of_the_same_shuffle(script):
    if (proof := read_from_a_file(verify_script, script)) is not None:
        real = verify_script(ROUND)
        assert (proof.secret, proof.shoe, proof.rules) == (real.secret, real.shoe, real.rules)
        assert (proof.number, proof.seeds, proof.cards) == (real.number, real.seeds, real.cards)


@given(texts_of(*'{}[]":,\\\n 1', '"game"', "null", "NaN", "9" * 5_000, EXPORT[:90], "[" * 9))
def test_no_broken_text_takes_the_next_script_with_it(text):
    *broken, last = read_scripts([*text.split("\n"), json.dumps(ROUND)])

    assert last == ROUND
    for each in broken:
        if isinstance(each, RefusalError):
            check_message(each)


def test_text_too_long_for_any_field_is_not_normalised():
    assert normalized("NFC", "e\u0301" * 500) == "é" * 500
    assert normalized("NFC", "e\u0301" * 501) == "e\u0301" * 501
