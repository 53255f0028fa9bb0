"""How often `stand diff` calls an equal algorithm worse, and what loss it finds.

Usage: python benchmarks/diff.py [DRAWS]
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from confidence import POPULATIONS, Design, protocol_of, sample
from threadpoolctl import threadpool_limits

from stand.evaluation.evaluation import Evaluation
from stand.jobs.diff.records import Trend
from stand.jobs.diff.verdict import trend_between
from stand.model.kinds import Rates
from stand.model.requirements import Requirements
from stand.scores.stored import open_matrix

DESIGNS = (
    Design("per-pair", 60, 4, 60, 0.01),
    Design("per-pair", 300, 2, 300, 0.01),
    Design("per-test", 100, 6, 70, 0.05),
    Design("per-test", 500, 3, 100, 0.05),
)
LOSSES = (0, 0.3, 0.6, 1)
"""How far the new algorithm's genuine scores fall, in units of the noise."""


def draws(design: Design, loss: float, count: int) -> str:
    """Both runs see the same people, and each has noise of its own on every score."""
    rng, population, own = np.random.default_rng(0), POPULATIONS[1], np.arange(design.enrolled)
    own, verdicts, frrs = own.repeat(design.images), [], []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for _ in range(count):
            people, runs = population.offsets(rng, design.people), []
            for name, fall in (("old", 0), ("new", loss)):
                scores = sample(population, design, rng, people)
                scores[np.arange(len(own)), own] -= fall + 1.7 * (design.rates == "per-pair")
                np.save(path := Path(folder, f"{name}.npy"), scores)
                runs.append(Evaluation.of(open_matrix(protocol_of(design), path, 1)))
            asked = Requirements(rates=Rates(design.rates), far_max=design.far)
            points = [run.point(asked) for run in runs]
            verdicts.append(trend_between(*runs, points, asked)[1])
            frrs.append([point.cost for point in points])
    (old, new), worse = np.mean(frrs, axis=0), verdicts.count(Trend.WORSE) / count
    if loss:
        return f"{worse:.0%} at {new:.1%}"
    return f"{old:.1%} | {worse:.1%} | {1 - verdicts.count(Trend.TOO_CLOSE) / count:.1%}"


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with ProcessPoolExecutor() as pool:
        rows = [
            [pool.submit(draws, design, loss, count // 5 if loss else count) for loss in LOSSES]
            for design in DESIGNS
        ]
        print("| Rates, limit | People × tests | FRR | Equal: worse | Equal: different | Found |")
        for design, row in zip(DESIGNS, rows, strict=True):
            print(f"| {design} | {' | '.join(cell.result() for cell in row)} |", flush=True)


if __name__ == "__main__":
    main()
