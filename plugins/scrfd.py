"""InsightFace's face detector."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stand import Detection, Unavailable, hookimpl
from stand.data.images.scrfd import LEAST_SCORE, Scrfd


class ScrfdDetector:
    """The SCRFD face detector (Guo, Deng, Lattas and Zafeiriou), from a file or a pack."""

    version = "1"

    def __init__(self, model: str | None = None, score: float = LEAST_SCORE) -> None:
        if not (model and (path := Path(model).expanduser()).is_file()):
            raise Unavailable("It needs a model. Put SCRFD's ONNX file into the plugins folder.")
        self.model_files = [path]
        try:
            self.network = Scrfd(str(path), score)
        except ImportError:
            raise Unavailable("It needs onnxruntime. Run: pip install onnxruntime") from None

    @hookimpl
    def detect(self, image: NDArray[np.uint8]) -> list[Detection]:
        faces, scores = self.network.scored(image)
        return [
            Detection(tuple(face[:2].ravel().tolist()), "face", float(score))
            for face, score in zip(faces, scores, strict=True)
        ]
