"""What a run's scores mean as evidence."""

import numpy as np

from stand.analysis.evaluation import Evaluation
from stand.analysis.thresholds.held_out import held_out_people
from stand.metrics.calibration import cllr, logistic_fit, minimum_cllr
from stand.model.deployment import Calibration
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.summary import Records, cells

_MOST_SCORES, _FEWEST_SCORES = 20_000, 10


def calibration_of(evaluation: Evaluation) -> Calibration | None:
    """Its Cllr is of each half of the people under the other half's fit. None for too few."""
    comparisons, rng = evaluation.comparisons, np.random.default_rng(0)
    if isinstance(comparisons, Searches):
        if comparisons.partial:
            return None
        summary = comparisons.summary
        impostors = summary.sample if len(summary.sample) else summary.highest
    else:
        assert isinstance(comparisons, ListedPairs)
        impostors = _some(comparisons.pairs.compress(~comparisons.genuine), rng)
        impostors = cells(
            impostors["score"] * comparisons.sign, impostors["test"], impostors["reference"]
        )
    sides = [_some(each, rng) for each in (comparisons.genuine_cells, impostors)]
    sides = [each.compress(np.isfinite(each["score"])) for each in sides]
    scores, people = [each["score"].copy() for each in sides], comparisons.protocol.people
    if people.count:
        held = held_out_people(comparisons.protocol, 0.5, 0)[people.on_tests]
        halves = [held[each["test"]] for each in sides]
    else:
        halves = [rng.random(len(each)) < 0.5 for each in sides]
    if any(min(half.sum(), (~half).sum()) < _FEWEST_SCORES for half in halves):
        return None
    ratios = [np.empty(len(each)) for each in scores]
    for side in (False, True):
        slope, intercept = logistic_fit(
            *(s[h != side] for s, h in zip(scores, halves, strict=True))
        )
        for own, values, half in zip(ratios, scores, halves, strict=True):
            own[half == side] = slope * values[half == side] + intercept
    slope, intercept = logistic_fit(*scores)
    seen = np.concatenate(scores) * comparisons.sign
    ends = float(seen.min()), float(seen.max())
    return Calibration(
        slope * comparisons.sign, intercept, *ends, cllr(*ratios), minimum_cllr(*scores)
    )


def _some(records: Records, rng: np.random.Generator) -> Records:
    if len(records) <= _MOST_SCORES:
        return records
    return np.asarray(records.take(rng.choice(len(records), _MOST_SCORES, replace=False)))
