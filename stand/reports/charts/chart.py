"""A chart as data, which the page draws as SVG and a notebook with matplotlib."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Literal, Self

from stand.common.numbers import spread
from stand.common.text import percent

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b87d00", "#3a9ad1", "#555555")
DASHES = ((), (7, 3), (2, 3), (9, 3, 2, 3), (13, 4))
SHAPES = 6
"""Markers come in this many shapes, each filled and open."""

_DET_TICKS = (1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95)
_MOST_TICKS = 6
_NORMAL = NormalDist()


@dataclass(frozen=True)
class Axis:
    """On a "deviate" axis, rates stand at their normal deviates. `names` label 0, 1 and so on."""

    title: str
    low: float
    high: float
    scale: Literal["linear", "log", "deviate"] = "linear"
    shares: bool = False
    names: Sequence[str] = ()

    @classmethod
    def around(
        cls, title: str, values: Iterable[float], log: bool = False, shares: bool = False
    ) -> Self:
        listed = list(values) or [1.0]
        low, high = min(listed), max(listed)
        if log:
            return cls(title, low / 1.5, high * 1.5, "log", shares)
        margin = (high / 25 - low / 25) or abs(high) / 10 or 0.01
        return cls(title, 0 if shares and low == 0 else low - margin, high + margin, shares=shares)

    def place(self, value: float) -> float:
        """From 0 to 1. What lies outside, such as a rate of 0 on a DET chart, is on the edge."""
        (low, high), at = self._ends, self._straight(self.clipped(value))
        return (at - low) / (high - low) if high > low else 0.5

    def clipped(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def ticks(self) -> list[tuple[float, str]]:
        if self.names:
            return [(at, self.names[at]) for at in spread(len(self.names), _MOST_TICKS + 2)]
        if self.scale == "deviate":
            kept = [(self.low, "0")]
            for tick in (tick for tick in _DET_TICKS if self.low < tick <= self.high):
                if self.place(tick) - self.place(kept[-1][0]) > 0.125:
                    kept.append((tick, percent(tick)))
            return kept
        return [(value, self._text(value)) for value in self._round_values()]

    def _round_values(self) -> list[float]:
        if self.scale == "log":
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            firsts = (1, 2, 5) if len(powers) <= 3 else (1,)
            every = (float(f"{first}e{power}") for power in powers for first in firsts)
            values = [value for value in every if self.low <= value <= self.high]
            return values[:: math.ceil(len(values) / _MOST_TICKS) or 1]
        if not 0 < (rough := self.high / 6 - self.low / 6) < math.inf:
            return [self.low]
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= 0.8 * rough)
        return [
            n * step
            for n in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)
        ]

    def _text(self, value: float) -> str:
        if self.shares:
            return percent(round(value, 12))
        return (
            f"{value:,.0f}" if 1000 <= abs(value) < 1e7 and self.scale == "log" else f"{value:.6g}"
        )

    @cached_property
    def _ends(self) -> tuple[float, float]:
        return self._straight(self.low), self._straight(self.high)

    def _straight(self, value: float) -> float:
        if self.scale == "deviate":
            return _NORMAL.inv_cdf(value)
        return math.log(value) if self.scale == "log" else value / 2


@dataclass(frozen=True)
class Series:
    """`style` picks the colour, the dashes and the marker. `notes` say what each point is.

    A "chosen" point belongs to the line of its style, and so do "estimates", which carry it on
    faintly. "bars" have one more x than y: their edges.
    """

    name: str
    x: Sequence[float]
    y: Sequence[float]
    notes: Sequence[str]
    style: int
    form: Literal["line", "points", "chosen", "bars", "estimates"] = "line"

    @property
    def colour(self) -> str:
        return COLOURS[self.style % len(COLOURS)]

    @property
    def dashes(self) -> tuple[int, ...]:
        return DASHES[self.style % len(DASHES)]

    @property
    def marker(self) -> tuple[int, bool]:
        """Its shape, and whether it is filled."""
        return self.style % SHAPES, self.style // SHAPES % 2 == 0


@dataclass(frozen=True)
class Chart:
    """A rule is a thin line across the chart, at a limit or a threshold."""

    series: Sequence[Series]
    x: Axis
    y: Axis
    x_rule: float | None = None
    y_rule: float | None = None
