"""Which tests are in which group, and each group's errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.analysis.evaluation import Evaluation
from stand.analysis.rates.counting import Counting
from stand.common.text import natural
from stand.metrics.arrays import Bools
from stand.model.figures import GroupRates, OperatingPoint
from stand.model.result import Entry

MOST_GROUPS = 50


def columns_of(tests: Sequence[Entry]) -> dict[str, dict[str, list[int]]]:
    """For each column and each of its values, in order, the indices of the tests."""
    found: dict[str, dict[str, list[int]]] = {}
    for index, test in enumerate(tests):
        for group in test.groups:
            found.setdefault(group.name, {}).setdefault(group.value, []).append(index)
    return {
        column: {value: members[value] for value in sorted(members, key=natural)}
        for column, members in found.items()
    }


def counting_among(evaluation: Evaluation, point: OperatingPoint, tests: Bools) -> Counting:
    """A group's rates are those of the gallery that was tested."""
    whole = evaluation.counting(point).tested
    return replace(whole, comparisons=whole.comparisons.among(tests))


def group_rates(evaluation: Evaluation, point: OperatingPoint) -> tuple[GroupRates, ...]:
    """Each group's errors at the one threshold of `point`."""
    if point.threshold is None:
        return ()
    if evaluation.run.groups and point == evaluation.run.operating_point():
        return evaluation.run.groups
    tests, found = evaluation.comparisons.protocol.tests, []
    for column, values in columns_of(tests).items():
        for value, members in values.items() if len(values) <= MOST_GROUPS else ():
            part = counting_among(evaluation, point, np.isin(np.arange(len(tests)), members))
            errors = replace(part.at(evaluation.level(point)), digits=point.digits)
            found.append(GroupRates(column, value, len(members), errors))
    return tuple(found)
