"""What four rules cost beside single frames, and how often a choice among policies misleads.

Usage: python benchmarks/attempts.py [speed] [choice] [noise]
"""

import sys
import tempfile
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import numpy as np
from measuring import peak_memory

from stand.decision.candidates import Choices, candidates_of
from stand.evaluation.evaluation import Evaluation
from stand.jobs.quality.gates import best_gate
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.records import Named
from stand.model.requirements import Policy, Requirements
from stand.model.result import Run, Setup
from stand.policies.door import comparisons_under
from stand.scores.comparisons import Searches
from stand.scores.product import Product
from stand.scores.scan import Scan

FRAMES, DRAWS = 5, 200
RULES = tuple(Policy(rule=rule) for rule in ("any", "2", "3", "mean"))


def frames_of(
    centres: np.ndarray, noise: float, likeness: float, rng: np.random.Generator
) -> np.ndarray:
    """`likeness` is the share of the noise that the frames of an attempt have in common."""
    shared = rng.standard_normal(centres.shape, np.float32).repeat(FRAMES, axis=0)
    own = rng.standard_normal(shared.shape, np.float32)
    return centres.repeat(FRAMES, axis=0) + noise * (
        likeness**0.5 * shared + (1 - likeness) ** 0.5 * own
    )


def speed(people: int = 20_000) -> None:
    rng = np.random.default_rng(0)
    centres = rng.standard_normal((people, 512), np.float32)
    np.save("v.npy", np.vstack([centres, frames_of(centres, 4, 0.7, rng)]))
    rows = [f"{n},reference" for n in range(people)] + [
        f"{n // FRAMES},test" for n in range(people * FRAMES)
    ]
    Path("frames.csv").write_text("\n".join(["subject,role", *rows]))
    Path("attempts.csv").write_text(
        ",one\n".join(["subject,role", *rows, ""]).replace("one", "attempt", 1)
    )
    run = ["-m", "stand", "run", "--embeddings", "v.npy", "--no-cache", "--labels"]
    plain = peak_memory([*run, "frames.csv"])
    print(f"Single frames: {plain[0]:.1f} s, {plain[1]:.0f} MB")
    for rules in ("any,2,3,mean", "any,2,3,4"):
        seconds, memory = peak_memory([*run, "attempts.csv", "--rule", rules])
        print(f"{rules}: {seconds / plain[0]:.2f}× the time, {memory / plain[1]:.2f}× the memory")


def searches(
    centres: np.ndarray, enrolled: int, likeness: float, rng: np.random.Generator, attempts: int
) -> Searches:
    """The first people are the enrolled ones."""
    owners = np.arange(len(centres)).repeat(attempts)
    tests = frames_of(centres[owners], 1.2, likeness, rng)
    noise = [
        tuple(Named(f"m{n}", str(value)) for n, value in enumerate(row))
        for row in rng.random((len(tests), 4))
    ]
    entries = [
        Entry(
            str(n),
            f"{owners[n // FRAMES]:05}",
            groups=(Named("attempt", str(n // FRAMES)),),
            measures=noise[n],
        )
        for n in range(len(tests))
    ]
    references = [Entry("", f"{n:05}") for n in range(enrolled)]
    protocol, rows = (
        Protocol(RunKind.IDENTIFICATION, "", references, entries),
        np.arange(enrolled + len(tests)),
    )
    scan = Scan.of(
        protocol,
        Product(np.vstack([centres[:enrolled], tests]), rows[enrolled:], rows[:enrolled], "cosine"),
    )
    return Searches(protocol, 1, scan, scan.summarise())


def choice() -> None:
    """The true FAR is that of 4,000 new strangers against the same enrolled people."""
    asked = Requirements(far_max=0.03, policies=RULES)
    for likeness in (0, 0.5, 0.95):
        rng, over = np.random.default_rng(1), 0
        enrolled = rng.standard_normal((40, 24), np.float32)
        crowd = searches(
            np.vstack([enrolled, rng.standard_normal((4000, 24), np.float32)]), 40, likeness, rng, 1
        )
        for _ in range(DRAWS):
            frames = searches(
                np.vstack([enrolled, rng.standard_normal((60, 24), np.float32)]),
                40,
                likeness,
                rng,
                2,
            )
            setup = Setup(protocol=RunKind.IDENTIFICATION, fingerprint="", scores_file="", frames=2)
            run = Run(algorithm="", run=setup)
            each = [Evaluation(run, lambda own=frames: own, rule, len(RULES)) for rule in RULES]
            best = candidates_of(Choices(RULES, each, {}), asked)[0]
            point, truth = best.point, comparisons_under(best.evaluation.policy, crowd)
            assert isinstance(truth, Searches) and point.far_high is not None
            over += (truth.best.other > point.threshold).mean() > point.far_high
        print(f"Likeness {likeness}: the true FAR is over its bound in {over} of {DRAWS} draws")


def noise() -> None:
    rng, advised = np.random.default_rng(2), 0
    for draw in range(DRAWS):
        frames = searches(rng.standard_normal((60, 24), np.float32), 50, draw % 3 * 0.45, rng, 2)
        policy = replace(RULES[0], rule="any" if draw % 2 else None)
        gate = best_gate(
            frames, policy, Requirements(far_max=0.05), [f"m{n}" for n in range(4)], 0.6
        )
        advised += bool(gate and gate.worth_it)
    print(f"A gate on one of four measures of pure noise is advised in {advised} of {DRAWS} draws")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for case in (speed, choice, noise):
            if case.__name__ in (sys.argv[1:] or [case.__name__]):
                case()
