"""Trials, matching and certificates."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from scipy.stats import binom
from support import ROOT, png

import stand
from stand.data.images.decoding import load
from stand.jobs.certify.boxes import read_detections, read_truth
from stand.jobs.certify.boxes.model import Box, Scene, Truth
from stand.jobs.certify.certificate import _draw, _judge, certify, plan_trials
from stand.jobs.certify.conditions import Conditions
from stand.jobs.certify.wording import certificate_verdict, check_of

FACE = (10, 10, 20, 20)
DETECTOR = """
import ctypes
from stand import Detection, hookimpl

@hookimpl
def detect(image):
    level = image[0, 0, 0]
    if level == 1:
        ctypes.string_at(0)
    if level == 2:
        return [(10, 10, 20, 20)]
    return [Detection((10 + 12 * (level == 3), 10, 20, 20), "Face", 0.9)]
"""


def counts(matrix):
    return matrix.tp, matrix.fp, matrix.fn


def certificate(true, found, **conditions):
    truth = Truth([Scene("a", None, true)], sorted({box.label for box in true}))
    return certify(truth, {"a": found}, Conditions(**conditions))[0]


@pytest.mark.parametrize(
    ("beta", "target", "confidence", "chance", "trials"),
    [
        (2, 0.90, 0.95, 0.878049, [24, 37, 50, 62]),
        (2, 0.95, 0.95, 0.938272, [48, 75, 100, 124]),
        (3, 0.99, 0.99, 0.988901, [413, 596, 755, 902]),
    ],
)
def test_the_trial_table(beta, target, confidence, chance, trials):
    for allowed, expected in enumerate(trials):
        plan = plan_trials(Conditions(beta, 0.5, target, confidence, allowed))
        assert (round(plan.minimum_chance, 6), plan.trials) == (chance, expected)
        at, before = binom.cdf(allowed, [expected, expected - 1], 1 - plan.minimum_chance)
        assert at <= 1 - confidence < before


def test_the_plan_takes_its_conditions_from_the_settings_and_the_options(folder):
    folder.write("stand.toml", '[certify]\nf_target = "95%"\nallowed = 3')
    assert "takes 124 trials" in folder.stand("certify", "--plan").stdout
    assert folder.json("certify", "--plan", "--allowed", 1)["trials"] == 75
    assert "must exceed 1" in folder.refusal("certify", "--plan", "--beta", 1)
    assert "between 0 and 1" in folder.refusal("certify", "--plan", "--iou", 1.5)


@pytest.mark.parametrize(
    ("place", "file", "iou", "expected"),
    [
        ("coco_boxes", "detections.json", 0.5, (649, 85, 181)),
        ("coco_boxes", "detections.json", 0.75, (554, 180, 276)),
        ("face_boxes", "haar.json", 0.5, (37, 8, 6)),
        ("face_boxes", "haar.json", 0.75, (12, 33, 31)),
    ],
)
def test_the_known_counts_come_out_exactly(data, place, file, iou, expected):
    truth = read_truth(data / place / "truth.json", None)
    found = read_detections(data / place / file, truth)
    assert counts(certify(truth, found, Conditions(iou=iou))[0].all_objects) == expected


def coco_counts(document, detections, iou):
    with contextlib.redirect_stdout(io.StringIO()):
        truth = COCO()
        truth.dataset = document
        truth.createIndex()
        judge = COCOeval(truth, truth.loadRes(detections), "bbox")
        judge.params.iouThrs, judge.params.areaRng = np.array([iou]), [[0, 1e10]]
        judge.evaluate()
    tp = fp = objects = 0
    for image in filter(None, judge.evalImgs):
        counted, matched = ~image["dtIgnore"][0].astype(bool), image["dtMatches"][0] > 0
        tp, fp = tp + (counted & matched).sum(), fp + (counted & ~matched).sum()
        objects += (image["gtIgnore"] == 0).sum()
    return tp, fp, objects - tp


@pytest.mark.parametrize("seed", range(40))
def test_random_boxes_with_crowds_and_ties_agree_with_pycocotools(folder, seed):
    rng = np.random.default_rng(seed)

    def record(**fields):
        box = [*rng.integers(0, 5, 2).tolist(), *rng.integers(3, 8, 2).tolist()]
        image, category = rng.integers(1, (5, 3)).tolist()
        return {"image_id": image, "category_id": category, "bbox": box, "area": 1, **fields}

    document = {
        "info": {},
        "images": [{"id": number} for number in range(1, 5)],
        "categories": [{"id": 1, "name": "gun"}, {"id": 2, "name": "knife"}],
        "annotations": [record(id=n, iscrowd=int(rng.random() < 0.15)) for n in range(1, 30)],
    }
    detections = [record(score=int(rng.integers(4)) / 4) for _ in range(40)]
    truth = read_truth(folder.write("truth.json", json.dumps(document)), None)
    found = read_detections(folder.write("found.json", json.dumps(detections)), truth)
    iou = (0.25, 0.5, 0.75)[seed % 3]
    own = certify(truth, found, Conditions(iou=iou))[0]
    assert counts(own.all_objects) == coco_counts(document, detections, iou)
    assert counts(own.all_objects) == tuple(map(sum, zip(*map(counts, own.classes), strict=True)))
    for cut in own.cuts:
        kept = [each for each in detections if each["score"] >= cut.min_score]
        assert counts(cut) == coco_counts(document, kept, iou)


def test_a_badly_placed_box_is_one_wrong_answer_after_redefinition():
    true = [Box("face", (x, 0, 10, 10)) for x in (0, 100, 200)]
    found = [Box("face", (x, 0, 10, 10)) for x in (0, 108, 500)]
    result = certificate(true, found)
    assert counts(result.before) == (2, 1, 1)
    assert counts(result.after) == (1, 1, 2)
    assert counts(result.all_objects) == (1, 2, 2)
    assert result.after.f_beta == 5 / (5 + 4 * 2 + 1)
    assert (result.verdict, result.missing) == ("not enough data", 21)


def test_each_cut_as_printed_gives_its_own_counts():
    scores = (0.12345678, 0.12349, 0.98769, -0.55551)
    true = [Box("face", (50 * n, 0, 20, 20)) for n in range(4)]
    found = [replace(box, score=score) for box, score in zip(true, scores, strict=True)]
    cuts = certificate(true, found).cuts
    assert [cut.min_score for cut in cuts] == [-0.5556, 0.1234, 0.12349, 0.9876]
    for cut in cuts:
        assert counts(certificate(true, found, min_score=cut.min_score).all_objects) == counts(cut)


def test_a_pass_by_a_lucky_draw_says_so():
    true = [Box("face", (50 * n, 0, 20, 20)) for n in range(100)]
    drawn = (certificate(true, true[:87], seed=seed) for seed in range(500))
    lucky = next(each for each in drawn if each.verdict == "pass")
    assert "lucky, since over all objects F2 is 0.8932" in certificate_verdict("x", lucky)
    assert "lucky" not in certificate_verdict("x", certificate(true, true))


def test_an_iou_exactly_at_the_criterion_meets_it():
    true = [Box("face", (0.1, 0.1, 0.6, 0.3))]
    assert certificate(true, [Box("face", (0.1, 0.1, 0.3, 0.3))]).all_objects.tp == 1
    assert certificate(true, [Box("face", (5, 5, 1, 1))], iou=0).all_objects.tp == 0


def test_two_detections_on_one_object_are_one_hit_and_one_false_alarm():
    assert counts(certificate([Box("face", FACE)], [Box("face", FACE)] * 2).after) == (1, 1, 0)


def test_the_cut_and_the_class_choose_what_counts():
    true = [Box("gun", FACE), Box("knife", FACE)]
    found = [Box("gun", FACE, 0.5), Box("knife", FACE, 0.49)]
    assert counts(certificate(true, found, min_score=0.5).all_objects) == (1, 0, 1)
    assert counts(certificate(true, found, min_score=0.5, label="Gun").all_objects) == (1, 0, 0)
    with pytest.raises(stand.StandError, match='Did you mean "knife"'):
        certificate(true, found, label="knive")


@pytest.mark.slow
@pytest.mark.parametrize("allowed", [0, 2])
@pytest.mark.parametrize("weakness", ["at random", "in crowds", "false alarms"])
def test_a_detector_just_below_the_target_is_certified_no_more_often_than_stated(weakness, allowed):
    sizes = [1] * 500 + [25] * 20 + [0] * 100
    scenes = [
        Scene(str(number), None, [Box("face", (30 * k, 0, 20, 20)) for k in range(size)])
        for number, size in enumerate(sizes)
    ]
    truth, rng = Truth(scenes, ["face"]), np.random.default_rng(0)
    found = {scene.name: list(scene.boxes) for scene in truth.scenes}
    if weakness == "false alarms":
        for number in rng.integers(520, 620, 556):
            found[str(number)].append(Box("face", FACE))
    else:
        owners = np.repeat(np.arange(len(sizes)), sizes)[500 * (weakness == "in crowds") :]
        for number in rng.permutation(owners)[:122]:
            found[str(number)].pop()
    conditions = Conditions(allowed=allowed)
    first = certify(truth, found, conditions)[0]
    assert 0.899 < first.after.f_beta < 0.9

    # Matching does not depend on the seed, so it is done once for all the draws.
    judged, repeats = _judge(truth.scenes, found, 0.5, None, None), 4000
    wrong = [
        sum(answer.outcome != "found" for _, answer in _draw(judged, first.trials, seed))
        for seed in range(repeats)
    ]
    assert wrong[0] == first.wrong
    assert np.mean(np.array(wrong) <= allowed) <= 0.05


def test_a_plugin_is_certified_with_containment_a_log_and_pictures(folder):
    document = {"images": [], "annotations": [], "categories": [{"id": 7, "name": "face"}]}
    for level in range(24):
        folder.write(f"images/{level}.png", png(np.full((50, 60), level, np.uint8)))
        document["images"].append({"id": level, "file_name": f"{level}.png"})
        document["annotations"].append({"image_id": level, "category_id": 7, "bbox": FACE})
    folder.write("truth.json", json.dumps(document))
    folder.write("plugins/finder.py", DETECTOR)
    command = ("certify", "--truth", "truth.json", "--images", "images", "--only", "finder")
    printed = folder.stand(*command, "--junit", "junit.xml", code=1).stdout
    assert "finder: fail. 3 wrong answers in 24 trials" in printed

    result = folder.result("finder").certification
    wrong = {trial.image: trial for trial in result.drawn if trial.outcome != "found"}
    assert {name: trial.outcome for name, trial in wrong.items()} == {
        "1": "missed",
        "2": "missed",
        "3": "badly-placed",
    }
    assert sorted(int(trial.image) for trial in result.drawn) == list(range(24))
    picture = load(folder / "results" / wrong["3"].picture).astype(int)
    for x, colour in ((150, (80, 220, 40)), (630, (200, 40, 255))):
        assert np.abs(picture[300, x] - colour).max() < 60
    log = {line["image"]: line["outcome"] for line in folder.log() if line["event"] == "detect"}
    assert (len(log), log["1.png"], log["2.png"]) == (24, "crash", "invalid")
    assert b"<failure" in (folder / "junit.xml").read_bytes()

    lenient = folder.stand(*command, "--f-target", 0.7, "--allowed", 3, "--seed", 5).stdout
    assert "so it is certified" in lenient and "Seed 5" in lenient
    assert "add 13 more" in folder.stand(*command, "--allowed", 1, code=1).stdout


@pytest.mark.slow
def test_the_bundled_detectors_find_real_faces(folder, data):
    model = next(data.glob("yunet/*.onnx"))
    folder.write("stand.toml", f"[algorithms.yunet]\nmodel = '{model}'")
    results = stand.certify(data / "face_boxes/truth.json", only=["cascade", "yunet"])
    cascade, yunet = (result.certification.all_objects for result in results)
    assert cascade.f_beta > 0.7 and yunet.f_beta > 0.95


@pytest.mark.slow
def test_the_example_runs_with_one_command(folder):
    script = folder.write("run.py", (ROOT / "examples/detection/run.py").read_bytes())
    subprocess.run([sys.executable, script], check=True)
    assert folder.result("cascade").certification.verdict == "pass"


def test_a_good_detector_that_fails_by_the_draw_is_told_so_in_a_short_certificate(folder):
    boxes = [{"image_id": 1, "category_id": 1, "bbox": [30 * n, 10, 20, 20]} for n in range(600)]
    truth = {"images": [{"id": 1, "file_name": "a.jpg"}], "annotations": boxes}
    folder.write("truth.json", json.dumps(truth))
    folder.write("d.json", json.dumps(boxes[4:]))
    terms = ("--beta", 3, "--f-target", 0.99, "--confidence", 0.99)
    files = ("--truth", "truth.json", "--detections", "d.json")
    printed = folder.stand("certify", *files, *terms, code=1).stdout
    assert check_of("d", folder.result("d").certification).cause == "draw"
    assert "413 trials" in printed and printed.count("\n") < 60
