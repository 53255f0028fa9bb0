"""Ready-made vectors: every figure against a float64 brute force."""

import math
from unittest.mock import patch

import numpy as np
import pytest
from support import exported, figures

import stand
from stand.scores import eight_bit, product, scan

METRICS = ("cosine", "dot", "euclidean")


def people(seed, count=40):
    """Vectors with failures and with ties, or with scores too close for float32 to tell apart."""
    rng = np.random.default_rng(seed)
    subjects = np.append([0, 0, 1, 1, 99], rng.integers(9, size=count - 5))
    vectors = rng.integers(-2, 3, (100, 5))[subjects] + rng.integers(-1, 2, (count, 5))
    vectors = vectors * 10.0 ** (3 * (seed % 3 - 1)) if seed % 2 else vectors.astype(float)
    if seed % 2:
        vectors *= 1 + 1e-8 * rng.standard_normal(vectors.shape)
    vectors[4:][rng.random(count - 4) < 0.1] = np.nan
    is_reference = np.append([1, 0, 1, 0, 0], rng.random(count - 5) < 0.4).astype(bool)
    return vectors, subjects, is_reference


def similarities(metric, first, second):
    first, second = first[:, None], second[None]
    if metric == "euclidean":
        return -np.sqrt(((first - second) ** 2).sum(axis=2))
    dots, squares = (first * second).sum(axis=2), (first**2).sum(axis=2) * (second**2).sum(axis=2)
    with np.errstate(invalid="ignore"):
        return dots / np.sqrt(squares) if metric == "cosine" else dots


def trials(scores, same, made, pairs):
    """For each kind of rates, the impostor and the genuine scores, with -inf for a failure."""
    scores = np.nan_to_num(scores, nan=-math.inf)
    own, other = (np.where(made & side, scores, -math.inf).max(axis=1) for side in (same, ~same))
    enrolled = (same & made).any(axis=1)
    return {
        "per-pair": (scores[pairs & ~same], scores[pairs & same]),
        "per-test": (other, own[enrolled]),
        "open-set": (other[~enrolled], np.where(own > other, own, -math.inf)[enrolled]),
    }


def assert_best(point, impostors, genuine, sign):
    """No threshold within the FAR has fewer errors, and the stated one gives those stated."""

    def errors(threshold):
        return int((genuine <= threshold).sum()), int((impostors > threshold).sum())

    every = map(errors, {-math.inf, *impostors, *genuine})
    best = min(each for each in every if each[1] <= point.far_max * len(impostors) + 1e-9)
    if point.threshold is None:
        assert best[0] == len(genuine) or not len(impostors)
        return
    assert (point.false_rejects, point.false_accepts) == best == errors(sign * point.threshold)
    assert (point.impostor_trials, point.genuine_trials) == (len(impostors), len(genuine))


@pytest.fixture(autouse=True)
def no_report():
    with patch("stand.api.reporting.refresh_report"):  # it takes longer than all the rest of a run
        yield


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("all_pairs", [False, True])
def test_figures_equal_a_brute_force_at_any_tile_size(folder, all_pairs, metric, seed):
    vectors, subjects, is_reference = people(seed + 4 * METRICS.index(metric))
    labels = {"subject": subjects, "role": np.where(is_reference, "reference", "test")}
    everyone = np.ones(len(vectors), bool)
    tests, references = (everyone, everyone) if all_pairs else (~is_reference, is_reference)
    scores = similarities(metric, vectors[tests], vectors[references])
    same = subjects[tests][:, None] == subjects[references]
    made = ~np.eye(len(same), dtype=bool) if all_pairs else np.ones_like(same)
    expected = trials(scores, same, made, np.triu(made) if all_pairs else made)
    sign, results = -1 if metric == "euclidean" else 1, []
    for tile, kept, workers in (((1024, 1024), 10_000, 1), ((7, 3), 10_000, 2), ((16, 9), 40, 2)):
        with (
            patch.object(product, "TILE_SHAPE", tile),
            patch.multiple(scan, KEPT=kept, SAMPLED=64),
        ):
            options = {"all_pairs": all_pairs, "metric": metric, "workers": workers}
            (result,) = stand.run(embeddings=vectors, labels=labels, far_max=0.2, **options).results
            asked = stand.threshold(result.path, far=0.6, rates="per-pair").measured
        for point in (*result.operating_points, *result.tar_table, asked):
            assert_best(point, *expected[point.rates], sign)
        results.append(result)
    assert figures(results[0]) == figures(results[1])
    for name in ("operating_points", "tar_table", "cmc", "tests", "extremes"):
        assert getattr(results[0], name) == getattr(results[2], name)
    assert results[0].sweep("per-pair").eer == results[2].sweep("per-pair").eer
    assert results[2].sweep("per-pair").sampled_beyond and len(results[0].operating_points) == 3

    scores = np.where(made, np.nan_to_num(scores, nan=-math.inf), -math.inf)
    names = np.unique(subjects[references])
    best = np.stack([scores[:, subjects[references] == name].max(axis=1) for name in names], axis=1)
    own = np.where(same, scores, -math.inf).max(axis=1)
    ranks = np.where(own > -math.inf, (best >= own[:, None]).sum(axis=1), math.inf)
    for point in results[0].cmc:
        assert point.rate == np.mean(ranks[(same & made).any(axis=1)] <= point.rank)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("seed", "count"), [(0, 25), (1, 25), (2, 900), (3, 900)])
def test_listed_pairs_equal_a_brute_force(folder, metric, seed, count):
    vectors, subjects, _ = people(seed, 60)
    every = np.argwhere(np.tri(60, k=-1))[np.random.default_rng(seed).permutation(60 * 59 // 2)]
    first, second = np.unique(np.vstack([[1, 0], [2, 0], every[:count]]), axis=0).T
    lines = "".join(f"i{a},i{b}\n" for a, b in zip(first, second, strict=True))
    labels = {"image": [f"i{n}" for n in range(60)], "subject": subjects}
    pairs = folder.write("pairs.csv", f"image1,image2\n{lines}")
    options = {"metric": metric, "far_max": 0.2, "pairs": pairs}
    (result,) = stand.run(embeddings=vectors, labels=labels, **options).results
    scores = np.nan_to_num(similarities(metric, vectors, vectors)[first, second], nan=-math.inf)
    same = subjects[first] == subjects[second]
    for point in (result.operating_point(), *result.tar_table):
        assert_best(point, scores[~same], scores[same], result.run.sign)


@pytest.mark.skipif(not eight_bit.available(), reason="needs exact 8-bit products")
@pytest.mark.parametrize("metric", ["cosine", "dot"])
@pytest.mark.parametrize("all_pairs", [False, True])
def test_eight_bit_screening_changes_no_figure(folder, metric, all_pairs):
    rng = np.random.default_rng(0)
    subjects = np.arange(1200) // 2
    vectors = rng.standard_normal((600, 96))[subjects] + rng.standard_normal((1200, 96))
    vectors[::50, 0] *= 30  # far beyond the 8 bits that the other rows need
    vectors[7::97], vectors[900:920] = np.nan, vectors[100:120]
    labels = {"subject": subjects, "role": ["reference", "test"] * 600}
    options = {"all_pairs": all_pairs, "metric": metric, "rates": "per-pair", "far_max": 1e-4}
    found, bounds = [], eight_bit.Tests.bounds
    for lengths in ((), eight_bit.LENGTHS):
        with (
            patch.multiple(product, TILE_SHAPE=(256, 100), COSTLY_MULTIPLICATIONS=0),
            patch.multiple(scan, KEPT=300, SAMPLED=1000),
            patch.object(eight_bit, "LENGTHS", lengths),
            patch.object(eight_bit.Tests, "bounds", autospec=True, side_effect=bounds) as used,
        ):
            (result,) = stand.run(embeddings=vectors, labels=labels, cache=False, **options).results
            found.append((figures(result), stand.threshold(result.path, far=0.003).point))
    assert found[0] == found[1] and used.call_count > 10


@pytest.mark.skipif(not eight_bit.available(), reason="needs exact 8-bit products")
def test_the_eight_bit_bound_holds_even_along_the_rounding_error():
    rng = np.random.default_rng(0)
    rows = rng.standard_t(3, (300, 128))
    rows = (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)
    references = eight_bit.References.of(rows)
    errors = rows - references.levels.T * references.steps[:, None]
    for tests in (rows, errors / np.linalg.norm(errors, axis=1, keepdims=True)):
        rough = eight_bit.Tests(tests, references)
        room = rough.bounds(0, 300) + rough.margin[:, None] - tests.astype(float) @ rows.T
        assert room.min() > 0 and np.median(room) < 0.05


def test_a_groups_errors_are_those_of_its_own_tests(folder):
    vectors, subjects, is_reference = people(0)
    sites = np.where(subjects % 2, "north", "south")
    labels = {
        "subject": subjects,
        "role": np.where(is_reference, "gallery", "probe"),
        "site": sites,
    }
    with patch.multiple(scan, KEPT=20, SAMPLED=64):
        (result,) = stand.run(
            embeddings=vectors, labels=labels, far_max=0.3, rates="per-pair"
        ).results
    assert [group.value for group in result.groups] == ["north", "south"]
    for group in result.groups:
        tests, point = ~is_reference & (sites == group.value), group.operating_point
        accepted = similarities("cosine", vectors[tests], vectors[is_reference]) > point.threshold
        same = subjects[tests][:, None] == subjects[is_reference]
        assert point.false_accepts == (accepted & ~same).sum()
        assert point.false_rejects == (~accepted & same).sum()
        assert point.impostor_trials == (~same).sum()


@pytest.mark.slow
def test_all_pairs_of_lfw_give_the_known_false_rejects(folder, data):
    files = ("--embeddings", data / "embeddings/lfw.npy", "--labels", data / "embeddings/lfw.csv")
    printed = folder.stand("run", *files, "--name", "mobile", "--details").stdout
    table = {point.far_max: point for point in folder.result("mobile").tar_table}
    assert (table[0.01].genuine_trials, table[0.01].impostor_trials) == (207_771, 24_295_729)
    rejects = [table[far].false_rejects for far in (1e-2, 1e-3, 1e-4, 1e-5, 1e-6)]
    assert rejects == [2328, 10_727, 26_287, 48_546, 113_098] and "87.35%" in printed
    asked = ("--far", "1e-3", "--far", "1e-6", "--as-measured")
    answers = folder.stand("threshold", "mobile", *asked, code=1).stdout  # the second rejects most
    assert "10,727 of" in answers and "113,098 of" in answers and " 0.0000988% " in answers


def test_a_run_that_is_stopped_keeps_the_tiles_that_it_finished(folder):
    vectors, subjects, _ = people(0)
    summary, done = scan.Reader.summary, []

    def stopping(reader, *arguments):
        if len(done) == 3:
            raise KeyboardInterrupt
        done.append(reader)
        return summary(reader, *arguments)

    with patch.multiple(product, TILE_SHAPE=(8, 8), COSTLY_MULTIPLICATIONS=0):
        with patch.object(scan.Reader, "summary", stopping), pytest.raises(KeyboardInterrupt):
            stand.run(embeddings=vectors, labels=subjects, workers=1)
        (resumed,) = stand.run(embeddings=vectors, labels=subjects).results
    tiles = [(line["tile"], "cached" in line) for line in folder.log()[3:]]
    assert tiles == [(1, True), (2, True), (3, True), (4, False), (5, False)]
    (whole,) = stand.run(embeddings=vectors, labels=subjects, out="whole").results
    assert figures(resumed) == figures(whole)


def test_a_rerun_takes_its_scores_from_their_file_unless_that_is_damaged(folder):
    vectors, subjects, _ = people(0)
    (first,) = stand.run(embeddings=vectors, labels=subjects).results
    for is_damaged in (False, True):
        if is_damaged:
            file = folder / "results" / first.run.scores_file
            file.write_bytes(file.read_bytes()[:-1])
        (again,) = stand.run(embeddings=vectors, labels=subjects).results
        assert folder.log()[-1].get("cached", False) != is_damaged
        assert figures(again) == figures(first)
    assert stand.threshold(again).algorithm == first.algorithm


def test_vectors_of_two_models_are_ranked_together_and_export_their_scores(folder):
    vectors, subjects, _ = people(0)
    noisy = vectors + np.random.default_rng(0).normal(0, 3, vectors.shape)
    for name, each in (("noisy", noisy), ("clean", vectors)):
        stand.run(embeddings=each, labels=subjects, name=name)
    ranking = stand.compare(far_max=0.1)
    assert [standing.algorithm for standing in ranking.standings] == ["clean", "noisy"]
    scores = similarities("cosine", noisy, noisy)[np.triu_indices(40, 1)]
    found = np.sort(exported(folder.result("noisy")))
    assert found == pytest.approx(np.sort(scores), nan_ok=True)
