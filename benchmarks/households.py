"""How often a household's threshold is over its limit on other strangers, with and without a crowd.

Usage: python benchmarks/households.py DATA [DRAWS]
DATA holds embeddings and edgeface, as for the tests.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from stand.decision.deploying import deployment
from stand.evaluation.evaluation import Evaluation
from stand.model.entries import Entry
from stand.model.figures import Origin
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.requirements import Requirements
from stand.scores.comparisons import Crowd, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan

FAR, CROWD = 0.01, 1000


def searches(vectors, subjects, references, tests, crowd=None):
    sides = ([Entry(str(row), subjects[row]) for row in rows] for rows in (references, tests))
    protocol = Protocol(RunKind.IDENTIFICATION, "", *sides)
    return Searches.of(Scan.of(protocol, Product(vectors, tests, references, "cosine")), 1, crowd)


def one_draw(rng, vectors, subjects, rows_of, people):
    """Without a crowd and with one: the FAR on all other strangers, the FRR, and whether proved."""
    chosen = rng.choice([name for name, rows in rows_of.items() if len(rows) >= 8], people, False)
    own = np.array([rng.permutation(rows_of[name])[:8] for name in chosen])
    others = rng.permutation([rng.choice(rows) for n, rows in rows_of.items() if n not in chosen])
    references, tests = own[:, :3].ravel(), own[:, 3:].ravel()
    later = (vectors[others[CROWD:]] @ vectors[references].T).max(axis=1)
    for crowd in (None, Crowd(searches(vectors, subjects, references, others[:CROWD]))):
        evaluation = Evaluation.of(searches(vectors, subjects, references, tests, crowd))
        point = deployment(evaluation, Requirements(far_max=FAR))
        yield (later > evaluation.level(point)).mean(), point.cost, point.origin is Origin.PROVED


def main():
    data, draws = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 300
    with (data / "embeddings/lfw.csv").open(encoding="utf-8") as file:
        subjects = [row["subject"] for row in csv.DictReader(file)]
    rows_of = defaultdict(list)
    for row, subject in enumerate(subjects):
        rows_of[subject].append(row)
    for model, folder in (("MobileFace", "embeddings"), ("EdgeFace", "edgeface")):
        vectors = np.load(data / folder / "lfw.npy").astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        for people in (6, 40):
            rng = np.random.default_rng(people)
            found = [list(one_draw(rng, vectors, subjects, rows_of, people)) for _ in range(draws)]
            far, frr, proved = np.array(found).T
            for at, name in enumerate(("alone", "with a crowd")):
                print(
                    f"{model}, {people} people, {name}: over 1% {np.mean(far[at] > FAR):.1%}, "
                    f"proved {proved[at].mean():.1%}, FRR {frr[at].mean():.1%}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
