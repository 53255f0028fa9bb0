"""The bundled plugins that wrap someone else's model or program."""

import importlib.util
import json
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from support import ROOT, exported, needs_onnx_runtime, outcomes

import stand
from plugins.onnx import Onnx
from plugins.yunet import YuNet
from stand.data.images.alignment import wanted_points
from stand.data.images.decoding import load
from stand.data.models.formats import Role
from stand.data.models.settings import with_implied

PROGRAM = """
import json, sys, time
import cv2

for line in sys.stdin:
    request = json.loads(line)
    reply = {"result": None}
    if request["hook"] == "build_template":
        level = int(cv2.imread(request["path"])[0, 0, 0])
        if level == 20:
            sys.exit(7)
        if level == 21:
            print("Loading...")
        if level == 22:
            time.sleep(100)
        reply = {23: {"refusal": "no face"}, 24: {"error": "broke"}}.get(level, {"result": level})
    elif request["hook"] == "set_base":
        base = request["templates"]
    else:
        reply = {"result": {name: abs(t - request["template"]) for name, t in base.items()}}
    print(json.dumps(reply), flush=True)
"""


def projection(path, shape, batch="n", kind=TensorProto.FLOAT, first=()):
    """A real graph that multiplies its flattened input by a fixed matrix. Returns the matrix."""
    weights = np.random.default_rng(0).standard_normal((np.prod(shape), 64)).astype(np.float32)
    graph = helper.make_graph(
        [
            helper.make_node("Cast", ["x"], ["0"], to=TensorProto.FLOAT),
            *(
                helper.make_node("Identity", [f"{n}"], [f"{n + 1}"], name)
                for n, name in enumerate(first)
            ),
            helper.make_node("Flatten", [f"{len(first)}"], ["v"]),
            helper.make_node("MatMul", ["v", "w"], ["y"]),
        ],
        "projection",
        [helper.make_tensor_value_info("x", kind, [batch, *shape])],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, [batch, 64])],
        [numpy_helper.from_array(weights, "w")],
    )
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]), path
    )
    return weights


@needs_onnx_runtime
def test_onnx_feeds_the_model_as_its_settings_say(folder):
    rng = np.random.default_rng(0)
    images = rng.integers(0, 256, (4, 6, 8, 3), np.uint8)
    names = ("reference_db/a.png", "reference_db/b.png", "test_db/a/1.png", "test_db/b/1.png")
    for name, image in zip(names, images, strict=True):
        folder.write(name, cv2.imencode(".png", image)[1].tobytes())
    weights = projection("first.onnx", (3, 6, 8))
    projection("last.onnx", (6, 8, 3))
    folder.write(
        "stand.toml",
        """
        [algorithms]
        onnx = { model = "first.onnx", size = [8, 6], mean = [10, 100, 200], std = [1, 2, 3] }
        wrong = { plugin = "onnx", model = "first.onnx", size = 112 }
        gpu = { plugin = "onnx", model = "first.onnx", provider = "NoSuchProvider" }
        [algorithms.raw]
        plugin = "onnx"
        model = "last.onnx"
        size = [8, 6]
        layout = "nhwc"
        channels = "bgr"
        mean = 0
        std = 1
        """,
    )
    folder.run(only=["gpu", "onnx", "raw", "wrong"], code=3)
    normalised = ((images[..., ::-1] - [10, 100, 200]) / [1, 2, 3]).transpose(0, 3, 1, 2)
    for name, inputs in (("onnx", normalised), ("raw", images)):
        vectors = inputs.reshape(4, -1) @ weights
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        scores = exported(folder.result(name)).reshape(2, 2)
        assert scores == pytest.approx(vectors[2:] @ vectors[:2].T, abs=1e-5)
    assert "takes the size (8, 6)" in folder.result("wrong").reason
    assert "CPUExecutionProvider" in folder.result("gpu").reason


@pytest.mark.parametrize(
    ("graph", "settings", "scaled"),
    [
        ({"batch": 1}, {}, True),
        ({"batch": 4}, {}, True),
        ({"kind": TensorProto.UINT8}, {}, False),
        ({}, {"preset": "arcface", "detector": "", "size": None}, True),
        ({"first": ["_minusscalar0", "_mulscalar0"]}, {"preset": "arcface", "detector": ""}, False),
    ],
)
@needs_onnx_runtime
def test_onnx_takes_its_batch_size_and_scaling_from_the_model(folder, graph, settings, scaled):
    weights = projection("model.onnx", (3, 8, 8), **graph)
    images = np.random.default_rng(0).integers(0, 256, (6, 8, 8, 3), np.uint8)
    fed = images[..., ::-1].transpose(0, 3, 1, 2).reshape(6, -1)
    expected = (fed / 127.5 - 1 if scaled else fed) @ weights.astype(float)
    own, implied = with_implied({"model": "model.onnx", "size": 8} | settings, Role.ONNX, Path())
    vectors = Onnx(**implied | own).embed(list(images))
    assert vectors == pytest.approx(expected, abs=1e-4 * abs(expected).max())


@needs_onnx_runtime
def test_onnx_refuses_to_scale_whole_levels(folder):
    projection("model.onnx", (3, 8, 8), kind=TensorProto.UINT8)
    with pytest.raises(stand.Unavailable, match="Remove mean and std"):
        Onnx("model.onnx", size=8, mean=127.5)


def test_alignment_at_other_sizes_follows_insightface():
    assert wanted_points(224, 224) == pytest.approx(2 * wanted_points(112, 112))
    assert wanted_points(256, 256) == pytest.approx(2 * wanted_points(112, 112) + 16)


@needs_onnx_runtime
def test_sface_from_a_folder_gives_opencvs_own_vectors(folder, data):
    """SFace's weights are not at hand, so a model with the same input takes its file's name."""
    yunet, model = next(data.glob("yunet/*.onnx")), next(data.glob("mobileface/*.onnx"))
    folder.write("models/face_detection_yunet_2023mar.onnx", yunet.read_bytes())
    folder.write("models/face_recognition_sface_2021dec.onnx", model.read_bytes())
    folder.write("stand.toml", "[algorithms.sface]\nfolder = 'models'")
    detector = cv2.FaceDetectorYN.create(str(yunet), "", (250, 250), 0.6)
    peer, vectors = cv2.FaceRecognizerSF.create(str(model), ""), []
    for person in sorted(path for path in data.glob("lfw_subset/*") if path.is_dir())[:4]:
        for side, path in zip(("reference_db", "test_db"), sorted(person.iterdir()), strict=False):
            folder.write(f"{side}/{person.name}/{path.name}", path.read_bytes())
            faces = detector.detect(load(path))[1]
            central = faces[np.abs(faces[:, :2] + faces[:, 2:4] / 2 - 125).sum(axis=1).argmin()]
            vector = peer.feature(peer.alignCrop(load(path), central)).ravel()
            vectors.append(vector / np.linalg.norm(vector))
    folder.run(only=["sface"])
    expected = np.array(vectors[1::2]) @ np.array(vectors[::2]).T
    assert exported(folder.result("sface")) == pytest.approx(expected.ravel(), abs=2e-3)


@needs_onnx_runtime
def test_a_variant_named_like_a_preset_keeps_its_own_settings(folder):
    projection("model.onnx", (3, 8, 8))
    own = "plugin = 'onnx'\nmodel = 'model.onnx'\nsize = 8"
    folder.faces().write("stand.toml", f"[algorithms.arcface]\n{own}\n[algorithms.SFace]\n{own}")
    folder.run(only=["arcface", "SFace"])
    assert "no algorithm" in folder.refusal("run", "--only", "sface")


def test_the_detector_finds_a_face_in_a_large_photo(data):
    yunet = str(next(data.glob("yunet/*.onnx")))
    for path in sorted(data.glob("lfw_subset/*/*"))[::120]:
        large = cv2.resize(load(path), (3000, 3000), interpolation=cv2.INTER_CUBIC)
        boxes = np.array([found.box for found in YuNet(yunet).detect(large)])
        assert ((boxes[:, :2] < 1300) & (boxes[:, :2] + boxes[:, 2:] > 1700)).all(axis=1).sum() == 1


@pytest.mark.slow
def test_a_programs_failures_are_charged_to_their_images(folder):
    folder.people().levels("test_db", ann=range(20, 25))
    script = folder.write("a $(program); with `signs`.py", PROGRAM)
    program = json.dumps([sys.executable, script.name])
    folder.write("stand.toml", f"[algorithms.command]\nprogram = {program}\nscores = 'distance'")
    folder.run("--timeout", 4, only=["command"])
    result = folder.result("command")
    found = outcomes(result)
    failed = [found.pop(f"ann/{level}.png") for level in range(20, 25)]
    assert failed == ["error", "error", "timeout", "no-template", "error"]
    assert set(found.values()) == {"success"} and result.operating_point().threshold == 27.5
    messages = " ".join(test.message or "" for test in result.tests)
    assert "ended with code 7" in messages and "printed 'Loading" in messages


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.slow
def test_the_javascript_example_recognises_faces(folder):
    folder.faces()
    config = ROOT / "examples/command/stand.toml"
    folder.run("--config", config, only=["node-matcher"])
    assert folder.result("node-matcher").cmc[0].rate > 0.8
    assert {finding.verdict for finding in stand.check("node-matcher", config=config)} == {"pass"}


def test_dlib_tells_unconstrained_photos_apart(folder, data):
    pytest.importorskip("dlib")
    if (package := importlib.util.find_spec("face_recognition_models")) is None:
        pytest.skip("needs the models in face_recognition_models")
    models = Path(package.origin).with_name("models")
    for person in sorted(data.glob("lfw_subset/*"))[:8]:
        shutil.copytree(person, folder / "all" / person.name)
    folder.stand("split", "all", "--strangers", 0)
    folder.level(f"test_db/{person.name}/blank.png", 128)
    folder.write(
        "stand.toml",
        f"""
        [algorithms]
        dlib = {{ models = '{models}' }}
        boxed = {{ plugin = "dlib", models = '{models}', centre_box = 0.5 }}
        """,
    )
    folder.stand("run", "--only", "dlib", "--only", "boxed")
    assert folder.result("dlib").cmc[0].rate > 0.9
    assert folder.result("dlib").failures[0].kind == "no-template"
    assert not folder.result("boxed").failures
