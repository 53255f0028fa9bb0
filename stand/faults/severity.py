"""Recognition at each value of each parameter, and the point at which it breaks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from stand.common.numbers import spread
from stand.faults.tree import Event
from stand.metrics.arrays import Bools, Ints
from stand.model.verdicts import Level, SeverityCurve
from stand.perturbations.methods import Grid, Value, spelled

_MOST_PICTURES = 8


def severity_curves(
    event: Event,
    methods: Ints,
    correct: Bools,
    plugins: Collection[str],
    picture: Callable[[int], str],
) -> Iterator[SeverityCurve]:
    """Where an event has several parameters, each curve pools over the values of the others.

    `picture` names the sample of a numbered method.
    """
    numbers, inverse, images = np.unique(methods, return_inverse=True, return_counts=True)
    recognized = np.bincount(inverse[correct], minlength=len(numbers))
    counts: dict[tuple[str, str, Value], tuple[int, int]] = {}
    first_method: dict[tuple[str, str, Value], int] = {}
    for number, tried, right in zip(numbers.tolist(), images, recognized, strict=True):
        for step in event.methods[number]:
            for name, value in step.settings:
                first_method.setdefault((step.event, name, value), number)
                total = counts.get((step.event, name, value), (0, 0))
                counts[step.event, name, value] = total[0] + int(tried), total[1] + int(right)
    for grid in event.methods.grids():
        for name, values in grid.values.items():
            severity = grid.severities.get(name)
            levels = {
                value: Level(spelled(value), *counts[grid.event, name, value])
                for value in values
                if (grid.event, name, value) in counts
            }
            if levels and (severity or len(values) > 1):
                for value in (list(levels)[at] for at in spread(len(levels), _MOST_PICTURES)):
                    sample = picture(first_method[grid.event, name, value])
                    levels[value] = replace(levels[value], picture=sample)
                yield SeverityCurve(
                    f"{grid.event} {name}" if event.gate else name,
                    (severity.unit.strip() or None) if severity else None,
                    _breaking_point(grid, name, levels, event.max_error, grid.fault in plugins),
                    tuple(levels.values()),
                )


def _breaking_point(
    grid: Grid, name: str, levels: dict[Value, Level], max_error: Fraction, plugin: bool
) -> str | None:
    """The harshest value up to which every value meets the specification, on each side."""
    if any(isinstance(value, str | bool) for value in levels):
        return None
    values, severity = [float(value) for value in levels], grid.severities.get(name)
    if severity:
        rising = sorted(value for value in values if value >= severity.neutral)
        falling = sorted((value for value in values if value <= severity.neutral), reverse=True)
        sides = [
            (side, word)
            for side, word in ((falling, "down"), (rising, "up"))
            if set(side) - {severity.neutral}
        ]
    elif plugin:  # a plugin's values are taken to run from mild to harsh, as the tree lists them
        sides = [(values, "up" if values[-1] >= values[0] else "down")]
    else:
        return None
    unit = severity.unit if severity else ""

    def describe(side: Sequence[float], direction: str) -> str:
        holding = [levels[v].recognized >= (1 - max_error) * levels[v].images for v in side]
        if not holding[0]:
            return f"fails already at {spelled(side[0])}{unit}"
        last = side[holding.index(False) - 1] if False in holding else side[-1]
        return f"holds {direction} to {spelled(last)}{unit}"

    return ", and ".join(describe(*side) for side in sides) or None
