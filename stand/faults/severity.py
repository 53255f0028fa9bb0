"""Recognition at each value of each parameter, and the point at which it breaks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from stand.analysis.conditions import Reach, reaches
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
    picture: Callable[[int], str | None],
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
                neutral = _neutral(grid, name, list(levels), grid.fault in plugins)
                unit, breaking_point = severity.unit if severity else "", None
                if neutral is not None:
                    numbered = {float(value): level for value, level in levels.items()}
                    sides = reaches(numbered, neutral, event.max_error)
                    breaking_point = ", and ".join(_in_words(side, unit) for side in sides)
                yield SeverityCurve(
                    f"{grid.event} {name}" if event.gate else name,
                    unit.strip() or None,
                    breaking_point or None,
                    tuple(levels.values()),
                    neutral,
                )


def _neutral(grid: Grid, name: str, values: Sequence[Value], plugin: bool) -> float | None:
    if any(isinstance(value, str | bool) for value in values):
        return None
    if severity := grid.severities.get(name):
        return float(severity.neutral)
    if not plugin:
        return None
    # A plugin's values are taken to run from mild to harsh, as the tree lists them.
    numbers = [float(value) for value in values]
    return min(numbers) if numbers[-1] >= numbers[0] else max(numbers)


def _in_words(side: Reach, unit: str) -> str:
    if side.holds is None:
        assert side.breaks is not None
        return f"fails already at {spelled(side.breaks)}{unit}"
    return f"holds {'up' if side.rising else 'down'} to {spelled(side.holds)}{unit}"
