"""A basic event's perturbation and the values of its parameters, as a tree file gives them."""

import inspect
import math
from collections.abc import Collection
from typing import Any

from stand.common.arguments import parameters, type_hints
from stand.common.errors import StandError, suggestion
from stand.common.numbers import exact
from stand.common.validation import checked_value
from stand.jobs.faults.perturbations import BUILT_IN, is_condition
from stand.jobs.faults.perturbations.conditions import CONDITIONS
from stand.jobs.faults.perturbations.methods import Grid, Value
from stand.jobs.faults.perturbations.shared import Severity

MOST_VALUES = 1000
EVENT_KEYS = (
    "name",
    "occurrence",
    "max_error",
    "any_of",
    "all_of",
    "fault",
    "draws",
    "samples",
    "on",
    "max_far",
)


def read_grid(
    event: str, fault: str, given: dict[str, Any], draws: int, plugins: Collection[str], where: str
) -> Grid:
    """A plugin's parameters are left for a worker to check, since only workers import plugins."""
    if fault in plugins:
        values = {key: _values(value, f'{where}: "{key}"') for key, value in given.items()}
        return Grid(event, fault, values, draws)
    if fault not in (faults := BUILT_IN | CONDITIONS):
        raise StandError(
            f'{where} has the unknown fault "{fault}". {suggestion(fault, faults)} '
            "A perturbation of your own goes into plugins/."
        )
    perturbation: Any = (CONDITIONS if is_condition(fault, given) else BUILT_IN)[fault]
    known, types = parameters(perturbation), type_hints(perturbation)
    for key in given:
        if key not in known:
            hint = suggestion(key, [*known, *EVENT_KEYS])
            raise StandError(f'{where} has the unknown key "{key}". {hint}')
    for key, parameter in known.items():
        if key not in given and parameter.default is parameter.empty:
            raise StandError(f'{where} lacks "{key}". Give a value, a list or a range.')
    if draws > 1 and not (
        perturbation.is_random
        if is_condition(fault, given)
        else "rng" in inspect.signature(perturbation.perturb).parameters
    ):
        raise StandError(
            f'{where}: "{fault}" has nothing random, so every draw is the same. Remove "draws".'
        )
    values = {
        key: tuple(
            checked_value(types[key], value, f'{where}: "{key}"')
            for value in _values(spec, f'{where}: "{key}"')
        )
        for key, spec in given.items()
    }
    severities = {
        key: mark
        for key in given
        for mark in getattr(types[key], "__metadata__", ())
        if isinstance(mark, Severity)
    }
    return Grid(event, fault, values, draws, severities)


def _values(spec: Any, where: str) -> tuple[Value, ...]:
    values = _range(spec, where) if isinstance(spec, dict) else spec
    values = values if isinstance(values, list) else [values]
    if not 0 < len(values) <= MOST_VALUES:
        raise StandError(f"{where} has {len(values):,} values. Give from 1 to {MOST_VALUES:,}.")
    if not all(isinstance(value, Value) for value in values):
        raise StandError(f"{where} must be a value, a list of values, or {{ from, to, step }}.")
    if len(set(values)) < len(values):
        raise StandError(f"{where} repeats a value, which would count twice. Remove the repeat.")
    return tuple(values)


def _range(spec: dict[str, Any], where: str) -> list[Value]:
    spec = {"step": 1} | spec
    for key in spec.keys() - {"from", "to", "step"}:
        hint = suggestion(key, ("from", "to", "step"))
        raise StandError(f'{where} has the unknown key "{key}". {hint}')
    start, end, step = (
        exact(checked_value(float, spec.get(key), f'{where}: "{key}"'))
        for key in ("from", "to", "step")
    )
    if not step:
        raise StandError(f'{where} has a "step" of 0. Give the distance between two values.')
    # The ends give the direction, so { from = 69, to = 50, step = 1 } counts down.
    step = abs(step) if end >= start else -abs(step)
    count = math.floor((end - start) / step) + 1
    if count > MOST_VALUES or (count == 1 and start != end):
        raise StandError(
            f"{where}: a step of {float(abs(step)):g} does not suit this range. "
            f'Choose a "step" that gives from 2 to {MOST_VALUES:,} values.'
        )
    whole = start.denominator == step.denominator == 1
    return [(int if whole else float)(start + place * step) for place in range(count)]
