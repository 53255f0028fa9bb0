"""Faces are found once, in the same place by either runtime, and cut out at any photo size."""

import shutil
from collections import Counter

import cv2
import numpy as np
import pytest
from support import exported, needs_onnx_runtime

import stand
from stand.data.images.alignment import wanted_points
from stand.data.images.decoding import encode, load
from stand.data.images.faces import Reducible, cut_out, find_faces
from stand.data.images.yunet import by_onnx_runtime, by_opencv
from stand.model.dataset import Finder


@pytest.fixture
def yunet(data):
    return str(next(data.glob("yunet/*.onnx")))


@needs_onnx_runtime
def test_both_runtimes_give_the_same_boxes_and_landmarks(data, yunet):
    ours, theirs = by_onnx_runtime(yunet, 0.6), by_opencv(yunet, 0.6)
    photos = [*sorted(data.glob("lfw_subset/*/*"))[::12], *data.glob("face_boxes/**/*.jpg")]
    for image in (*map(load, photos), np.zeros((33, 70, 3), np.uint8)):
        assert ours(image) == pytest.approx(theirs(image), abs=0.01)


@pytest.mark.parametrize(("zoom", "border"), [(1, 0), (12, 0), (6, 1200), (2, 1700)])
def test_a_tilted_face_of_any_size_is_put_on_the_five_standard_points(data, yunet, zoom, border):
    for path in sorted(data.glob("lfw_subset/*/*"))[::120]:
        turn = cv2.getRotationMatrix2D((0, 0), 12, zoom)
        turn[:, 2] = (side := 250 * zoom + 2 * border) / 2 - turn[:, :2] @ (125, 125)
        picture = Reducible(encode(cv2.warpAffine(load(path), turn, (side, side)), ".jpg"))
        crop = cut_out(picture, find_faces(picture, Finder(yunet))[0, 2:], (112, 112))
        framed = cv2.copyMakeBorder(crop, 40, 40, 40, 40, cv2.BORDER_CONSTANT)
        points = (by_opencv(yunet, 0.6)(framed)[0, 2:] - 40) @ (1, 1j)
        assert np.abs(points - wanted_points(112, 112)).mean() < 7, path


@pytest.mark.slow
def test_two_models_share_each_face_and_each_still_pays_for_finding_it(folder, data, yunet):
    for person in sorted((data / "lfw_subset").iterdir())[:5]:
        shutil.copytree(person, folder / "photos" / person.name)
    for name, scale in (
        ("edgeface", "mean = 127.5\nstd = 127.5"),
        ("mobileface", "mean = 0\nstd = 1"),
    ):
        with (folder / "stand.toml").open("a") as file:
            model = next(data.glob(f"{name}/*.onnx"))
            file.write(
                f"[algorithms.{name}]\nplugin = 'onnx'\nmodel = '{model}'\n"
                f"detector = '{yunet}'\n{scale}\n"
            )
    both = stand.run(images="photos", only=["edgeface", "mobileface"], cache=False)
    found = Counter(
        line["image"]
        for line in folder.log()
        if line["event"] == "find_face" and not line.get("cached")
    )
    assert list(found.values()) == [1] * 30
    for result, standing in zip(both.runs, both.standings, strict=True):
        times = {each.operation: each for each in result.timings}
        assert times["find_face"].calls == 30
        assert standing.seconds == times["embed"].median + times["find_face"].median
    (alone,) = stand.run(images="photos", only="mobileface", out="alone").results
    scores = exported(alone)
    (folder / "mobileface-scores.csv").unlink()
    assert (scores == exported(folder.result("mobileface"))).all()

    known = len(folder.log("alone"))
    stand.run(images="photos", only="edgeface", out="alone")
    assert all(
        line["cached"] for line in folder.log("alone")[known:] if line["event"] == "find_face"
    )
    stand.forget(alone.tests[0].subject, yes=True, out="alone")
    assert alone.tests[0].digest.encode() not in (folder / "alone/cache/work.sqlite").read_bytes()


@pytest.mark.slow
def test_a_large_photo_scores_the_same_with_its_crop_at_hand_as_with_its_place_cached(
    folder, data, yunet
):
    for person in sorted((data / "lfw_subset").iterdir())[:3]:
        for zoom, path in zip((3, 7, 12), sorted(person.iterdir()), strict=False):
            large = cv2.resize(load(path), None, fx=zoom, fy=zoom)
            (own := folder / "photos" / person.name).mkdir(parents=True, exist_ok=True)
            (own / path.name).write_bytes(encode(large, ".jpg"))
    model = next(data.glob("mobileface/*.onnx"))
    settings = f"plugin = 'onnx'\nmodel = '{model}'\ndetector = '{yunet}'\nmean = 0\nstd = 1\n"
    other = settings.replace("std = 1", "std = 1.01")
    folder.write("stand.toml", f"[algorithms.a]\n{other}[algorithms.b]\n{settings}")
    stand.run(images="photos", only="a")
    (late,), (alone,) = (
        stand.run(images="photos", only="b", out=o).results for o in ("results", "b")
    )
    assert not any(line.get("cached") for line in folder.log() if line["event"] == "embed")
    scores = exported(late)
    (folder / "b-scores.csv").unlink()
    assert (scores == exported(alone)).all()


@pytest.mark.slow
def test_a_model_whose_settings_were_tried_is_cached_from_its_first_run_on(folder, data, yunet):
    for person in sorted((data / "lfw_subset").iterdir())[:16]:
        shutil.copytree(person, folder / "photos" / person.name)
    model = next(data.glob("mobileface/*.onnx"))
    folder.write("plugins/mine.onnx", model.read_bytes())
    shutil.copy(yunet, folder / "plugins")
    (first,) = stand.run(images="photos").results
    known = folder.log()
    (second,) = stand.run(images="photos").results
    assert any(line.get("trial") for line in known)
    embedded = [line for line in folder.log()[len(known) :] if line["event"] == "embed"]
    assert embedded and all(line.get("cached") or line.get("check") for line in embedded)
    assert second.plugin == first.plugin
