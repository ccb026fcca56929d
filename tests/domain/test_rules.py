import pytest

from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.rules import CASINO, GAMES, PRESETS, rules_for
from tests.support.refusals import refused


@pytest.mark.parametrize("rules", [*GAMES.values(), *PRESETS.values()], ids=str)
def test_rules_are_rebuilt_from_their_options(rules):
    assert rules_for(rules.game, rules.options) == rules


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (CASINO, "hit stand double split surrender"),
        (rules_for("casino", {"max_hands": 1, "surrender": False}), "hit stand double"),
        (GAMES["duel"], "hit stand"),
    ],
)
def test_rules_list_the_moves_that_they_have(rules, moves):
    assert rules.moves == tuple(moves.split())


def test_options_may_be_text():
    as_text = {"decks": " 2", "hit_soft_17": "Yes", "surrender": "FALSE", "penetration": "57%"}
    as_values = {"decks": 2, "hit_soft_17": True, "surrender": False, "penetration": 0.57}

    assert rules_for("Casino", as_text) == rules_for("casino", as_values) != CASINO


def test_no_penetration_is_written_one_way():
    assert {str(rules_for("casino", {"penetration": zero})).split()[-1] for zero in (0, "-0")} == {
        "penetration=0.00"
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("decks", value) for value in (0, 9, True, 1.5, None, [6])),
        *(("penetration", value) for value in (0.86, -0.1, 0.755, "nan", "deep", True)),
        ("peek", 1),
        ("double_on", "none"),
        ("blackjack_pays", "2:1"),
    ],
)
def test_an_option_refuses_other_values(name, value):
    with refused(RuleViolation.OPTION_VALUE, option=name):
        rules_for("casino", {name: value})


def test_unknown_games_and_options_are_refused():
    with refused(RuleViolation.GAME_UNKNOWN):
        rules_for("poker")
    with refused(RuleViolation.OPTION_UNKNOWN):
        rules_for("casino", {"max_seats": 9})
    with refused(RuleViolation.GAME_TAKES_NO_OPTIONS):
        rules_for("party", {"decks": 1})


@pytest.mark.parametrize(("name", "value"), [("early_surrender", "ten"), ("original_bets_only", True)])
def test_an_option_for_games_without_a_hole_card_is_refused_with_one(name, value):
    with refused(RuleViolation.OPTION_NEEDS_NO_PEEK, option=name):
        rules_for("casino", {name: value})
    assert rules_for("casino", {name: value, "peek": False}).options[name] == value


def test_later_options_are_in_the_rule_text_only_where_they_are_used():
    unused = rules_for("casino", {"early_surrender": "none", "original_bets_only": False, "charlie": 0})

    assert str(unused).endswith(" peek=true penetration=0.75")
    assert str(rules_for("casino", {"charlie": 6})) == f"{unused} charlie=6"
