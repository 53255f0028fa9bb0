"""Boxes as labelling and training tools export them, and detections that were meant otherwise."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import mangled, png

import stand
from stand.jobs.certify.boxes import read_detections, read_truth

WIDTH, HEIGHT, NAMES = 640, 400, ["face", "plate"]


def scenes(seed=0):
    """Five images, named 1 to 5, with five (class, x, y, w, h) each that do not touch."""
    rng = np.random.default_rng(seed)
    return {
        image: [
            (n % 2, 125 * n + int(rng.integers(9)), 66 * image, *rng.integers(30, 60, 2).tolist())
            for n in range(5)
        ]
        for image in range(1, 6)
    }


def shares(*values):
    return [round(value / (WIDTH, HEIGHT)[n % 2], 6) for n, value in enumerate(values)]


def centred(x, y, w, h):
    return shares(x + w / 2, y + h / 2, w, h)


ROWS = {
    "box": lambda c, *box: [c, *centred(*box)],
    "pose": lambda c, x, y, w, h: [c, *centred(x, y, w, h), *[*shares(x + 5, y + 5), 2] * 5],
    "polygon": lambda c, x, y, w, h: [c, *shares(x, y + 9, x + 9, y, x + w, y + 9, x + 9, y + h)],
}


def write_yolo(folder, name, boxes, row):
    for image, own in boxes.items():
        lines = (" ".join(map(str, row(*box))) for box in own)
        folder.write(f"{name}/{image:03d}.txt", "\n".join(lines))
    return name


def write_coco(folder, boxes, root=False):
    categories = [
        {"id": n + 1, "name": name, "supercategory": "all"} for n, name in enumerate(NAMES)
    ]
    size = {"width": WIDTH, "height": HEIGHT}
    document = {
        "categories": [{"id": 0, "name": "all"}] * root + categories,
        "images": [{"id": n % 5 + 1, "file_name": f"{n:03d}.jpg", **size} for n in boxes],
        "annotations": [
            {"image_id": n % 5 + 1, "category_id": c + 1, "bbox": box}
            for n, own in boxes.items()
            for c, *box in own
        ],
    }
    return folder.write("truth.json", json.dumps(document))


def write_results(folder, boxes, record):
    records = [record(image, c, box) for image, own in boxes.items() for c, *box in own]
    return folder.write("found.json", json.dumps(records))


def write_truth(folder, boxes, form):
    if form in ("coco", "roboflow"):
        return write_coco(folder, boxes, root=form == "roboflow")
    for image in boxes:
        folder.write(f"set/images/val/{image:03d}.png", png(np.zeros((HEIGHT, WIDTH), np.uint8)))
    write_yolo(folder, "set/labels/val", boxes, ROWS.get(form, ROWS["box"]))
    yaml = folder.write("set/data.yaml", f"path: /elsewhere\nval: images/val\nnames: {NAMES}")
    return yaml if form == "yaml" else folder / "set/labels/val"


RESULTS = {
    "ultralytics": lambda n, c, box: {
        "image_id": n,
        "file_name": f"{n:03d}.jpg",
        "category_id": c + 1,
        "bbox": box,
    },
    "from-zero": lambda n, c, box: {"image_id": f"{n:03d}", "category_id": c, "bbox": box},
    "by-name": lambda n, c, box: {
        "image_id": f"{n:03d}.png",
        "category_id": 7,
        "name": NAMES[c],
        "bbox": box,
    },
}
TEXTS = {
    None: lambda c, *box: [c, *centred(*box), 0.9],
    "class,score,cx,cy,w,h": lambda c, *box: [c, 0.9, *centred(*box)],
    "class,conf,left,top,right,bottom": lambda c, x, y, w, h: [NAMES[c], 0.9, x, y, x + w, y + h],
}


@settings(max_examples=50)
@given(
    st.integers(0, 99),
    st.sampled_from(["coco", "roboflow", "yaml", *ROWS]),
    st.sampled_from([*RESULTS, *TEXTS]),
)
def test_any_truth_and_any_detections_read_back(folder, seed, truth_form, form):
    boxes = scenes(seed)
    truth = read_truth(write_truth(folder, boxes, truth_form), None)
    if form in RESULTS:
        found = read_detections(write_results(folder, boxes, RESULTS[form]), truth)
    else:
        found = read_detections(
            folder / write_yolo(folder, "found", boxes, TEXTS[form]), truth, form
        )
    for scene in truth.scenes:
        expected = [(NAMES[c], tuple(box)) for c, *box in boxes[int(scene.name)]]
        for read in (scene.boxes, found[scene.name]):
            assert [(box.label, box.xywh) for box in read] == expected
    assert len(truth.scenes) == 5


def certificate(truth, detections):
    return stand.certify(truth, detections=detections, name="d", faces=False)[0].certification


def wider(boxes):
    lines = ["0--Event/empty.jpg", "0", "0 0 0 0 0 0 0 0 0 0"]
    for image, own in boxes.items():
        lines += [f"0--Event/{image:03d}.jpg", str(len(own) + 1), "1 1 20 20 0 0 0 1 0 0 "]
        lines += ["{1} {2} {3} {4} 2 0 1 0 2 1 ".format(*box) for box in own]
    return "\n".join(lines)


def test_wider_truth_and_detections(folder):
    boxes = scenes()
    for image, own in boxes.items():
        rows = "".join("{1} {2} {3} {4} 0.9\n".format(*box) for box in [*own, (0, 1, 1, 20, 20)])
        folder.write(
            f"found/0--Event/{image}.txt", f"{image:03d}\n6\n{rows}".replace("0", "0--Event/0", 1)
        )
    found = certificate(folder.write("gt.txt", wider(boxes)), "found")
    assert (found.verdict, found.images, found.all_objects.tp, found.all_objects.fp) == (
        "pass",
        6,
        25,
        0,
    )
    with pytest.raises(stand.StandError, match=r"line 4: .* the count 6 and 5 rows"):
        certificate(
            folder.write("gt.txt", wider(boxes).replace("1 1 20 20 0 0 0 1 0 0 \n", "", 1)), "found"
        )


def test_boxes_with_no_area_are_set_aside_and_counted(folder):
    boxes = scenes()
    write_yolo(folder, "found", boxes, TEXTS[None])
    boxes[1] += [(0, 5, 5, 0, 0), (0, 5, 5, -2, 9)]
    command = ("certify", "--truth", write_coco(folder, boxes), "--detections", "found")
    assert "Set aside 2 boxes" in folder.stand(*command).stderr
    assert "Set aside 2 boxes" in folder.result("found").warnings[0].text


def test_a_score_in_second_place_is_not_read_as_a_coordinate(folder):
    write_yolo(folder, "found", scenes(), TEXTS["class,score,cx,cy,w,h"])
    with pytest.raises(stand.StandError, match="--columns class,score,cx,cy,w,h"):
        certificate(write_coco(folder, scenes()), "found")


def test_keypoints_without_flags_are_not_read_as_a_polygon(folder):
    write_yolo(
        folder, "labels", scenes(), lambda c, *box: [c, *centred(*box), *shares(*box[:2]) * 5]
    )
    with pytest.raises(stand.StandError, match="kpt_shape"):
        read_truth(folder / "labels", None)
    folder.write("data.yaml", "nc: 2\nkpt_shape: [5, 2]")
    assert read_truth(folder / "labels", None).labels == ["0", "1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda n, c, x, y, w, h: (n, 1 - c, [x, y, w, h]), 'its "plate" is the truth\'s "face"'),
        (lambda n, c, x, y, w, h: (n, c, [x, y, x + w, y + h]), "two corners"),
        (lambda n, c, x, y, w, h: (n, c, [y, x, h, w]), "swapped"),
        (lambda n, c, x, y, w, h: (n, c, [x + w / 2, y + h / 2, w, h]), "the centre"),
        (lambda n, c, *box: (n, c, shares(*box)), "shares"),
        (lambda n, c, *box: (n % 5 + 1, c, box), "wrongly paired"),
        (lambda n, c, *box: (n, c, [1, 1, 5, 5]), "in any usual reading"),
        (lambda n, c, *box: (n, c, box if n == 1 else [1, 1, 5, 5]), None),
    ],
)
def test_a_detector_that_matches_nothing_gets_a_diagnosis(folder, change, cause):
    found = write_results(
        folder, scenes(), lambda n, c, box: RESULTS["ultralytics"](*change(n, c, *box))
    )
    command = ("certify", "--truth", write_coco(folder, scenes()), "--detections", found)
    printed, diagnosis = (
        folder.stand(*command, code=1).stdout,
        folder.result("found").certification.diagnosis,
    )
    assert cause in diagnosis and diagnosis in printed if cause else diagnosis is None


SMALL = {1: scenes()[1][:2]}


@given(
    st.data(),
    st.sampled_from(
        [
            "truth.json",
            "gt.txt",
            "set/labels/val/001.txt",
            "set/data.yaml",
            "found/001.txt",
            "found.json",
        ]
    ),
)
def test_mangled_boxes_are_read_or_refused_in_words(folder, data, name):
    truths = {
        "set": write_truth(folder, SMALL, "yaml"),
        "gt.txt": folder.write("gt.txt", wider(SMALL)),
    }
    truth = truths.get(name.partition("/")[0], write_coco(folder, SMALL))
    write_yolo(folder, "found", SMALL, TEXTS[None])
    write_results(folder, SMALL, RESULTS["ultralytics"])
    folder.write(name, data.draw(mangled((folder / name).read_text())))
    try:
        found = read_detections(
            folder / ("found" if "found/" in name else "found.json"), read_truth(truth, None)
        )
        assert np.isfinite([box.xywh for boxes in found.values() for box in boxes]).all()
    except stand.StandError as error:
        assert str(folder.path) in str(error) or "The truth" in str(error)


def test_keypoints_with_confidences_are_not_read_as_a_polygon(folder):
    def row(c, x, y, w, h):
        return [c, *centred(x, y, w, h), *[*shares(x + 5, y + 5), 0.99] * 5, 0.9]

    found = certificate(write_coco(folder, scenes()), write_yolo(folder, "found", scenes(), row))
    assert found.all_objects.tp == 25


def test_an_empty_export_is_not_taken_for_an_image_with_no_boxes(folder):
    with pytest.raises(stand.StandError, match=r"gt\.txt is empty"):
        read_truth(folder.write("gt.txt", ""), None)


def counts(truth, detections):
    found = stand.certify(truth, detections=detections, name="d")[0].certification.all_objects
    return found.tp, found.fp, found.fn


def test_only_a_crowd_forgives_the_small_boxes_inside_it(folder):
    real, large = [500, 0, 50, 50], [0, 0, 400, 400]
    found = [real, large, *([10 + 30 * n, 10, 20, 20] for n in range(9))]
    records = [{"file_name": "a.jpg", "category_name": "face", "bbox": box} for box in found]
    folder.write("d.json", json.dumps(records))
    for flag, expected in (("iscrowd", 0), ("ignore", 9)):
        boxes = [{"bbox": real}, {"bbox": large, flag: 1}]
        truth = {
            "images": [{"id": 1, "file_name": "a.jpg"}],
            "categories": [{"id": 1, "name": "face"}],
            "annotations": [box | {"image_id": 1, "category_id": 1} for box in boxes],
        }
        assert counts(folder.write("t.json", json.dumps(truth)), "d.json") == (1, expected, 0)
    wider = "a.jpg\n2\n500 0 50 50 0 0 0 0 0 0\n0 0 400 400 0 0 0 1 0 0"
    assert counts(folder.write("wider.txt", wider), "d.json") == (1, 9, 0)
    box = "<bndbox><xmin>{}</xmin><ymin>0</ymin><xmax>{}</xmax><ymax>{}</ymax></bndbox>"
    item = "<object><name>face</name><difficult>{}</difficult>" + box + "</object>"
    objects = item.format(0, 500, 550, 50) + item.format(1, 0, 400, 400)
    folder.write("voc/a.xml", f"<annotation>{objects}</annotation>")
    assert counts("voc", "d.json") == (1, 9, 0)


@pytest.mark.parametrize("row", ["5 5 20 20 0.25 {}", "5 5 20 20 {} 0.25"])
def test_a_wider_row_with_landmarks_keeps_its_score(folder, row):
    truth = read_truth(folder.write("t.txt", "a.jpg\n1\n5 5 20 20"), None)
    found = folder.write("d.txt", "a.jpg\n1\n" + row.format("9 12 " * 5))
    assert [box.score for box in read_detections(found, truth)["a"]] == [0.25]


@pytest.mark.parametrize("named", ["", "obj.data"])
def test_cvats_yolo_export(folder, named):
    folder.write("cvat/obj.data", "classes = 1\ntrain = data/train.txt\nnames = data/obj.names")
    folder.write("cvat/obj.names", "face")
    folder.write("cvat/train.txt", "data/obj_train_data/a.jpg\ndata/obj_train_data/b.jpg")
    folder.write("cvat/obj_train_data/a.txt", "0 0.5 0.5 0.2 0.2")
    folder.write("cvat/obj_train_data/b.txt", "")
    truth = read_truth(folder / "cvat" / named, None)
    assert [(s.name, [b.label for b in s.boxes]) for s in truth.scenes] == [
        ("a", ["face"]),
        ("b", []),
    ]
