"""What `casino simulate` prints."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Any

from blackjack_app.domain.spread import Spread
from blackjack_app.simulation import SURE_ERRORS, Outlook, Setup, Tally, best_spread, deviation_margin
from blackjack_app.wording.lab import charlie_caveat, count_text, number_text, risk_text, verdict

_LEAST_SHARE_SHOWN = 0.002


@dataclass(frozen=True, slots=True)
class Report:
    setup: Setup
    seed: int
    tally: Tally
    spread: Spread
    bankroll: int
    risk: float
    pace: int

    def as_json(self) -> dict[str, Any]:
        outlook, rounds = Outlook.of(self.tally, self.spread), self.tally.rounds
        return {
            "rules": str(self.setup.rules),
            "system": self.setup.system.name,
            "strategy": self.setup.strategy.value,
            "seats": self.setup.seats,
            "seed": self.seed,
            "spread": str(self.spread),
            "rounds": rounds,
            "value": outlook.value,
            "deviation": outlook.deviation,
            "error": outlook.error,
            "average_bet": self.tally.average_bet(self.spread),
            "hourly_value": outlook.value * self.pace,
            "hourly_deviation": outlook.deviation_over(self.pace),
            "n0": outlook.n0,
            "score": outlook.score,
            "bankroll": self.bankroll,
            "risk_of_ruin": outlook.risk_of_ruin(self.bankroll),
            "risk": self.risk,
            "bankroll_for_risk": outlook.bankroll_for(self.risk),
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
                for count, sums in self.tally.by_count.items()
            ],
        }

    def lines(self) -> Iterator[str]:
        outlook = Outlook.of(self.tally, self.spread)
        yield from (f"{name:<10}{text}" for name, text in (*self._asked(), *self._answers(outlook)))
        yield ""
        yield from self._counts()
        yield ""
        yield f"{verdict(outlook)}. Amounts are in units, and ± is {SURE_ERRORS} standard errors."
        if caveat := charlie_caveat(self.setup.rules):
            yield caveat

    def _best(self, *, sits_out: bool) -> str | None:
        best = best_spread(self.tally, self.spread.top, sits_out=sits_out)
        outlook = Outlook.of(self.tally, best) if best else None
        return str(best) if outlook and outlook.wins and outlook.is_sure else None

    def _asked(self) -> Iterator[tuple[str, object]]:
        yield "rules", self.setup.rules
        yield (
            "play",
            f"{self.setup.system}, {self.setup.strategy}, seat {self.setup.seats} of {self.setup.seats}",
        )
        yield "spread", self.spread
        yield "rounds", f"{self.tally.rounds:,} with seed {self.seed}"

    def _answers(self, outlook: Outlook) -> Iterator[tuple[str, object]]:
        margin = deviation_margin(self.setup, self.tally, self.spread)
        for name, rounds in (("a round", 1), ("an hour", self.pace)):
            win = f"{outlook.value * rounds:+.5f} ± {outlook.margin * rounds:.5f}"
            swing = f"{outlook.deviation_over(rounds):.4f} ± {margin * sqrt(rounds):.4f}"
            yield name, f"{win}, standard deviation {swing}"
        if outlook.deviation:
            yield "ruin", f"{self._ruin(outlook)} with a bankroll of {self.bankroll:,}"
        if outlook.wins and outlook.is_sure:
            share = outlook.margin / outlook.value

            def with_error(figure: float | None, power: int) -> str:
                assert figure is not None
                return f"{number_text(figure)} ± {number_text(figure * share * power, 2)}"

            yield (
                "bankroll",
                f"{with_error(outlook.bankroll_for(self.risk), 1)} for a risk of {risk_text(self.risk)}",
            )
            yield "N0", f"{with_error(outlook.n0, 2)} rounds"
            yield "SCORE", with_error(outlook.score, 2)
        for sits_out, how in ((False, "playing every round"), (True, "sitting out")):
            if best := self._best(sits_out=sits_out):
                yield "best", f"{best}  {how}"

    def _ruin(self, outlook: Outlook) -> str:
        risk, worst, best = (
            risk_text(each.risk_of_ruin(self.bankroll)) for each in (outlook, *outlook.bounds)
        )
        return risk if worst == best else f"{risk} ({best} to {worst})"

    def _counts(self) -> Iterator[str]:
        by_count = self.tally.usual(_LEAST_SHARE_SHOWN).by_count
        ends = min(by_count), max(by_count)
        yield "count    share      edge        ±  deviation   bet"
        for count, sums in by_count.items():
            share, bet = sums.rounds / self.tally.rounds, self.spread.units_at(count)
            edge = f"{sums.value:+9.3%} {SURE_ERRORS * sums.error:8.3%} {sums.deviation:10.3f}"
            yield f"{count_text(count, ends):>5} {share:8.2%} {edge} {bet:5}"
