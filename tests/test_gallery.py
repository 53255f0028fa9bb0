"""Answers for the gallery that will be deployed."""

import csv
import shutil
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest
from support import ROOT, checks, evaluation, facts

import stand
from benchmarks.gallery import simulated, thresholds
from stand.decision.deploying import deployment
from stand.evaluation.rates import gallery as counting
from stand.model.requirements import Requirements
from stand.scores import scan
from stand.scores.matches import matches_of

TREE = "[events.dim]\nmax_error = 0.5\nfault = 'brightness'\nfactor = [0.99, 0.9]"


def crowd(people, seed=0, length=16, noise=0.6, references=1, tests=2):
    rng, each = np.random.default_rng(seed), references + tests
    subjects = np.arange(people).repeat(each)
    vectors = rng.standard_normal((people, length))[subjects]
    vectors += noise * rng.standard_normal(vectors.shape)
    roles = np.where(np.arange(len(subjects)) % each < references, "reference", "test")
    return vectors, {"subject": subjects, "role": roles}


def by_every_gallery(best, owners, threshold, size):
    """FPIR and FNIR from each test's best score against each person, who are the columns."""
    let_in, missed = [], []
    for row, owner in zip(best, owners, strict=True):
        others = [score for person, score in enumerate(row) if person != owner]
        drawn = combinations(others, min(size, len(others)))
        let_in.append(np.mean([max(each) > threshold for each in drawn]))
        if owner < len(row):
            rivals = combinations(others, size - 1)
            missed.append(np.mean([row[owner] <= max(threshold, *e, threshold) for e in rivals]))
    return np.mean(let_in), np.mean(missed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("all_pairs", [False, True])
def test_measured_rates_equal_the_mean_over_every_smaller_gallery(folder, seed, all_pairs):
    rng = np.random.default_rng(seed)
    subjects = np.arange(9).repeat(4)
    vectors = (rng.integers(-2, 3, (9, 4))[subjects] + rng.integers(-1, 2, (36, 4))).astype(float)
    vectors[[3, 5]] = np.nan
    is_reference = (np.arange(36) % 4 < 2) & (subjects < 7)
    labels = {"subject": subjects, "role": np.where(is_reference, "reference", "test")}
    scores = np.nan_to_num(vectors @ vectors.T, nan=-np.inf)
    np.fill_diagonal(scores, -np.inf)
    tests, references = (subjects >= 0,) * 2 if all_pairs else (~is_reference, is_reference)
    people = np.unique(subjects[references])
    best = np.array([scores[tests][:, references & (subjects == p)].max(axis=1) for p in people]).T
    levels = np.unique(best[np.isfinite(best)])
    # So few scores are kept that the answers take further passes.
    with patch.multiple(scan, KEPT=30, SAMPLED=64), patch.object(counting, "_FIRST_PAIRS", 4):
        stand.run(embeddings=vectors, labels=labels, metric="dot", all_pairs=all_pairs, name="v")
        for size in (1, 3, len(people)):
            at = stand.threshold("v", at=2.5, gallery=size).point
            assert (at.far, at.frr) == pytest.approx(
                by_every_gallery(best, subjects[tests], 2.5, size)
            )
            point = stand.threshold("v", far=0.3, gallery=size).measured
            every = [by_every_gallery(best, subjects[tests], level, size) for level in levels]
            expected = next(rates for rates in every if rates[0] <= 0.3 + 1e-12)
            assert (point.far, point.frr) == pytest.approx(expected) and point.basis == "measured"
            assert point.far_low <= point.far <= point.far_high

            every = [by_every_gallery(best, subjects[tests], levels[0] - 1, size), *every[:-1]]
            point = stand.threshold("v", frr=0.6, gallery=size).point
            expected = min(rates for rates in np.round(every, 12).tolist() if rates[1] <= 0.6)
            assert [point.far, point.frr] == pytest.approx(expected) and point.gallery == size
            point = stand.threshold("v", ratio=0.5, gallery=size).point
            nearest = min(abs(far - 0.5 * frr) for far, frr in every)
            assert abs(point.far - 0.5 * point.frr) == pytest.approx(nearest)


@pytest.mark.parametrize("size", [500, 50_000])
def test_beyond_the_tested_gallery_a_stricter_threshold_never_finds_more_people(folder, size):
    vectors, labels = crowd(200, noise=0.9)
    (result,) = stand.run(embeddings=vectors, labels=labels).results
    gallery = counting.GalleryCounting(evaluation(result).comparisons, size)
    assert (np.diff([gallery.rejects(level).rate for level in np.linspace(0.3, 1, 60)]) >= 0).all()
    most = gallery.rejects(0.85).rate
    point = stand.threshold(result, frr=most, gallery=size).point
    assert point.frr == pytest.approx(most) and point.far <= gallery.accepts(0.84).rate


def test_a_part_of_one_test_still_misses_a_limit_on_the_fnir(folder):
    vectors, labels = crowd(60, seed=1, noise=0.35)
    stand.run(embeddings=vectors, labels=labels, name="v")
    rate = stand.threshold("v", at=0.0, gallery=70).point.frr
    assert 0 < rate < 0.5 / 120
    printed = folder.call("threshold", "v", "--frr", 0, "--gallery", 70)[1]
    assert "no usable threshold for 70 people enrolled" in printed
    terms = "--gallery", 70, "--far-max", 0.2, "--as-measured"
    rate = stand.compare(gallery=70, far_max=0.2, as_measured=True).decision.point.frr
    code, printed, *_ = folder.call("compare", *terms, "--frr-max", rate * (1 - 1e-6))
    assert code == 1 and "is just over its limit" in printed


@pytest.mark.slow
def test_lfws_first_images_give_the_known_rates(folder, data):
    with (data / "embeddings/lfw.csv").open(encoding="utf-8") as file:
        names, firsts = np.unique(
            [row["subject"] for row in csv.DictReader(file)], return_index=True
        )
    vectors = np.load(data / "embeddings/lfw.npy")[firsts]
    labels = {"subject": [*names, *names], "role": np.repeat(["reference", "test"], len(names))}
    (result,) = stand.run(embeddings=np.vstack([vectors, 2 * vectors]), labels=labels).results
    matches = matches_of(evaluation(result).comparisons, 1 << 16)
    for threshold, expected in {
        0.45: ("0.880%", "2.601%", "18.42%", "19.89%"),
        0.5: ("0.208%", "0.622%", "4.99%", "5.08%"),
        0.55: ("0.043%", "0.128%", "1.068%", "1.062%"),
    }.items():
        found = [
            stand.threshold(result, at=threshold, gallery=size).point.far
            for size in (100, 300, 2500)
        ]
        found.append(matches.projected_fpir(threshold, 2500))
        for rate, known in zip(found, expected, strict=True):
            assert f"{rate:.{len(known.partition('.')[2]) - 1}%}" == known


def test_each_answer_says_how_it_was_found_and_only_an_estimate_fails_the_gate(folder):
    vectors, labels = crowd(200, length=32)
    stand.run(embeddings=vectors, labels=labels, name="v")
    answers = {
        n: folder.json("threshold", "v", "--far", "20%", "--gallery", n, "--as-measured")
        for n in ("100", "500", "50,000")
    }
    assert [each["point"]["basis"] for each in answers.values()] == [
        "measured",
        "projected",
        "projected",
    ]
    assert [each["point"]["margin"] for each in answers.values()] == [None, True, True]
    levels = [each["point"]["threshold"] for each in answers.values()]
    assert levels == sorted(levels) and answers["50,000"]["decision"]["enrolled"] == 50_000
    projected = answers["500"]["point"]
    share = projected["false_accepts"] / (400 * 199)
    assert projected["far"] == pytest.approx(1 - (1 - share) ** 500) and projected["far"] <= 0.2
    assert checks(stand.threshold("v", far=0.2, gallery=50_000))["far"] == "unproved"

    gate = ("compare", "--far-max", "20%", "--frr-max", "99%", "--gallery")
    assert folder.json(*gate, 500)["decision"]["enrolled"] == 500
    assert checks(folder.json(*gate, 50_000, code=1))["far"] == "unproved"
    assert "The size of the gallery" in stand.report(gallery=500).read_text(encoding="utf-8")


def test_a_proved_threshold_is_stricter_or_says_what_it_would_take(folder):
    vectors, labels = crowd(200, length=32)
    stand.run(embeddings=vectors, labels=labels, name="v")
    choice = stand.threshold("v", far=0.2, gallery=500)
    assert choice.point.threshold > choice.measured.threshold and choice.far_bound <= 0.2
    options = ("--far", "0.1%", "--gallery", 5000, "--confidence", 0.95)
    lacking = folder.json("threshold", "v", *options, code=1)
    assert lacking["verdict"] == "not enough data" and lacking["point"]["origin"] == "unproved"
    assert checks(lacking)["far"] == "unproved"


def test_every_command_asks_for_the_same_number_of_people(folder):
    vectors, labels = crowd(200, length=32)
    terms, plan = {"gallery": 5000}, stand.sample_size("0.1%", gallery=5000, people=200)
    for answer in (
        stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.001, **terms),
        stand.threshold("v", far=0.001, confidence=0.95, **terms),
        stand.compare(confidence=0.95),
    ):
        assert facts(answer, "far")["people_needed"] == plan.people


def test_one_more_person_than_was_tested_changes_little(folder):
    vectors, labels = crowd(200, noise=0.9)
    stand.run(embeddings=vectors, labels=labels, name="v")
    for level in (0.3, 0.99):
        tested, more = (stand.threshold("v", at=level, gallery=n).point for n in (200, 201))
        assert more.frr == pytest.approx(tested.frr, abs=0.002)
        assert more.far_high >= tested.far_high - 1e-9
    assert checks(stand.threshold("v", at=1.5, gallery=5000))["far"] == "unproved"


@pytest.mark.slow
def test_thresholds_hold_on_a_population_with_wolves_and_look_alikes():
    for line in thresholds(simulated(20_000), 1000, 20):
        target, spread, in_range, _, missed = line.strip("| ").split(" | ")[2:]
        assert 0.05 < float(spread.split(", ")[1]) / float(target) < 2
        assert float(in_range) >= 85 and float(missed) <= 5


def test_results_of_format_1_answer_for_a_gallery(folder):
    shutil.copytree(ROOT / "tests/stored/format-1", folder.path, dirs_exist_ok=True)
    assert stand.threshold("levels", far=0.2, gallery=2).point.basis == "measured"
    assert "Test more people" in stand.threshold("levels", far=0.01, gallery=5000).answer


def test_the_fault_tree_runs_at_the_gallerys_threshold_or_at_a_given_one(folder):
    folder.people().write("tree.toml", TREE)
    folder.write("stand.toml", "gallery = 2\nfar_max = 0.25")
    folder.run("--faults", "tree.toml")
    result = folder.result()
    assert (
        result.fault_tree.threshold
        == result.deployment.threshold
        != result.operating_point("per-test").threshold
    )
    assert stand.compare().standings[0].tree == "pass"
    assert (alone := stand.compare(gallery=1)).results[0].fault_tree.threshold == alone.threshold

    folder.write("stand.toml", "")
    folder.run("--faults", "tree.toml", "--threshold", -3, code=1)
    result = folder.result()
    assert (result.fault_tree.threshold, result.operating_point().frr) == (-3, 3 / 5)
    assert result.fault_tree.clean == 2 / 5
    assert "Name that one with --only" in folder.refusal("run", "--threshold", 1)


def test_the_rates_at_a_given_threshold(folder):
    folder.people().run()
    first, second = folder.json("threshold", "levels", "--at", -3, "--at", -60, code=1)
    assert (first["point"]["far"], first["point"]["frr"]) == (0, 3 / 5)
    assert (second["point"]["far"], second["point"]["frr"]) == (1 / 6, 0)
    assert (checks(first)["far"], checks(second)["far"]) == ("unproved", "fail")


def test_distractors_turn_an_estimate_into_a_measurement(folder):
    vectors, labels = crowd(30)
    np.save("absent.npy", np.random.default_rng(1).standard_normal((2000, 16)))
    asked = {"embeddings": vectors, "labels": labels, "gallery": 2000, "far_max": 0.3}
    assert stand.run(**asked).decision.point.basis == "projected"
    assert stand.run(**asked, distractors="absent.npy").decision.point.basis == "measured"
    stand.run(
        **asked | {"embeddings": np.vstack([vectors[:-1], [[np.nan] * 16]])},
        distractors="absent.npy",
    )
    assert next(t.value.trials for t in stand.terms() if t.term == "FTE") == 30
    lacking = stand.threshold("embeddings", far=0.001, confidence=0.95)
    assert lacking.point.gallery == 2000 and facts(lacking, "far")["people"] == 30
    np.save("absent.npy", np.ones((5, 3)))
    with pytest.raises(stand.StandError, match="one model"):
        stand.run(**asked, distractors="absent.npy")


def test_a_distractor_with_no_template_does_not_count_as_enrolled(folder):
    folder.people().plugin(build="if level == 77:\n    raise NoTemplate('no face')")
    for level in (40, 77, 151):
        folder.level(f"absent/{level}.png", level)
    folder.run("--distractors", "absent", "--far-max", 0.2)
    assert stand.compare().decision.enrolled == 5
    assert stand.threshold("levels", at=-2, gallery=5).point.far == pytest.approx(1 / 6)
    assert stand.threshold("levels", at=-2, gallery=6).point.basis == "projected"
    folder.level("absent/ann.png", 11)
    assert "also in a database" in folder.refusal("run", "--distractors", "absent")


@pytest.mark.parametrize("fuse", ["best", "mean"])
def test_smaller_enrolments_equal_runs_that_had_only_those_photos(folder, fuse):
    vectors, labels = crowd(40, noise=0.8, references=3)
    asked = {"far_max": 0.2, "references_per_person": "1,3", "fuse": fuse}
    (standing,) = stand.run(embeddings=vectors, labels=labels, **asked).standings
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    for each in standing.enrolments:
        kept = (np.arange(200) % 5 < each.references) | (labels["role"] == "test")
        own = {name: column[kept] for name, column in labels.items()}
        if fuse == "mean":
            own["template"] = np.where(
                own["role"] == "test", -1 - np.arange(kept.sum()), own["subject"]
            )
        point = (
            stand.run(embeddings=units[kept], labels=own, far_max=0.2, out="alone")
            .standings[0]
            .point
        )
        assert (each.point.far, each.point.frr) == (point.far, point.frr)
    assert standing.enrolments[0].point.frr > standing.enrolments[1].point.frr
    assert folder.json("compare", "--fuse", "mean")["decision"]["policy"]["fuse"] == "mean"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_larger_gallery_never_lets_fewer_in_or_gets_a_laxer_threshold(folder, seed):
    rng = np.random.default_rng(seed)
    people, references = int(rng.integers(30, 130)), int(rng.integers(1, 4))
    vectors, labels = crowd(people, seed, int(rng.choice([8, 32])), references=references)
    vectors += rng.random(people).repeat(references + 2)[:, None] ** 8  # a few are wolves
    labels["role"][labels["subject"] >= rng.uniform(0.7, 1) * people] = "test"
    metric, sign = ("euclidean", -1) if seed % 2 else ("cosine", 1)
    ranking = stand.run(embeddings=vectors, labels=labels, metric=metric, all_pairs=seed % 4 == 3)
    scores, tested = evaluation(ranking.results[0]).comparisons, evaluation(ranking.results[0])
    near = tested.enrolled.people + np.arange(-2, 4)
    sizes = sorted({1, 10, *near.tolist(), *rng.integers(2, 400, 8).tolist(), 3000, 10**5})
    galleries, bases = [counting.GalleryCounting(scores, size) for size in sizes], set()
    for far in (0.3, 0.05, 0.01, 0.001):
        points = [each.for_far(far) for each in galleries]
        asked = (Requirements(far_max=far, gallery=size, confidence=0.9) for size in sizes)
        for found in (points, [deployment(tested, terms) for terms in asked]):
            levels = [np.inf if p.threshold is None else p.threshold * sign for p in found]
            assert levels == sorted(levels), far
        bases |= {point.basis for point in points}
        for level in [p.threshold * sign for p in points if p.threshold is not None][::6]:
            rates = [(p.far, p.far_high) for p in (each.at(level) for each in galleries)]
            assert np.diff(rates, axis=0).min() >= -1e-12
    assert bases >= {"measured", "projected"}


def test_distractors_with_one_photo_count_as_people_with_several(folder):
    vectors, labels = crowd(60, noise=3, references=4)
    np.save("absent.npy", np.random.default_rng(1).standard_normal((2000, 16)))
    ranking = stand.run(embeddings=vectors, labels=labels, distractors="absent.npy", name="v")
    assert ranking.decision.enrolled == 60 + 2000 // 4
    vectors, labels = crowd(560, noise=3, references=4)
    stand.run(embeddings=vectors, labels=labels, name="real", out="real")
    mixed, real = (stand.threshold(n, at=0.8, gallery=500).point for n in ("v", "real/real"))
    assert mixed.far == pytest.approx(real.far, rel=0.35) and mixed.basis == "measured"


def test_the_answer_names_a_pair_of_people_that_sets_the_threshold(folder):
    vectors, labels = crowd(60, length=32)
    assert "one-pair" not in checks(stand.run(embeddings=vectors, labels=labels, far_max=0.02))
    vectors[16:18] = vectors[21] + 1.1 * np.random.default_rng(0).standard_normal((2, 32))
    assert facts(stand.run(embeddings=vectors, labels=labels), "one-pair")["names"] == ("5", "7")


def test_the_terms_of_a_tender(folder):
    folder.people().levels("reference_db", dee=[60])
    folder.plugin(build="if level in (60, 13):\n    raise NoTemplate('no face')")
    printed = folder.run().stdout
    assert "references" in printed and "tests" in printed
    found = {each.term: each.value for each in stand.terms(at=-4.5, out="terms.csv")}
    counts = {name: (value.errors, value.trials) for name, value in found.items()}
    assert counts == {
        "FMR": (0, 11),
        "FNMR": (1, 4),
        "FPIR": (0, 1),
        "FNIR": (2, 5),
        "FTE": (1, 4),
        "FTA": (1, 6),
    }
    assert "levels,-4.5,FNIR,2,5,0.4," in (folder / "terms.csv").read_text(encoding="utf-8")
    assert (
        "measured for 2 enrolled" in folder.stand("terms", "--gallery", 2, "--out", "t.md").stdout
    )
    assert "| FTE | 25% |" in (folder / "t.md").read_text(encoding="utf-8")
    assert "never overwritten" in folder.refusal(
        "terms", "--out", folder.write("labels.csv", "a,b")
    )


def test_how_much_data_to_collect(folder):
    alone = stand.sample_size("1%")
    assert (alone.comparisons, alone.fewest_people, alone.people) == (299, 25, 78)
    door = folder.json("sample-size", "--far", "0.1%", "--gallery", 5000, "--people", 500)
    assert door["comparisons"] == pytest.approx(2995 * 5000, rel=1e-3)
    assert door["distractors"] * 500 + 500 * 499 / 2 == pytest.approx(30 * 5000 / 0.001, rel=1e-3)
    assert "FAR of 0" in folder.refusal("sample-size", "--far", 0)
