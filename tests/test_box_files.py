"""COCO, YOLO and VOC files, good and bad."""

import json
import re

import numpy as np
import pytest
from support import png

import stand

CLASSES = ("gun", "knife")
WIDTH, HEIGHT = 333, 217


def write_all_formats(folder):
    rng = np.random.default_rng(0)
    coco = {
        "images": [],
        "annotations": [],
        "categories": [{"id": 10 + n, "name": name} for n, name in enumerate(CLASSES)],
    }
    found = []

    def yolo(label, box, *score):
        x, y, w, h = box
        shares = ((x + w / 2) / WIDTH, (y + h / 2) / HEIGHT, w / WIDTH, h / HEIGHT, *score)
        return f"{label} {' '.join(f'{share:.6f}' for share in shares)}\n"

    for image in range(20, 0, -1):
        folder.write(f"images/scan{image}.png", png(np.zeros((HEIGHT, WIDTH), np.uint8)))
        coco["images"].append({"id": image - 1, "file_name": f"scan{image}.png"})
        true_lines, found_lines, objects = "", "", ""
        for _ in range(image % 5):
            label, box = int(rng.integers(2)), rng.integers(20, 100, 4).tolist()
            seen, score = (box + rng.integers(-15, 16, 4)).tolist(), int(rng.integers(100)) / 100
            record = {"image_id": image - 1, "category_id": 10 + label}
            coco["annotations"].insert(0, {"id": len(found), "bbox": box, **record})
            found.append({"bbox": seen, "score": score, **record})
            true_lines += yolo(label, box)
            found_lines += yolo(label, seen, score)
            x, y, w, h = box
            objects += (
                f"<object><name>{CLASSES[label]}</name><bndbox><xmin>{x}</xmin><ymin>{y}</ymin>"
                f"<xmax>{x + w}</xmax><ymax>{y + h}</ymax></bndbox></object>"
            )
        folder.write(f"voc/scan{image}.xml", f"<annotation>{objects}</annotation>")
        if true_lines:
            folder.write(f"labels/scan{image}.txt", true_lines)
            folder.write(f"found/scan{image}.txt", found_lines)
    folder.write("classes.txt", "\n".join(CLASSES))
    folder.write("truth.json", json.dumps(coco))
    folder.write("found.json", json.dumps(found))
    folder.write("named.json", json.dumps(coco | {"annotations": found}))


def certificate(truth="truth.json", detections="found.json"):
    (result,) = stand.certify(truth, detections=detections, name="scanner", faces=False)
    return result.certification


def test_the_same_boxes_in_every_format_give_the_same_certificate(folder):
    write_all_formats(folder)
    expected = certificate()
    assert expected.verdict == "fail" and len(expected.classes) == 2
    assert {trial.outcome for trial in expected.drawn} >= {"found", "badly-placed"}
    for truth in ("truth.json", "labels", "voc"):
        for detections in ("named.json", "found"):
            assert certificate(truth, detections) == expected, (truth, detections)


def test_no_detections_miss_every_object(folder):
    write_all_formats(folder)
    counts = certificate(detections=folder.write("none.json", "[]")).all_objects
    assert (counts.tp, counts.fn, counts.precision, counts.f_beta) == (0, 40, None, 0)


def test_a_true_box_with_id_0_is_matched_like_any_other(folder):
    write_all_formats(folder)
    records = json.loads((folder / "truth.json").read_text())["annotations"]
    assert records[-1]["id"] == 0
    own = folder.write("own.json", json.dumps(records[-1:]))
    assert certificate(detections=own).all_objects.tp == 1


def test_a_difficult_object_is_ignored(folder):
    write_all_formats(folder)
    file = folder / "voc/scan1.xml"
    file.write_text(file.read_text().replace("<name>", "<difficult>1</difficult><name>"))
    assert certificate("voc", "found").objects == 39


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("found.json", '[{"image_id": 99}]', 'record 1 of "annotations" is on the image "99"'),
        (
            "found.json",
            '[{"image_id": 1, "category_id": 10, "bbox": [1, 1, -5, 5]}]',
            "1 box of 1 with no size or a negative size",
        ),
        ("found.json", '[{"image_id": 1, "category_id": 3}]', "category 3, which has no name"),
        ("found.json", "[" * 100_000, "is not valid JSON"),
        ("truth.json", "[]", "not swapped"),
        ("found/other.txt", "0 .5 .5 .1 .1", 'the image "other", which is not among'),
        ("found/scan1.txt", "0 50 50 10 10", "scan1.txt, line 1 seems to be in pixels"),
        ("labels/scan1.txt", "\n2 .5 .5 .1 .1", "line 2: there is no class 2"),
        ("voc/scan1.xml", "<annotation><object/></annotation>", "line 1: xmin is None"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_named(folder, file, text, cause):
    write_all_formats(folder)
    folder.write(file, text)
    top = file.partition("/")[0]
    with pytest.raises(stand.StandError, match=re.escape(cause)):
        certificate(**{"detections" if top.startswith("found") else "truth": top})
