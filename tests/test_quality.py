"""Measures of quality, their curves of error against discard, and the gate."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from support import checks, errors, facts

import stand
from stand.jobs.quality.curves import best_predictor
from stand.metrics.discard import at_least, discarding


def with_poor_frames(seed, people=160):
    """Poor images resemble each other, so a few of them set the threshold."""
    rng, owners = np.random.default_rng(seed), np.arange(people).repeat(6)
    vectors = rng.normal(size=(people, 32))[owners] + 0.7 * rng.normal(size=(len(owners), 32))
    poor = rng.random(len(owners)) < 0.06
    vectors[poor] = 2 + 0.5 * rng.normal(size=(poor.sum(), 32))
    labels = pd.DataFrame({"image": [f"{n}.jpg" for n in range(len(owners))], "subject": owners})
    labels["role"] = np.where(np.arange(len(owners)) % 6, "test", "reference")
    labels["size"] = (
        rng.uniform(40, 90, len(owners)) - 45 * poor * rng.uniform(0.9, 1, len(owners))
    ).round(2)
    labels.loc[poor, "size"] = rng.uniform(10, 30, poor.sum()).round(2)
    return vectors, labels.assign(noise=rng.random(len(owners)), site=owners % 2), poor


def area_by_brute_force(qualities, wrong):
    area, before, rate = 0, 0, wrong.mean()
    for level in np.unique(qualities)[1:]:
        gone = min((qualities < level).mean(), 0.2)
        area, before, rate = area + rate * (gone - before), gone, wrong[qualities >= level].mean()
    return area + rate * (0.2 - before)


@pytest.mark.parametrize("all_pairs", [False, True])
def test_both_areas_equal_brute_force(folder, all_pairs):
    vectors, labels, _ = with_poor_frames(0, people=25)
    labels["size"], vectors[5] = labels["size"].round(-1), np.nan
    stand.run(embeddings=vectors, labels=labels, all_pairs=all_pairs, name="v")
    (measure,) = (m for m in stand.quality(at=0.55).measures if m.name == "size")
    unit, tested = (
        vectors / np.linalg.norm(vectors, axis=1, keepdims=True),
        (labels.role == "test").to_numpy(),
    )
    scores, sizes, subjects = unit @ unit.T, labels["size"].to_numpy(), labels.subject.to_numpy()
    counted = np.triu(np.ones(scores.shape, bool), 1) if all_pairs else np.outer(tested, ~tested)
    same, qualities = np.equal.outer(subjects, subjects), np.minimum.outer(sizes, sizes)
    for curve, side in ((measure.fnmr, same), (measure.fmr, ~same)):
        kept = counted & side & ~np.isnan(scores)
        assert curve.area == pytest.approx(
            area_by_brute_force(qualities[kept], ((scores > 0.55) != same)[kept])
        )


def test_a_telling_measure_gives_a_gate_that_compare_can_apply(folder):
    vectors, labels, poor = with_poor_frames(1)
    before = stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.03)
    found = stand.quality()
    assert (found.measures[0].name, found.gate.floor.measure, found.gate.worth_it) == (
        "size",
        "size",
        True,
    )
    assert {each.image for each in found.retakes} >= set(
        labels.image[poor & (labels.role == "reference")][:3]
    )
    after = stand.compare(quality_min=f"size=none,{found.gate.floor.least}")
    assert after.decision.policy.gate and after.decision.point.cost < before.decision.point.cost / 2
    assert sum(group.column == "size" for group in after.standings[0].groups) == 4
    assert errors(after)[1] == errors(before)[1] and "site = 1" in found.gate.discarded_by_group
    assert 'id="quality"' in stand.report().read_text("utf-8")


def test_ofiqs_table_is_read_with_its_failures(folder):
    vectors, labels, _ = with_poor_frames(2, people=30)
    rows = [
        f"/data/{image};9;{-1 if n == 1 else size};3"
        for n, (image, size) in enumerate(zip(labels.image, labels["size"], strict=True))
    ]
    file = folder.write(
        "q.csv", "\r\n".join(["Filename;HeadSize;HeadSize.scalar;assessment_time_in_ms;", *rows])
    )
    labels.loc[1, "size"] = 0
    options = {"embeddings": vectors, "name": "v", "far_max": 0.1}
    expected = stand.run(**options, labels=labels, quality_min={"size": 35}, out="own")
    stand.run(**options, labels=labels[["image", "subject", "role"]])
    assert [measure.name for measure in stand.quality(quality=file).measures] == ["headsize"]
    assert errors(stand.compare(quality=file, quality_min="HeadSize=35")) == errors(expected)
    assert "no measure" in folder.refusal("compare", "--quality-min", "headsize=35")


@pytest.mark.slow
def test_a_plugins_assess_is_a_measure_and_its_choice_of_face_is_recorded(folder):
    folder.people().write(
        "plugins/judge.py",
        """
        from stand import hookimpl
        @hookimpl
        def assess(image):
            return {"evenness": 1 - image[0, 0, 0] % 2}
    """,
    )
    source = folder.plugin(
        build="faces += [Detection((1, 2, 3, 4))] * (1 + (level == 13))"
    ).read_text()
    folder.write("plugins/levels.py", source.replace("(self, image)", "(self, image, faces)"))
    found = stand.run(only=["levels"], quality_min="evenness=1", threshold=-6)
    assert errors(found)[:2] == (3, 5)
    assert {t.image: t.face for t in found.results[0].tests if t.face} == {"ann/13.png": "1 2 3 4"}
    assert "the framed one was taken" in (folder / "results/report.html").read_text("utf-8")
    assert "evenness" in [measure.name for measure in stand.quality().measures]


def test_the_published_example_gives_its_areas(data):
    example = json.loads((data / "edc/example_data.json").read_text())
    scores, areas = example["similarity_scores"]["scores_by_pair_ids"], []
    wrong = np.array([*scores.values()]) < 0.026744164070579553
    for measure in example["quality_scores_by_sample_id_per_algorithm"].values():
        qualities = np.array([min(map(measure.get, pair.split("-"))) for pair in scores])
        areas.append(round(discarding(qualities, at_least(qualities), qualities[wrong]).area(), 8))
    assert areas == [0.00695968, 0.00931871, 0.00784326, 0.00911386, 0.00706776]


@pytest.mark.slow
def test_poor_references_and_poor_tests_match_each_other_on_real_faces(folder, data):
    folder.real_model(data)
    for person in (data / "lfw_subset").iterdir():
        for number, photo in enumerate(sorted(person.iterdir())[:3]):
            home = folder / ("test_db" if number else "reference_db") / person.name
            home.mkdir(parents=True, exist_ok=True)
            shutil.copy(photo, home)
    tree = folder.write(
        "t.toml",
        '[events.poor]\nmax_error = 0.99\nfault = "low-resolution"\nfactor = [0.124]\non = "both"',
    )
    found = stand.run(only=["sface"], faults=tree, threshold=0.4, rates="per-pair")
    assert (
        found.decision.point.false_accepts < 30
        and 0.15 < found.results[0].fault_tree.events[0].far < 0.4
    )
    assert (
        facts(found, "tree-raises-far")["event"] == "poor"
        and checks(found)["tree-raises-far"] == "doubtful"
    )
    assert {m.name for m in stand.quality().measures} == {
        "sharpness",
        "face_size",
        "exposure",
        "eye_distance",
        "pose",
    }


def test_noise_predicts_nothing_and_sound_references_are_not_blamed(folder):
    vectors, labels, _ = with_poor_frames(3, people=30)
    rng, claims = np.random.default_rng(0), 0
    stand.run(embeddings=vectors, labels=labels[["image", "subject", "role"]], far_max=0.02)
    for _ in range(8):
        noise = {name: rng.random(len(labels)) for name in "abc"}
        labels[["image"]].assign(**noise).to_csv("noise.csv", index=False)
        claims += best_predictor((found := stand.quality(quality="noise.csv")).measures) is not None
    assert claims <= 1 and len(found.retakes) <= 4


def test_the_least_size_counts_frames_with_no_face_and_blames_no_reference(folder):
    rng, owners = np.random.default_rng(0), np.arange(8).repeat(21)
    vectors = rng.normal(size=(8, 32))[owners] + 0.3 * rng.normal(size=(len(owners), 32))
    is_test = np.arange(len(owners)) % 21 > 0
    # One person is only ever seen from afar.
    sizes = np.where(is_test, rng.integers(16, np.where(owners == 0, 40, 140)), 150)
    vectors[sizes < 40] = np.nan
    labels = {"subject": owners, "role": np.where(is_test, "test", "reference"), "face_size": sizes}
    stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.1)
    found = stand.quality()
    assert found.least_size == sizes[sizes >= 40].min() and not found.retakes
    assert "is no mend" in found.answer and "least face size" not in found.answer
    assert sum(band.no_face for band in found.sizes) == (sizes < 40).sum()
    assert (found.sizes[0].frr, found.sizes[-1].frr) == (1, 0)

    vectors[21] = rng.normal(size=32)
    stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.1)
    assert [each.subject for each in stand.quality().retakes] == ["1"]
