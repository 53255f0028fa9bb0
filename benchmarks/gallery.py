"""How thresholds for a gallery of 2,500 fare, and how often groups are called different.

Usage: python benchmarks/gallery.py [--data DATA] [--draws 200] [gallery] [groups]
DATA holds embeddings and edgeface, as for the tests.
"""

import argparse
import csv
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import hypergeom
from threadpoolctl import threadpool_limits

from stand.decision.deploying import deployment
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.disparity import disparities
from stand.model.entries import Entry
from stand.model.figures import Origin
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.records import Named
from stand.model.requirements import Requirements
from stand.scores.comparisons import Searches
from stand.scores.product import Product
from stand.scores.scan import Scan

GALLERY, TARGETS = 2500, {65: (0.05,), 300: (0.01, 0.2), 1000: (0.01, 0.05)}


@dataclass
class Population:
    """Everyone has a reference. `owners` says whose each test is."""

    name: str
    references: np.ndarray
    tests: np.ndarray
    owners: np.ndarray

    def __post_init__(self) -> None:
        """Keep the high impostor scores of up to 20,000 tests, by brute force."""
        for side in (self.references, self.tests):
            side /= np.linalg.norm(side, axis=1, keepdims=True)
        self.judged, found = min(len(self.tests), 20_000), []
        floor = np.quantile(self.tests[:300] @ self.references[-3000:].T, 0.998)
        for start in range(0, self.judged, 200):
            rows = np.arange(start, min(start + 200, self.judged))
            scores = self.tests[rows] @ self.references.T
            scores[rows - start, self.owners[rows]] = -1
            cells = np.nonzero(scores > floor)
            found.append((scores[cells], rows[cells[0]]))
        self.scores, self.probes = map(np.concatenate, zip(*found, strict=True))

    def true_fpir(self, threshold: float) -> float:
        counts = np.bincount(np.bincount(self.probes[self.scores > threshold]), minlength=1)
        matched = hypergeom.sf(0, len(self.references) - 1, np.arange(len(counts)), GALLERY)
        return float(counts @ matched / self.judged)

    def sample(self, people: int, rng: np.random.Generator) -> Searches:
        """A small one is of people who have tests, since it would else have hardly any."""
        among = np.unique(self.owners) if people < 100 else len(self.references)
        chosen = np.sort(rng.choice(among, people, replace=False))
        own = np.isin(self.owners, chosen)
        return searches(self.references[chosen], chosen, self.tests[own], self.owners[own])


def searches(references, people, tests, owners, groups=None) -> Searches:
    groups = [()] * len(owners) if groups is None else [(Named("site", f"{g}"),) for g in groups]
    enrolled = [Entry("", f"{person:06}") for person in people]
    tested = [Entry("", f"{p:06}", groups=g) for p, g in zip(owners, groups, strict=True)]
    rows = np.split(np.arange(len(people) + len(owners)), [len(people)])
    product = Product(np.vstack([references, tests]), rows[1], rows[0], "cosine")
    scan = Scan.of(Protocol(RunKind.IDENTIFICATION, "", enrolled, tested), product)
    return Searches(scan.protocol, 1, scan, scan.summarise())


def lfw(data: Path, model: str, folder: str) -> Population:
    """A person's first image is the reference, and their next two are tests."""
    with (data / "embeddings/lfw.csv").open(encoding="utf-8") as file:
        names = [row["subject"] for row in csv.DictReader(file)]
    _, firsts, owners = np.unique(names, return_index=True, return_inverse=True)
    vectors = np.load(data / folder / "lfw.npy").astype(np.float32)
    tests = np.isin(np.arange(len(names)) - firsts[owners], (1, 2))
    return Population(model, vectors[firsts], vectors[tests], owners[tests])


def simulated(people: int = 100_000, length: int = 64) -> Population:
    """One in 20 is a wolf, near the average face. One in 5 has 19 look-alikes."""
    rng = np.random.default_rng(0)
    faces = rng.standard_normal((people, length), np.float32)
    alike = rng.permutation(people)[: people // 5]
    shared = rng.standard_normal((len(alike) // 20, length), np.float32).repeat(20, axis=0)
    faces[alike] = 0.7 * faces[alike] + 0.7 * shared
    faces[:, 0] += 1 + 4 * (rng.random(people) < 0.05)
    photos = [faces + 0.6 * rng.standard_normal(faces.shape, np.float32) for _ in range(2)]
    return Population("simulated", *photos, np.arange(people))


def thresholds(population: Population, people: int, draws: int) -> list[str]:
    rng, found = np.random.default_rng(0), []
    for _ in range(draws):
        sample = population.sample(people, rng)
        for target in TARGETS[people]:
            point = deployment(Evaluation.of(sample), Requirements(far_max=target, gallery=GALLERY))
            truth = population.true_fpir(point.threshold or np.inf)
            held = point.threshold is None or point.far_low <= truth <= point.far_high
            is_proved = point.origin is Origin.PROVED
            found.append((truth, held, is_proved, is_proved and truth > target))
    lines = []
    by_target = np.reshape(found, (draws, len(TARGETS[people]), -1)).transpose(1, 2, 0)
    for target, (truths, *shares) in zip(TARGETS[people], by_target, strict=True):
        spread = ", ".join(f"{100 * each:.1f}" for each in np.percentile(truths, [5, 50, 95]))
        rest = " | ".join(f"{100 * share.mean():.1f}" for share in shares)
        lines.append(f"| {population.name} | {people:,} | {100 * target:g} | {spread} | {rest} |")
    return lines


def flagged(sample: Searches) -> bool:
    evaluation, asked = Evaluation.of(sample), Requirements(rates=Rates.PER_PAIR, far_max=0.001)
    (found,) = disparities(evaluation, evaluation.point(asked))
    return any(spread.differs for spread in found.spreads.values())


def random_labels(population: Population, shares: tuple, by_person: bool, draws: int) -> float:
    rng, flags = np.random.default_rng(0), 0
    for _ in range(draws):
        chosen = np.sort(rng.choice(len(population.references), 500, replace=False))
        own = np.isin(population.owners, chosen)
        owners = population.owners[own]
        labels = rng.choice(len(shares), len(population.references), p=shares)
        groups = labels[owners] if by_person else labels[: len(owners)]
        flags += flagged(
            searches(population.references[chosen], chosen, population.tests[own], owners, groups)
        )
    return flags / draws


def doubled_fnmr(people: int, draws: int, usual: float = 0.05) -> float:
    """Two groups of `people` with three tests each. Some people fail far more often than others."""
    rng, flags, owners = np.random.default_rng(0), 0, np.arange(2 * people).repeat(3)
    groups = owners // people
    for _ in range(draws):
        faces = rng.standard_normal((2 * people, 32))
        chances = usual * rng.exponential(size=2 * people)[owners] * (1 + groups)
        spoiled = rng.random(len(owners)) < chances
        tests = (
            faces[owners] + rng.standard_normal((len(owners), 32)) * (0.1 + 99 * spoiled)[:, None]
        )
        flags += flagged(searches(faces, np.arange(2 * people), tests, owners, groups))
    return flags / draws


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=["gallery", "groups"])
    parser.add_argument("--data", type=Path)
    parser.add_argument("--draws", type=int, default=200)
    options = parser.parse_args()
    models = ("MobileFace", "embeddings"), ("EdgeFace", "edgeface")
    draws, real = options.draws, [lfw(options.data, *each) for each in models if options.data]
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        if "gallery" in options.names:
            print("| People | Sample | Target | True FPIR | In range | Proved | Missed |")
            cases = [(each, people) for each in (*real, simulated()) for people in TARGETS]
            for future in [pool.submit(thresholds, *case, draws) for case in cases]:
                print("\n".join(future.result()), flush=True)
        if "groups" in options.names:
            source = real[0] if real else simulated(5000)
            splits = (0.5, 0.5), (0.95, 0.05), (0.1,) * 10
            futures = {
                f"random labels {shares[:2]} of {len(shares)}, by {'person' if own else 'image'}": (
                    pool.submit(random_labels, source, shares, own, draws)
                )
                for shares in splits
                for own in (True, False)
            }
            for people in (100, 250, 500):
                futures[f"doubled FNMR, {people} a group"] = pool.submit(
                    doubled_fnmr, people, draws
                )
            for name, future in futures.items():
                print(f"{name}: flagged in {future.result():.1%}", flush=True)


if __name__ == "__main__":
    main()
