# /// script
# dependencies = ["ai-edge-litert>=1.2", "opencv-python-headless", "huggingface-hub"]
# ///
"""Any embedding model in TFLite form, quantised or not, with no code."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from stand import Unavailable

from .._pipeline import CPU, USUAL_SCALE, Array, Network, Pipeline


class Tflite(Pipeline):
    """Cosine similarity of the embeddings from a TFLite model, as a phone would run it."""

    def open(self, model: Path, provider: str) -> Network:
        if provider != CPU:
            raise Unavailable("A TFLite model runs on the processor alone. Remove provider.")
        return _last_opened(model.absolute(), model.stat().st_mtime_ns)


class Interpreter:
    """It takes and gives real numbers, whatever the model holds them as."""

    def __init__(self, model: Path) -> None:
        from ai_edge_litert import interpreter

        self._model = interpreter.Interpreter(model_content=model.read_bytes(), num_threads=1)
        self._model.allocate_tensors()
        self._input, *others = self._model.get_input_details()
        if others:
            raise Unavailable("Its model has several inputs. Write a plugin: stand new NAME")
        self._outputs = {each["name"]: each for each in self._model.get_output_details()}
        self.outputs = list(self._outputs)
        self.shape: list[int | None] = self._input["shape"].tolist()
        (step, zero), kind = self._input["quantization"], self._input["dtype"]
        self.takes_levels = kind is np.uint8 and not step
        self.usual_scale: tuple[float, float] = (0, 1) if self.takes_levels else USUAL_SCALE
        if step and np.iinfo(kind).bits == 8:  # it was calibrated on the whole range of levels
            self.usual_scale = zero - np.iinfo(kind).min, round(1 / step, 2)

    def run(self, batch: Array, outputs: list[str]) -> list[Array]:
        (step, zero), kind = self._input["quantization"], self._input["dtype"]
        if step:
            batch = np.clip(np.rint(batch / step + zero), np.iinfo(kind).min, np.iinfo(kind).max)
        self._model.set_tensor(self._input["index"], np.ascontiguousarray(batch, kind))
        self._model.invoke()
        return [self._real(name) for name in outputs]

    def _real(self, output: str) -> Array:
        values: Array = self._model.get_tensor(self._outputs[output]["index"])
        step, zero = self._outputs[output]["quantization"]
        return (values.astype(np.float32) - zero) * np.float32(step) if step else values


@lru_cache(1)
def _last_opened(model: Path, _changed: int) -> Interpreter:
    """The stand loads the plugin again for each setting that it tries."""
    return Interpreter(model)
