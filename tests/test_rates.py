"""Every kind of rates, from stored scores, against the definitions written out plainly."""

import math

import numpy as np
import pytest

import stand
from stand.evaluation.evaluation import Evaluations
from stand.jobs.exchange.formats.rows import ScoreFile
from stand.jobs.exchange.importing import import_file
from stand.model.requirements import Requirements
from stand.project import Project


def random_searches(seed):
    rng = np.random.default_rng(seed)
    references = [
        (f"p{person}", f"r{n}") for n, person in enumerate([0, 1, *rng.integers(4, size=4)])
    ]
    tests = [(f"p{person}", f"t{n}") for n, person in enumerate([0, 9, *rng.integers(6, size=12)])]
    same = np.array([[test[0] == reference[0] for reference in references] for test in tests])
    scores = (rng.integers(6, size=same.shape) + 3 * same).astype(float)
    scores[rng.random(len(tests)) < 0.15] = np.nan
    scores[:, rng.random(len(references)) < 0.1] = np.nan
    return tests, references, same, scores


def by_definition(same, scores, threshold):
    """(false accepts, impostor trials, false rejects, genuine trials) by kind, and SUCCESS."""
    accepted = scores > threshold
    enrolled, answered = same.any(axis=1), ~np.isnan(scores).all(axis=1)
    let_in, recognised = (accepted & ~same).any(axis=1), (accepted & same).any(axis=1)
    scores = np.nan_to_num(scores, nan=-math.inf)
    first = np.where(same, scores, -math.inf).max(1) > np.where(same, -math.inf, scores).max(1)
    counts = {
        "per-test": (let_in, np.ones_like(let_in), enrolled & ~recognised, enrolled),
        "per-pair": (accepted & ~same, ~same, ~accepted & same, same),
        "open-set": (let_in & ~enrolled, ~enrolled, enrolled & ~(recognised & first), enrolled),
    }
    success = np.mean(answered & ~let_in & (recognised | ~enrolled))
    return {kind: tuple(int(c.sum()) for c in each) for kind, each in counts.items()}, success


def rank_of(test, references, row):
    best = {}
    for (subject, _), score in zip(references, row, strict=True):
        if not math.isnan(score):
            best[subject] = max(best.get(subject, -math.inf), score)
    return sum(score >= best[test[0]] for score in best.values()) if test[0] in best else math.inf


@pytest.mark.parametrize("seed", range(24))
def test_stored_figures_match_their_definitions(tmp_path, seed):
    tests, references, same, scores = random_searches(seed)
    sign = -1 if seed % 2 else 1
    file = ScoreFile(
        sign * scores.ravel(),
        same.ravel(),
        [test for test in tests for _ in references],
        references * len(tests),
    )
    project, asked = Project(out=tmp_path), lambda *_: Requirements(far_max=0.25)
    result = stand.load(
        import_file(file, "any", project, sign < 0, False, asked, Evaluations()).path
    )
    everywhere = [by_definition(same, scores, level - 0.5)[0] for level in range(11)]
    for point in result.operating_points:
        options = [counts[point.rates] for counts in everywhere]
        best = min((fr, fa) for fa, impostors, fr, _ in options if fa <= impostors / 4)
        if point.threshold is None:
            assert best[0] == point.genuine_trials
            continue
        counts, success = by_definition(same, scores, sign * point.threshold)
        stated = (
            point.false_accepts,
            point.impostor_trials,
            point.false_rejects,
            point.genuine_trials,
        )
        assert stated == counts[point.rates] and (stated[2], stated[0]) == best
        assert point.success == (None if point.rates == "per-pair" else success)
        assert point.far_low <= point.far <= point.far_high
        assert point.frr_low <= point.frr <= point.frr_high
    for curve in result.sweeps:
        for point in curve.points:
            counts, success = by_definition(same, scores, sign * point.threshold)
            accepts, impostors, rejects, genuine = counts[curve.rates]
            assert (point.far, point.frr) == (accepts / impostors, rejects / genuine)
            assert point.success in (None, success)
    ranks = np.array([rank_of(t, references, row) for t, row in zip(tests, scores, strict=True)])
    for point in result.cmc:
        assert point.rate == np.mean(ranks[same.any(axis=1)] <= point.rank)
    assert (
        sum(each.genuine + each.impostor for each in result.histogram) == np.isfinite(scores).sum()
    )
