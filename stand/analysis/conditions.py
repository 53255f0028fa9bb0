"""What a fault tree's pooled verdicts hide: the severities at which recognition breaks."""

import re
from typing import NamedTuple

from stand.metrics.confidence import upper_bound
from stand.model.verdicts import EventResult, FaultTree, Level, SeverityCurve

CLEAN = "even of the clean images"
"""Marks the warning that a tree was failed with no fault applied."""
_HOLDS = re.compile(r"holds (up|down) to (-?[0-9.e+-]*[0-9])(.*)")


class WeakSpot(NamedTuple):
    event: EventResult
    curve: SeverityCurve
    level: Level

    @property
    def share(self) -> float:
        return self.level.recognized / self.level.images

    def __str__(self) -> str:
        level = self.level
        return (
            f"{level.recognized:,} of {level.images:,} at {self.curve.parameter} "
            f"{with_unit(level.value, self.curve)}"
        )


def with_unit(value: str, curve: SeverityCurve) -> str:
    return value + (
        "" if not curve.unit else curve.unit if len(curve.unit) == 1 else f" {curve.unit}"
    )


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


def limits(curve: SeverityCurve) -> str:
    """The stored breaking point, saying whether it broke there or was tested no further."""

    def side(text: str) -> str:
        if not (holds := _HOLDS.fullmatch(text)):
            return text
        direction, last, unit = holds.groups()
        sign = 1 if direction == "up" else -1
        beyond = [
            level.value for level in curve.levels if sign * (float(level.value) - float(last)) > 0
        ]
        if not beyond:
            return f"passes as far as tested, {direction} to {last}{unit}"
        return (
            f"passes at {last}{unit} and fails at "
            f"{min(beyond, key=lambda v: sign * float(v))}{unit}"
        )

    return ", and ".join(map(side, (curve.breaking_point or "").split(", and ")))
