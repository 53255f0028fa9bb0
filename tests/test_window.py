"""The threshold is chosen from all limits: what can pass, passes, and stricter is stricter."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from lxml import html
from support import checks, crowd, facts
from worlds import World, seeds

import stand
from stand.decision.assessment import assess
from stand.decision.judge import FalseMatchLimit, RejectionLimit
from stand.decision.limits import limits_of
from stand.evaluation.evaluation import Evaluations


def candidates(ranking):
    return assess(ranking.runs[0], ranking.requirements, Evaluations()).candidates


def sign_of(candidate):
    return candidate.evaluation.comparisons.sign


def passing_levels(candidate):
    """Every level at which some count changes, and whether all limits that move it pass there."""
    limits = limits_of(candidate.evaluation, candidate.asked)
    moving = [each for each in limits if isinstance(each, FalseMatchLimit | RejectionLimit)]
    least = max((each.margin for each in moving if hasattr(each, "margin")), default=-math.inf)
    scores = (each.scores.between(least, math.inf) for each in moving)
    levels = np.unique(np.concatenate([[least] if math.isfinite(least) else [], *scores]))
    if len(levels) > 2000:  # for speed, they are thinned out far from the candidate's own marks
        marks = [candidate.level, *np.multiply(candidate.window or (), sign_of(candidate))]
        near = abs(np.arange(len(levels))[:, None] - levels.searchsorted(marks)).min(axis=1) < 200
        levels = levels[near | (np.arange(len(levels)) % (len(levels) // 1000) == 0)]
    return levels, np.array([all(each.passes(level) for each in moving) for level in levels], bool)


@seeds(6, 30)
def test_what_can_pass_passes_and_the_window_is_where_it_does(folder, seed):
    ranking = World.drawn(seed).run(folder)
    can_pass = []
    for candidate in candidates(ranking):
        levels, passes = passing_levels(candidate)
        can_pass.append(passes.any())
        sign, statuses = sign_of(candidate), {check.status for check in candidate.checks}
        assert (statuses == {"pass"}) == passes.any() == bool(candidate.window)
        if candidate.window:
            low, high = sorted(end * sign for end in candidate.window)
            assert low <= candidate.level <= high
            assert passes[(levels >= low) & (levels <= high)].all()
            # Only rounding is lost at its ends. A tree may have further windows beyond it.
            end = levels[passes.argmax() :][[*passes[passes.argmax() :], False].index(False) :][:1]
            assert low <= levels[passes.argmax()] + 2e-3 * max(abs(low), abs(high))
            assert (high >= end - 2e-3 * max(abs(low), abs(high))).all()
    if any(can_pass) and checks(ranking).keys() & {"frr", "fnmr", "fnir"}:
        assert ranking.decision.window or not ranking.decision.point.crowd or not can_pass[0]
    for end in ranking.decision.window or ():
        at_the_end = stand.compare(ranking, threshold=end).decision
        assert all(check.status == "pass" for check in at_the_end.checks if check.limit)


def level_by_policy(ranking):
    sign = ranking.runs[0].setup.sign
    rows = ranking.standings[0].enrolments
    points = [row.deployment for row in rows] or [ranking.decision.point]
    return [math.inf if p.threshold is None else float(p.printed_threshold) * sign for p in points]


@seeds(4, 26)
def test_a_stricter_limit_or_a_larger_gallery_never_gets_a_laxer_threshold(folder, seed):
    world = World.drawn(seed + 1000)
    ranking, terms = world.run(folder), world.terms
    steps = {"far_max": [terms["far_max"] * 0.6**step for step in range(7)]}
    if "gallery" in terms:
        steps["gallery"] = sorted({5, 20, *(world.people + np.arange(-1, 2)).tolist(), 400, 5000})
    for clause in terms.get("require", {}).keys() & {"fmr", "fpir", "attack"}:
        limits = (terms["require"][clause] * 0.5**step for step in range(4))
        steps["require"] = [terms["require"] | {clause: most} for most in limits]
    for name, values in steps.items():
        levels = [level_by_policy(stand.compare(ranking, **{name: value})) for value in values]
        for own in zip(*levels, strict=True):
            assert list(own) == sorted(own), name


@pytest.mark.parametrize("seed", range(4))
def test_an_upper_bound_never_falls_as_the_errors_grow(folder, seed):
    vectors, labels = crowd(seed, 40, 0.9)
    vectors[2:8] += vectors[8]  # errors that come in a cluster
    rates = "per-pair" if seed % 2 else "per-test"
    ranking = stand.run(embeddings=vectors, labels=labels, rates=rates)
    counting = candidates(ranking)[0].evaluation.counting(ranking.requirements)
    levels = np.linspace(0, 1, 500)
    assert (np.diff([counting.accepts(level).high for level in levels]) <= 0).all()
    assert (np.diff([counting.rejects(level).high for level in levels]) >= 0).all()


def with_attacks(folder, vectors, noise):
    rng = np.random.default_rng(1)
    for person, own in enumerate(vectors[::8]):
        np.save(
            folder.write(f"attacks/print/{person}/1.npy", b""), own + noise * rng.normal(size=32)
        )
    return "attacks"


def test_a_clause_on_attacks_moves_the_threshold_and_no_new_run_is_needed(folder):
    vectors, labels = crowd(0, 150, 0.4)
    terms = {"attacks": with_attacks(folder, vectors, 1.4), "far_max": 0.1, "frr_max": 0.1}
    plain = stand.run(embeddings=vectors, labels=labels, name="v", **terms)
    assert facts(plain, "attacks")["estimate"].rate > 0.1
    held = stand.compare(require={"attack": "10%"})
    assert held.decision.deploy and held.threshold > plain.threshold
    assert checks(held)["set-by-attacks"] == "pass" and "liveness" in held.answer
    folder.write("t.toml", "attack = '10%'")
    printed = folder.stand("compare", "--require", "t.toml").stdout
    low, high = held.decision.window
    assert f"from {low} to {high}" in printed and "`stand policy v --require t.toml`" in printed
    for command in ("threshold v", "policy", "report"):
        decision = folder.json(*command.split(), "--require", "t.toml")["decision"]
        assert (decision["point"]["threshold"], decision["window"]) == (held.threshold, [low, high])
    page = html.parse(folder / "results/report.html")
    assert f"from {low} to {high}" in page.find(".//*[@data-check='window']").text_content()


@pytest.mark.parametrize(("metric", "noise"), [("cosine", 0.85), ("euclidean", 0.7)])
def test_where_no_threshold_meets_all_limits_the_two_that_collide_are_named(folder, metric, noise):
    vectors, labels = crowd(0, 150, 0.4)
    found = stand.run(
        embeddings=vectors,
        labels=labels,
        metric=metric,
        attacks=with_attacks(folder, vectors, noise),
        far_max=0.1,
        frr_max=0.05,
        require={"attack": "5%"},
    )
    pulls = facts(found, "collision")
    assert (pulls["strict"].code, pulls["strict"].of, pulls["lax"].code) == (
        "attack",
        "print",
        "frr",
    )
    assert found.decision.status == "fail" and found.decision.window is None
    assert 'attacks let in ("print") needs' in found.answer and "the FRR needs" in found.answer
    assert checks(stand.compare(threshold=pulls["strict"].threshold))["attack"] != "fail"
    assert checks(stand.compare(threshold=pulls["lax"].threshold))["frr"] == "fail"


def test_every_policy_is_judged_against_the_limit_on_attacks(folder):
    vectors, labels = crowd(0, 100, 0.6)
    terms = {"far_max": 0.2, "frr_max": 0.2, "references_per_person": "1,2", "fuse": "best,mean"}
    attacks = with_attacks(folder, vectors, 1.4)
    found = stand.run(
        embeddings=vectors, labels=labels, attacks=attacks, require={"attack": 0.3}, **terms
    )
    rows = found.standings[0].enrolments
    assert len(rows) == 3 and {row.status for row in rows} == {"pass", "unproved", "fail"}
    for row in rows:
        assert row.attacks.rate <= 0.3
        assert (row.status == "pass") == (
            row.attacks.high <= 0.3 and row.deployment.frr_high <= 0.2
        )
        assert row.chosen == (row.status == "pass")


DIM = "[events.dim]\nmax_error = 0.1\nfault = 'brightness'\nfactor = [0.84, 0.82]\n"


def test_a_tree_pulls_the_threshold_laxer_where_that_passes_every_limit(folder):
    folder.people().write("tree.toml", DIM)
    folder.run(*(lax := ("--far-max", "60%", "--as-measured")))
    alone = folder.result().deployment.threshold
    folder.run(*lax, "--faults", "tree.toml")
    assert folder.result().deployment.threshold < alone
    assert folder.result().fault_tree.verdict == "pass"
    assert checks(folder.json("compare", "--threshold", alone, code=1))["fault-tree"] == "fail"


def test_a_few_spoilt_images_do_not_prove_an_events_limit_on_the_far(folder):
    folder.people().write("tree.toml", DIM.replace("0.1", "0.9") + "max_far = 0.001")
    printed = folder.run("--faults", "tree.toml", "--junit", "j.xml", code=1).stdout
    found = stand.compare()
    assert checks(found)["event-far"] == "unproved" and "(dim)" in printed
    estimate = facts(found, "event-far")["estimate"]
    assert estimate.errors == 0 and estimate.effective <= 6 < estimate.trials
    assert folder.result().fault_tree.verdict == found.standings[0].tree == "unproved"


def test_the_old_threshold_is_the_one_that_the_baseline_gave(folder):
    vectors, labels = crowd(0, 200, 0.6)
    old = stand.run(embeddings=vectors, labels=labels, far_max=0.03, out="old")
    new = stand.run(embeddings=vectors, labels=labels, far_max=0.2, baseline=old)
    assert new.diffs[0].at_old_threshold.threshold == old.threshold != new.threshold


def test_each_function_takes_what_another_returned(folder):
    vectors, labels = crowd(0, 100, 0.6)
    first = stand.run(embeddings=vectors, labels=labels, far_max=0.2)
    second = stand.run(embeddings=vectors + 0.5, labels=labels, far_max=0.2)
    diff = stand.diff(first, second)
    assert (diff.old_point, diff.new_point) == (first.standings[0].point, second.standings[0].point)
    stricter = stand.compare(first, far_max=0.1)
    assert stand.policy(stricter).threshold == stricter.threshold != first.threshold
    assert stand.threshold(stricter).point == stricter.decision.point
    choice = stand.threshold(first, frr=0.2)
    assert stand.policy(choice).threshold == choice.point.threshold
    assert stand.terms(choice)[0].threshold.startswith(choice.point.printed_threshold[:4])
    assert stand.table("ranking", stricter).threshold[0] == stricter.threshold
    assert stand.verify(second).decision.status == "pass" and stand.report(stricter).is_file()
    assert stand.compare(stand.history()[0]).threshold == first.threshold
    new = dict(zip(("embeddings", "labels"), crowd(1, 100, 0.6), strict=True))
    assert stand.run(**new, policy=stand.policy(first), out="again").threshold == first.threshold
    log = folder.write("log.csv", "search,person,score\n1,a,0.9\n1,b,0.1")
    assert stand.monitor(stand.policy(first), log).answer
    with pytest.raises(stand.StandError, match="holds no results"):
        stand.compare(diff)
    with pytest.raises(stand.StandError, match="A Ranking is no path"):
        stand.load(first)


def test_one_photo_that_sets_the_threshold_and_turns_the_ranking_is_named(folder):
    rng, owners = np.random.default_rng(0), np.arange(20).repeat(4)
    faces = rng.normal(size=(20, 32))
    labels = pd.DataFrame({"image": [f"{n}.jpg" for n in range(80)], "subject": owners})
    labels["role"] = np.where(np.arange(80) % 4, "test", "reference")
    for name, noise in (("good", 0.3), ("poor", 0.75)):
        vectors = faces[owners] + noise * rng.normal(size=(80, 32))
        if name == "good":  # it alone sees that this frame shows someone else
            vectors[5] = vectors[8] + 0.35 * rng.normal(size=32)
        own = stand.run(embeddings=vectors, labels=labels, name=name)
        if name == "good":
            said = facts(own, "one-photo")
            without = stand.run(
                embeddings=np.delete(vectors, 5, 0), labels=labels.drop(5), out="without"
            ).decision.point
            assert (said["image"], said["frr_without"]) == ("5.jpg", without.frr)
            assert said["threshold_without"] == without.printed_threshold and said["frr"] > 0.5
    both = stand.compare()
    assert both.winner == "poor"
    assert "One photo, 5.jpg, decides the ranking" in both.answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "least", "most"), [("embeddings", 0.004, 0.03), ("edgeface", 0.015, 0.08)]
)
def test_the_margin_keeps_a_gallery_far_beyond_the_data_near_its_target(
    folder, data, model, least, most
):
    """65 people are tested, and the truth is counted among 2,822."""
    labels = pd.read_csv(data / "embeddings/lfw.csv")[["image", "subject"]]
    vectors, place = np.load(data / model / "lfw.npy"), labels.groupby("subject").cumcount()
    units = vectors[place == 0] / np.linalg.norm(vectors[place == 0].astype("f4"), axis=1)[:, None]
    scores = (units @ units.T)[np.triu_indices(len(units), 1)]
    rng, true = np.random.default_rng(0), []
    for _ in range(15):
        chosen = labels.subject.isin(rng.choice(labels.subject[place == 1], 65, replace=False))
        own = labels.assign(role=np.where(place, "test", "reference"))[chosen & (place < 2)]
        terms = {"gallery": 2500, "far_max": 0.05, "faces": False}
        found = stand.run(embeddings=vectors[own.index], labels=own, **terms)
        assert "e-0" not in json.dumps(found.decision.point.far)
        true.append(1 - (1 - (scores > (found.threshold or 1)).mean()) ** 2500)
    assert least < np.median(true) < most
