"""What changed between two runs, and the names of earlier runs."""

from pathlib import Path

import numpy as np
import pytest
from lxml import etree
from support import checks

import stand
from stand.evaluation.evaluation import Evaluation
from stand.jobs.diff.verdict import trend_between
from stand.model.entries import Entry
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.requirements import Requirements
from stand.scores.comparisons import Searches
from stand.scores.product import Product
from stand.scores.scan import Scan

PEOPLE, SHOTS = 60, 4
LABELS = {
    "image": [f"p{n // SHOTS}/{n % SHOTS}" for n in range(PEOPLE * SHOTS)],
    "subject": [f"p{n // SHOTS}" for n in range(PEOPLE * SHOTS)],
    "role": ["test" if n % SHOTS else "reference" for n in range(PEOPLE * SHOTS)],
    "site": ["north" if n < 120 else "south" for n in range(PEOPLE * SHOTS)],
}


def vectors(noise, seed=0):
    centres = np.random.default_rng(0).normal(size=(PEOPLE, 32)).repeat(SHOTS, axis=0)
    return centres + np.reshape(noise, (-1, 1)) * np.random.default_rng(seed + 1).normal(
        size=centres.shape
    )


def run(noise, seed=0, **options):
    given = {"labels": LABELS, "name": "mine", "far_max": 0.1} | options
    return stand.run(embeddings=vectors(noise, seed), **given)


@pytest.mark.parametrize("at", [0.3, 0.45, 0.7])
def test_at_gives_the_laxest_threshold_with_no_more_false_accepts_than_today(folder, at):
    def errors(noise, seed, threshold):
        units = vectors(noise, seed) / np.linalg.norm(vectors(noise, seed), axis=1, keepdims=True)
        scores = np.delete(units, np.s_[::SHOTS], axis=0) @ units[::SHOTS].T
        own = np.equal.outer(np.arange(PEOPLE).repeat(SHOTS - 1), np.arange(PEOPLE))
        return (
            int((scores[~own] > threshold).sum()),
            int((scores[own] <= threshold).sum()),
            scores[~own],
        )

    old, new = run(1.1, name="old", rates="per-pair"), run(0.7, 1, name="new", rates="per-pair")
    diff = stand.diff(old, new, at=at)
    today, after = errors(1.1, 0, at), errors(0.7, 1, diff.same_far_threshold)
    laxest = np.sort(after[2])[::-1][today[0]]
    assert after[0] <= today[0] and after[1] == errors(0.7, 1, laxest + 1e-9)[1]
    assert (diff.in_service.false_rejects, diff.new_point.false_rejects) == (today[1], after[1])
    assert diff.gained - diff.lost == today[1] - after[1] and diff.verdict == "better"
    assert f"use the threshold {diff.same_far_threshold}" in diff.answer
    assert stand.diff(old, old, at=at).verdict == "too close to call"
    for wrong in (-1, 60):
        assert "in its units" in folder.refusal("diff", "old", "new", "--at", wrong)


def test_a_worse_checkpoint_fails_and_the_diff_says_where(folder):
    (standing,) = run(0.6).standings
    old = standing.point
    run(np.where(np.arange(240) < 120, 0.6, 1.3))
    diff = folder.json("diff", "mine@previous", "mine", "--junit", "j.xml", code=1)
    assert (diff["verdict"], diff["old_point"]["frr"]) == ("worse", old.frr)
    kept = stand.threshold("mine", at=float(standing.deployment.printed_threshold)).point
    assert [diff["at_old_threshold"][name] for name in ("far", "frr")] == [kept.far, kept.frr]
    assert diff["groups"][0]["name"] == "site = south" and diff["lost"] > 5 * diff["gained"]
    assert all(int(each["name"][1:]) >= 30 for each in diff["people"][:5])
    assert etree.parse(folder / "j.xml").find(".//failure/..").get("name") == "baseline"
    assert folder.json("diff", "mine", "mine@1")["verdict"] == "better"
    assert stand.diff("mine@2", "mine").verdict == "too close to call"


def test_a_run_is_gated_by_the_result_that_it_replaces(folder):
    folder.write(
        "labels.csv", "\n".join(map(",".join, [LABELS, *zip(*LABELS.values(), strict=True)]))
    )

    def gated(noise, seed, code):
        np.save(folder / "mine.npy", vectors(noise, seed))
        command = ("run", "--embeddings", "mine.npy", "--labels", "labels.csv", "--far-max", 0.1)
        return folder.stand(*command, "--baseline", "mine", "--junit", "j.xml", code=code)

    assert "no result mine" in gated(0.6, 0, code=2).stderr
    run(0.6)
    assert "too close to call" in gated(0.6, 1, code=0).stdout
    assert "worse than mine of" in gated(1.3, 0, code=1).stdout
    assert checks(stand.compare())["baseline"] == "fail"
    assert etree.parse(folder / "j.xml").find(".//*[@name='baseline']/failure") is not None
    assert 'class="fail" data-check="baseline"' in (folder / "results/report.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("protocol", ["identification", "all-pairs", "pairs"])
def test_where_the_data_differ_what_they_share_is_compared(folder, protocol):
    names = LABELS["image"]

    def part(rows, noise, out):
        listed = [
            f"{names[a]},{names[a + n]}" for a in sorted(rows) for n in (1, 5) if a + n in rows
        ]
        options = {"all_pairs": protocol == "all-pairs", "far_max": 0.1, "out": out}
        if protocol == "pairs":
            options["pairs"] = folder.write("pairs.csv", "\n".join(["first,second", *listed]))
        labels = {name: [column[row] for row in rows] for name, column in LABELS.items()}
        return stand.run(embeddings=vectors(noise)[rows], labels=labels, **options).results[0]

    diff = stand.diff(part(list(range(200)), 0.8, "a"), part(list(range(239, 39, -1)), 1.1, "b"))
    for point, noise, had in (
        (diff.old_point, 0.8, range(200)),
        (diff.new_point, 1.1, range(40, 240)),
    ):
        # Each keeps its own references.
        own = [n for n in had if protocol == "identification" and LABELS["role"][n] == "reference"]
        alone = part(sorted({*range(40, 200), *own}), noise, "c").operating_point()
        assert (point.threshold, point.frr, point.far) == pytest.approx(
            (alone.threshold, alone.frr, alone.far)
        )
    assert diff.overlap.keys() & {"pairs", "tests"}


def test_photos_are_paired_by_content_and_the_other_differences_are_listed(folder):
    folder.faces(people=8, enrolled=7)
    tree = '[events.blur]\nmax_error = 0.5\nfault = "defocus"\nradius = [2, 12]'
    folder.write("tree.toml", tree)
    stand.run(only=["lbp"], faults="tree.toml", far_max=0.2, workers=1)
    (folder / "test_db/s1/2.pgm").rename(folder / "test_db/s1/renamed.pgm")
    folder.write("stand.toml", "[algorithms.lbp]\ngrid = 1")
    stand.run(only=["lbp"], faults="tree.toml", far_max=0.2, workers=1)
    diff = stand.diff("lbp@1", "lbp")
    assert not diff.overlap and [each.name for each in diff.events] == ["blur"]
    assert ("setting", "grid", "4", "1") in [
        (c.what, c.name, c.old, c.new) for c in diff.differences
    ]


def test_scores_that_name_nobody_are_tested_once_stated_to_be_independent(folder):
    rng = np.random.default_rng(0)
    for name, lead in (("old", 4), ("new", 2)):
        lines = [f"{label} {rng.normal() + lead * label}" for label in (1, 0) * 500]
        stand.import_scores(folder.write(f"{name}.txt", "\n".join(lines)), independent=True)
    assert stand.diff("old", "new").verdict == "worse"


def test_every_run_in_the_history_can_be_named(folder):
    thresholds = [run(noise).threshold for noise in (0.5, 0.7, 0.9)]
    past = stand.history("mine")
    assert [(each.name, each.point.threshold) for each in past] == [
        (f"mine@{n}", t) for n, t in enumerate(thresholds, 1)
    ]
    assert "mine@2" in folder.stand("history").stdout
    assert f"as {Path('results/mine@3')}," in folder.stand("history", "--out", "results").stdout
    today = past[-1].created[:10]
    for name, expected in (
        ("mine@1", 0),
        (past[0], 0),
        ("results/mine@previous", 1),
        ("results/mine", 2),
        (f"mine@{today}", 2),
    ):
        assert stand.threshold(name, far=0.1).point.threshold == thresholds[expected]
    assert [s.algorithm for s in stand.compare("mine@1", "mine@3").standings] == [
        "mine@1",
        "mine@3",
    ]
    for name, cause in (
        ("mine@4", "has 3 runs"),
        ("mine@2001-01-01", "no run by"),
        ("mine@last", "@previous"),
    ):
        assert cause in folder.refusal("compare", name)


@pytest.mark.slow
def test_two_runs_of_one_noisy_algorithm_are_rarely_called_different():
    entries = [Entry(*each) for each in zip(LABELS["image"], LABELS["subject"], strict=True)]
    references, tests = np.arange(0, 240, SHOTS), np.flatnonzero(np.arange(240) % SHOTS)
    protocol = Protocol(RunKind.IDENTIFICATION, "", entries[::SHOTS], [entries[n] for n in tests])

    def noisy(seed):
        scan = Scan.of(protocol, Product(vectors(0.9, seed), tests, references, "cosine"))
        return Evaluation.of(Searches(protocol, 1, scan, scan.summarise()))

    pairs = ((noisy(2 * draw), noisy(2 * draw + 1)) for draw in range(300))
    asked = Requirements(rates=Rates.PER_PAIR)
    verdicts = [trend_between(*pair, [e.point(asked) for e in pair], asked)[1] for pair in pairs]
    assert verdicts.count("too close to call") >= 0.95 * len(verdicts)


def test_a_gallery_beyond_the_data_or_a_given_threshold_hides_no_loss(folder):
    old = run(0.5, metric="dot", out="old")
    assert run(1.3, gallery=10**6, baseline="old").diffs[0].verdict == "worse"
    for scale in (0.6, 2):
        given = {"labels": LABELS, "metric": "dot", "far_max": 0.1, "baseline": "old"}
        scaled = stand.run(embeddings=scale * vectors(0.5), **given).diffs[0]
        assert scaled.verdict == "too close to call" and "old-threshold" in checks(scaled)
        fixed = stand.run(embeddings=scale * vectors(0.5), threshold=old.threshold, **given)
        assert fixed.diffs[0].verdict == "worse"


def test_a_condition_that_breaks_is_worse_whatever_the_clean_figures(folder):
    for person in range(8):
        folder.levels("reference_db", **{f"p{person}": [100 + 20 * person]})
        folder.levels("test_db", **{f"p{person}": [101 + 20 * person, 102 + 20 * person]})
    folder.write(
        "tree.toml",
        '[events.dim]\nmax_error = 0.5\nfault = "brightness"\nfactor = '
        '[0.97]\n[verification]\ncorrect = "rank-1"',
    )
    folder.plugin()
    folder.run("--faults", "tree.toml")
    folder.plugin(build="if level % 20 > 2: raise NoTemplate('dim')")
    folder.run("--faults", "tree.toml", code=1)
    assert folder.json("diff", "levels@1", "levels", code=1)["broken"] == ["dim"]


def test_a_loss_among_too_few_people_to_test_is_no_pass(folder):
    folder.people().run()
    folder.plugin(build="if level == 13: raise NoTemplate('no face')")
    folder.run()
    assert folder.json("diff", "levels@1", "levels", code=1)["verdict"] == "not enough data"
    folder.stand("diff", "levels", "levels@1")


def test_a_loss_is_no_chance_because_a_few_people_lose_far_more_than_the_rest(folder):
    rng, people = np.random.default_rng(0), np.arange(30).repeat([40] * 2 + [8] * 28)
    good = rng.normal(size=(30, 128))[people] + 0.5 * rng.normal(size=(len(people), 128))
    poor, firsts = good.copy(), np.unique(people, return_index=True)[1]
    spoilt = [*firsts[2:20], *range(15)]
    poor[spoilt] = rng.normal(size=(len(spoilt), 128))
    for name, vectors in (("good", good), ("poor", poor)):
        stand.run(embeddings=vectors, labels={"subject": people}, name=name)
    found = stand.diff("good", "poor")
    assert found.verdict == "worse" and found.margin < found.new_point.frr - found.old_point.frr
