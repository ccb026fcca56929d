"""Lays out plots, which `templates/common/_plot.html` renders as SVG with labels in HTML."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from django_stubs_ext import StrOrPromise

SIZE = 1000
"""The drawing's width and height. CSS stretches it to fit."""

Style = Literal["line", "dashed", "band", "bars", "losses"]


@dataclass(frozen=True, slots=True)
class Series:
    label: StrOrPromise
    style: Style
    values: Sequence[float]
    """Evenly spaced from left to right. For a band, its upper edge."""
    lower: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class Mark:
    label: StrOrPromise
    style: Style
    path: str


@dataclass(frozen=True, slots=True)
class Plot:
    title: StrOrPromise
    summary: str
    """What the picture says, for those who do not see it."""
    marks: list[Mark]
    ticks: list[str]
    """From top to bottom."""
    grid: str
    ends: tuple[str, str]
    columns: Sequence[StrOrPromise]
    rows: Sequence[Sequence[str]]
    labels: Sequence[str] = ()
    """One under each bar."""


def plot(
    title: StrOrPromise,
    summary: str,
    series: Sequence[Series],
    *,
    ends: tuple[str, str],
    tick_text: Callable[[float], str],
    table: tuple[Sequence[StrOrPromise], Sequence[Sequence[str]]],
    least_step: float = 1,
    including: Sequence[float] = (),
    labels: Sequence[str] = (),
) -> Plot:
    values = [*including, *(value for each in series for value in (*each.values, *each.lower))]
    ticks = nice_ticks(min(values), max(values), least_step)

    def height(value: float) -> int:
        return round(SIZE * (ticks[-1] - value) / (ticks[-1] - ticks[0]))

    marks = [Mark(each.label, each.style, _path(each, height)) for each in series]
    grid = "".join(f"M0 {height(tick)}H{SIZE}" for tick in ticks)
    texts = [tick_text(tick) for tick in reversed(ticks)]
    return Plot(title, summary, marks, texts, grid, ends, *table, labels)


def nice_ticks(low: float, high: float, least_step: float) -> list[float]:
    """Two to six round numbers, evenly spaced, that take in `low` and `high`."""
    rough = max((high - low) / 4, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [count * step for count in range(first - (first == last), last + 1)]


def _path(series: Series, height: Callable[[float], int]) -> str:
    if series.style in ("bars", "losses"):
        slot = SIZE / len(series.values)
        bars = ((round(slot * (index + 0.15)), height(value)) for index, value in enumerate(series.values))
        return "".join(f"M{left} {height(0)}V{top}h{round(slot * 0.7)}V{height(0)}z" for left, top in bars)
    if series.style == "band":
        return (
            "M" + "L".join([*_points(series.values, height), *reversed(_points(series.lower, height))]) + "z"
        )
    return "M" + "L".join(_points(series.values, height))


def _points(values: Sequence[float], height: Callable[[float], int]) -> list[str]:
    # One value is drawn as a level line.
    spread = [*values, *values] if len(values) == 1 else values
    return [
        f"{round(SIZE * index / (len(spread) - 1))} {height(value)}" for index, value in enumerate(spread)
    ]
