"""The one judge, and the limits that it judges.

A `level` is a threshold as a similarity. One of inf accepts nobody, and stands for no threshold.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from stand.evaluation.measures import Part
from stand.metrics.ordered import Ordered
from stand.model.decision import Cause, Check, Status
from stand.model.facts import LimitFacts
from stand.model.figures import Estimate

_ROUNDING = 1e-12


def status_of(estimate: Estimate, most: float, as_measured: bool = False) -> Status:
    if estimate.rate is None:
        return Status.UNPROVED
    if estimate.rate > most + _ROUNDING:
        return Status.FAIL
    return Status.PASS if as_measured or estimate.proves(most) else Status.UNPROVED


def status_in_service(estimate: Estimate, floor: Estimate, most: float) -> Status:
    """The monitor is asked every day, so it fails only once the lower bound is over the limit."""
    if (floor.low or 0) > most:
        return Status.FAIL
    return Status.PASS if estimate.proves(most) else Status.UNPROVED


@dataclass(frozen=True, kw_only=True, eq=False)
class Limit:
    """A measure and the most that it may be. This plain kind does not move the threshold.

    `parts` gives the measure's estimates at a level. See `Check` for the last two fields.
    """

    code: StrEnum
    most: float
    parts: Callable[[float], Sequence[Part]]
    confidence: float
    as_measured: bool = False
    is_stated: bool = True
    needs_proof: bool = True

    def check(self, level: float) -> Check:
        """Judge the worst of its parts. With none, the data gives no value."""
        facts = LimitFacts(limit=self.most, confidence=self.confidence)
        if not (parts := self.parts(level)):
            facts, stated = replace(facts, has_threshold=level < math.inf), self.is_stated
            return Check(self.code, Status.UNPROVED, facts, Cause.NO_FIGURE, stated, stated)

        def badness(part: Part) -> tuple[int, float]:
            status = status_of(part.estimate, self.most, self.as_measured)
            return list(Status).index(status), part.estimate.rate or 0

        worst = max(parts, key=badness)
        status, cause = status_of(worst.estimate, self.most, self.as_measured), None
        if status is Status.UNPROVED:
            cause = Cause.BOUND
        elif status is Status.PASS and self.as_measured:
            cause = Cause.AS_MEASURED
        facts = replace(facts, estimate=worst.estimate, of=worst.of, gallery=worst.gallery)
        return Check(self.code, status, facts, cause, self.is_stated, self.needs_proof)

    def passes(self, level: float) -> bool:
        return self.check(level).status is Status.PASS


@dataclass(frozen=True, kw_only=True, eq=False)
class FalseMatchLimit(Limit):
    """A limit that pulls the threshold stricter. Its measure changes only at these `scores`.

    `floor` is the laxest level that meets it as measured, and `of` the part that sets that level.
    """

    scores: Ordered
    floor: float
    margin: float = -math.inf
    of: str | None = None

    @property
    def meets(self) -> float:
        return max(self.floor, self.margin)

    @cached_property
    def proves(self) -> float:
        """The laxest level, from `meets` up, at which it passes. It is inf if there is none."""
        if (meets := self.meets) == math.inf or self.passes(meets):
            return meets
        if not self.passes(self._strictest):
            return math.inf
        # A good first guess spares passes over scores that are not in memory.
        high = max(part.estimate.high or 1 for part in self.parts(meets))
        near = int(self.scores.above(meets) * self.most / high)
        return self.scores.laxest(lambda level: level > meets and self.passes(level), near)

    @property
    def has_bound(self) -> bool:
        """Whether the data bounds its measure at all. Scores that name nobody do not."""
        return all((part.estimate.high or 1) < 1 for part in self.parts(self._strictest))

    @property
    def _strictest(self) -> float:
        return max(self.meets, self.scores.from_top(0))


@dataclass(frozen=True, kw_only=True, eq=False)
class RejectionLimit(Limit):
    """A limit that pulls the threshold laxer. Its measure counts these right `scores`.

    `ceiling` is the lowest of them that must be accepted, and `of` the part that sets it.
    """

    scores: Ordered
    ceiling: float
    of: str | None = None

    def check(self, level: float) -> Check:
        found = super().check(level)
        return replace(found, status=Status.FAIL) if level == math.inf else found

    def passes_from(self, level: float) -> float:
        """The laxest level from this one up that may pass. A stricter one helps most limits not."""
        return level

    def fails_from(self, level: float) -> float:
        """The lowest score above a level that passes, which a threshold must still accept."""
        return self.scores.laxest(lambda each: each > level and not self.passes(each), 0)
