"""The `onnx` plugin under another provider: CUDA where there is one, or else a stand-in."""

import shutil

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from support import exported

import stand
from plugins.onnx import Onnx

CUDA = "CUDAExecutionProvider"
OFFERED = pytest.importorskip("onnxruntime").get_available_providers()


@pytest.fixture
def provider():
    """Azure's knows no operator of these graphs, and leaves them all to the processor."""
    for name in (CUDA, "AzureExecutionProvider"):
        if name in OFFERED:
            return name
    pytest.skip("This ONNX Runtime has only the processor's provider")


def model(*nodes):
    """Its input `x` takes any batch. The nodes turn the flattened `v` into the second output."""
    graph = helper.make_graph(
        [
            helper.make_node("Flatten", ["x"], ["v"]),
            helper.make_node("ReduceL2", ["v"], ["length"], axes=[1]),
            *nodes,
        ],
        "any batch",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["n", 3, 8, 8])],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("length", "y")],
        [numpy_helper.from_array(np.array([1, 192]), "one_row")],
    )
    opsets = [helper.make_opsetid("", 13)]
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=opsets), "model.onnx")
    return "model.onnx"


GRAPHS = {
    "sound": [helper.make_node("Neg", ["v"], ["y"])],
    "one row": [helper.make_node("Reshape", ["v", "one_row"], ["y"])],
    "by the largest": [
        helper.make_node("ReduceMax", ["v"], ["largest"]),
        helper.make_node("Div", ["v", "largest"], ["y"]),
    ],
    "quantised as a whole": [
        helper.make_node("DynamicQuantizeLinear", ["v"], ["q", "scale", "zero"]),
        helper.make_node("DequantizeLinear", ["q", "scale", "zero"], ["y"]),
    ],
    "by the mean": [
        helper.make_node("ReduceMean", ["v"], ["mean"], axes=[0]),
        helper.make_node("Add", ["v", "mean"], ["y"]),
    ],
}


@pytest.mark.parametrize("graph", GRAPHS)
def test_a_model_gets_one_size_of_batch_and_only_one_that_it_can_take(
    folder, provider, monkeypatch, graph
):
    images = list(np.random.default_rng(0).integers(0, 256, (40, 8, 8, 3), np.uint8))
    expected = Onnx(file := model(*GRAPHS[graph])).embed(images)
    plugin, sizes = Onnx(file, provider=provider), set()
    run = plugin._network.run
    monkeypatch.setattr(plugin._network, "run", lambda x, to: sizes.add(len(x)) or run(x, to))
    for count in (1, 7, 40):
        assert plugin.embed(images[:count]) == pytest.approx(expected[:count], abs=1e-6)
    assert sizes == {32 if graph == "sound" else 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mobileface", "edgeface"])
def test_scores_are_the_processors_and_the_same_alone_together_and_cached(
    folder, data, provider, name
):
    for person in sorted((data / "lfw_subset").iterdir())[:15]:
        shutil.copytree(person, folder / "photos" / person.name)
    file, detector = (next((data / each).glob("*.onnx")) for each in (name, "yunet"))
    table = f"plugin = 'onnx'\nmodel = '{file}'\ndetector = '{detector}'\n"
    tables = f"[algorithms.cpu]\n{table}[algorithms.gpu]\n{table}provider = '{provider}'"
    folder.write("stand.toml", tables)

    def scores(*only, **options):
        (folder / "gpu-scores.csv").unlink(missing_ok=True)
        ranking = stand.run(images="photos", only=only, **options)
        return {run.algorithm: (run, exported(run)) for run in ranking.runs}

    (cpu, expected), (gpu, together) = map(scores("cpu", "gpu").get, ("cpu", "gpu"))
    assert together == pytest.approx(expected, abs=2e-5)
    for point in ("false_accepts", "false_rejects"):
        counts = [getattr(stand.threshold(run, far=0.1).point, point) for run in (cpu, gpu)]
        assert counts[0] == counts[1]
    assert (scores("gpu", out="alone", workers=1)["gpu"][1] == together).all()
    # Most vectors are known, so that the others meet in other batches.
    (last := sorted((folder / "photos").iterdir())[3]).rename(folder / "away")
    scores("gpu", out="partly")
    (folder / "away").rename(last)
    assert (scores("gpu", out="partly")["gpu"][1] == together).all()
