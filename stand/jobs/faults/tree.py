"""A fault tree, and the rules that its budgets and gates must obey."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Literal

from stand.jobs.faults.perturbations.methods import Methods


@dataclass(frozen=True)
class Verification:
    max_data: int = 700_000
    epsilon: Fraction = Fraction("0.025")
    delta: Fraction = Fraction("0.01")
    retest_step: Fraction = Fraction("0.005")
    retest_tolerance: Fraction = Fraction("0.02")
    samples: int = 0
    seed: int = 0
    correct: Literal["success", "rank-1"] = "success"

    @property
    def correct_in_words(self) -> str:
        return "ranked first" if self.correct == "rank-1" else "free of both errors"


@dataclass(frozen=True)
class Input:
    """Width and height, and bits per channel, that every image must have, and where faces are."""

    size: tuple[int, int] | None = None
    bits: Literal[1, 8, 16] | None = None
    detector: str | None = None
    """A YuNet or SCRFD model, by whose landmarks masks and sunglasses are placed."""
    cropped: bool = False
    """Whether each face fills its image, so that they need no detector."""


@dataclass(frozen=True)
class Event:
    id: str
    name: str
    gate: Literal["or", "and"] | None
    occurrence: Fraction
    max_error: Fraction
    methods: Methods
    children: tuple["Event", ...] = ()
    samples: int = 0
    on: str = "tests"
    max_far: float | None = None

    @property
    def budget(self) -> Fraction:
        return self.occurrence * self.max_error

    @property
    def tested(self) -> bool:
        """An OR gate is proved by its children; an AND gate needs images of its own."""
        return self.gate != "or"

    def walk(self, parent: "Event | None" = None) -> Iterator[tuple["Event", "Event | None"]]:
        """This event and all below it, each with its parent."""
        yield self, parent
        for child in self.children:
            yield from child.walk(self)


@dataclass(frozen=True)
class Tree:
    source: str
    verification: Verification
    input: Input
    top: Event

    @property
    def tested(self) -> list[Event]:
        return [event for event, _ in self.top.walk() if event.tested]


def broken_rule(gate: Event) -> str | None:
    """What is wrong between a gate and its children, and the mend."""
    for what, own, theirs in (
        ("occurrence", gate.occurrence, [child.occurrence for child in gate.children]),
        ("error budget (occurrence × max_error)", gate.budget, [c.budget for c in gate.children]),
    ):
        if gate.gate == "or" and sum(theirs) > own:
            return (
                f"has an {what} of {float(own):g}, but its children's add up to "
                f"{float(sum(theirs)):g}. Lower theirs or raise its own."
            )
        if gate.gate == "and" and own > min(theirs):
            return (
                f"has an {what} of {float(own):g}, but one of its children has only "
                f"{float(min(theirs)):g}, and an AND cannot have more. Lower its own."
            )
    return _contradiction(gate) if gate.gate == "and" else None


def _contradiction(gate: Event) -> str | None:
    for first, second in combinations(gate.children, 2):
        for axis, direction in sorted(_pulls(first)):
            if (axis, -direction) in _pulls(second):
                return (
                    f'needs "{first.id}" and "{second.id}" at once, but they change the {axis} in '
                    "opposite directions, which no image can show. Describe what you mean as one "
                    'combined basic event (for light, "side-light" or "contrast").'
                )
    return None


def _pulls(event: Event) -> set[tuple[str, int]]:
    return {
        (severity.axis, pull)
        for grid in event.methods.grids()
        for name, severity in grid.severities.items()
        for value in grid.values[name]
        if severity.axis and (pull := severity.pull(float(value)))
    }
