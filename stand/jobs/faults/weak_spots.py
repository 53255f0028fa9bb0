"""What a fault tree's pooled verdicts hide, and what they say of other thresholds."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from stand.jobs.faults.records import EventResult, FaultTree, Level, SeverityCurve
from stand.metrics.confidence import upper_bound


class WeakSpot(NamedTuple):
    event: EventResult
    curve: SeverityCurve
    level: Level

    @property
    def share(self) -> float:
        return self.level.recognized / self.level.images


class Reach(NamedTuple):
    """Going up or down from the mild end: the last value that holds, and the first that breaks."""

    rising: bool
    holds: float | None
    breaks: float | None


def weak_spot(event: EventResult) -> WeakSpot | None:
    """The worst level, if the event has several and this one clearly misses its target."""
    spots = [
        WeakSpot(event, c, level) for c in event.severities if c.levels[1:] for level in c.levels
    ]
    missing = (s for s in spots if upper_bound(s.share, s.level.images, 0.95) < 1 - event.max_error)
    return min(missing, key=lambda spot: spot.share, default=None)


def hidden_weak_spot(tree: FaultTree) -> WeakSpot | None:
    """The worst of those whose event passed on average."""
    spots = (weak_spot(event) for event in tree.events if event.verdict == "pass")
    return min(filter(None, spots), key=lambda spot: spot.share, default=None)


def reaches(levels: Mapping[float, Level], neutral: float, max_error: Fraction) -> Iterator[Reach]:
    """On each side of the `neutral` value, how far every value meets the specification."""
    for rising in (False, True):
        side = sorted(v for v in levels if v == neutral or (v > neutral) == rising)
        side = side if rising else side[::-1]
        if set(side) - {neutral}:
            holding = [levels[v].recognized >= (1 - max_error) * levels[v].images for v in side]
            end = [*holding, False].index(False)
            yield Reach(rising, side[end - 1] if end else None, [*side, None][end])


def still_fails(tree: FaultTree, level: float, sign: int) -> list[EventResult]:
    """The events whose rejections alone miss their target, at another threshold than the tree's.

    It goes by the drawn sweep, for a tree that has no file of scores.
    """
    if tree.threshold is None:
        return []
    found = []
    stricter = level >= tree.threshold * sign
    for event in tree.events:
        if not (event.rounds and event.samples and event.target and event.sweep):
            continue
        # A stricter threshold rejects all that a laxer one did.
        known = [p.frr or 0 for p in event.sweep.points if p.threshold * sign <= level]
        if stricter and event.sweep.rates is tree.rates:
            known.append(event.frr or 0)
        most_recognised = round((1 - max(known, default=0)) * event.samples)
        only_rejections = stricter and event.rounds[-1].verdict == "fail" and event.far == 0
        if only_rejections or most_recognised < (event.tolerance or event.target):
            found.append(event)
    return found
