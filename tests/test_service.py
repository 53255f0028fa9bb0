"""The policy that is shipped, a recheck at it, its monitor, and verifying a result."""

import json
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
from support import ROOT, blocks, checks, crowd, facts

import stand
from benchmarks.nights import policy_at, raises_an_alarm, year_of_a_door
from stand.jobs.service.policy_file import schema
from stand.metrics.calibration import cllr, minimum_cllr, ratio_curve


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def log_of(tests, references, names, listed=3):
    scores = unit(tests) @ unit(references).T
    best = np.argsort(-scores, axis=1)[:, :listed]
    searches = np.arange(len(tests)).repeat(listed)
    return pd.DataFrame(
        {
            "search": searches,
            "person": np.array(names)[best.ravel()],
            "score": scores[searches, best.ravel()],
        }
    )


def shipped(seed=0, people=150, **terms):
    vectors, labels = crowd(seed, people)
    stand.run(embeddings=vectors, labels=labels, name="v", **{"far_max": 0.05} | terms)
    return stand.policy("v", "policy.json"), vectors, labels


def test_a_policy_gives_the_most_photos_a_person_that_were_tested(folder):
    _, _, labels = shipped()
    most = labels[labels.role == "reference"].groupby("subject").size().max()
    assert json.loads(Path("policy.json").read_text())["tested_references"] == most > 1
    assert shipped(references_per_person=1)[0].tested_references == 1


@pytest.mark.parametrize("seed", range(4))
def test_cllr_and_its_minimum_equal_llrevals(seed):
    rng = np.random.default_rng(seed)
    genuine, impostors = rng.normal(2, 1, 300).round(seed), rng.normal(0, 1, 900).round(seed)
    expected = tarnon_2_eer_cllr_mincllr(genuine, impostors)[1:]
    assert (cllr(genuine, impostors), minimum_cllr(genuine, impostors)) == pytest.approx(expected)


def test_the_fit_finds_the_true_ratio_of_two_normal_curves():
    rng = np.random.default_rng(0)
    scores, ratios = ratio_curve(rng.normal(2, 1, 20_000), rng.normal(0, 1, 5000), np.ones(5000))
    assert ratios == pytest.approx(2 * scores - 2, abs=np.log(2)) and np.ptp(scores) > 3


def test_the_published_scores_give_their_minimum_cllr(folder, data):
    stand.import_scores(
        genuine=data / "scores/pyeer/exp1_true.txt", impostor=data / "scores/pyeer/exp1_false.txt"
    )
    fit = stand.policy().likelihood_ratio
    assert round(fit.minimum_cllr, 6) == 0.273504 and fit.minimum_cllr < fit.cllr < 0.35


@pytest.mark.slow
@pytest.mark.parametrize(
    "door",
    [
        {"rule": "any"},
        {"rule": "2", "references_per_person": 1, "quality_min": "quality=0.3"},
        {"rule": "mean", "fuse": "mean", "gallery": 40},
        {"rule": "best-quality"},
    ],
)
def test_the_manuals_reader_decides_every_attempt_as_the_stand_did(folder, door):
    vectors, labels = crowd(2, 60, noise=1.1, attempts=True)
    labels["quality"] = np.random.default_rng(0).random(len(labels))
    labels["subject"] = "person" + labels.subject.astype(str)
    stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.2, **door)
    folder.stand("policy", "v", "--out", "policy.json")
    policy, reader = json.loads(text := (folder / "policy.json").read_text("utf-8")), {}
    published = json.loads((ROOT / "docs/policy.schema.json").read_text("utf-8"))
    jsonschema.validate(policy, published)
    assert published["properties"].keys() == schema()["properties"].keys() and "person" not in text
    exec(blocks("reference/policy.md", "python")[0], reader)
    people = {
        name: vectors[own.index]
        for name, own in labels[labels.role == "reference"].groupby("subject")
    }
    expected = stand.table("images").set_index("image")
    assert expected.false_accepts.any() and expected.false_rejects.any()
    for (name, attempt), own in labels[labels.role == "test"].groupby(["subject", "attempt"]):
        frames = [(vectors[at], {"quality": value}) for at, value in own.quality.items()]
        accepted, row = (
            reader["accepted"](policy, frames, people),
            expected.loc[f"{name}/{attempt}"],
        )
        assert (name not in accepted, bool({*accepted} - {name})) == (
            row.false_rejects,
            row.false_accepts,
        )
    larger = [policy["threshold"], *(each["threshold"] for each in policy["larger_galleries"])]
    assert larger[1:] and larger == sorted(larger)


def test_a_policy_replaces_only_a_policy(folder):
    shipped(people=30)
    folder.stand("policy")
    folder.write("policy.json", '{"threshold": 0.4}')
    assert "never overwritten" in folder.refusal("policy")
    assert "no policy" in folder.refusal("monitor", "policy.json", "log.csv")


@pytest.mark.slow
def test_a_recheck_fails_on_a_real_loss_of_either_kind_only(folder):
    policy, *_ = shipped(far_max=0.1)
    folder.write("stand.toml", "frr_max = '0.01%'")

    def recheck(people=150, noise=0.75):
        vectors, labels = crowd(7, people, noise)
        return stand.run(
            embeddings=vectors, labels=labels, name="v", policy="policy.json", out="new"
        )

    same = recheck()
    assert "fail" not in checks(same).values() and same.threshold == policy.threshold
    assert (
        checks(stand.compare("new")) == checks(same)
        and checks(stand.verify("new/v.xml"))["figures"] == "pass"
    )
    assert (
        checks(recheck(noise=0.9))["recheck-frr"]
        == checks(recheck(people=900))["recheck-far"]
        == "fail"
    )
    assert (
        facts(small := recheck(people=50), "recheck-far")["estimate"].rate
        > 2 * small.decision.point.far
    )
    assert "--rule" in folder.refusal("run", "--policy", "policy.json", "--rule", "2")


def test_a_recheck_cannot_replace_the_policy_with_one_that_lacks_its_limits(folder):
    assert shipped(frr_max=0.4)[0].frr.limit == 0.4
    signed, (vectors, labels) = Path("policy.json").read_bytes(), crowd(7, 150)
    stand.run(embeddings=vectors, labels=labels, name="v", policy="policy.json", out="new")
    assert "without --policy" in folder.refusal("policy", "new/v.xml")
    assert Path("policy.json").read_bytes() == signed


def test_a_recheck_fails_another_algorithm_and_no_file_that_it_does_not_use(folder):
    folder.people().write("plugins/_helper.py", "SCALE = 1")
    folder.plugin(recognize="from ._helper import SCALE")
    folder.run()
    stand.policy(out="policy.json")
    folder.write("plugins/_other.py", "UNUSED = 1")
    assert "model" not in checks(stand.run(policy="policy.json"))
    folder.write("plugins/_helper.py", "SCALE = 2")
    assert checks(folder.json("run", "--policy", "policy.json", code=1))["model"] == "fail"


def test_a_recheck_with_fewer_references_than_the_policy_claims_no_loss(folder):
    shipped()
    vectors, labels = crowd(1, 150)
    kept = labels.index % 8 > 0
    found = stand.run(embeddings=vectors[kept], labels=labels[kept], policy="policy.json", out="r")
    assert checks(found)["recheck-frr"] == "unproved" and "enrols 2 photos" in found.answer


def door_log(people, false=0.0, refused=lambda day: 0.07, days=30, searches=3000):
    """Each search lists two people. `refused` gives the share of a day's that nobody matches."""
    rng, day = np.random.default_rng(0), np.arange(searches) * days // searches
    who = rng.integers(people, size=searches)
    first = np.where(rng.random(searches) < [refused(each) for each in day], 0.1, 0.99)
    second = np.where((rng.random(searches) < false) & (first > 0.5), 0.98, 0.05)
    times = np.datetime64("2026-03-02T08:00:00") + (day * 86_400 + np.arange(searches)).astype(
        "m8[s]"
    )
    return pd.DataFrame(
        {
            "search": np.arange(searches).repeat(2),
            "time": times.repeat(2),
            "person": np.column_stack(
                [who, (who + rng.integers(1, people, searches)) % people]
            ).ravel(),
            "score": np.column_stack([first, second]).ravel(),
        }
    )


def monitored(log, ending=""):
    Path("log.csv").write_text(log.to_csv(index=False) + ending)
    return stand.monitor("policy.json", "log.csv")


@pytest.mark.parametrize("people", [6, 140])
def test_the_monitor_fails_a_door_that_is_failing_however_few_its_people(folder, people):
    shipped(far_max=0.01)
    for log in (door_log(people, 0.1), door_log(people, 0.1, days=1)):
        assert checks(monitored(log))["false-matches"] == "fail"
        assert checks(monitored(log.drop(columns="time")))["false-matches"] == "fail"
    found = monitored(door_log(people, refused=lambda day: 0.61 if day > 25 else 0.07))
    assert checks(found)["fall"] == "fail" and "Since 2026-03-28" in found.answer
    assert monitored(door_log(people, 0.005)).decision.status != "fail"


def test_the_monitor_fails_a_sudden_fault_in_a_long_log_and_in_a_short_one(folder):
    shipped()
    spike = door_log(6)
    late = (spike.search >= 2800) & (spike.index % 2 == 1) & (spike.score.shift() > 0.5)
    spike.loc[late, "score"] = 0.98
    short = door_log(6, refused=lambda day: 0.61 if day >= 4 else 0.07, days=8, searches=800)
    shut = door_log(6, refused=lambda _: 1)
    for log, code in ((spike, "false-matches"), (short, "fall"), (shut, "few-accepted")):
        assert checks(monitored(log))[code] == "fail"


def test_a_policy_enrols_no_more_photos_than_nearly_everyone_was_tested_with(folder):
    rng, people = np.random.default_rng(0), np.append(np.arange(60).repeat(3), [0] * 4)
    roles = ["reference", "test", "test"] * 60 + ["reference"] * 4
    vectors = rng.normal(size=(60, 32))[people] + 0.5 * rng.normal(size=(len(people), 32))
    stand.run(embeddings=vectors, labels={"subject": people, "role": roles}, far_max=0.2)
    assert stand.policy().references == 1
    assert stand.policy().threshold == stand.policy(references_per_person=1).threshold
    with pytest.raises(stand.StandError, match="Too few people were tested with 5"):
        stand.policy(references_per_person=5)


def test_a_counter_that_wraps_and_a_row_of_totals_change_nothing(folder):
    shipped()
    log = door_log(40, 0.004, days=3)
    wrapped, clean = log.assign(search=log.search % 100), monitored(log)
    for rows in (wrapped, wrapped.drop(columns="time"), log.sample(frac=1, random_state=0)):
        found = monitored(rows, "Total," + "," * (len(rows.columns) - 2) + "1234.5\n")
        assert (found.searches, found.runner_up_matches) == (3000, clean.runner_up_matches)
    assert monitored(wrapped[::2]).searches == 3000
    with pytest.raises(stand.StandError, match="numbers start again"):
        monitored(wrapped[::2].drop(columns="time"))


@pytest.mark.slow
@pytest.mark.parametrize("people", [6, 200])
def test_an_unchanged_door_raises_no_alarm_in_a_years_nights(people):
    log = year_of_a_door(np.random.default_rng(0), people, 0.005)
    assert not raises_an_alarm(log, policy_at(0, 0.01), every=9)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("search,who,score\n1,a,0.5", "--columns person="),
        ("search,person,score\n1,a,high", '"high"'),
        ("search,person,score\n1,a,0.5\n2,b", '"2,b"'),
        ("search,person,distance\n1,a,0.5", "distance"),
        ("search,person,score,time\n1,a,0.5,01/02/2026", "month first"),
        ("search,person,score\n", "no searches"),
        ("search,person,score\n1,a,55\n1,b,20", "cannot give"),
    ],
)
def test_a_log_that_could_be_misread_is_refused(folder, rows, cause):
    shipped(people=20)
    assert cause in folder.refusal("monitor", "policy.json", folder.write("log.csv", rows))


def test_the_monitor_passes_only_a_log_that_could_show_a_fault(folder):
    _, vectors, labels = shipped(confidence=0.95)
    enrolled = (labels.role == "reference").to_numpy()
    log = log_of(vectors[~enrolled], vectors[enrolled], labels.subject[enrolled])

    def judged(rows):
        rows.to_csv("log.csv", index=False)
        return checks(stand.monitor("policy.json", "log.csv"))

    assert judged(log) == {"false-matches": "pass"}
    assert judged(log[(log.index % 3 == 0) | (log.search < 10)]) == {"false-matches": "unproved"}
    faint = log.assign(score=log.score * np.where(log.search % 5, 0.3, 1))
    assert judged(faint)["few-accepted"] == "doubtful"
    own_counters = log.assign(camera=log.search % 2, search=log.search // 2, result=log.score > 0.6)
    assert judged(own_counters) == {"false-matches": "pass"}
    shipped(far_max=None, require={"fmr": "1 in 100"})
    assert judged(log)["for-pairs"] == "doubtful"


def test_a_camera_that_ages_shows_as_drift(folder):
    _, vectors, labels = shipped()
    enrolled, rng = (labels.role == "reference").to_numpy(), np.random.default_rng(0)
    tests, yard = vectors[~enrolled], np.arange(900) % 2 == 0
    for noise, expected in ((0, None), (0.6, "doubtful")):
        log = log_of(
            tests + noise * yard[:, None] * rng.normal(size=tests.shape),
            vectors[enrolled],
            labels.subject[enrolled],
        )
        log.assign(camera=np.where(yard, "yard", "gate").repeat(3)).to_csv("log.csv", index=False)
        assert checks(found := stand.monitor("policy.json", "log.csv")).get("drift") == expected
    assert facts(found, "drift")["part"].value == "yard"


def test_on_real_vectors_the_monitor_fails_a_grown_gallery_and_names_a_double(folder, data):
    vectors, labels = (
        np.load(data / "embeddings/lfw.npy").astype(float),
        pd.read_csv(data / "embeddings/lfw.csv"),
    )
    place = labels.groupby("subject").cumcount()
    labels["role"], first, later = (
        np.where(place, "test", "reference"),
        place == 0,
        place.isin([1, 2]),
    )
    few = labels.subject.isin(labels.subject.unique()[:300])
    stand.run(embeddings=vectors[few], labels=labels[few], name="v")
    stand.policy("v", "policy.json", threshold=0.5)
    log_of(vectors[later], vectors[first], labels.subject[first]).to_csv("log.csv", index=False)
    assert (
        checks(folder.json("monitor", "policy.json", "log.csv", code=1))["false-matches"] == "fail"
    )
    for threshold, counts in {0.45: (1071, 232), 0.5: (930, 55), 0.55: (789, 11)}.items():
        folder.write(
            "at.json",
            json.dumps(json.loads((folder / "policy.json").read_text()) | {"threshold": threshold}),
        )
        found = stand.monitor("at.json", "log.csv")
        assert (found.searches, found.accepted, found.runner_up_matches) == (1272, *counts)
    own = labels.subject == (visitor := labels.subject.mode()[0])
    twice = first | (own & (place == 3))
    names = labels.subject.where(first, "his double")[twice]
    log_of(vectors[later | (own & (place > 3))], vectors[twice], names).to_csv(
        "log.csv", index=False
    )
    assert stand.monitor("policy.json", "log.csv").enrolled_twice[0].people == (
        "his double",
        visitor,
    )


def test_verify_notices_an_edited_figure_a_changed_photo_and_another_model(folder):
    folder.people().plugin(more="model_files = ['weights.bin']")
    folder.write("weights.bin", "1")
    folder.run("--far-max", "20%")
    found = stand.verify("levels")
    assert {checks(found)[code] for code in ("figures", "images", "models")} == {"pass"}
    assert found.command == "stand run --only levels --workers 1 --far-max 20%"
    folder.level("test_db/ann/11.png", 12), folder.write("weights.bin", "2")
    text = (file := folder / "results/levels.xml").read_text("utf-8")
    file.write_text(text.replace('false-rejects="0"', 'false-rejects="1"', 1), "utf-8")
    found = checks(folder.json("verify", "levels", code=1))
    assert {found[code] for code in ("figures", "images", "models")} == {"fail"}


@pytest.mark.parametrize(
    "terms",
    [{"all_pairs": True}, {"rule": "any,2,mean", "gallery": 500}, {"require": {"fmr": 0.01}}],
)
def test_verify_passes_honest_vectors(folder, terms):
    vectors, labels = crowd(3, 50, attempts=True)
    vectors[4] = np.nan
    stand.run(embeddings=vectors, labels=labels.assign(site=labels.subject % 2), name="v", **terms)
    assert facts(stand.verify("v"), "figures")["differing"] == []


@pytest.mark.slow
def test_the_terminal_says_what_to_configure_and_a_recheck_needs_as_many_frames(folder):
    def door(seed, frames):
        rng, people = np.random.default_rng(seed), np.arange(30)
        subjects = np.append(people, people.repeat(2 * frames))
        np.save("v.npy", rng.normal(size=(30, 64))[subjects] + rng.normal(size=(len(subjects), 64)))
        rows = [f"p{subject},reference," for subject in people]
        rows += [f"p{subject},test,a{at // frames}" for at, subject in enumerate(subjects[30:])]
        folder.write("v.csv", "\n".join(["subject,role,attempt", *rows]))
        return "run", "--embeddings", "v.npy", "--labels", "v.csv"

    printed = folder.stand(*door(0, 4), "--rule", "any,mean").stdout
    assert "Configure: " in printed and "4 frames" in printed and "best of 2 policies" in printed
    stand.policy(out="policy.json")
    for frames in (2, 8):
        found = folder.json(*door(1, frames), "--policy", "policy.json", "--out", "later", code=1)
        assert checks(found)["recheck-far"] == "unproved"
        assert f"attempts of 4 frames, and these have {frames}" in found["answer"]
