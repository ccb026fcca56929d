import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.rules import CASINO, PRESETS, read_option, rules_for
from blackjack_app.domain.shorthand import options_after
from tests.support.refusals import refused


def changes(text, start=CASINO, **stated):
    return rules_for("casino", options_after(text, start=start.all_options, stated=stated)).changed_options


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6D S17 DAS LS RSA 75%", {"resplit_aces": True}),
        ("6D H17 DAS", {"hit_soft_17": True, "surrender": False}),
        ("sd, 6 to 5, d10, ls", {"decks": 1, "blackjack_pays": "6:5", "double_on": "10-11"}),
        ("DD/NDAS/LS/1.3/2", {"decks": 2, "double_after_split": False, "penetration": 0.65}),
        ("８ decks, no DAS, late surrender", {"decks": 8, "double_after_split": False}),
        ("Double deck; BJ 3:2; LS; 60 % pen", {"decks": 2, "penetration": 0.6}),
        ("4덱 LS charlie=5", {"decks": 4, "charlie": 5}),
        ("H17", {"hit_soft_17": True}),
        ("D9 HSA NRSA CSM", {"double_on": "9-11", "hit_split_aces": True, "penetration": 0}),
        ("DOA DA2 NS", {"surrender": False}),
        ("ENHC", {"peek": False, "surrender": False}),
        ("ES", {"peek": False, "surrender": False, "early_surrender": "any"}),
        ("6D ES10 ENHC", {"peek": False, "surrender": False, "early_surrender": "ten"}),
        ("OBO", {"peek": False, "surrender": False, "original_bets_only": True}),
        (" , ", {}),
    ],
)
def test_a_line_is_read_as_forums_mean_it(text, expected):
    assert changes(text) == expected


CHOICES = {
    "decks": {"1D": 1, "DD": 2, "5 decks": 5, "8D": 8},
    "hit_soft_17": {"S17": False, "H17": True},
    "blackjack_pays": {"3:2": "3:2", "6 to 5": "6:5"},
    "double_on": {"DOA": "any", "D9": "9-11", "D10": "10-11"},
    "surrender": {"LS": True, "NS": False},
    "penetration": {"4.5/6": 0.75, "50%": 0.5, "CSM": 0},
}


@given(st.data(), st.permutations(list(CHOICES)), st.sampled_from([" ", ",", ", ", "\n"]), st.booleans())
def test_order_case_and_separators_change_nothing(data, names, separator, is_lower):
    words = {name: data.draw(st.sampled_from(list(CHOICES[name]))) for name in names}
    line = separator.join(words.values())

    options = options_after(line.lower() if is_lower else line, start={}, stated={})

    assert all(options[name] == CHOICES[name][word] for name, word in words.items())


def test_only_a_line_that_names_the_decks_starts_afresh():
    start = PRESETS["six-to-five"]

    assert changes("S17", start) == {"blackjack_pays": "6:5", "surrender": False}
    assert changes("6D S17", start) == {"surrender": False}


def test_an_option_that_is_stated_beside_a_line_holds():
    assert changes("6D S17", surrender="true", penetration="0.5", decks="6") == {"penetration": 0.5}
    with refused(RuleViolation.RULES_CONTRADICT, first="decks=2", second="6D"):
        changes("6D", decks="2")


@pytest.mark.parametrize(
    ("text", "reason", "facts"),
    [
        ("6D Dass", RuleViolation.RULE_WORD_UNKNOWN, {"word": "Dass"}),
        ("6DS17", RuleViolation.RULE_WORD_UNKNOWN, {"word": "6DS17"}),
        ("sıngle deck", RuleViolation.RULE_WORD_UNKNOWN, {}),
        ("9D", RuleViolation.RULE_WORD_OUT_OF_RANGE, {"word": "9D"}),
        ("6D 7/8", RuleViolation.RULE_WORD_OUT_OF_RANGE, {"word": "7/8"}),
        ("S17 DAS h17", RuleViolation.RULES_CONTRADICT, {"first": "S17", "second": "h17"}),
        ("CSM 75%", RuleViolation.RULES_CONTRADICT, {"first": "CSM", "second": "75%"}),
        ("LS ES", RuleViolation.RULES_CONTRADICT, {"first": "LS", "second": "ES"}),
        ("NS ES10", RuleViolation.RULES_CONTRADICT, {"first": "NS", "second": "ES10"}),
        ("ENHC LS", RuleViolation.RULES_CONTRADICT, {"first": "ENHC", "second": "LS"}),
        ("dekcs=2", RuleViolation.OPTION_UNKNOWN, {"option": "dekcs"}),
        ("6D " * 100, RuleViolation.RULES_TOO_LONG, {}),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_unknown_or_contradictory_word_is_refused_by_name(text, reason, facts):
    with refused(reason, **facts):
        changes(text)


def test_late_surrender_is_not_dropped_in_silence_from_a_game_without_a_hole_card():
    with refused(RuleViolation.RULES_CONTRADICT, first="peek=false", second="LS"):
        changes("LS", PRESETS["european"])


@pytest.mark.parametrize(
    ("text", "share"), [("5/6", 0.83), ("4.5 / 6", 0.75), ("5/8", 0.63), ("66.7%", 0.67), ("CSM", 0)]
)
def test_a_penetration_is_taken_to_the_nearest_step(text, share):
    assert read_option("penetration", text) == share


@pytest.mark.parametrize("text", ["5/0", "6/6", "86%", "9" * 5_000 + "/6"], ids=lambda text: text[:5])
def test_a_penetration_that_no_shoe_has_is_refused(text):
    with refused(RuleViolation.OPTION_VALUE):
        read_option("penetration", text)
