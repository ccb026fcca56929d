"""What `casino simulate` prints."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Any

from blackjack_app.domain.spread import Spread
from blackjack_app.lab.text import charlie_caveat, count_text, number_text, risk_text, verdict
from blackjack_app.simulation import (
    SURE_ERRORS,
    Setup,
    SimulationTotals,
    SpreadResult,
    best_spread,
    deviation_margin,
)

_LEAST_SHARE_SHOWN = 0.002


@dataclass(frozen=True, slots=True)
class Report:
    setup: Setup
    seed: int
    totals: SimulationTotals
    spread: Spread
    bankroll: int
    risk: float
    pace: int

    def as_json(self) -> dict[str, Any]:
        spread_result, rounds = SpreadResult.of(self.totals, self.spread), self.totals.rounds
        return {
            "rules": str(self.setup.rules),
            "system": self.setup.system.name,
            "strategy": self.setup.strategy.value,
            "seats": self.setup.seats,
            "seed": self.seed,
            "spread": str(self.spread),
            "rounds": rounds,
            "value": spread_result.value,
            "deviation": spread_result.deviation,
            "error": spread_result.error,
            "average_bet": self.totals.average_bet(self.spread),
            "hourly_value": spread_result.value * self.pace,
            "hourly_deviation": spread_result.deviation_over(self.pace),
            "n0": spread_result.n0,
            "score": spread_result.score,
            "bankroll": self.bankroll,
            "risk_of_ruin": spread_result.risk_of_ruin(self.bankroll),
            "risk": self.risk,
            "bankroll_for_risk": spread_result.bankroll_for(self.risk),
            "best_spread": self._best(sits_out=False),
            "best_spread_sitting_out": self._best(sits_out=True),
            "counts": [
                {
                    "count": count,
                    "share": sums.rounds / rounds,
                    "value": sums.value,
                    "deviation": sums.deviation,
                    "error": sums.error,
                }
                for count, sums in self.totals.by_count.items()
            ],
        }

    def lines(self) -> Iterator[str]:
        spread_result = SpreadResult.of(self.totals, self.spread)
        yield from (f"{name:<10}{text}" for name, text in (*self._asked(), *self._answers(spread_result)))
        yield ""
        yield from self._counts()
        yield ""
        yield f"{verdict(spread_result)}. Amounts are in units, and ± is {SURE_ERRORS} standard errors."
        if caveat := charlie_caveat(self.setup.rules):
            yield caveat

    def _best(self, *, sits_out: bool) -> str | None:
        best = best_spread(self.totals, self.spread.top, sits_out=sits_out)
        spread_result = SpreadResult.of(self.totals, best) if best else None
        return str(best) if spread_result and spread_result.wins and spread_result.is_sure else None

    def _asked(self) -> Iterator[tuple[str, object]]:
        yield "rules", self.setup.rules
        yield (
            "play",
            f"{self.setup.system}, {self.setup.strategy}, seat {self.setup.seats} of {self.setup.seats}",
        )
        yield "spread", self.spread
        yield "rounds", f"{self.totals.rounds:,} with seed {self.seed}"

    def _answers(self, spread_result: SpreadResult) -> Iterator[tuple[str, object]]:
        margin = deviation_margin(self.setup, self.totals, self.spread)
        for name, rounds in (("a round", 1), ("an hour", self.pace)):
            win = f"{spread_result.value * rounds:+.5f} ± {spread_result.margin * rounds:.5f}"
            swing = f"{spread_result.deviation_over(rounds):.4f} ± {margin * sqrt(rounds):.4f}"
            yield name, f"{win}, standard deviation {swing}"
        if spread_result.deviation:
            yield "ruin", f"{self._ruin(spread_result)} with a bankroll of {self.bankroll:,}"
        if spread_result.wins and spread_result.is_sure:
            share = spread_result.margin / spread_result.value

            def with_error(figure: float | None, power: int) -> str:
                assert figure is not None
                return f"{number_text(figure)} ± {number_text(figure * share * power, 2)}"

            yield (
                "bankroll",
                f"{with_error(spread_result.bankroll_for(self.risk), 1)} "
                f"for a risk of {risk_text(self.risk)}",
            )
            yield "N0", f"{with_error(spread_result.n0, 2)} rounds"
            yield "SCORE", with_error(spread_result.score, 2)
        for sits_out, how in ((False, "playing every round"), (True, "sitting out")):
            if best := self._best(sits_out=sits_out):
                yield "best", f"{best}  {how}"

    def _ruin(self, spread_result: SpreadResult) -> str:
        risk, worst, best = (
            risk_text(each.risk_of_ruin(self.bankroll)) for each in (spread_result, *spread_result.bounds)
        )
        return risk if worst == best else f"{risk} ({best} to {worst})"

    def _counts(self) -> Iterator[str]:
        by_count = self.totals.usual(_LEAST_SHARE_SHOWN).by_count
        ends = min(by_count), max(by_count)
        yield "count    share      edge        ±  deviation   bet"
        for count, sums in by_count.items():
            share, bet = sums.rounds / self.totals.rounds, self.spread.units_at(count)
            edge = f"{sums.value:+9.3%} {SURE_ERRORS * sums.error:8.3%} {sums.deviation:10.3f}"
            yield f"{count_text(count, ends):>5} {share:8.2%} {edge} {bet:5}"
