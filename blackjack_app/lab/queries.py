"""Stored simulations. Nothing here simulates."""

from collections.abc import Collection

from blackjack_app.domain.rules import Rules
from blackjack_app.domain.spread import FLAT
from blackjack_app.models import RoundValue, Simulation
from blackjack_app.simulation import CHUNK_ROUNDS, Setup, SimulationTotals

LAB_ROUNDS = Simulation.CHUNKS * CHUNK_ROUNDS


def columns_of(setup: Setup) -> dict[str, object]:
    return {
        "rules": RoundValue.key_of(setup.rules),
        "penetration": round(setup.rules.penetration * 100),
        "system": setup.system.name,
        "strategy": setup.strategy.value,
        "seats": setup.seats,
    }


def stored_totals(setup: Setup) -> SimulationTotals:
    """It has no rounds if nothing is stored."""
    sums = Simulation.objects.filter(**columns_of(setup)).values_list("sums", flat=True).first()
    return SimulationTotals.from_json(sums or ())


def stored_deviations(rule_sets: Collection[Rules]) -> dict[Rules, float]:
    """The standard deviation of a round, for those that have a simulation at any penetration.

    One by the chart comes before one by indices, and then the longest.
    """
    best_first = Simulation.objects.order_by("strategy", "-chunks", "pk").values_list("sums", flat=True)
    found = {rules: best_first.filter(rules=RoundValue.key_of(rules)).first() for rules in set(rule_sets)}
    return {
        rules: SimulationTotals.from_json(sums).betting(FLAT).deviation
        for rules, sums in found.items()
        if sums
    }
