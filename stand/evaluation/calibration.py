"""What a run's scores mean as evidence."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.thresholds.curves import usual_fars
from stand.evaluation.thresholds.held_out import held_out_people
from stand.metrics.arrays import Bools, Floats
from stand.metrics.calibration import cllr, minimum_cllr, ratio_curve
from stand.model.kinds import Basis
from stand.model.requirements import Requirements
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.summary import Records, cells, concatenated

_MOST_SCORES, _FEWEST_SCORES = 20_000, 10


@dataclass(frozen=True)
class Calibration:
    """`points` are rising scores, each with one comparison's natural log-likelihood ratio."""

    points: tuple[tuple[float, float], ...]
    cllr: float
    minimum_cllr: float

    def ratio(self, score: float) -> float:
        """Beyond the points, it stays as it is at their ends."""
        scores, ratios = zip(*self.points, strict=True)
        return math.exp(min(float(np.interp(score, scores, ratios)), 700))


@dataclass(frozen=True)
class Meaning:
    """The share of strangers who get beyond a score, and its upper bound."""

    score: float
    strangers: float
    strangers_high: float
    basis: Basis | None = None


class _Scores(NamedTuple):
    """Similarities, how many comparisons each stands for, and which are of the first half."""

    values: Floats
    counts: Floats
    in_first_half: Bools

    def where(self, kept: Bools) -> "_Scores":
        return _Scores(self.values[kept], self.counts[kept], self.in_first_half[kept])


def meanings(evaluation: Evaluation, asked: Requirements) -> tuple[Meaning, ...]:
    """The scores that the usual shares of strangers reach, as measured."""
    terms = Requirements(
        far_max=asked.far_max,
        rates=asked.rates,
        gallery=asked.gallery,
        confidence=asked.bound_confidence,
    )
    points = (
        evaluation.point(replace(terms, far_max=far)) for far in usual_fars(evaluation, terms)
    )
    found = {
        point.threshold: Meaning(
            float(point.printed_threshold), point.far, point.far_high, point.basis
        )
        for point in points
        if point.far is not None and point.far_high is not None
    }
    return tuple(found.values())


def calibration_of(evaluation: Evaluation) -> Calibration | None:
    """Its Cllr is of each half of the people under the other half's fit. None for too few."""
    comparisons, rng = evaluation.comparisons, np.random.default_rng(0)
    if isinstance(comparisons, Searches) and comparisons.partial:
        return None
    people = comparisons.protocol.people
    held = held_out_people(comparisons.protocol, 0.5, 0)[people.on_tests] if people.count else None

    def scores(records: Records, counts: Floats | float = 1) -> _Scores:
        half = rng.random(len(records)) < 0.5 if held is None else held[records["test"]]
        found = _Scores(records["score"].copy(), np.broadcast_to(counts, len(records)), half)
        return found.where(np.isfinite(found.values))

    genuine = scores(_some(comparisons.genuine_cells, rng))
    sample = _impostor_sample(comparisons, rng)
    typical, impostors = scores(sample), scores(*_highest_and_rest(comparisons, sample))
    halves = [side.in_first_half for side in (genuine, typical, impostors)]
    if any(min(half.sum(), (~half).sum()) < _FEWEST_SCORES for half in halves):
        return None
    ratios = [np.empty(len(side.values)) for side in (genuine, typical)]
    for half in (False, True):
        curve = _curve(*(side.where(side.in_first_half != half) for side in (genuine, impostors)))
        for own, side in zip(ratios, (genuine, typical), strict=True):
            judged = side.in_first_half == half
            own[judged] = np.interp(side.values[judged], *curve)
    knots, values = _curve(genuine, impostors)
    points = sorted(zip((knots * comparisons.sign).tolist(), values.tolist(), strict=True))
    return Calibration(tuple(points), cllr(*ratios), minimum_cllr(genuine.values, typical.values))


def _curve(genuine: _Scores, impostors: _Scores) -> tuple[Floats, Floats]:
    return ratio_curve(genuine.values, impostors.values, impostors.counts)


def _impostor_sample(comparisons: Comparisons, rng: np.random.Generator) -> Records:
    if isinstance(comparisons, Searches):
        summary = comparisons.summary
        return _some(summary.sample if len(summary.sample) else summary.highest, rng)
    assert isinstance(comparisons, ListedPairs)
    pairs = comparisons.pairs.take(_some(np.flatnonzero(~comparisons.genuine), rng))
    return cells(pairs["score"] * comparisons.sign, pairs["test"], pairs["reference"])


def _highest_and_rest(comparisons: Comparisons, sample: Records) -> tuple[Records, Floats]:
    """All of the highest impostor scores, and the sample for the rest, each with its count."""
    level = comparisons.level_of(_MOST_SCORES)
    highest = comparisons.impostors_above(level)
    rest = sample.compress((sample["score"] <= level) & np.isfinite(sample["score"]))
    each = (comparisons.completed[0] - len(highest)) / max(len(rest), 1)
    return concatenated([highest, rest]), np.repeat([1, each], [len(highest), len(rest)])


def _some(records: Records, rng: np.random.Generator) -> Records:
    if len(records) <= _MOST_SCORES:
        return records
    return np.asarray(records.take(rng.choice(len(records), _MOST_SCORES, replace=False)))
