"""Breaking points, and trees whose images are answered outside the stand."""

import csv
import shlex
from itertools import combinations_with_replacement

import cv2
import numpy as np
import pytest
from support import checks, facts, figures, needs_onnx_runtime
from test_models import drop, lay_out_lfw

import stand
from stand.jobs.faults import steps
from stand.jobs.faults.perturbations.conditions import CONDITIONS, Scene
from stand.jobs.faults.stress.climbing import breaking_rungs
from stand.jobs.faults.stress.records import Stress
from stand.model.decision import Status

THUMBNAILS = """
import cv2, numpy as np
from stand import hookimpl

def vector(image, side={side}):
    small = cv2.resize(image[..., 0], (side, side), interpolation=cv2.INTER_AREA).ravel()
    return small - small.mean()

class Thumbnails:
    @hookimpl
    def embed(self, images):
        return [vector(image) for image in images]
"""
TREE = """
[events.any]
any_of = ["noise", "blur"]
max_error = 0.3
[events.noise]
fault = "noise"
sigma = [20, 150]
[events.blur]
fault = "motion-blur"
strength = [5, 10]
"""


@pytest.mark.parametrize("rungs", [1, 2, 9, 10])
def test_bisection_finds_what_the_full_ladder_finds(rungs):
    for ends in combinations_with_replacement(range(rungs + 1), 2):
        ladder = [Status.PASS] * ends[0] + [Status.UNPROVED] * (ends[1] - ends[0])
        ladder += [Status.FAIL] * (rungs - ends[1])
        assert breaking_rungs(ladder.__getitem__, rungs) == ends


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_grows_harsher_and_follows_the_face_at_any_size(name):
    coarse = np.random.default_rng(0).integers(60, 200, (25, 25, 3), np.uint8)
    face = np.array(
        [(75, 60), (100, 130), (103, 112), (147, 112), (125, 137), (107, 163), (143, 163)]
    )
    condition, harms = CONDITIONS[name], []
    for zoom in (1, 3):
        image = cv2.resize(coarse, (250 * zoom,) * 2, interpolation=cv2.INTER_CUBIC)
        scene = Scene(image, face * float(zoom)).reduced()
        spoilt = (
            condition(n).spoil(scene, np.random.default_rng(0)) for n in condition.ladder[::3]
        )
        harms.append([np.abs(each.astype(float) - scene.image).mean() for each in spoilt])
    assert harms[0] == sorted(harms[0]) and harms[0][0] > 0
    assert harms[1] == pytest.approx(harms[0], rel=0.1)


def computed(folder):
    lines = (line for line in folder.log() if "fault" in line and line["event"] == "embed")
    return sum(not (line.get("cached") or line.get("check")) for line in lines)


@pytest.mark.slow
def test_stress_gives_a_table_advice_a_page_and_a_tree_that_passes(folder):
    folder.faces(people=20, enrolled=20, references=2, shots=5)
    for name, side in (("coarse", 8), ("fine", 24)):
        folder.write(f"plugins/{name}.py", THUMBNAILS.format(side=side))
    asked = "--far-max", "20%", "--as-measured", "--condition", "noise", "--condition", "Dark"
    printed = folder.stand("stress", *asked).stdout
    assert "holds to / fails from" in printed and "ask of the camera" in printed
    before, found = computed(folder), folder.json("stress", *asked)
    assert computed(folder) == before > 0
    points = found["breaking_points"]
    assert {(p["algorithm"], p["condition"]) for p in points} == {
        (name, condition) for name in ("coarse", "fine") for condition in ("noise", "dark")
    }
    winner = found["winner"]
    part = folder.result(winner).part(Stress)
    assert part.clean_frr == found["decision"]["point"]["frr"]
    for ladder in part.ladders:
        for rung in ladder.rungs:
            holds = rung.rejected / rung.tests <= part.frr_max + 1e-12 and rung.far <= 0.2
            assert (rung.status == "pass") == holds == (rung.strength <= (ladder.holds_to or 0))
    page = (folder / "results/report.html").read_text("utf-8")
    assert "Breaking points" in page and f"{winner} holds at" in page and "not tested" not in page
    assert stand.table("stress").holds_to.fillna(0).tolist() == [p["holds_to"] or 0 for p in points]
    assert len(stand.plot("stress", out="stress.svg").figure.axes) == 2
    assert stand.verify(winner).decision.status != "fail"

    command = shlex.split(printed.rsplit("`", 2)[1])
    assert "20%" in command and part.threshold in command and "--condition" not in command
    folder.stand(*command[1:])
    gate = stand.compare("gate")
    events = {event.id: event for event in gate.results[0].fault_tree.events}
    assert checks(gate)["fault-tree"] == "pass"
    for ladder in (each for each in part.ladders if each.holds_to):
        assert events[ladder.condition].recognized == ladder.at(ladder.holds_to).succeeded
    assert 'no condition "darq"' in folder.refusal("stress", "--condition", "darq")
    stand.forget("s1", yes=True)
    assert not list(folder.result(winner).part(Stress).pictures)
    assert stand.stress(condition="noise", far_max=0.2, frr_max=0.01).tree is None
    assert "[events" not in (folder / "results/stress.toml").read_text()


@pytest.mark.slow
def test_breaking_points_ignore_names_and_never_gain_from_a_stricter_limit(folder):
    """Laws 2 and 4."""
    folder.faces(people=12, enrolled=12, references=2, shots=5)
    folder.write("plugins/fine.py", THUMBNAILS.format(side=24))

    def points(limit):
        asked = {"threshold": 0.7, "only": "fine", "as_measured": True, "frr_max": limit}
        found = stand.stress(condition=["noise", "dark"], **asked).breaking_points
        return [(each.holds_to or 0, each.fails_from or np.inf) for each in found]

    found = np.array([points(limit) for limit in (0.1, 0.3, 0.6)])
    assert (found[1:] >= found[:-1]).all() and (found[2] > found[0]).any()
    for person in list(folder.path.glob("*_db/s*")):
        person.rename(person.with_name(f"p{99 - int(person.name[1:])}"))
    assert (points(0.3) == found[1]).all()


@pytest.mark.slow
@needs_onnx_runtime
def test_the_methods_counts_for_small_and_moving_faces_are_reproduced(folder, data):
    for person in sorted(data.glob("lfw_subset/*/")):
        for number, path in enumerate(sorted(person.iterdir())):
            side = "test_db" if number > 1 else "reference_db"
            folder.write(f"{side}/{person.name}/{path.name}", path.read_bytes())
    drop(folder, data, "edgeface", "yunet")
    found = stand.stress(threshold=0.35, only="edgeface", condition=["small-face", "motion-blur"])
    known = {32: 2, 24: 8, 20: 20, 16: 34, 12: 116}, {5: 1, 10: 13, 15: 58, 20: 173}
    for ladder, counts in zip(found.results[0].part(Stress).ladders, known, strict=True):
        ours = {rung.strength: rung.rejected for rung in ladder.rungs if rung.strength in counts}
        assert ours and ours == pytest.approx({n: counts[n] for n in ours}, rel=0.15, abs=5)


@pytest.mark.slow
def test_a_further_strength_costs_only_its_own_images(folder):
    folder.faces().write("plugins/fine.py", THUMBNAILS.format(side=24))
    stand.run(faults=folder.write("tree.toml", TREE), far_max=0.2)
    before = computed(folder)
    stand.run(faults=folder.write("tree.toml", TREE.replace("[20,", "[10, 20,")), far_max=0.2)
    assert computed(folder) - before == before / 4 == len(folder.result("fine").tests)


@pytest.mark.parametrize("most_shared", [1000, 0])
def test_a_searching_plugins_cached_answers_are_those_of_their_own_strength(
    folder, monkeypatch, most_shared
):
    monkeypatch.setattr(steps, "_MOST_METHODS_SHARED", most_shared)
    tree = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = {}"
    folder.people()
    stand.run(faults=folder.write("tree.toml", tree.format([0.9, 0.2])), only="levels")
    known, wider = len(folder.log()), folder.write("tree.toml", tree.format([0.2, 0.6, 0.9]))
    (later,), (afresh,) = (
        stand.run(faults=wider, only="levels", out=out).results for out in ("results", "afresh")
    )
    assert figures(later) == figures(afresh)
    lines = (line for line in folder.log()[known:] if line["event"] == "recognize")
    made = [line["method"] for line in lines if "method" in line and not line.get("cached")]
    assert len(set(made)) == (1 if most_shared else 3)


@pytest.mark.parametrize("most_shared", [1000, 0])
def test_an_error_at_one_strength_leaves_the_others_cached(folder, monkeypatch, most_shared):
    monkeypatch.setattr(steps, "_MOST_METHODS_SHARED", most_shared)
    folder.people().plugin(build="assert level > 2")
    tree = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = [0.9, 0.01, 0.8]"
    (first,) = stand.run(faults=folder.write("tree.toml", tree), only="levels").results
    known = len(folder.log())
    (second,) = stand.run(faults="tree.toml", only="levels").results
    made = (line for line in folder.log()[known:] if "method" in line and not line.get("cached"))
    assert {line["outcome"] for line in made} == {"error"}
    assert figures(second) == figures(first)


@pytest.mark.slow
def test_the_answer_names_each_failed_event_and_a_lead_beyond_chance(folder):
    folder.faces(people=30, enrolled=30, references=3, shots=6)
    for name, side in (("coarse", 8), ("twin", 8), ("fine", 64)):
        folder.write(f"plugins/{name}.py", THUMBNAILS.format(side=side))
    ranking = stand.run(faults=folder.write("tree.toml", TREE.replace("0.3", "0.01")), far_max=0.3)
    assert ranking.answer.count("errors, limit 1%)") == 2
    found = [each.facts for each in ranking.decision.checks if each.code == "tree-lead"]
    assert found and not any({each.better, each.worse} == {"coarse", "twin"} for each in found)
    assert any(each.worse == "fine" and each.events[0][0] == "noise" for each in found)
    assert "Errors under each fault" in folder.stand("compare", "--details", code=1).stdout


@pytest.mark.slow
@pytest.mark.parametrize("rates", ["per-test", "per-pair"])
def test_outside_answers_give_the_counts_and_verdicts_of_the_plugin(folder, rates):
    folder.faces(people=10, enrolled=10, references=2, shots=5)
    exec(source := THUMBNAILS.format(side=16), plugin := {})
    folder.write("plugins/inside.py", source)
    asked = {"far_max": 0.3, "rates": rates}
    stand.run(faults=folder.write("tree.toml", TREE), **asked)
    stand.generate("tree.toml", "spoilt")
    with (folder / "spoilt/labels.csv").open(encoding="utf-8-sig") as file:
        rows = [(f"spoilt/{row['image']}", row["subject"], "test") for row in csv.DictReader(file)]
    for role in ("test", "reference"):
        paths = sorted(folder.path.glob(f"{role}_db/*/*"))
        rows += [
            (path.relative_to(folder.path).as_posix(), path.parent.name, role) for path in paths
        ]
    vectors = np.array([plugin["vector"](cv2.imread(row[0])) for row in rows])
    labels = dict(zip(("image", "subject", "role"), zip(*rows, strict=True), strict=True))
    stand.run(embeddings=vectors, labels=labels, faults="spoilt", name="vectors", out="v", **asked)
    clean = {name: own[120:] for name, own in labels.items()}
    with pytest.raises(stand.StandError, match="No answer is for an image of spoilt"):
        stand.run(embeddings=vectors[120:], labels=clean, faults="spoilt", out="none")
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    lines = [
        f"{test[0]},{test[1]},{reference[0]},{reference[1]},{units[a] @ units[b]}"
        for a, test in enumerate(rows[:-20])
        for b, reference in enumerate(rows[-20:], len(rows) - 20)
    ]
    header = "probe_key,probe_subject_id,bio_ref_key,bio_ref_subject_id,score"
    folder.write("scores.csv", "\n".join([header, *lines]))
    stand.import_scores("scores.csv", faults="spoilt", out="s", **asked)

    def counts(*where):
        events = folder.result(*where).fault_tree.events
        return [
            (e.recognized, e.verdict, e.far, [c.breaking_point for c in e.severities])
            for e in events
        ]

    assert counts("inside") == counts("vectors", "v") == counts("scores", "s")
    assert (
        checks(stand.compare("v"))["fault-tree"] == checks(stand.compare("results"))["fault-tree"]
    )
    folder.write("scores.csv", "\n".join([header, *lines[60 * 20 + 1 :]]))
    lacking = stand.import_scores("scores.csv", faults="spoilt", out="s", **asked)
    noise, blur = lacking.results[0].fault_tree.events[1:]
    assert (noise.recognized, blur.failures) == (0, 1) and "noise" in facts(lacking, "fault-tree")[
        "failed"
    ]


@pytest.mark.slow
def test_plan_and_generate_divide_one_folder_as_a_run_does(folder):
    folder.faces(enrolled=0, shots=6).write("plugins/fine.py", THUMBNAILS.format(side=16))
    (folder / "test_db").rename("photos")
    (result,) = stand.run(images="photos", faults=folder.write("tree.toml", TREE)).results
    assert (
        folder.json("plan", "tree.toml", "photos")["base_images"] == result.fault_tree.base_images
    )
    written = folder.json("generate", "tree.toml", "photos", "--out", "spoilt")["images"]
    assert written == {event.id: event.samples for event in result.fault_tree.events[1:]}


@pytest.mark.slow
@needs_onnx_runtime
def test_models_that_share_the_spoilt_faces_get_the_counts_that_each_gets_alone(folder, data):
    lay_out_lfw(folder, data, people=12)
    drop(folder, data, "edgeface", "mobileface", "yunet")
    asked = {"condition": "small-face", "as_measured": True, "far_max": 0.2}
    stand.stress(only=["edgeface", "mobileface"], **asked)
    stand.stress(only="mobileface", out="alone", **asked)
    shared, alone = (
        folder.result("mobileface", out).part(Stress).ladders for out in ("results", "alone")
    )
    assert shared == alone and any(rung.rejected for rung in alone[0].rungs)
