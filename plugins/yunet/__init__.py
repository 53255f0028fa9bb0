"""A small neural face detector, run by OpenCV."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, Unavailable, hookimpl

REPOSITORY = "opencv/face_detection_yunet"
FILE = "face_detection_yunet_2023mar.onnx"


class YuNet:
    """The YuNet face detector (Wu, Peng and Yu), from a file or from Hugging Face."""

    version = "1"

    def __init__(self, model: str | None = None, score: float = 0.6, overlap: float = 0.3) -> None:
        path = Path(model).expanduser() if model else download()
        if not path.is_file():
            raise Unavailable(f"Its model {path} does not exist. Check the path in stand.toml.")
        self.model_files = [path]
        self.network = cv2.FaceDetectorYN.create(str(path), "", (320, 320), score, overlap)

    @hookimpl
    def detect(self, image: NDArray[np.uint8]) -> list[Detection]:
        self.network.setInputSize(image.shape[1::-1])
        _, faces = self.network.detect(image)
        rows = [] if faces is None else faces.tolist()
        return [Detection((x, y, w, h), "face", score) for x, y, w, h, *_, score in rows]


def download() -> Path:
    by_hand = f'or set model = "{FILE}" (its path) under [algorithms.yunet] in stand.toml.'
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise Unavailable(
            f"To fetch its model, run: pip install huggingface-hub; {by_hand}"
        ) from None
    try:
        return Path(hf_hub_download(REPOSITORY, FILE))
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"Its model is not here yet ({type(error).__name__}). `stand certify` fetches it from "
            f"{REPOSITORY} on Hugging Face when that can be reached; {by_hand}"
        ) from None
