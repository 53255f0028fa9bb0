"""What one pass over the scores keeps. Every figure of a run comes from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints

MOST_RANKS = 50

CELL = np.dtype([("score", "<f8"), ("test", "<i4"), ("reference", "<i4")])
SEARCH = np.dtype(
    [
        ("test", "<i4"),
        ("own", "<f8"),  # the best score against the test's subject, and its reference
        ("own_reference", "<i4"),
        ("other", "<f8"),  # likewise against anyone else
        ("other_reference", "<i4"),
        ("rank", "<i4"),  # of its subject: 0 without a score, and at most MOST_RANKS + 1
        ("genuine", "<i4"),  # its genuine and impostor pairs that did not fail
        ("impostors", "<i4"),
        ("answered", "?"),
        ("leaves_out", "?"),
    ]
)
Records = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Summary:
    """Scores are similarities. Each array is in the order of the tests, then of the references.

    The `highest` are all the impostor scores above `cut`. The `sample` is a seeded draw from all
    impostor pairs, and is empty where the cut is -inf.
    """

    searches: Records
    genuine: Records
    highest: Records
    sample: Records
    cut: float

    @classmethod
    def merged(cls, parts: Sequence[Self]) -> Self:
        """One summary from those of consecutive strips, which share their cut and sample."""
        arrays = {
            name: concatenated([getattr(part, name) for part in parts])
            for name in ("searches", "genuine", "highest")
        }
        return replace(parts[0], **arrays)  # type: ignore[arg-type]

    def of_tests(self, tests: Bools) -> Self:
        def kept(records: Records) -> Records:
            return records.compress(tests[records["test"]])

        return type(self)(
            kept(self.searches), kept(self.genuine), kept(self.highest), kept(self.sample), self.cut
        )

    def arrays(self) -> dict[str, Records]:
        return {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Records]) -> Self:
        searches, genuine, highest, sample, cut = (arrays[field.name] for field in fields(cls))
        return cls(searches, genuine, highest, sample, float(cut))


def cells(scores: Floats, tests: Ints, references: Ints) -> Records:
    made = np.empty(len(scores), CELL)
    made["score"], made["test"], made["reference"] = scores, tests, references
    return made


def concatenated(parts: Sequence[Records]) -> Records:
    """As bytes, which numpy copies several times faster than records."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
