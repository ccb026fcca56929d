from dataclasses import replace

import pytest

from blackjack_app import odds
from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, PARTY
from blackjack_app.odds._counted_shoes import counted_shoe
from blackjack_app.odds._curves import column_on_demand
from blackjack_app.odds._tree import solve
from blackjack_app.odds._values import full_counts, without
from tests.odds.dealt_shoes import simulated_index

NO_SURRENDER = replace(CASINO, surrender=False)
ALL_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER)

# The Hi-Lo indices from -8 to 8 that come with Eric Farmer's analyzer (github.com/possibly-wrong/blackjack),
# by the move below the index and the move from it up.
PUBLISHED = {
    ("stand", "split"): """
        pair-10-4:7 pair-10-5:5 pair-10-6:5 pair-9-1:3 pair-9-2:-3 pair-9-3:-5 pair-9-4:-6 pair-9-5:-7
        pair-9-6:-8 pair-9-7:4 pair-9-8:-8
    """,
    ("hit", "stand"): """
        hard-17-1:-7 hard-16-8:7 hard-16-9:5 hard-16-10:0 hard-15-2:-6 hard-15-3:-7 hard-15-4:-8
        hard-15-9:8 hard-15-10:4 hard-14-2:-4 hard-14-3:-5 hard-14-4:-6 hard-14-5:-8 hard-14-6:-8
        hard-13-2:-1 hard-13-3:-2 hard-13-4:-4 hard-13-5:-5 hard-13-6:-5 hard-12-2:4 hard-12-3:2
        hard-12-4:0 hard-12-5:-1 hard-12-6:-1 soft-18-1:1
    """,
    ("hit", "split"): """
        pair-7-8:4 pair-3-2:0 pair-3-3:-6 pair-3-4:-8 pair-3-8:5 pair-2-2:-4 pair-2-3:-6 pair-2-4:-8
        pair-2-8:5 pair-1-1:-4 pair-1-9:-8
    """,
    ("hit", "double"): """
        hard-11-1:1 hard-11-8:-8 hard-11-9:-5 hard-11-10:-5 hard-10-1:4 hard-10-7:-7 hard-10-8:-4
        hard-10-9:-2 hard-10-10:4 hard-9-2:1 hard-9-3:-1 hard-9-4:-3 hard-9-5:-4 hard-9-6:-6 hard-9-7:4
        hard-9-8:8 hard-8-4:6 hard-8-5:4 hard-8-6:2 soft-17-2:2 soft-17-3:-4 soft-17-4:-7 soft-16-3:5
        soft-16-4:-2 soft-16-5:-6 soft-15-3:8 soft-15-4:0 soft-15-5:-4 soft-14-3:8 soft-14-4:2
        soft-14-5:-2 soft-14-6:-5 soft-13-3:8 soft-13-4:4 soft-13-5:0 soft-13-6:-2
    """,
    ("stand", "double"): """
        soft-20-4:7 soft-20-5:5 soft-20-6:5 soft-19-2:8 soft-19-3:5 soft-19-4:3 soft-19-5:2 soft-19-6:1
    """,
}
# Betting and insurance correlations, from Blackjack Apprenticeship's comparison of systems.
CORRELATIONS = {
    "hi-lo": (0.97, 0.76),
    "ko": (0.98, 0.78),
    "hi-opt-1": (0.88, 0.85),
    "hi-opt-2": (0.91, 0.91),
    "zen": (0.96, 0.85),
    "omega-2": (0.92, 0.85),
    "halves": (0.99, 0.72),
}
# Don Schlesinger's Illustrious 18, from Blackjack Attack. `None` is insurance.
ILLUSTRIOUS_18 = """
    None hard-16-10 hard-15-10 pair-10-5 pair-10-6 hard-10-10 hard-12-3 hard-12-2 hard-11-1 hard-9-2
    hard-10-1 hard-9-7 hard-16-9 hard-13-2 hard-12-4 hard-12-5 hard-12-6 hard-13-3
"""


def cell(text):
    return odds.parse_cell(text)


def test_hi_lo_agrees_with_the_published_indices():
    computed = odds.indices(NO_SURRENDER, HI_LO)
    ours = {(str(play.cell), play.below, play.at_or_above): play.index for play in computed.plays}
    published = {
        (name, *moves): int(index)
        for moves, listed in PUBLISHED.items()
        for name, index in (item.split(":") for item in listed.split())
    }

    assert len(published) == 91
    assert [key for key, index in published.items() if abs(ours[key] - index) > 1] == []
    assert computed.insurance == 3


def test_the_plays_that_gain_most_are_the_well_known_ones():
    ranked = [str(play.cell) for play in odds.indices(NO_SURRENDER, HI_LO).ranked]

    assert ranked[:2] == ["None", "hard-16-10"]
    assert set(ILLUSTRIOUS_18.split()) <= set(ranked[:25])


@pytest.mark.parametrize(
    ("name", "offered", "count", "move"),
    [
        # The Fab 4 of the same book.
        ("hard-14-10", ALL_MOVES, 3, Move.SURRENDER),
        ("hard-14-10", ALL_MOVES, 2, Move.HIT),
        ("hard-15-10", ALL_MOVES, 0, Move.SURRENDER),
        ("hard-15-10", ALL_MOVES, -1, Move.HIT),
        ("hard-15-9", ALL_MOVES, 2, Move.SURRENDER),
        # Surrender still beats standing where standing beats a hit.
        ("hard-15-9", ALL_MOVES, 9, Move.SURRENDER),
        ("hard-15-9", (Move.HIT, Move.STAND), 9, Move.STAND),
        ("hard-16-10", (Move.HIT, Move.STAND), 0, Move.STAND),
        ("hard-16-10", (Move.HIT, Move.STAND), -1, Move.HIT),
        ("hard-10-10", (Move.HIT, Move.STAND), 9, Move.HIT),
    ],
)
def test_the_move_at_a_count_is_among_those_on_offer(name, offered, count, move):
    assert odds.indices(CASINO, HI_LO).move(cell(name), offered, count) is move


def test_a_play_says_which_move_hides_it_from_two_cards():
    plays = odds.cell_plays(CASINO, HI_LO, cell("hard-15-10"))

    assert {(play.departure, play.hidden_by) for play in plays} == {("hit", None), ("stand", "surrender")}


def test_a_few_plays_leave_the_rest_of_the_chart_alone():
    best_two = odds.indices(CASINO, HI_LO).best(2)

    assert best_two.move(None, (Move.INSURE, Move.DECLINE), 3) is Move.INSURE
    assert best_two.move(cell("hard-12-3"), ALL_MOVES, 9) is Move.HIT


def test_a_cell_solved_alone_has_the_plays_of_the_whole_set():
    whole = odds.indices(CASINO, HI_LO)

    for each in (None, *map(cell, ["hard-16-10", "hard-12-4", "soft-18-2", "pair-8-10", "hard-5-5"])):
        assert set(odds.cell_plays(CASINO, HI_LO, each)) == {
            replace(play, gain=0.0) for play in whole.plays_in(each)
        }


def test_a_set_survives_being_stored():
    whole = odds.indices(CASINO, HI_LO)

    assert odds.Indices.from_json(whole.as_json()) == whole


def test_the_plotted_values_cross_at_the_index():
    values = odds.values_by_count(CASINO, HI_LO, cell("hard-10-10"))

    assert [odds.best_of(values[count]) for count in (-10, 3, 4, 10)] == ["hit", "hit", "double", "double"]


@pytest.mark.parametrize("name", ["hi-lo", "ko", "halves"])
def test_a_curve_is_the_value_on_the_average_shoe_at_that_count(name):
    counted, shoe = counted_shoe(SYSTEMS[name], 6), without(full_counts(6), 10, 1, 7)
    counts = counted.middles[[2, -3]]
    curves = column_on_demand(CASINO, SYSTEMS[name], 10).curves(cell("soft-18-10"), counts)

    for place, mean_tag in enumerate(counted.mean_tag_at(counts, (1, 7, 10))):
        average = counted.shifted(shoe, sum(shoe) * mean_tag - counted.tags @ shoe)
        solved = solve(CASINO, (1, 7), 10, average, has_checked=True).values()
        assert curves[Move.STAND][place] == pytest.approx(solved[Move.STAND], abs=2e-3)
        assert curves[Move.HIT][place] == pytest.approx(solved[Move.HIT], abs=2e-3)


@pytest.mark.parametrize(("decks", "index"), [(2, 3), (6, 2)])
def test_ko_insures_from_the_first_count_that_gains(decks, index):
    # Summed exactly over all depths: -1.73% at +2 and +0.89% at +3; with six decks -0.82% and +0.15%.
    (play,) = odds.cell_plays(replace(CASINO, decks=decks), SYSTEMS["ko"], None)

    assert play.index == index


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=str)
@pytest.mark.parametrize("name", [None, "hard-16-10", "hard-12-3", "hard-10-10"])
def test_an_index_is_where_dealt_shoes_put_it(system, name):
    rules = replace(NO_SURRENDER, decks=2)
    (play,) = odds.cell_plays(rules, system, name and cell(name))

    assert simulated_index(rules, system, play, samples=60_000) == pytest.approx(play.index, abs=1)


@pytest.mark.parametrize("rules", [PARTY, replace(CASINO, penetration=0.0)])
def test_a_game_that_shuffles_for_every_round_has_no_indices(rules):
    with pytest.raises(RefusalError) as refused:
        odds.indices(rules, HI_LO)

    assert refused.value.reason is odds.Unanswerable.NOTHING_TO_COUNT


@pytest.mark.slow
def test_the_correlations_are_the_published_ones():
    effects = odds.removal_effects(odds.REFERENCE_GAME)

    for name, published in CORRELATIONS.items():
        ours = odds.betting_correlation(SYSTEMS[name], effects), odds.insurance_correlation(SYSTEMS[name])
        assert ours == pytest.approx(published, abs=0.015), name
    # The rule of thumb: half a percent for each true count.
    assert odds.value_of_a_count(HI_LO, effects) == pytest.approx(0.005, abs=0.0005)


def test_early_surrender_has_indices_only_where_it_is_allowed():
    def moves_in(against):
        rules = replace(NO_SURRENDER, peek=False, early_surrender=against)
        plays = odds.cell_plays(rules, HI_LO, cell("hard-8-1"))
        return {move for play in plays for move in (play.below, play.at_or_above)}

    assert (moves_in("any"), moves_in("ten")) == ({Move.HIT, Move.SURRENDER}, set())


@pytest.mark.parametrize("name", ["hard-11-1", "hard-10-10", "pair-1-1", "hard-16-10"])
def test_original_bets_only_has_the_indices_of_a_game_with_a_check(name):
    rules = replace(NO_SURRENDER, peek=False, original_bets_only=True)

    plays = odds.cell_plays(rules, HI_LO, cell(name))

    assert plays == odds.cell_plays(NO_SURRENDER, HI_LO, cell(name)) != ()


@pytest.mark.slow
def test_a_charlie_keeps_a_stiff_hand_hitting_up_to_a_higher_count():
    rules = replace(NO_SURRENDER, peek=False, early_surrender="ten", original_bets_only=True, charlie=5)
    whole = odds.indices(rules, HI_LO)

    (play,) = whole.plays_in(cell("hard-12-4"))
    assert odds.cell_plays(rules, HI_LO, play.cell) == (replace(play, gain=0.0),)
    assert play.index > odds.cell_plays(NO_SURRENDER, HI_LO, play.cell)[0].index
