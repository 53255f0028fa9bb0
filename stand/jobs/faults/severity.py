"""Recognition at each value of each parameter, and the point at which it breaks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from stand.common.numbers import exact, spread
from stand.jobs.faults.perturbations.methods import Grid, Value, spelled
from stand.jobs.faults.records import Level, SeverityCurve
from stand.jobs.faults.round_scores import Levels
from stand.jobs.faults.tree import Event
from stand.jobs.faults.weak_spots import Reach, reaches
from stand.metrics.arrays import Bools, Ints
from stand.reports.wording.phrases import with_unit

_MOST_PICTURES = 8


def severity_curves(
    event: Event, methods: Ints, plugins: Collection[str], picture: Callable[[int], str | None]
) -> Iterator[tuple[SeverityCurve, Levels]]:
    """A curve for each parameter, with nothing counted yet, and where each image lies on it.

    `methods` are those of the images, and `picture` names the sample of one.
    """
    numbers, of_images = np.unique(methods, return_inverse=True)
    having: dict[tuple[str, str, Value], list[int]] = {}
    for at, number in enumerate(numbers.tolist()):
        for step in event.methods[number]:
            for name, value in step.settings:
                having.setdefault((step.event, name, value), []).append(at)
    for grid in event.methods.grids():
        for name, values in grid.values.items():
            severity, tried = (
                grid.severities.get(name),
                [v for v in values if (grid.event, name, v) in having],
            )
            if not (tried and (severity or len(values) > 1)):
                continue
            of_methods, levels, shown = (
                np.full(len(numbers), -1, np.int16),
                [],
                spread(len(tried), _MOST_PICTURES),
            )
            for place, value in enumerate(tried):
                of_methods[own := having[grid.event, name, value]] = place
                sample = picture(int(numbers[own[0]])) if place in shown else None
                levels.append(Level(spelled(value), 0, 0, sample))
            curve = SeverityCurve(
                f"{grid.event} {name}" if event.gate else name,
                (severity.unit.strip() or None) if severity else None,
                levels=tuple(levels),
                neutral=_neutral(grid, name, tried, grid.fault in plugins),
            )
            yield curve, Levels([level.value for level in levels], of_methods[of_images])


def counted_curve(
    curve: SeverityCurve, levels: Levels, correct: Bools, max_error: float
) -> SeverityCurve:
    """Where an event has several parameters, each curve pools over the values of the others."""
    pictures, places = {level.value: level.picture for level in curve.levels}, levels.of_images + 1
    images, recognized = (
        np.bincount(each, minlength=len(levels.values) + 1)[1:].tolist()
        for each in (places, places[correct])
    )
    counts = tuple(
        Level(*each, pictures.get(each[0]))
        for each in zip(levels.values, images, recognized, strict=True)
    )
    if curve.neutral is None:
        return replace(curve, levels=counts)
    sides = reaches(
        {float(level.value): level for level in counts}, curve.neutral, exact(max_error)
    )
    breaking_point = ", and ".join(_in_words(side, curve.unit) for side in sides)
    return replace(curve, levels=counts, breaking_point=breaking_point or None)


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


def _in_words(side: Reach, unit: str | None) -> str:
    if side.holds is None:
        assert side.breaks is not None
        return f"fails already at {with_unit(spelled(side.breaks), unit)}"
    return f"holds {'up' if side.rising else 'down'} to {with_unit(spelled(side.holds), unit)}"
