"""Frames as attempts, the policies over them, and visits of several tries."""

import numpy as np
import pandas as pd
import pytest
from support import checks, clip, errors, png, wait_until

import stand
from stand.scores import product, scan

RULES = ("any", "2", "3", "mean", "best-quality")


def door(seed, people=12, levels=None):
    """Attempts of unequal length, with failed frames, strangers and several references."""
    rng, rows = np.random.default_rng(seed), []
    for person in range(people):
        rows += [(f"p{person}", "reference", "")] * rng.integers(1, 4) * (person > 1)
        for attempt in range(rng.integers(1, 4)):
            rows += [(f"p{person}", "test", f"a{attempt}")] * rng.integers(1, 6)
    labels = pd.DataFrame(rows, columns=["subject", "role", "attempt"]).sample(
        frac=1, random_state=seed
    )
    labels["quality"] = rng.integers(4, size=len(rows))
    owners = np.unique(labels.subject, return_inverse=True)[1]
    vectors = rng.normal(size=(people, 6))[owners] + 0.7 * rng.normal(size=(len(rows), 6))
    vectors = (vectors * levels).round() + 0.5 if levels else vectors
    vectors[rng.random(len(rows)) < 0.1] = np.nan
    return vectors, labels.reset_index(drop=True)


def score(metric, a, b):
    if metric == "euclidean":
        return -np.linalg.norm(a - b)
    return a @ b / (np.sqrt((a @ a) * (b @ b)) if metric == "cosine" else 1)


def by_brute_force(vectors, labels, metric, rule, floor=0, of_vectors=True):
    """For each attempt, its score for its own person and its best for another."""
    usable, found = ~np.isnan(vectors[:, 0]), []
    enrolled = labels[labels.role == "reference"].groupby("subject").groups
    for (subject, _), rows in (
        labels[labels.role == "test"].groupby(["subject", "attempt"]).groups.items()
    ):
        rows = [row for row in rows if usable[row] and labels.quality[row] >= floor]
        frames = vectors[
            [max(rows, key=labels.quality.get)] if rule == "best-quality" and rows else rows
        ]
        if rule == "mean" and of_vectors and rows:
            lengths = np.linalg.norm(frames, axis=1, keepdims=True) if metric == "cosine" else 1
            frames = (frames / lengths).mean(axis=0, keepdims=True)
        scores = {}
        for person, own in enrolled.items():
            each = [
                max((score(metric, f, vectors[r]) for r in own if usable[r]), default=-np.inf)
                for f in frames
            ]
            k = int(rule) if rule.isdecimal() else 1
            agreed = sorted(each)[-k] if len(each) >= k else -np.inf
            scores[person] = np.mean(each) if rule == "mean" and each else agreed
        found.append((scores.pop(subject, np.nan), max(scores.values())))
    return np.array(found).T


def counted(own, other, level):
    own = own[~np.isnan(own)]
    return (own <= level).sum(), len(own), (other > level).sum(), len(other)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "metric"), list(enumerate(["cosine", "dot", "euclidean"])))
def test_every_rule_equals_brute_force(folder, monkeypatch, seed, metric):
    monkeypatch.setattr(product, "TILE_SHAPE", (16, 7))
    monkeypatch.setattr(scan, "KEPT", 300)
    vectors, labels = door(seed, levels=seed)
    sign = -1 if metric == "euclidean" else 1
    stand.run(embeddings=vectors, labels=labels, metric=metric, name="v", far_max=0.3)
    for rule in RULES:
        found = stand.compare(rule=rule, quality_min=f"quality={seed}")
        own, other = by_brute_force(vectors, labels, metric, rule, seed)
        assert errors(found) == counted(own, other, found.decision.measured.threshold * sign), rule
        allowed = np.sort(other)[-1 - int(0.3 * len(other))]
        assert errors(found)[0] == counted(own, other, allowed + 1e-9)[0], rule


def test_imported_scores_have_attempts_and_a_mean_of_their_own(folder):
    vectors, labels = door(5)
    stand.run(embeddings=vectors, labels=labels, metric="euclidean", name="v")
    stand.import_scores(stand.export_scores("v", "s.csv")[0], out="other", far_max=0.3)
    for rule in RULES[:4]:
        found = stand.compare("other", rule=rule)
        own, other = by_brute_force(vectors, labels, "euclidean", rule, of_vectors=False)
        assert errors(found) == counted(own, other, -found.threshold), rule


def test_the_best_policy_is_the_answer_of_every_command(folder):
    vectors, labels = door(7, people=40)
    options = {"embeddings": vectors, "labels": labels, "far_max": 0.2}
    found = stand.run(
        **options, name="v", rule="any,2,mean", fuse="best,mean", tries=2, attempts_per_day=500
    )
    rows, decision = found.standings[0].enrolments, found.decision
    assert len(rows) == 6 and decision.point.frr == min(row.point.frr for row in rows)
    assert decision.day.refusals == 500 * decision.point.frr
    alone = stand.run(
        **options, name="v", out="alone", rule=decision.policy.rule, fuse=decision.policy.fuse
    )
    assert (
        errors(alone) == errors(found) and alone.decision.point.far_high < decision.point.far_high
    )
    assert stand.compare().decision == stand.audit().decision == decision
    assert stand.threshold("v", far=0.2).point == folder.result("v").deployment == decision.point
    assert (
        stand.diff("alone/v.xml", "v").lost == 0
        and stand.terms()[0].threshold == decision.point.printed_threshold
    )
    assert (
        stand.compare(gallery=100, confidence=0.9, far_max=0.9).decision.frames == decision.frames
    )
    stand.forget("p7", yes=True)
    assert stand.compare().decision.point.impostor_trials < decision.point.impostor_trials


def test_a_costly_comparison_of_rules_gives_the_same_counts(folder, monkeypatch):
    vectors, labels = door(3, people=150)
    found = []
    for name in ("whole", "spared"):
        rows = (
            stand.run(embeddings=vectors, labels=labels, name=name, rule="any,2,3", far_max=0.3)
            .standings[0]
            .enrolments
        )
        found.append([(r.chosen, r.point.false_accepts, r.point.false_rejects) for r in rows])
        monkeypatch.setattr(product, "COSTLY_MULTIPLICATIONS", 0)
        monkeypatch.setattr(scan, "KEPT", 20_000)
    assert found[0] == found[1]


def test_a_visit_is_measured_where_people_have_enough_tries_and_else_bounded(folder):
    folder.levels("reference_db", ann=[10], bob=[100])
    folder.levels("test_db", ann=[11, 40, 41, 42], bob=[101, 102], cy=[13, 200])
    folder.plugin()
    visit = stand.run(only=["levels"], threshold=-5, tries=2).decision.visit
    assert (visit.measured, visit.far, visit.frr) == (4, 1 / 4, 1 / 3)
    found = stand.compare(tries=4)
    visit = found.decision.visit
    assert (visit.measured, visit.frr, visit.frr_least) == (None, 0.5, 0.5**4)
    assert visit.far == pytest.approx(1 - (7 / 8) ** 4)
    assert checks(stand.compare(rule="2"))["policy"] == "unproved"
    assert "needs attempts" in folder.refusal("run", "--rule", "2")


@pytest.mark.slow
def test_clips_folders_and_frigates_names_give_the_same_attempts(folder):
    folder.people()
    walks = {
        "ann/a": [11, 0, 30, 0, 12],
        "ann/b": [14, 0, 99],
        "bob/a": [101, 0, 103, 0, 15],
        "di/a": [150],
    }
    for number, (name, levels) in enumerate(walks.items()):
        clip(folder / f"videos/{name}.avi", levels)
        for level in levels[::2]:
            image = png(np.full((16, 16), level, np.uint8))
            folder.write(f"folders/{name}/{level}.png", image)
            folder.write(
                f"frigate/{name[:-2]}/17001{number}.1-ab0xyz-17002{level}.2-unknown-0.8.png", image
            )
    whole = clip(folder / "videos/ann/cut.avi", range(100)).read_bytes()
    folder.write("videos/ann/cut.avi", whole[: len(whole) * 2 // 3])
    clip(folder / "videos/bob/long.avi", [1] * 70, per_second=1)
    for way in ("folders", "frigate", "videos"):
        found = stand.run(test=way, attempts=way, only=["levels"], rule=2, threshold=-5)
        assert errors(found) == (1, 3, 0, 4), way
    left = {entry.image: entry.message for entry in found.results[0].left_out}
    assert "cut short" in left["ann/cut.avi"] and "60 s" in left["bob/long.avi"] and len(left) == 2
    assert "data:image/jpeg" in (folder / "results/report.html").read_text("utf-8")


def test_no_policy_is_called_chosen_if_none_has_a_threshold(folder):
    vectors, labels = door(0)
    np.save("same.npy", np.ones_like(vectors))
    labels.to_csv("labels.csv", index=False)
    line = "run --embeddings same.npy --labels labels.csv --rule any,2 --details"
    printed = folder.stand(*line.split(), code=1).stdout
    rows = [row for row in printed.splitlines() if "best score" in row]
    assert len(rows) == 2 and all("no usable threshold" in row for row in rows)


def test_a_killed_run_leaves_no_frame_of_a_clip_behind(folder):
    folder.people().plugin(build='Path("busy").touch(); time.sleep(600)')
    clip(folder / "videos/ann/a.avi", [11, 12, 13])
    clip(folder / "videos/bob/a.avi", [101, 102, 103])
    (temporary := folder / "temporary").mkdir()
    folder.environment["TMPDIR"] = str(temporary)
    with folder.start("run", "--only", "levels", "--test", "videos", "--attempts", "videos") as run:
        wait_until((folder / "busy").exists)
        assert len(list(temporary.rglob("*.png"))) == 4
        run.kill()
    wait_until(lambda: not list(temporary.iterdir()))


TREE = """
[events.dim]
max_error = 0.6
fault = "brightness"
factor = [0.04]
"""


@pytest.mark.slow
def test_a_fault_on_both_sides_shows_a_far_that_one_on_the_tests_hides(folder):
    folder.people().levels("reference_db", di=[130])
    found = {}
    for on in ("tests", "references", "both"):
        tree = folder.write(
            "t.toml",
            f"[verification]\ncorrect = 'rank-1'\n{TREE.replace('0.6', '0.9')}on = "
            f"'{on}'\nmax_far = '60%'",
        )
        ranking = stand.run(only=["levels"], threshold=-6, faults=tree)
        (event,) = ranking.results[0].fault_tree.events
        found[on] = event.far, event.frr, checks(ranking)["event-far"]
    assert found == {
        "tests": (2 / 6, 1, "unproved"),
        "references": (2 / 6, 1, "unproved"),
        "both": (1, 0, "fail"),
    }
    assert "tree-raises-far" not in checks(ranking)  # its own limit has said so


def test_a_tree_counts_attempts_under_the_chosen_rule(folder):
    folder.levels("reference_db", ann=[10], bob=[100])
    for name, levels in {
        "ann/a": [11, 12, 30],
        "ann/b": [13, 40],
        "bob/a": [110, 111, 112],
    }.items():
        folder.levels("test_db", **{name: levels})
    folder.plugin()
    tree = folder.write("t.toml", TREE.replace("0.04", "0.9"))
    found = stand.run(only=["levels"], attempts="folders", rule=2, threshold=-2, faults=tree)
    (event,) = found.results[0].fault_tree.events
    assert (event.recognized, event.samples, event.verdict) == (2, 3, "pass")
    assert checks(stand.compare(rule="any"))["fault-tree"] == "unproved"


@pytest.mark.slow
def test_real_frames_give_the_expected_table(folder, data):
    labels, vectors = pd.read_csv(data / "embeddings/lfw.csv"), np.load(data / "embeddings/lfw.npy")
    shot, size = (
        labels.groupby("subject").cumcount(),
        labels.groupby("subject").subject.transform("size"),
    )
    kept = (shot == 0) | ((size >= 6) & (shot < 6))
    labels = labels.assign(role=np.where(shot, "test", "reference"), attempt="one")[kept]
    stand.run(embeddings=vectors[kept], labels=labels, name="v", threshold=0.5, out="at")
    rules = "any,2,3,mean"
    at = [row.point for row in stand.compare("at", rule=rules).standings[0].enrolments]
    assert [(p.false_accepts, p.false_rejects) for p in at] == [(29, 7), (5, 18), (3, 35), (25, 5)]
    found = stand.run(embeddings=vectors[kept], labels=labels, name="v", far_max=0.05, rule=rules)
    assert [row.point.false_rejects for row in found.standings[0].enrolments] == [14, 16, 21, 8]
    assert (found.decision.policy.rule, found.decision.point.genuine_trials) == ("mean", 159)


def test_the_worst_errors_show_the_frame_that_scored_and_tables_name_the_attempt(folder):
    folder.people().levels("test_db", **{"ann/mon": [20, 99, 97]})
    found = stand.run(
        only=["levels"], attempts="folders", threshold=-5, references_per_person="1,3"
    )
    assert len(found.standings[0].enrolments) == 1 and "policy" not in checks(found)
    assert "ann/mon" in set(stand.table("images").image)
    page = (folder / "results/report.html").read_text("utf-8")
    assert 'alt="ann/mon/99.png"' in page and 'alt="ann/mon/97.png"' not in page
    tree = folder.write(
        "t.toml", '[events.dark]\nmax_error = 0.5\nfault = "brightness"\nfactor = [0.9]'
    )
    folder.write("stand.toml", "attempts = 'folders'")
    assert stand.plan(tree).base_images == 6


def test_a_policy_that_leaves_tests_untried_is_not_chosen_for_its_fewer_errors(folder):
    vectors = np.eye(20).repeat(4, axis=0) * np.arange(1, 81)[:, None]
    vectors += np.random.default_rng(0).normal(0, 0.001, vectors.shape)
    vectors[3::8] *= -1  # tests that only the second reference is fair to, and that fail
    labels = {
        "subject": np.arange(80) // 4,
        "role": ["reference", "reference", "test", "test"] * 20,
    }
    labels["camera"] = ["a", "b", "b", "a"] * 20
    found = stand.run(
        embeddings=vectors, labels=labels, skip_same="camera", references_per_person="1,2"
    )
    assert errors(found)[:2] == (10, 40)
