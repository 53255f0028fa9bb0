"""Breaking points, as a result holds them and as `stand stress` gives them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from stand.model.answers import Ranking
from stand.model.decision import Status
from stand.model.parts import Erased, JobPart
from stand.model.records import children


@dataclass(frozen=True)
class Rung:
    """Of the `rejected`, some had `no_face`."""

    strength: float
    status: Status
    tests: int
    rejected: int
    no_face: int
    succeeded: int
    frr_high: float | None = None
    far: float | None = None
    lets_in: bool = False
    """Whether that FAR is over its limit, and over the one on clean photos."""
    far_on_both: float | None = None
    lets_in_on_both: bool = False
    """The same with the references spoilt too. Only a ladder's two ends have these."""
    picture: str | None = None


@dataclass(frozen=True)
class Ladder:
    """The `rungs` that were tried, from mild to harsh. Between its two ends it is unproved."""

    condition: str
    unit: str
    holds_to: float | None = None
    fails_from: float | None = None
    rungs: tuple[Rung, ...] = children("rung")

    def at(self, strength: float | None) -> Rung | None:
        return next((rung for rung in self.rungs if rung.strength == strength), None)


@dataclass(frozen=True)
class Stress(JobPart):
    """At the `threshold` that the run gave, with `frr_max` as the limit."""

    tag = "stress"

    threshold: str
    clean_frr: float
    frr_max: float
    ladders: tuple[Ladder, ...] = children("ladder")

    @property
    def pictures(self) -> Iterable[str]:
        return [rung.picture for each in self.ladders for rung in each.rungs if rung.picture]

    def without(self, person: Erased, is_in_the_run: bool) -> Self:
        """The result does not say whose photo a sample shows."""
        unseen = (
            replace(each, rungs=tuple(replace(rung, picture=None) for rung in each.rungs))
            for each in self.ladders
        )
        return replace(self, ladders=tuple(unseen)) if is_in_the_run else self


@dataclass(frozen=True)
class BreakingPoint:
    """`gives_way` is "detector", "match" or "false matches".

    `lets_in_at` is the mildest strength at which spoilt references were seen to let people in.
    """

    algorithm: str
    condition: str
    unit: str
    holds_to: float | None
    fails_from: float | None
    gives_way: str | None
    lets_in_at: float | None


@dataclass(frozen=True, kw_only=True)
class StressRanking(Ranking):
    """`tree` is a file with the strengths that the chosen algorithm held."""

    breaking_points: tuple[BreakingPoint, ...]
    tree: str | None


def stressed(ranking: Ranking) -> dict[str, Stress]:
    return {run.algorithm: part for run in ranking.runs if (part := run.part(Stress))}


def breaking_points(ranking: Ranking) -> Iterator[BreakingPoint]:
    for name, stress in stressed(ranking).items():
        for each in stress.ladders:
            cause = None
            if failed := each.at(each.fails_from):
                cause = "detector" if 2 * failed.no_face > failed.rejected else "match"
                cause = "false matches" if failed.lets_in else cause
            lets_in = next((rung.strength for rung in each.rungs if rung.lets_in_on_both), None)
            ends = each.holds_to, each.fails_from
            yield BreakingPoint(name, each.condition, each.unit, *ends, cause, lets_in)
