"""Which tests are in which group, and each group's errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.common.numbers import number_in
from stand.common.text import natural
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates.counting import Counting
from stand.metrics.arrays import Bools
from stand.model.entries import ATTEMPT, Entry
from stand.model.figures import GroupRates, OperatingPoint

MOST_GROUPS, _MOST_FRACTIONS = 50, 10


def columns_of(tests: Sequence[Entry]) -> dict[str, dict[str, list[int]]]:
    """For each column and each of its values or bands, in order, the indices of the tests."""
    found: dict[str, dict[str, list[int]]] = {}
    for index, test in enumerate(tests):
        for group in test.groups:
            if group.name != ATTEMPT:
                found.setdefault(group.name, {}).setdefault(group.value, []).append(index)
    return {
        column: _in_bands(members)
        or {value: members[value] for value in sorted(members, key=natural)}
        for column, members in found.items()
    }


def _in_bands(members: dict[str, list[int]]) -> dict[str, list[int]]:
    """The quarters of a column of numbers, unless it has few enough to be groups as they are."""
    numbers = np.array([number_in(value) for value in members])
    most = MOST_GROUPS if ((numbers - numbers[0]).round(9) % 1 == 0).all() else _MOST_FRACTIONS
    if len(numbers) <= most or np.isnan(numbers).any():
        return {}
    values = numbers.repeat([len(each) for each in members.values()])
    tests, quarters = (
        np.concatenate([*members.values()]),
        np.quantile(values, (0.25, 0.5, 0.75), method="lower"),
    )
    bands = quarters.searchsorted(values)
    inside = (bands == band for band in np.unique(bands))
    return {
        f"{values[own].min():.15g} to {values[own].max():.15g}": sorted(tests[own].tolist())
        for own in inside
    }


def counting_among(evaluation: Evaluation, point: OperatingPoint, tests: Bools) -> Counting:
    """A group's rates are those of the gallery that was tested."""
    whole = (evaluation.by_both_images if point.by_pair else evaluation).counting(point).tested
    return replace(whole, comparisons=whole.comparisons.among(tests))


def group_rates(evaluation: Evaluation, point: OperatingPoint) -> tuple[GroupRates, ...]:
    """Each group's errors at the one threshold of `point`."""
    if point.threshold is None:
        return ()
    return evaluation.remembered((group_rates, point), lambda: _group_rates(evaluation, point))


def _group_rates(evaluation: Evaluation, point: OperatingPoint) -> tuple[GroupRates, ...]:
    tests, found = evaluation.comparisons.protocol.tests, []
    for column, values in columns_of(tests).items():
        for value, members in values.items() if len(values) <= MOST_GROUPS else ():
            part = counting_among(evaluation, point, np.isin(np.arange(len(tests)), members))
            errors = replace(part.at(evaluation.level(point)), digits=point.digits)
            found.append(GroupRates(column, value, len(members), errors))
    return tuple(found)
