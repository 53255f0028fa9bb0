"""The ways in which an event can spoil an image, numbered so that they need never be listed."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stand.jobs.faults.perturbations.shared import Severity

Value = bool | int | float | str


class Step(NamedTuple):
    """One perturbation with its parameters. `draw` tells its random placements apart."""

    event: str
    fault: str
    settings: tuple[tuple[str, Value], ...]
    draw: int

    def generator(self, seed: int, image_digest: str) -> np.random.Generator:
        """Depends on nothing else, so the image is the same in any order and in any worker."""
        key = ascii((seed, image_digest, self.fault, sorted(self.settings), self.draw))
        return np.random.default_rng(int.from_bytes(hashlib.sha256(key.encode()).digest()[:16]))

    def __str__(self) -> str:
        settings = "".join(f" {name}={spelled(value)}" for name, value in self.settings)
        return self.fault + settings + (f" draw={self.draw + 1}" if self.draw else "")


Method = tuple[Step, ...]


@dataclass(frozen=True)
class Grid:
    """A basic event: every combination of its parameters' values."""

    event: str
    fault: str
    values: Mapping[str, tuple[Value, ...]]
    draws: int = 1
    severities: Mapping[str, Severity] = field(default_factory=dict)

    @cached_property
    def count(self) -> int:
        return math.prod(map(len, self.values.values())) * self.draws

    def __getitem__(self, index: int) -> Method:
        index, draw = divmod(index, self.draws)
        settings = []
        for name, values in reversed(list(self.values.items())):
            index, place = divmod(index, len(values))
            settings.append((name, values[place]))
        return (Step(self.event, self.fault, tuple(reversed(settings)), draw),)

    def grids(self) -> Iterator["Grid"]:
        yield self

    def __str__(self) -> str:
        parts = [f"{name} {_listed(values)}" for name, values in self.values.items()]
        parts += [f"{self.draws:,} draws"] if self.draws > 1 else []
        return f"{self.fault}: {'; '.join(parts)}" if parts else self.fault


@dataclass(frozen=True)
class _Gate:
    children: tuple["Methods", ...]

    def grids(self) -> Iterator[Grid]:
        for child in self.children:
            yield from child.grids()


class AnyOf(_Gate):
    @cached_property
    def count(self) -> int:
        return sum(child.count for child in self.children)

    def __getitem__(self, index: int) -> Method:
        for child in self.children:
            if index < child.count:
                return child[index]
            index -= child.count
        raise IndexError(index)

    def __str__(self) -> str:
        return " or ".join(f"({child})" for child in self.children)


class AllOf(_Gate):
    """The children's faults one after another, in the order given."""

    @cached_property
    def count(self) -> int:
        return math.prod(child.count for child in self.children)

    def __getitem__(self, index: int) -> Method:
        steps: Method = ()
        for child in reversed(self.children):
            index, place = divmod(index, child.count)
            steps = child[place] + steps
        return steps

    def __str__(self) -> str:
        return " then ".join(f"({child})" for child in self.children)


Methods = Grid | AnyOf | AllOf


def spelled(value: Value) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _listed(values: tuple[Value, ...]) -> str:
    if len(values) <= 5:
        return ", ".join(map(spelled, values))
    return f"{spelled(values[0])} … {spelled(values[-1])} ({len(values):,} values)"
