"""Laws that hold for every run, whatever its features. test_window.py has the second and third."""

import inspect
import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lxml import html
from support import blocks, checks
from worlds import World, seeds

import stand
from stand.model.decision import Status
from stand.project.settings import DECLARED
from stand.reports.wording.phrases import at_most, with_bound

OF_VECTORS = {"has_photos": False, "all_pairs": False}
SEEDED = {"groups-differ", "close-call"}


def figures(ranking):
    """Every number of the answer, and the status of every check that rests on no random draw."""
    decision, standing = ranking.decision, ranking.standings[0]
    points = [
        decision.point,
        decision.measured,
        *(each.operating_point for each in standing.groups),
    ]
    numbers = [
        (p.threshold, p.far, p.far_high, p.frr, p.frr_high, p.false_accepts, p.false_rejects)
        for p in points
    ]
    numbers += [(each.accepted.rate, each.accepted.high) for each in standing.attacks]
    numbers += [each.against.values() for column in standing.disparities for each in column.groups]
    statuses = {code: s for code, s in checks(ranking).items() if code not in {*SEEDED, "copies"}}
    rounded = [[n and float(f"{n:.7g}") for n in row] for row in (*numbers, decision.window or ())]
    return rounded, statuses, decision.policy


@pytest.mark.slow
def test_1_a_limit_that_is_truly_missed_passes_in_at_most_one_draw_of_twenty(folder):
    passes = {"far": [], "frr": []}
    for seed in range(70):
        world = World.drawn(seed, without=["as_measured", "tender"], noise=0.85, **OF_VECTORS)
        world.terms |= {"frr_max": None, "require": None}
        found = world.run(folder, f"{seed}")
        if (threshold := found.decision.measured.threshold) is None:
            continue
        policy = stand.policy(found, threshold=threshold)
        truth = world.later(30, strangers=2000).recheck(folder, policy).decision.point
        limits = {"far_max": 0.97 * truth.far, "frr_max": 0.97 * truth.frr}
        judged = checks(stand.compare(found, threshold=threshold, **limits))
        for rate, own in passes.items():
            own.append(judged[rate] == "pass")
    assert len(passes["far"]) > 55
    assert all(np.mean(own) <= 0.05 for own in passes.values()), passes


@seeds(5, 20)
def test_4_names_and_orders_and_a_constant_in_a_column_change_no_figure(folder, seed):
    world = World.drawn(seed + 4000, **{"all_pairs": True, "people": 25} if seed % 4 == 0 else {})
    world.images["taken"] = world.rng.integers(0, 900, len(world.images))
    before = world.run(folder)
    names = {f"p{n}": f"who {m}" for n, m in enumerate(world.rng.permutation(world.people))}
    rows = world.images.sample(frac=1, random_state=seed)
    # Each person keeps the order of their references, of which a policy takes the first.
    rows = pd.concat([rows[rows.role == "test"], rows[rows.role != "test"].sort_index()])
    rows = rows.assign(
        subject=[names[name].replace(" ", world.pick(" ", "\xa0", "  ")) for name in rows.subject],
        image=[names[own.split("/")[0]] + "/" + own.split("/")[1] for own in rows.image],
        taken=rows.taken + 1_790_000_000,
    )
    attacks = [(re.sub(r"p\d+", lambda m: names[m[0]], name), v) for name, v in world.attacks]
    crowd = None if world.crowd is None else world.crowd[::-1]
    after = replace(world, images=rows, attacks=attacks[::-1], crowd=crowd).run(folder, "after")
    assert figures(after) == figures(before)


@seeds(5, 20)
def test_5_copies_change_no_figure(folder, seed):
    world = World.drawn(seed + 5000)
    before, rng = world.run(folder), world.rng
    copies = world.images.sample(frac=0.6, random_state=seed).assign(role="test")
    copies["image"] = copies.image.str.replace(".png", "-again.png")
    if not world.has_photos:  # as if each photo was saved again before the model saw it
        copies["vector"] = [own + rng.normal(0, 0.001, len(own)) for own in copies.vector]
    if "attempt" in copies:
        copies["attempt"] = [f"again {n}" for n in range(len(copies))]
    world.images = pd.concat([world.images, copies])
    world.attacks += [(name.replace("/1.", "/2."), v) for name, v in world.attacks[::2]]
    if world.crowd is not None:
        world.crowd = np.vstack([world.crowd, rng.choice(world.crowd, 300)])
    after = world.run(folder, "after")
    assert figures(after) == figures(before) and checks(after)["copies"] == "pass"
    assert len(after.results[0].left_out) == len(copies)


@seeds(5, 15)
def test_7_the_reader_and_a_recheck_decide_as_the_run_did(folder, seed):
    world = World.drawn(seed + 7000, without=["gallery"], metric="cosine", **OF_VECTORS)
    world.terms.pop("rates", None)
    world.terms["far_max"] = 0.3
    found = world.run(folder)
    policy = stand.policy(found, out="policy.json")
    # The door's folder has since gained more photos of everyone.
    enrolled = world.images[world.images.role == "reference"]
    more = enrolled.assign(image=enrolled.image + "-later.png")
    more["vector"] = list(world.photo_of(more.subject.str[1:].astype(int)))
    world.images = pd.concat([world.images, more])
    again = world.recheck(folder, "policy.json")
    outcomes = [[(t.image, t.outcome) for t in each.results[0].tests] for each in (found, again)]
    assert outcomes[0] == outcomes[1] and policy.references == found.decision.references[1]
    proved = re.findall("Proved limits: (.*)", folder.call("compare", "recheck")[1])
    assert policy.frr.limit or "FRR" not in "".join(proved)

    exec(blocks("reference/policy.md", "python")[0], reader := {})
    rows, said = world.images, dict(outcomes[0])
    people = rows[rows.role == "reference"].groupby("subject").vector.agg(list).to_dict()
    tests = rows[rows.role == "test"]
    for _, own in tests.groupby(["subject", "attempt" if "attempt" in tests else "image"]):
        names = set(reader["accepted"](vars(policy), [(v, {}) for v in own.vector], people))
        subject = own.subject.iloc[0]
        errors = bool(names - {subject}), subject in people and subject not in names
        expected = ["success", "false-accept", "false-reject", "both-errors"]
        assert said[own.image.iloc[0]] == expected[errors[0] + 2 * errors[1]]


# These say where things are and how fast they go, or have a table of their own.
OF_NO_FIGURE = {
    *("reference", "test", "plugins", "only", "out", "workers", "timeout", "scheduler", "cache"),
    *("cache_limit", "install", "environments", "algorithms", "certify", "sheet", "faces", "seed"),
    "columns",
}
SETTINGS = {
    "distractors": "'absent'",
    "crowd": "'absent'",
    "subject_pattern": "'(nobody)'",
    "subject_level": "2",
    "exclude": "'exclude.txt'",
    "strangers": "'p1'",
    "not_people": "'p1'",
    "skip_same": "'site'",
    "attempts": "'frigate'",
    "frames_per_second": "5",
    "quality": "'quality.csv'",
    "detector": "'yunet.onnx'",
    "faults": "'tree.toml'",
    "attacks": "'prints'",
    "far_max": "0.123",
    "gallery": "77",
    "rates": "'open-set'",
    "references_per_person": "1",
    "fuse": "'mean'",
    "rule": "'2'",
    "quality_min": "{ sharpness = 1 }",
    "tries": "3",
    "attempts_per_day": "50",
    "frr_max": "0.123",
    "group_ratio_max": "1.1",
    "require": "{ fta = 0.3 }",
    "confidence": "0.8",
    "as_measured": "true",
}


def test_8_every_setting_is_tried_for_being_idle():
    options = inspect.signature(stand.run).parameters.keys() & DECLARED.keys()
    assert (
        DECLARED.keys() - {"threshold"} == SETTINGS.keys() | OF_NO_FIGURE >= options - {"threshold"}
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["photos", "all pairs", "vectors", "stored"])
def test_8_each_setting_is_used_or_named(folder, caplog, kind):
    basics = {"has_photos": kind != "vectors", "all_pairs": kind == "all pairs", "people": 25}
    world = World.plain(8, **basics)
    world.images["site"] = ["ab"[n % 2] for n in range(len(world.images))]
    plain = world.run(folder)
    strangers = world.seen(world.rng.normal(size=(40, 36)))
    for number, vector in enumerate(strangers):
        world.write(folder, f"absent/{number}.png", vector)
    world.write(folder, "prints/print/p3/1.png", strangers[0])
    folder.write("exclude.txt", "p3/3.png")
    folder.write("quality.csv", "image,q\n" + "\n".join(f"{n},1" for n in world.images.image))
    folder.write("tree.toml", "[events.dim]\nmax_error = 0.5\nfault = 'noise'\nsigma = 1")
    idle = []
    for name, value in SETTINGS.items():
        if kind == "stored" and name in ON_READING:
            continue
        world.settings = f"{name} = {value}\n"
        folder.write("stand.toml", world.settings)
        caplog.clear()
        try:
            found = stand.compare() if kind == "stored" else world.run(folder, name)
            said = caplog.text
        except stand.StandError as error:
            found, said = None, str(error)
        is_named = re.search(name.replace("_", "[_ -]").removesuffix("s"), said, re.I)
        if found and not is_named and facts_of(found) == facts_of(plain):
            idle.append(name)
    assert idle == []


# They say how photos are read, which a stored result has behind it.
ON_READING = {
    *("subject_pattern", "subject_level", "exclude", "strangers", "not_people", "skip_same"),
    *("frames_per_second", "quality", "detector"),
}


def facts_of(ranking):
    run = ranking.results[0]
    return ranking.answer.rpartition("Next:")[0], run.references, run.tests


@seeds(8, 30)
def test_9_a_printed_command_runs_and_following_it_does_no_harm(folder, seed):
    world = World.drawn(seed + 9000)
    world.run(folder)
    if seed % 2:  # a laxer run of the same data joins the folder
        world.run(folder, **{"name": "w"} if not world.has_photos else {}, far_max=0.45)
    asked = ["--frr-max", "48%"] * (seed % 3 == 0)
    before = folder.either("compare", *asked)
    order = list(Status)
    for command in re.findall(r"`stand ([^`]*)`", before["answer"]):
        if "lfw" in command:  # which takes a download; strangers cannot prove other limits
            unproved = {code for code, status in checks(before).items() if status == "unproved"}
            assert unproved & {"far", "fpir"} and "attack" not in unproved
            continue
        after = folder.either(*shlex.split(command))
        if after.get("decision"):
            statuses = (order.index(each["decision"]["status"]) for each in (after, before))
            assert next(statuses) <= next(statuses), command
        if command.startswith("policy"):
            assert after["decision"]["point"] == before["decision"]["point"], command
        if command.startswith("compare"):
            assert checks(after)["far"] == "pass", command


@seeds(4, 12)
def test_10_every_output_has_the_same_figures(folder, seed):
    found = World.drawn(seed + 10_000).run(folder)
    if (point := found.decision.point).threshold is None:
        assert "no usable threshold" in folder.call("compare")[1]
        return
    stored, policy = folder.result("v"), stand.policy()
    in_json = folder.either("compare")["decision"]
    rates = point.threshold, point.far, point.far_high, point.frr, point.frr_high
    assert stored.deployment == point == stand.threshold("v").point
    assert (policy.threshold, policy.far.rate, policy.far.high, policy.frr.rate) == rates[:4]
    assert tuple(in_json["point"][n] for n in ("threshold", "far", "far_high", "frr")) == rates[:4]
    assert in_json["status"] == policy.status == found.decision.status
    window = stored.window and (stored.window.low, stored.window.high)
    assert window == found.decision.window == (in_json["window"] and tuple(in_json["window"]))
    assert float(point.printed_threshold) == pytest.approx(point.threshold, rel=2e-3)
    pages = [folder / "results/report.html"]
    pages += [stand.report(sheet=True)] if found.requirements.require else []
    texts = [html.parse(page).getroot().text_content() for page in pages]
    for text in (folder.call("compare")[1], texts[0]):
        assert with_bound(point.rejects) in text and with_bound(point.accepts) in text
    assert all(f"threshold {point.printed_threshold} " in text for text in texts)
    assert at_most(point.far_high) in texts[-1] or found.requirements.far_from_clause
    assert stand.verify("v").decision.status == "pass"


def test_9_the_limit_that_is_advised_as_provable_is_proved(folder):
    world = World.plain(9, has_photos=False, all_pairs=True, people=40)
    advice = world.run(folder, far_max=0.0002).answer
    (limit,) = re.findall(r"`stand compare[^`]* --far-max ([^` ]*)", advice)
    assert checks(stand.compare(far_max=limit))["far"] == "pass"


def test_9_an_advised_command_repeats_the_requirements_that_were_typed(folder):
    World.plain(9, has_photos=False, all_pairs=True, people=120, noise=0.45).run(folder)
    before = folder.json("compare", "--far-max", "3%", "--frr-max", "30%")
    (command,) = re.findall(r"`stand (policy[^`]*)`", before["answer"])
    folder.stand(*shlex.split(command))
    shipped = json.loads((folder / "policy.json").read_text("utf-8"))
    assert (shipped["far"]["limit"], shipped["frr"]["limit"]) == (0.03, 0.3)


def test_9_keeping_the_advised_number_of_photos_evens_the_people_out(folder):
    rng, people = np.random.default_rng(0), np.append(np.arange(160) // 4, [0] * 200)
    vectors = rng.normal(size=(40, 32))[people] + 0.5 * rng.normal(size=(360, 32))
    step = stand.run(embeddings=vectors, labels=people, far_max="10%").decision.next_step
    kept = pd.Series(people).groupby(people).cumcount() < step.photos
    after = stand.run(embeddings=vectors[kept], labels=people[kept], far_max="10%")
    assert step.photos > 4 and after.decision.status == "pass"
