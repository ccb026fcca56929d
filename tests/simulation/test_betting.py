from itertools import combinations_with_replacement
from math import exp, sqrt
from statistics import mean, stdev

import pytest

from blackjack_app.domain.spread import FLAT, Spread
from blackjack_app.simulation import (
    SimulationTotals,
    SpreadResult,
    best_spread,
    deviation_margin,
    share_margin,
)
from tests.support.simulations import SIMPLE, STANDARD, simulated, totals_of

TALLY = totals_of(SIMPLE)
SPREAD = Spread.of({1: 1, 2: 10})
VARIANCE = 10.9 - 0.015**2


def test_a_spreads_figures_follow_from_the_sums():
    outlook = SpreadResult.of(TALLY, SPREAD)

    assert (outlook.value, outlook.deviation) == pytest.approx((0.015, sqrt(VARIANCE)))
    assert outlook.error == pytest.approx(sqrt(VARIANCE) / 10_000)
    assert (outlook.n0, outlook.score) == pytest.approx((48_443.4, 20.6426), rel=1e-5)
    assert outlook.risk_of_ruin(1_000) == pytest.approx(exp(-30 / VARIANCE))
    assert outlook.risk_of_ruin(outlook.bankroll_for(0.05)) == pytest.approx(0.05)
    assert outlook.chance_ahead(outlook.n0) == pytest.approx(0.8413, abs=1e-4)
    assert TALLY.average_bet(SPREAD) == pytest.approx(1.9)


def test_a_round_that_is_sat_out_still_passes():
    assert SpreadResult.of(TALLY, Spread.of({1: 0, 2: 1})).value == pytest.approx(0.002)


@pytest.mark.parametrize("spread", [FLAT, Spread.of({8: 0, 9: 1})], ids=["losing", "never betting"])
def test_a_game_that_does_not_win_has_no_score_and_no_safe_bankroll(spread):
    outlook = SpreadResult.of(TALLY, spread)

    assert (outlook.n0, outlook.score, outlook.bankroll_for(0.05)) == (None, None, None)
    assert outlook.risk_of_ruin(10**9) == 1


@pytest.mark.parametrize("sits_out", [False, True])
def test_no_spread_that_rises_to_the_top_bet_scores_more_than_the_best(sits_out):
    tally = totals_of(
        {-1: (0.4, -0.01), 0: (0.3, -0.002), 1: (0.15, 0.004), 2: (0.1, 0.01), 3: (0.05, 0.022)}
    )
    every = [bets for bets in combinations_with_replacement(range(not sits_out, 9), 5) if 8 in bets]
    scores = [SpreadResult.of(tally, Spread.of(dict(enumerate(bets, -1)))).score or 0 for bets in every]

    best = best_spread(tally, 8, sits_out=sits_out)

    assert SpreadResult.of(tally, best).score == pytest.approx(max(scores), rel=0.001)
    assert (best.units_at(-1), best.top) == (not sits_out, 8)


def test_noise_at_a_high_count_does_not_lower_the_best_bet():
    tally = totals_of({0: (0.8, -0.003), 1: (0.19, 0.02), 2: (0.0099, -0.01), 3: (0.0001, -0.5)})

    assert str(best_spread(tally, 10, sits_out=False)) == "0:1,1:10"


def test_a_game_that_cannot_be_beaten_has_no_best_spread():
    assert best_spread(totals_of({0: (1, -0.005)}), 100, sits_out=True) is None
    assert best_spread(TALLY, 1, sits_out=False) is None


def test_a_tally_reads_back_from_its_json():
    assert SimulationTotals.from_json(TALLY.as_json()) == TALLY


@pytest.mark.parametrize(("spread", "widest"), [(FLAT, 1.4), (SPREAD, 3)], ids=["flat", "ramp"])
def test_the_margin_of_a_deviation_covers_its_scatter_over_seeds(spread, widest):
    runs = [simulated(STANDARD, 20_000, seed) for seed in range(40)]

    scatter = 2 * stdev(SpreadResult.of(run, spread).deviation for run in runs)

    assert 0.75 < mean(deviation_margin(STANDARD, run, spread) for run in runs) / scatter < widest


def test_the_margin_of_a_share_covers_its_scatter_over_seeds():
    shares = [simulated(STANDARD, 20_000, seed).by_count[2].rounds / 20_000 for seed in range(40)]

    assert 1 < share_margin(STANDARD, mean(shares), 20_000) / (2 * stdev(shares)) < 5
