"""Which measures of quality a policy needs."""

from collections.abc import Iterable, Sequence
from math import isnan

import numpy as np

from stand.common.errors import StandError, suggestion
from stand.common.numbers import number_in
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, Entry
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import BEST_QUALITY, OF_FACES, OF_PIXELS, Policy
from stand.policies.attempts import overall_measure, values_of


def missing_measures(policies: Iterable[Policy], tests: Sequence[Photo | Entry]) -> set[str]:
    """The measures that these policies need, and the tests have not got."""
    wanted = {floor.measure for policy in policies for floor in policy.gate}
    if not (wanted or any(policy.rule == BEST_QUALITY for policy in policies)):
        return set()
    known = _names(tests)
    unrated = "quality" not in known and not any(test.measures for test in tests)
    by_quality = unrated and any(policy.rule == BEST_QUALITY for policy in policies)
    return (wanted | ({OF_PIXELS[0]} if by_quality else set())) - known


def require_measures(policies: Iterable[Policy], tests: Sequence[Photo | Entry]) -> None:
    for name in sorted(missing_measures(policies, tests)):
        known = _names(tests)
        hint = (
            "It takes a YuNet or SCRFD model as --detector."
            if name in OF_FACES
            else suggestion(name, known)
        )
        raise StandError(
            f'The tests have no measure "{name}". {hint} A file of measures goes with --quality.'
        )


def _names(tests: Sequence[Photo | Entry]) -> set[str]:
    names: set[str] = set()
    for test in tests:
        names.update([each.name for each in test.measures])
        names.update(
            [n for n, v in test.columns.items() if n not in names and not isnan(number_in(v))]
        )
    return names - {ATTEMPT}


def measures_used(policy: Policy, tests: Sequence[Photo | Entry]) -> set[str]:
    by_rule = [overall_measure(tests)] if policy.rule == BEST_QUALITY else []
    return {*by_rule, *(floor.measure for floor in policy.gate)}


def given_measures(policies: Iterable[Policy], tests: Sequence[Photo | Entry]) -> set[str]:
    """Those that the policies use, and that the tests already have."""
    used = set().union(*(measures_used(policy, tests) for policy in policies))
    return used and used & _names(tests)


def require_measured(policy: Policy, tests: Sequence[Entry]) -> None:
    """Or a gate would seem to turn everyone away."""
    if any(np.isnan(values_of(tests, name)).all() for name in measures_used(policy, tests)):
        raise Lacking(Lack.NO_MEASURE)
