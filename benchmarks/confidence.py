"""How often the stand's confidence claims are wrong, on simulated people with a known truth.

Usage: python benchmarks/confidence.py [REPEATS]
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import ndtr

from stand.analysis.rates import KINDS
from stand.metrics.comparison import frr_margin
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.result import Entry
from stand.scores.stored import open_matrix

CONFIDENCE = 0.95
GENUINE_MEAN, GENUINE_SPREAD = 6, 0.5
LARGE = 40_000


@dataclass(frozen=True)
class Population:
    """An impostor score is unit noise, plus each person's offset, plus the pair's own likeness."""

    name: str
    spread: float = 0
    wolves: float = 0
    wolf_offset: float = 0
    likeness: float = 0
    tail: float = 0

    def offsets(self, rng: np.random.Generator, people: int) -> np.ndarray:
        wolf = rng.random(people) < self.wolves
        offsets = self.spread * rng.standard_normal(people) + self.wolf_offset * wolf
        return offsets + self.tail * (rng.exponential(size=people) - 1)


@dataclass(frozen=True)
class Design:
    """Everyone gives `images` tests; the first `enrolled` people also have one reference."""

    rates: str
    people: int
    images: int
    enrolled: int
    far: float

    def __str__(self) -> str:
        size = f"{self.people:,} × {self.images}, {self.enrolled} enrolled"
        return f"{self.rates} {self.far * 100:g}% | {size}"


POPULATIONS = (
    Population("all alike"),
    Population("spread out", spread=0.5),
    Population("10% wolves", spread=0.2, wolves=0.1, wolf_offset=1.5),
    Population("look-alikes", spread=0.3, likeness=1),
    Population("long tail", tail=0.5),
    Population("1% wolves", wolves=0.01, wolf_offset=3),
)
DESIGNS = (
    Design("per-pair", 100, 4, 100, 0.01),
    Design("per-pair", 300, 2, 300, 0.001),
    Design("per-test", 400, 8, 200, 0.05),
    Design("per-test", 1500, 2, 300, 0.01),
)


def sample(population: Population, design: Design, rng: np.random.Generator, offsets=None):
    offsets = population.offsets(rng, design.people) if offsets is None else offsets
    pairs = offsets[:, None] + offsets[: design.enrolled]
    pairs += population.likeness * rng.standard_normal(pairs.shape)
    np.fill_diagonal(pairs, GENUINE_MEAN + GENUINE_SPREAD * rng.standard_normal(design.enrolled))
    scores = pairs.repeat(design.images, axis=0)
    return scores + rng.standard_normal(scores.shape)


@cache
def protocol_of(design: Design) -> Protocol:
    people = [Entry("", f"{person:05}") for person in range(design.people)]
    tests = [person for person in people for _ in range(design.images)]
    return Protocol(RunKind.IDENTIFICATION, "", people[: design.enrolled], tests)


def trials_of(scores: np.ndarray, design: Design, path: Path):
    np.save(path, scores)
    return KINDS[Rates(design.rates)](open_matrix(protocol_of(design), path, 1)).trials


def true_threshold(population: Population, design: Design) -> float:
    """Where the FAR on new people, against a new base of the same size, equals the target."""
    offsets = np.sort(population.offsets(np.random.default_rng(1), 25 * LARGE))[250::500]
    noise = np.hypot(1, population.likeness)
    low, high = 0.0, 20.0
    for _ in range(25):
        middle = (low + high) / 2
        per_pair = ndtr((offsets[:, None] + offsets - middle) / noise).mean(axis=1)
        far = per_pair.mean()
        if design.rates == "per-test":
            others = design.enrolled - design.enrolled / design.people
            far = (1 - (1 - per_pair) ** others).mean()
        low, high = (middle, high) if far > design.far else (low, middle)
    return high


def thresholds(population: Population, design: Design, repeats: int) -> dict[str, float]:
    """Misses count among all repeats: "not enough data" makes no claim, so it cannot miss."""
    rng, truth = np.random.default_rng(0), true_threshold(population, design)
    plain, cautious = [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(repeats):
            trials = trials_of(sample(population, design, rng), design, Path(folder, "scores.npy"))
            gap = trials.sweep.for_far(design.far)
            plain.append(gap.middle if gap else np.inf)
            allowed = trials.support(design.far, CONFIDENCE).allowed
            gap = None if allowed is None else trials.sweep.for_false_accepts(allowed)
            cautious.append(gap.middle if gap else np.nan)
    plain, cautious = np.array(plain), np.array(cautious)
    answered = ~np.isnan(cautious)
    frr = ndtr((np.array([plain, cautious]) - GENUINE_MEAN) / np.hypot(1, GENUINE_SPREAD))
    return {
        "plain misses": np.mean(plain < truth),
        "cautious misses": np.mean(cautious < truth),
        "answered": answered.mean(),
        "plain FRR": frr[0].mean(),
        "FRR cost": (frr[1] - frr[0])[answered].mean() if answered.any() else np.nan,
    }


def called_different(population: Population, design: Design, repeats: int, lead: float) -> float:
    """The share of repeats with a verdict, when one's genuine scores `lead` the other's."""
    rng, verdicts = np.random.default_rng(0), 0
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(repeats):
            shared = population.offsets(rng, design.people) if rng.random() < 0.5 else None
            first, second = (sample(population, design, rng, shared) for _ in range(2))
            own = np.arange(design.enrolled).repeat(design.images)
            first[np.arange(len(own)), own] += lead - 2  # weaker, so that errors are common
            second[np.arange(len(own)), own] -= 2
            a, b = (
                trials_of(s, design, Path(folder, f"{n}.npy"))
                for n, s in enumerate((first, second))
            )
            gaps = [trials.sweep.for_far(design.far) for trials in (a, b)]
            if all(gaps):
                difference = a.sweep.frr(gaps[0].middle) - b.sweep.frr(gaps[1].middle)
                verdicts += abs(difference) > frr_margin(a, b, design.far, CONFIDENCE)
    return verdicts / repeats


def main() -> None:
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with ProcessPoolExecutor() as pool:
        cases = [(population, design) for design in DESIGNS for population in POPULATIONS]
        futures = [pool.submit(thresholds, *case, repeats) for case in cases]
        print(
            "| Rates, target | People × images | Population |", " | ".join(futures[0].result()), "|"
        )
        for (population, design), future in zip(cases, futures, strict=True):
            figures = " | ".join(f"{value:.1%}" for value in future.result().values())
            print(f"| {design} | {population.name} | {figures} |", flush=True)
        small = (Design("per-pair", 60, 4, 60, 0.01), Design("per-test", 60, 6, 40, 0.02))
        cases = [(population, design) for design in small for population in POPULATIONS[:4]]
        print("\n| Rates, target | People × images | Population | equal | one better |")
        futures = [
            [pool.submit(called_different, *c, repeats, lead) for lead in (0, 1)] for c in cases
        ]
        for (population, design), pair in zip(cases, futures, strict=True):
            figures = " | ".join(f"{future.result():.1%}" for future in pair)
            print(f"| {design} | {population.name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
