"""Any embedding model in ONNX form, with no code."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from stand import Unavailable

from .._pipeline import USUAL_SCALE, Array, Network, Pipeline

_TYPES = {
    "tensor(float16)": np.float16,
    "tensor(double)": np.float64,
    "tensor(uint8)": np.uint8,
    "tensor(int32)": np.int32,
    "tensor(int64)": np.int64,
    "tensor(bool)": np.bool_,
}
# CUDA would round to 10 bits, and so give other scores than a processor.
_PROVIDER_OPTIONS = {"CUDAExecutionProvider": {"use_tf32": "0"}}


class Onnx(Pipeline):
    """Cosine similarity of the embeddings from an ONNX model, such as ArcFace or SFace."""

    def open(self, model: Path, provider: str) -> Network:
        return _last_opened(model.absolute(), model.stat().st_mtime_ns, provider)


class Graph:
    def __init__(self, session: Any) -> None:
        self._session, inputs = session, session.get_inputs()
        self._image = next((each for each in inputs if len(each.shape) == 4), inputs[0])
        self._switches = {i.name: _in_service(i) for i in inputs if i is not self._image}
        self._type = _TYPES.get(self._image.type, np.float32)
        # A side that may be of any length is named, or absent.
        sides = self._image.shape or [0] * 4
        self.shape = [side if isinstance(side, int) and side > 0 else None for side in sides]
        self.takes_levels = self._type is np.uint8
        self.usual_scale: tuple[float, float] = (0, 1) if self.takes_levels else USUAL_SCALE
        self.outputs = [each.name for each in session.get_outputs()]

    def run(self, batch: Array, outputs: list[str]) -> list[Array]:
        feed: dict[str, Array] = {
            self._image.name: np.ascontiguousarray(batch, self._type)
        } | self._switches
        return list(self._session.run(outputs, feed))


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


@lru_cache(1)
def _last_opened(model: Path, _changed: int, provider: str) -> Graph:
    """The stand loads the plugin again for each setting that it tries."""
    try:
        import onnxruntime
    except ImportError:
        raise Unavailable("It needs onnxruntime. Run: pip install onnxruntime") from None
    if provider not in (offered := onnxruntime.get_available_providers()):
        raise Unavailable(
            f"This onnxruntime has no {provider}. Choose from: {', '.join(offered)}. For CUDA, "
            "give it an environment with onnxruntime-gpu, as docs/reference/models.md shows."
        )
    if provider.startswith(("CUDA", "Tensorrt")) and hasattr(onnxruntime, "preload_dlls"):
        onnxruntime.preload_dlls()  # finds NVIDIA's libraries where pip has put them
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the workers fill the cores
    options.log_severity_level = 3  # many models declare one output row, and warn of every batch
    providers = [(provider, _PROVIDER_OPTIONS.get(provider, {}))]
    try:
        session = onnxruntime.InferenceSession(model, options, providers)
    except onnxruntime.capi.onnxruntime_pybind11_state.InvalidProtobuf:
        raise ValueError(f"{model.name} is damaged, or is no ONNX model. Get it again.") from None
    session.disable_fallback()
    if session.get_providers()[0] != provider:  # timings from a silent fallback would mislead
        raise Unavailable(
            f"{provider} did not start, and the log says why. Check its drivers, or choose another."
        )
    return Graph(session)
