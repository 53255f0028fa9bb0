"""How often the stand's confidence claims are wrong, on simulated people with a known truth.

Usage: python benchmarks/confidence.py [REPEATS [DATA]]
With DATA, which holds embeddings and edgeface, it first gives the price of proof on real models.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

import stand
from stand.decision.deploying import deployment
from stand.decision.judge import status_of
from stand.evaluation.evaluation import Evaluation
from stand.metrics.comparison import frr_margin
from stand.model.decision import Status
from stand.model.entries import Entry
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.requirements import CONFIDENCE, Requirements
from stand.scores.stored import open_matrix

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


def evaluation_of(scores: np.ndarray, design: Design, path: Path) -> Evaluation:
    np.save(path, scores)
    return Evaluation.of(open_matrix(protocol_of(design), path, 1))


def asked_by(design: Design) -> Requirements:
    return Requirements(rates=Rates(design.rates), far_max=design.far)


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
    """Misses count among all repeats. A threshold that does not pass makes no claim."""
    rng, truth = np.random.default_rng(0), true_threshold(population, design)
    asked, measured, passed = asked_by(design), [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(repeats):
            scores = sample(population, design, rng)
            evaluation = evaluation_of(scores, design, Path(folder, "scores.npy"))
            measured.append(evaluation.level(evaluation.point(asked)))
            point = deployment(evaluation, asked)
            passes = status_of(point.accepts, design.far) is Status.PASS
            passed.append(point.threshold if passes else np.nan)
    measured, passed = np.array(measured), np.array(passed)
    passes = ~np.isnan(passed)
    frr = ndtr((np.array([measured, passed]) - GENUINE_MEAN) / np.hypot(1, GENUINE_SPREAD))
    return {
        "misses as measured": np.mean(measured < truth),
        "passes that miss": np.mean(passed < truth),
        "passes": passes.mean(),
        "FRR as measured": frr[0].mean(),
        "FRR added": (frr[1] - frr[0])[passes].mean() if passes.any() else np.nan,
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
                evaluation_of(s, design, Path(folder, f"{n}.npy")).counting(asked_by(design)).trials
                for n, s in enumerate((first, second))
            )
            gaps = [trials.sweep.for_far(design.far) for trials in (a, b)]
            if all(gaps):
                difference = a.sweep.frr(gaps[0].middle) - b.sweep.frr(gaps[1].middle)
                verdicts += abs(difference) > frr_margin(a, b, design.far, CONFIDENCE)
    return verdicts / repeats


def price_of_proof(data: Path) -> None:
    """On LFW's vectors, with up to five images a person."""
    labels = pd.read_csv(data / "embeddings/lfw.csv")[["image", "subject"]]
    place = labels.groupby("subject").cumcount()
    labels = labels.assign(role=np.where(place, "test", "reference"))[place < 5]
    print("| Model | Rates, target | FRR as measured | FRR to deploy | Threshold |")
    for model, folder in (("MobileFace", "embeddings"), ("EdgeFace", "edgeface")):
        vectors = np.load(data / folder / "lfw.npy")[place < 5]
        for all_pairs, far in (
            (True, 1e-3),
            (True, 1e-4),
            (True, 1e-5),
            (False, 0.05),
            (False, 0.01),
        ):
            with tempfile.TemporaryDirectory() as out:
                terms = {"all_pairs": all_pairs, "far_max": far, "out": out}
                decision = stand.run(embeddings=vectors, labels=labels, **terms).decision
            measured, point = decision.measured, decision.point
            figures = f"{measured.frr:.2%} | {point.frr:.2%} | {point.origin}"
            print(f"| {model} | {point.rates} {far * 100:g}% | {figures} |", flush=True)
    print()


def main() -> None:
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    if len(sys.argv) > 2:
        price_of_proof(Path(sys.argv[2]))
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
