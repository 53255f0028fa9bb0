"""The sweep against brute force and scikit-learn, on scores that are full of ties."""

import math
from fractions import Fraction
from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_curve

from stand.metrics.folds import most_accurate_threshold
from stand.metrics.sweep import Gap, Sweep
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.scores import scan
from stand.scores.stored import open_matrix

TIED = st.integers(-4, 4).map(lambda n: n / 4)
SCORES = st.lists(TIED, min_size=1, max_size=25)
WITH_FAILURES = st.lists(TIED | st.just(-math.inf), min_size=1, max_size=25)
RATES = st.sampled_from(["0", "0.01", "0.1", "0.2", "0.25", "0.3", "0.5", "1"])


def sweep_of(impostors, genuine):
    return Sweep.of(np.array(impostors, float), np.array(genuine, float))


def errors(impostors, genuine, threshold):
    far = Fraction(sum(score > threshold for score in impostors), len(impostors))
    return far, Fraction(sum(score <= threshold for score in genuine), len(genuine))


def every_point(impostors, genuine):
    return [errors(impostors, genuine, t) for t in sorted({-math.inf, *impostors, *genuine})]


def test_the_threshold_lies_midway_between_two_observed_scores():
    sweep = sweep_of([0.1, 0.2, 0.3, 0.9], [0.4, 0.5, 0.6, 0.95])
    threshold = sweep.for_far(0.25).middle
    assert (threshold, sweep.frr(threshold)) == (0.35, 0)


def test_the_eer_lies_on_the_line_between_sweep_points():
    assert sweep_of([0.1, 0.2, 0.3, 0.6], [0.5, 0.7, 0.8]).eer() == 0.25


def test_a_target_is_the_decimal_that_was_typed():
    assert math.floor(0.29 * 100) == 28
    sweep = sweep_of(range(100), np.arange(100) + 0.5)
    assert sweep.false_accepts(sweep.for_far(0.29).middle) == 29


@given(WITH_FAILURES, WITH_FAILURES, RATES)
def test_a_far_target_gives_the_lowest_frr_and_then_the_lowest_far(impostors, genuine, target):
    best = min(
        (frr, far) for far, frr in every_point(impostors, genuine) if far <= Fraction(target)
    )
    gap = sweep_of(impostors, genuine).for_far(float(target))
    if best[0] == 1:
        assert gap is None
    else:
        assert errors(impostors, genuine, gap.middle)[::-1] == best
        assert gap.middle not in impostors + genuine


@given(WITH_FAILURES, WITH_FAILURES, RATES)
def test_an_frr_target_gives_the_lowest_far_and_then_the_lowest_frr(impostors, genuine, target):
    usable = [p for p in every_point(impostors, genuine) if p[1] <= Fraction(target) and p[1] < 1]
    gap = sweep_of(impostors, genuine).for_frr(float(target))
    assert (gap and errors(impostors, genuine, gap.middle)) == min(usable, default=None)


@given(WITH_FAILURES, WITH_FAILURES, st.sampled_from(["0.1", "1", "3"]))
def test_a_ratio_gives_the_point_nearest_to_it(impostors, genuine, ratio):
    def distance(point):
        return abs(point[0] - Fraction(ratio) * point[1])

    points = every_point(impostors, genuine)
    gap = sweep_of(impostors, genuine).for_ratio(float(ratio))
    chosen = errors(impostors, genuine, gap.middle) if gap else points[-1]
    assert distance(chosen) == min(map(distance, points))


@given(SCORES, SCORES)
def test_the_sweep_and_its_eer_agree_with_scikit_learn(impostors, genuine):
    labels = [0] * len(impostors) + [1] * len(genuine)
    far, hits, _ = roc_curve(labels, impostors + genuine, drop_intermediate=False)
    sweep = sweep_of(impostors, genuine)
    own = [(sweep.far(t), 1 - sweep.frr(t)) for t in sweep.thresholds()]
    assert np.allclose(own[::-1], np.transpose([far, hits]))
    assert sweep.eer() == pytest.approx(np.interp(0, far + hits - 1, far))


def paged(scores, folder):
    """Impostor scores of which only a few are in memory at a time, with the others on disk."""
    np.save(folder / "scores.npy", np.where(np.isinf(scores), np.nan, scores)[:, None])
    tests = [Entry("", "stranger")] * len(scores)
    protocol = Protocol(RunKind.IDENTIFICATION, "", [Entry("", "enrolled")], tests)
    return open_matrix(protocol, folder / "scores.npy", 1).pair_trials.sweep.impostors


@given(WITH_FAILURES, WITH_FAILURES, RATES, st.integers(1, 7))
def test_scores_left_on_disk_give_the_same_answers(
    tmp_path_factory, impostors, genuine, target, kept
):
    held = sweep_of(impostors, genuine)
    with patch.multiple(scan, KEPT=kept, SAMPLED=16):
        on_disk = paged(np.array(impostors), tmp_path_factory.getbasetemp())
        read = Sweep(on_disk, len(impostors), held.genuine, len(genuine))
        assert read.for_far(float(target)) == held.for_far(float(target))
        assert read.for_frr(float(target)) == held.for_frr(float(target))
        assert read.eer() == held.eer()
        assert list(read.thresholds()) == list(held.thresholds())


def test_scores_of_many_pages_rank_exactly(tmp_path):
    scores = np.random.default_rng(0).integers(0, 300, 9000).astype(float)
    with patch.multiple(scan, KEPT=500, SAMPLED=200):
        read, descending = paged(scores, tmp_path), np.sort(scores)[::-1]
        assert all(read.above(level) == np.sum(scores > level) for level in range(-1, 301))
        assert all(read.from_top(index) == descending[index] for index in range(0, 9000, 97))


@given(st.lists(st.floats(-1e300, 1e300), min_size=2, max_size=2, unique=True).map(sorted))
def test_the_printed_threshold_stays_in_its_gap(ends):
    for low, high in (ends, (ends[0], math.nextafter(ends[0], math.inf))):
        gap = Gap(low, high)
        assert low <= float(f"{gap.middle:.{gap.digits()}g}") < high


@given(WITH_FAILURES, WITH_FAILURES)
def test_the_most_accurate_threshold_has_the_fewest_errors(impostors, genuine):
    def wrong(threshold):
        return sum(s > threshold for s in impostors) + sum(s <= threshold for s in genuine)

    same = np.repeat([False, True], [len(impostors), len(genuine)])
    threshold = most_accurate_threshold(np.array(impostors + genuine), same)
    assert wrong(threshold) == min(map(wrong, {-math.inf, *impostors, *genuine}))


def test_a_thinned_sweep_runs_from_accepting_all_to_accepting_none():
    rng = np.random.default_rng(0)
    sweep = Sweep.of(rng.normal(size=50_000), rng.normal(3, size=2_000))
    rates = [(sweep.far(t), sweep.frr(t)) for t in sweep.thinned(300)]
    assert (rates[0], rates[-1]) == ((1, 0), (0, 1)) and len(rates) < 310
    assert all(a[0] - b[0] < 0.03 and b[1] - a[1] < 0.03 for a, b in pairwise(rates))
