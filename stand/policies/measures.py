"""Which measures of quality a policy needs."""

from collections.abc import Iterable, Sequence
from math import isnan

from stand.common.errors import StandError, suggestion
from stand.common.numbers import number_in
from stand.data.databases.subjects import T
from stand.model.quality import OF_FACES, OF_PIXELS
from stand.model.requirements import BEST_QUALITY, Policy
from stand.model.result import ATTEMPT


def lacking(policies: Iterable[Policy], tests: Sequence[T]) -> set[str]:
    """The measures that these policies need, and the tests have not got."""
    wanted = {floor.measure for policy in policies for floor in policy.gate}
    if not (wanted or any(policy.rule == BEST_QUALITY for policy in policies)):
        return set()
    known = _names(tests)
    unrated = "quality" not in known and not any(test.measures for test in tests)
    by_quality = unrated and any(policy.rule == BEST_QUALITY for policy in policies)
    return (wanted | ({OF_PIXELS[0]} if by_quality else set())) - known


def require_measures(policies: Iterable[Policy], tests: Sequence[T]) -> None:
    for name in sorted(lacking(policies, tests)):
        known = _names(tests)
        hint = (
            "It takes a YuNet model as --detector." if name in OF_FACES else suggestion(name, known)
        )
        raise StandError(
            f'The tests have no measure "{name}". {hint} A file of measures goes with --quality.'
        )


def _names(tests: Sequence[T]) -> set[str]:
    names: set[str] = set()
    for test in tests:
        names.update([each.name for each in test.measures])
        names.update(
            [n for n, v in test.columns.items() if n not in names and not isnan(number_in(v))]
        )
    return names - {ATTEMPT}
