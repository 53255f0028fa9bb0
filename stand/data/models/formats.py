"""What a model's file is, by its format and by the inputs and outputs of its graph."""

import mmap
from collections.abc import Iterator
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from stand.common.protobuf import contents, field, fields, message

SUFFIXES = (".onnx", ".tflite")

_LFS_POINTER = b"version https://git-lfs"
_TO_ONNX = {
    (".pt", ".pth", ".ckpt", ".safetensors"): "PyTorch weights. Export them with torch.onnx.export",
    (".h5", ".hdf5", ".keras", ".pb"): (
        "a Keras or TensorFlow model. Convert it to .tflite with tf.lite.TFLiteConverter, or to "
        "ONNX with tf2onnx"
    ),
}
_OPENVINO = "an OpenVINO model. Drop in the ONNX file that it was made from"
_SHORTEST_EMBEDDING = 16
_LANDMARKS = (212, 3309)
"""The outputs of InsightFace's models for 106 and 68 points, which take 192 pixels."""
# The numbers of fields in onnx.proto.
_GRAPH, _NODE, _INPUT, _OUTPUT, _NAME, _NODE_NAME = 7, 1, 11, 12, 1, 3
_TYPE, _INNER_SHAPES = 2, 13
_TO_DIMENSIONS, _DIMENSION, _LENGTH, _SYMBOL = (2, 1, 2), 1, 1, 2


class Role(StrEnum):
    ONNX = "onnx"
    TFLITE = "tflite"
    YUNET = "yunet"
    SCRFD = "scrfd"
    OTHER = "other"


DETECTORS = Role.YUNET, Role.SCRFD


class Graph(NamedTuple):
    """The shapes are by name, and a side of any length is 0."""

    inputs: dict[str, list[int]]
    outputs: dict[str, list[int]]
    first_nodes: list[str]

    @property
    def scales_its_input(self) -> bool:
        """InsightFace's models from MXNet do, and it tells them by their first nodes' names."""
        kinds = ("Sub", "_minus"), ("Mul", "_mul")
        return all(any(name.startswith(kind) for name in self.first_nodes) for kind in kinds)


def role_of(path: Path) -> Role:
    """A file that shows no other role is taken for an embedding model, and its runtime judges."""
    if path.suffix.lower() == ".tflite":
        return Role.TFLITE
    inputs, outputs, _ = graph_of(path)
    if {"cls_8", "obj_8", "bbox_8", "kps_8"} <= outputs.keys():
        return Role.YUNET
    widths = {shape[-1] for shape in outputs.values() if shape} - {0}
    if len(outputs) in (9, 15) and widths in ({1, 4, 10}, set()):
        return Role.SCRFD
    takes_192 = any(shape[2:] == [192, 192] for shape in inputs.values())

    def may_embed(shape: list[int]) -> bool:
        sides = [side for side in shape[1:] if side != 1] or [1]
        is_long = sides[0] >= _SHORTEST_EMBEDDING and not (takes_192 and sides[0] in _LANDMARKS)
        return not shape or not all(sides) or (len(sides) == 1 and is_long)

    is_detector = len(outputs) >= 6 and widths == {1, 4}
    if is_detector or (outputs and not any(map(may_embed, outputs.values()))):
        return Role.OTHER
    return Role.ONNX


def why_unusable(path: Path) -> str | None:
    """What a file is and the way on, if it is a model that cannot run as it stands."""
    suffix, kind = path.suffix.lower(), None
    if path.is_file() and path.stat().st_size < 1024 and path.read_bytes().startswith(_LFS_POINTER):
        return "It is a Git LFS pointer, and not the model. Get that with `git lfs pull`."
    if suffix in (".xml", ".bin") and all(path.with_suffix(s).is_file() for s in (".xml", ".bin")):
        kind = _OPENVINO
    suffix = ".pb" if (path / "saved_model.pb").is_file() else suffix
    kind = next((text for suffixes, text in _TO_ONNX.items() if suffix in suffixes), kind)
    return kind and f"It is {kind}, or run it from a plugin of your own: `stand new NAME`."


def why_no_detector(path: Path) -> str | None:
    if not path.is_file():
        return f"The detector {path} does not exist. Name a YuNet or SCRFD model."
    if (role := role_of(path)) not in DETECTORS:
        why = why_unusable(path) or "Name a YuNet model, or a SCRFD model with five points."
        return f"{path} is no face detector that the stand can run. {why}"
    if role is Role.SCRFD and not find_spec("onnxruntime"):
        return "SCRFD needs onnxruntime. Run: pip install onnxruntime"
    return None


def graph_of(path: Path) -> Graph:
    """Empty for a file that is no ONNX model. The package onnx would read all the weights too."""
    graph = Graph({}, {}, [])
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            for number, span in fields(data, field(data, slice(0, len(data)), _GRAPH)):
                if number == _NODE and len(graph.first_nodes) < 8:
                    graph.first_nodes.append(data[field(data, span, _NODE_NAME)].decode())
                elif number in (_INPUT, _OUTPUT):
                    shapes = graph.inputs if number == _INPUT else graph.outputs
                    shapes[data[field(data, span, _NAME)].decode()] = _shape(data, span)
    except (OSError, ValueError, IndexError, AttributeError, TypeError):
        return Graph({}, {}, [])
    return graph


def _shape(data: mmap.mmap, span: slice) -> list[int]:
    for number in _TO_DIMENSIONS:
        span = field(data, span, number)
    sides = (dict(fields(data, own)) for at, own in fields(data, span) if at == _DIMENSION)
    return [length if (length := side.get(_LENGTH, 0)) < 1 << 31 else 0 for side in sides]


def with_any_size(model: bytes) -> bytes:
    """An ONNX model of floats, for one colour image of any height and width.

    The rest of the input's shape stays, since ONNX Runtime chooses quicker kernels by it.
    """
    sides = (_LENGTH, 1), (_LENGTH, 3), (_SYMBOL, "height"), (_SYMBOL, "width")
    image = message(*((_DIMENSION, message(side)) for side in sides))
    tensors = {_INPUT: message((1, 1), (2, image)), _OUTPUT: message((1, 1))}

    def freed(graph: bytes) -> Iterator[tuple[int, Any]]:
        for number, value in contents(graph):
            if number in tensors:
                name = dict(contents(value))[_NAME]
                yield number, message((_NAME, name), (_TYPE, message((1, tensors[number]))))
            elif number != _INNER_SHAPES:
                yield number, value

    return message(*((n, message(*freed(v)) if n == _GRAPH else v) for n, v in contents(model)))
