"""What an ONNX model's graph says about its input and its output."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand import Unavailable

Array = NDArray[Any]

CPU = "CPUExecutionProvider"
_USUAL_SIDE = 112
_LONGEST_EMBEDDING = 4096
_TYPES = {
    "tensor(float16)": np.float16,
    "tensor(double)": np.float64,
    "tensor(uint8)": np.uint8,
    "tensor(int32)": np.int32,
    "tensor(int64)": np.int64,
    "tensor(bool)": np.bool_,
}


class Graph:
    """`size`, `layout` and `output` are read from the model, unless they are given."""

    def __init__(
        self, session: Any, size: tuple[int, int] | None, layout: str | None, output: str | None
    ) -> None:
        self.session, inputs = session, session.get_inputs()
        self.image = next((each for each in inputs if len(each.shape) == 4), inputs[0])
        self.switches = {each.name: _in_service(each) for each in inputs if each is not self.image}
        self.type = _TYPES.get(self.image.type, np.float32)
        # A side that may be of any length is named, or absent.
        shape = [n if isinstance(n, int) and n > 0 else None for n in self.image.shape or [0] * 4]
        if len(shape) != 4:
            raise Unavailable(
                f"Its input has the shape {self.image.shape}, which is no batch of images."
            )
        self.batch, *sides = shape
        layouts = [name for name, at in (("nchw", 0), ("nhwc", 2)) if sides[at] in (1, 3)]
        self.layout = _agreed("layout", layout, layouts) or "nchw"
        self.colours = sides.pop(0 if self.layout == "nchw" else 2)
        height, width = sides
        stated = [(width, height)] if width and height else []
        self.size = _agreed("size", size, stated) or (width or _USUAL_SIDE, height or _USUAL_SIDE)
        self.output = output or ""

    def settle_output(self, blank: Array) -> None:
        """Try the model on one batch, and find the output that is its embedding."""
        names = [each.name for each in self.session.get_outputs()]
        if self.output and self.output not in names:
            raise Unavailable(f'It has no output "{self.output}". Choose from: {", ".join(names)}.')
        if not self.output and any("box" in name.lower() for name in names):
            raise Unavailable("Its model gives boxes, so it is a detector and no embedding model.")
        found = dict(zip(names, self.session.run(names, self._feed(blank)), strict=True))
        vectors = {
            name: values
            for name, values in found.items()
            if np.ndim(values) and values.size > len(blank) and len(values) in (len(blank), 1)
        }
        if not (self.output or vectors):
            raise Unavailable(f"None of its outputs holds a vector for each image: {names}.")
        self.output = self.output or max(vectors, key=lambda name: _likeness(name, vectors[name]))

    def run(self, batch: Array) -> Array:
        (vectors,) = self.session.run([self.output], self._feed(batch))
        return np.asarray(vectors).reshape(len(batch), -1)

    def _feed(self, batch: Array) -> dict[str, Array]:
        batch = batch.transpose(0, 3, 1, 2) if self.layout == "nchw" else batch
        return {self.image.name: np.ascontiguousarray(batch, self.type)} | self.switches


def _agreed(setting: str, given: Any, possible: list[Any]) -> Any:
    if given and possible and given not in possible:
        raise Unavailable(f"Its model takes the {setting} {possible[0]}. Remove that setting.")
    return given or next(iter(possible), None)


def _in_service(switch: Any) -> Array:
    """The value of a second input that turns training off."""
    shape = [side if isinstance(side, int) else 1 for side in switch.shape]
    name, kind = switch.name.lower(), _TYPES.get(switch.type, np.float32)
    if "keep" in name:  # the share that dropout keeps
        return np.ones(shape, kind)
    if kind is np.bool_ or re.search("train|phase|drop", name):
        return np.zeros(shape, kind)
    raise Unavailable(
        f'Its model has a second input, "{switch.name}", whose value the stand cannot know. Write '
        "a plugin that feeds it: stand new NAME"
    )


def _likeness(name: str, values: Array) -> tuple[bool, ...]:
    """How much an output looks like an embedding, and not like a map, a length or classes."""
    length = values.size // len(values)
    is_flat = length == max(values.shape[1:], default=length)
    return (
        values.dtype.kind == "f" and length >= 16,
        is_flat,
        not re.search("logit|prob|class|softmax|pred", name.lower()),
        "emb" in name.lower(),
        length <= _LONGEST_EMBEDDING,
    )


def output_names(model: Path) -> list[str]:
    """There are none if the file is no model."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        session = onnxruntime.InferenceSession(model, options, providers=[CPU])
    except Exception:  # the runtime's errors share no other base
        return []
    return [output.name for output in session.get_outputs()]


def open_session(model: Path, provider: str) -> Any:
    """The stand loads the plugin again once it has found better settings, so the last is kept."""
    return _session(model.absolute(), model.stat().st_mtime_ns, provider)


@lru_cache(1)
def _session(model: Path, _changed: int, provider: str) -> Any:
    try:
        import onnxruntime
    except ImportError:
        raise Unavailable("It needs onnxruntime. Run: pip install onnxruntime") from None
    if provider not in (offered := onnxruntime.get_available_providers()):
        raise Unavailable(
            f"This onnxruntime has no {provider}. Choose from: {', '.join(offered)}. For CUDA, "
            "give it an environment with onnxruntime-gpu, as docs/reference/algorithms.md shows."
        )
    if provider.startswith(("CUDA", "Tensorrt")) and hasattr(onnxruntime, "preload_dlls"):
        onnxruntime.preload_dlls()  # finds NVIDIA's libraries where pip has put them
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the workers fill the cores
    options.log_severity_level = 3  # many models declare one output row, and warn of every batch
    session = onnxruntime.InferenceSession(model, options, providers=[provider])
    session.disable_fallback()
    if session.get_providers()[0] != provider:  # timings from a silent fallback would mislead
        raise Unavailable(f"{provider} did not start. Check its drivers, or choose another.")
    return session
