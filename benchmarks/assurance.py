"""How often a clause, a recheck and the monitor mislead, and what loss each detects.

Usage: python benchmarks/assurance.py [clauses] [recheck] [monitor] [log]

Scores are normal, and a part of each belongs to its people, so that errors cluster.
"""

import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import peak_memory, timed
from nights import policy_at
from scipy import optimize, special

from stand.decision.deploying import deployment, judged
from stand.evaluation.evaluation import Evaluation
from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.monitoring import watch
from stand.jobs.service.policy_file import save_policy
from stand.jobs.service.recheck import against_the_policy
from stand.model.decision import CLAUSES, Check, Status
from stand.model.entries import Attack, Attacks, Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.records import Named
from stand.model.requirements import Expected, Recheck, Requirements, Tender
from stand.model.result import Result, Setup
from stand.scores.comparisons import Searches
from stand.scores.scan import Scan
from stand.scores.sources import InMemory

DRAWS, PEOPLE, EACH, APART = 500, 200, 3, 5.0
OF_A_PERSON, OF_AN_IMPOSTOR = 0.7, 0.25
OWNERS = np.arange(PEOPLE).repeat(EACH)
TESTS = [
    Entry(str(n), f"{own:03}", groups=(Named("site", str(own % 2)),))
    for n, own in enumerate(OWNERS)
]
REFERENCES = [Entry(f"r{own}", f"{own:03}") for own in range(PEOPLE)]


def by_person(rng: np.random.Generator, owners: np.ndarray) -> np.ndarray:
    own = rng.standard_normal(owners.max() + 1)[owners]
    return OF_A_PERSON * own + (1 - OF_A_PERSON**2) ** 0.5 * rng.standard_normal(len(owners))


def scores_of(rng: np.random.Generator, owners: np.ndarray = OWNERS) -> np.ndarray:
    prone = OF_AN_IMPOSTOR * rng.standard_normal(PEOPLE)
    scores = (1 - 2 * OF_AN_IMPOSTOR**2) ** 0.5 * rng.standard_normal((len(owners), PEOPLE))
    scores += prone + prone[owners, None]
    scores[np.arange(len(owners)), owners] = APART + by_person(rng, owners)
    return scores


def evaluation_of(scores: np.ndarray, asked: Requirements, **more: object) -> Evaluation:
    protocol = Protocol(RunKind.IDENTIFICATION, "", REFERENCES, TESTS)
    scan = Scan.of(protocol, InMemory(scores))
    setup = Setup(protocol=protocol.kind, fingerprint="", scores_file="", **asked.by_name())
    run = Result(algorithm="", run=setup, tests=TESTS, references=REFERENCES, **more)
    return Evaluation.of(Searches(protocol, 1, scan, scan.summarise()), run)


def true_fpir(threshold: float) -> float:
    probes = OF_AN_IMPOSTOR * special.ndtri((np.arange(2000) + 0.5) / 2000)
    return (
        1 - (special.ndtr((threshold - probes) / (1 - OF_AN_IMPOSTOR**2) ** 0.5) ** PEOPLE).mean()
    )


def threshold_for(fpir: float) -> float:
    return optimize.brentq(lambda threshold: true_fpir(threshold) - fpir, 0, 9)


def clauses(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    return (check for check in judged(evaluation, asked).checks if check.code in CLAUSES)


def clauses_() -> None:
    """Each limit is 1% under the true rate at the threshold, or else twice or half that."""
    rng, threshold, seen = np.random.default_rng(0), 3.5, Counter()
    frr, attack = special.ndtr(threshold - APART), 0.07
    worse = (
        threshold - APART - special.ndtri(frr * 1.25 / 0.75)
    )  # one of two groups is 25% over both
    true = {
        "fmr": special.ndtr(-threshold),
        "fnmr": frr,
        "fpir": true_fpir(threshold),
        "attack": attack,
    }
    for _ in range(DRAWS):
        scores, tried = (
            scores_of(rng),
            by_person(rng, OWNERS[:300]) + threshold + special.ndtri(attack),
        )
        attacks = Attacks(
            None, tuple(Attack("print", "", str(n), s) for n, s in zip(OWNERS, tried, strict=False))
        )
        evaluation = evaluation_of(scores, Requirements(), attacks=(attacks,))
        for times in (0.99, 2, 0.5):
            tender = Tender(**{name: times * rate for name, rate in true.items()})
            for check in clauses(evaluation, Requirements(threshold=threshold, require=tender)):
                seen[f"{check.code} at {times} times the truth", check.status.value] += 1
        for name, limit, truth in (
            ("fmr", 1e-3, lambda t: special.ndtr(-t)),
            ("fpir", 0.05, true_fpir),
        ):
            asked = Requirements(
                far_max=limit, far_from_clause=True, require=Tender(**{name: limit})
            )
            (check,) = clauses(evaluation, asked)
            wrongly = truth(deployment(evaluation, asked).threshold) > limit
            seen[
                f"{name} at a chosen threshold", check.status.value + " wrongly" * int(wrongly)
            ] += 1
        uneven = scores.copy()
        uneven[np.arange(len(OWNERS)), OWNERS] += worse * (OWNERS % 2)
        asked = Requirements(threshold=threshold, require=Tender(group_excess=0.2475))
        seen["group-excess", next(clauses(evaluation_of(uneven, asked), asked)).status.value] += 1
    for (name, status), count in sorted(seen.items()):
        print(f"{name}: {status} in {count / DRAWS:.1%}")


def recheck_() -> None:
    """Each policy is proved for its FAR limit on one sample, and rechecked on another."""
    rng, failed = np.random.default_rng(1), Counter()
    for _ in range(DRAWS):
        terms = Requirements(far_max=0.05)
        point = deployment(evaluation_of(scores_of(rng), terms), terms)
        sides = Expected(point.far, point.far_high, 0.05), Expected(point.frr, point.frr_high)
        asked = replace(
            terms,
            threshold=point.threshold,
            recheck=Recheck(*sides, "pass", 1, PEOPLE, confidence=0.95),
        )
        own, scores = np.equal.outer(OWNERS, np.arange(PEOPLE)), scores_of(rng)
        frr = special.ndtr(point.threshold - APART)
        changes = {
            "unchanged": 0,
            "twice the FAR": ~own
            * (point.threshold - threshold_for(2 * true_fpir(point.threshold))),
            "three times the FAR": ~own
            * (point.threshold - threshold_for(3 * true_fpir(point.threshold))),
            "twice the FRR": own * (special.ndtri(frr) - special.ndtri(2 * frr)),
            "three times the FRR": own * (special.ndtri(frr) - special.ndtri(3 * frr)),
        }
        for name, change in changes.items():
            checks = against_the_policy(evaluation_of(scores + change, asked), asked)
            failed[name] += any(check.status is Status.FAIL for check in checks)
    print("; ".join(f"{name}: fails in {count / DRAWS:.1%}" for name, count in failed.items()))


def monitor() -> None:
    """2,000 searches in four weeks, all by enrolled people, some of whom come far more often."""
    rng, failed, limit = np.random.default_rng(2), Counter(), 0.05
    days = {"time": ([738_000 + 7 * week for week in range(4)], np.arange(2000) % 4)}
    fixed = {f"{times} times the limit": threshold_for(times * limit) for times in (1, 1.5, 2)}
    for _ in range(DRAWS):
        scores = scores_of(rng, rng.choice(PEOPLE, 2000, p=rng.dirichlet(np.ones(PEOPLE))))
        order = np.argpartition(-scores, (0, 1), axis=1)[:, :2]
        top = np.take_along_axis(scores, order, axis=1)
        sample = evaluation_of(scores_of(rng), terms := Requirements(far_max=limit))
        chosen = {
            "tuned to the limit": sample.point(terms).threshold,
            "proved": deployment(sample, terms).threshold,
        }
        for name, threshold in (fixed | chosen).items():
            people = np.where(top > threshold, order + 1, -1)
            log = SearchLog(
                *people.T,
                top[:, 0],
                list(map(str, range(PEOPLE + 1))),
                np.ones(len(top), bool),
                days,
            )
            failed[name] += watch(policy_at(threshold, limit), log).decision.status is Status.FAIL
    print("; ".join(f"{name}: fails in {count / DRAWS:.1%}" for name, count in failed.items()))


def log(rows: int = 10_000_000) -> None:
    rng, searches = np.random.default_rng(3), np.arange(rows) // 2
    people = np.array([f"person-{n}" for n in range(5000)], object)
    times = np.datetime64("2026-01-01T00:00:00") + searches * 6
    columns = {
        "search": searches,
        "time": times.astype(str),
        "camera": np.array(["gate", "yard", "lobby"], object)[searches % 3],
        "person": people[rng.integers(5000, size=rows)],
        "score": (np.where(np.arange(rows) % 2, 0.25, 0.7) + 0.1 * rng.standard_normal(rows)).round(
            6
        ),
    }
    pd.DataFrame(columns).to_csv("log.csv", index=False)
    del columns, times
    save_policy(policy_at(0.5, 0.01), Path("policy.json"), Path())
    reading = (
        "import time, pandas; t = time.perf_counter(); pandas.read_csv('log.csv'); "
        "print(time.perf_counter() - t)"
    )
    runs = [
        (
            *peak_memory(["-m", "stand", "monitor", "policy.json", "log.csv"]),
            float(timed("-c", reading)[1]),
        )
        for _ in range(3)
    ]
    own, memory, peer = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{rows:,} rows: {own:.1f} s and {memory:.0f} MB; pandas reads them in {peer:.1f} s: "
        f"{own / peer:.2f}×"
    )


if __name__ == "__main__":
    cases = {case.__name__.rstrip("_"): case for case in (clauses_, recheck_, monitor, log)}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in sys.argv[1:] or cases:
            cases[name]()
