"""An ONNX model sets itself up, from its graph and from a trial on the user's photos."""

import json
import shutil

import cv2
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from support import checks, errors, needs_onnx_runtime

import stand
from plugins.onnx import Onnx
from stand.metrics.separation import is_clearly_better, separation

pytestmark = needs_onnx_runtime

IMAGES = list(np.random.default_rng(0).integers(0, 256, (3, 6, 8, 3), np.uint8))


def graph(shape, outputs=("y",), switch=None):
    """`y` projects the pixels. A `switch` that is not off negates them first."""
    rng, node = np.random.default_rng(0), helper.make_node
    weights = {
        name: rng.standard_normal((np.prod(shape), length)).astype(np.float32)
        for name, length in (("y", 64), ("logits", 100), ("unnamed", 5000))
    }
    nodes = [node("Flatten", ["x"], ["flat"]), node("Neg", ["flat"], ["negated"])]
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["n", *shape])]
    if switch:
        inputs.insert(0, helper.make_tensor_value_info(*switch, []))
        nodes.append(node("Cast", [switch[0]], ["on"], to=TensorProto.BOOL))
    nodes += [
        node("Where", ["on", "negated", "flat"], ["v"])
        if switch
        else node("Identity", ["flat"], ["v"]),
        *(node("MatMul", ["v", f"w_{name}"], [name]) for name in weights),
        node("ReduceL2", ["y"], ["norm"], axes=[1]),
        node("Identity", ["x"], ["map"]),
    ]
    made = helper.make_graph(
        nodes,
        "test",
        inputs,
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        [numpy_helper.from_array(values, f"w_{name}") for name, values in weights.items()],
    )
    onnx.save(
        helper.make_model(made, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]), "m.onnx"
    )
    return weights["y"]


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((3, 6, 8), {}),
        ((6, 8, 3), {}),
        ((3, 6, 8), {"outputs": ["norm", "map", "logits", "unnamed", "y"]}),
        ((6, 8, 3), {"switch": ("phase_train", TensorProto.BOOL)}),
    ],
)
def test_the_graph_gives_the_size_the_layout_the_output_and_a_switch(folder, shape, options):
    weights = graph(shape, **options)
    fed = np.array(IMAGES)[..., ::-1] / 127.5 - 1
    fed = fed.transpose(0, 3, 1, 2) if shape[0] == 3 else fed
    vectors = Onnx(str(folder / "m.onnx")).embed(IMAGES)
    assert vectors == pytest.approx(fed.reshape(3, -1) @ weights, abs=1e-3)


def test_a_graph_with_one_channel_gets_grey(folder):
    graph((1, 6, 8))
    assert Onnx(str(folder / "m.onnx")).pipeline["channels"] == "grey"


@pytest.mark.parametrize(
    ("options", "settings", "cause"),
    [
        ({"switch": ("age", TensorProto.FLOAT)}, {}, 'second input, "age"'),
        ({"outputs": ["norm"]}, {}, "None of its outputs"),
        ({}, {"output": "z"}, "Choose from: y"),
        ({}, {"layout": "nhwc"}, "takes the layout nchw"),
        ({}, {"channels": "grey"}, "takes 3 channels"),
        ({}, {"std": 0}, "std is 0"),
    ],
)
def test_what_the_graph_rules_out_is_named(folder, options, settings, cause):
    graph((3, 6, 8), **options)
    with pytest.raises(stand.Unavailable, match=cause):
        Onnx(str(folder / "m.onnx"), **settings)


def test_chance_alone_makes_nothing_clearly_better():
    rng, people = np.random.default_rng(0), np.arange(16).repeat(3)

    def sample(faces, noise):
        return separation(faces[people] + noise * rng.normal(size=(48, 64)), people)

    draws = [rng.normal(size=(16, 64)) for _ in range(200)]
    assert sum(is_clearly_better(sample(f, 1), sample(f, 1)) for f in draws) <= 5
    assert all(is_clearly_better(sample(f, 0.7), sample(f, 1.4)) for f in draws)


@pytest.mark.slow
@pytest.mark.parametrize("case", ["onnx-nhwc", "onnx-norm-first", "onnx-phase-train"])
def test_exports_of_other_tools_give_their_known_counts(folder, data, case):
    if not (source := data.parent / "inputs" / case).is_dir():
        pytest.skip("the exports are not beside the data")
    for file in filter(lambda path: path.is_file(), source.rglob("*")):
        folder.write(file.relative_to(source), file.read_bytes())
    assert errors(stand.run(only=["mine"], far_max=0.1, as_measured=True)) == (1, 12, 0, 12)


@pytest.fixture
def lfw(folder, data):
    for person in sorted(path for path in data.glob("lfw_subset/*") if path.is_dir())[:20]:
        for number, path in enumerate(sorted(person.iterdir())[:3]):
            side = "test_db" if number else "reference_db"
            folder.write(f"{side}/{person.name}/{path.name}", path.read_bytes())
    for name in ("edgeface", "mobileface", "yunet"):
        folder.write(f"plugins/{name}.onnx", next(data.glob(f"{name}/*.onnx")).read_bytes())
    return folder


def trials(folder):
    return sum("trial" in line for line in folder.log())


@pytest.mark.slow
def test_a_dropped_in_model_finds_its_scale_and_aligns_once_and_ships_that(lfw):
    said = lfw.run(only=["mobileface"]).stderr
    assert 'Set up with mean = 0, std = 1, detector = "plugins/yunet.onnx"' in said
    result, tried = lfw.result("mobileface"), trials(lfw)
    assert result.cmc[0].rate > 0.95 and tried
    assert "Set up with" in lfw.run(only=["mobileface"]).stderr and trials(lfw) == tried
    assert "Set up with mean = 0" in lfw.stand("check", "mobileface").stdout

    stand.policy(out="policy.json")
    shipped = json.loads((lfw / "policy.json").read_text())["model"]["preprocessing"]
    assert (shipped["mean"], shipped["std"], shipped["aligned"]) == (0, 1, True)
    for person in sorted((lfw / "test_db").iterdir())[1:]:  # too few for a trial to rest on
        shutil.rmtree(person)
    (again,) = stand.run(policy="policy.json", out="recheck").results
    assert again.plugin.code == result.plugin.code


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "has_detector", "cause"),
    [
        ("mean = 0.5\nstd = 0.5", True, "Set mean = 127.5, std = 127.5"),
        ("", False, "need aligning"),
    ],
)
def test_a_wrong_setting_is_named_as_the_cause(lfw, settings, has_detector, cause):
    lfw.write("stand.toml", f"[algorithms.edgeface]\n{settings}")
    if not has_detector:
        (lfw / "plugins/yunet.onnx").unlink()
    ranking = stand.run(only=["edgeface"])
    assert checks(ranking)["preprocessing"] == "doubtful" and ranking.decision.status != "pass"
    assert cause in ranking.answer and "better algorithm" not in ranking.answer
    checked = lfw.stand("check", "edgeface", code=1).stdout
    assert "✗ preprocessing" in checked and cause in checked


@pytest.mark.slow
def test_right_settings_are_left_alone(lfw):
    right = "mean = 127.5\nstd = 127.5\nchannels = 'rgb'\ndetector = 'plugins/yunet.onnx'"
    lfw.write("stand.toml", f"[algorithms.edgeface]\n{right}")
    (result,) = stand.run(only=["edgeface"]).results
    assert not result.warnings and result.cmc[0].rate == 1


@pytest.mark.slow
def test_a_check_that_skips_something_does_not_fail(folder):
    graph((3, 6, 8))
    folder.write("plugins/mine.onnx", (folder / "m.onnx").read_bytes())
    assert "It takes two photos each" in folder.stand("check", "mine").stdout


@pytest.mark.slow
@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_few_people_get_the_gross_settings_and_a_doubt(lfw, people):
    for side in ("reference_db", "test_db"):
        for person in sorted((lfw / side).iterdir())[people:]:
            shutil.rmtree(person)
    for result in stand.run(only=["edgeface", "mobileface"]).results:
        found = {each.name: json.loads(each.value) for each in result.plugin.preprocessing}
        std = 1 if result.algorithm == "mobileface" else 127.5
        assert (found["std"], found["channels"], found["aligned"]) == (std, "rgb", True)
        assert any(each.code == "preprocessing" for each in result.warnings)
    lfw.write("stand.toml", "[algorithms.edgeface]\nchannels = 'rgb'\nmean = 127.5\nstd = 127.5")
    assert "preprocessing" not in checks(stand.run(only=["edgeface"]))


@pytest.mark.slow
def test_tiny_crops_among_the_tests_do_not_hide_the_need_for_a_detector(folder, data):
    for source in ("edgeface", "yunet"):
        folder.write(f"plugins/{source}.onnx", next(data.glob(f"{source}/*.onnx")).read_bytes())
    for person in sorted((data / "lfw_subset").iterdir())[:6]:
        for at, path in enumerate(sorted(person.iterdir())):
            for side in (16, 18, 20) if at > 1 else (250,):
                crop = cv2.imencode(".png", cv2.resize(cv2.imread(str(path)), (side, side)))[1]
                home = "test_db" if at > 1 else "reference_db"
                folder.write(f"{home}/{person.name}/{at}-{side}.png", crop.tobytes())
        folder.write(f"test_db/{person.name}/whole.jpg", path.read_bytes())
    (result,) = stand.run(only="edgeface").results
    assert {each.name: each.value for each in result.plugin.preprocessing}["aligned"] == "true"


@pytest.mark.slow
def test_another_project_takes_a_clear_set_up_without_a_trial(lfw):
    first = stand.run(only="mobileface")
    shutil.move(lfw / "results", lfw / "first")
    (lfw / "plugins/mobileface.onnx").rename(lfw / "plugins/moved.onnx")
    second = stand.run(only="moved")
    assert second.results[0].plugin.preprocessing == first.results[0].plugin.preprocessing
    assert not trials(lfw) and errors(second) == errors(first)


@pytest.mark.slow
def test_photos_without_a_face_among_those_tried_cost_only_themselves(lfw):
    for person in sorted((lfw / "test_db").iterdir())[:3]:
        cv2.imwrite(str(min(person.iterdir())), np.full((250, 250, 3), len(person.name), np.uint8))
    (result,) = stand.run(only="mobileface").results
    assert result.cmc[0].rate == pytest.approx(37 / 40, abs=0.03)
