"""A small neural face detector, run by OpenCV."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, Unavailable, hookimpl

REPOSITORY = "opencv/face_detection_yunet"
FILE = "face_detection_yunet_2023mar.onnx"
REVISION = "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310"  # once fetched, the hub is not asked again
SMALLEST_SIDE = 320


class YuNet:
    """The YuNet face detector (Wu, Peng and Yu), from a file or from Hugging Face."""

    version = "2"

    def __init__(
        self, model: str | None = None, score: float = 0.6, overlap: float = 0.3, side: int = 1280
    ) -> None:
        if side < SMALLEST_SIDE:
            raise Unavailable(f"Its side is {side}. Give it at least {SMALLEST_SIDE} pixels.")
        self.overlap, self.side = overlap, side
        path = Path(model).expanduser() if model else download()
        if not path.is_file():
            raise Unavailable(f"Its model {path} does not exist. Check the path in stand.toml.")
        self.model_files = [path]
        # As bytes, since OpenCV on Windows cannot open a path with other letters than ASCII.
        graph, config = np.fromfile(path, np.uint8), np.empty(0, np.uint8)
        self.network = cv2.FaceDetectorYN.create("onnx", graph, config, (320, 320), score, overlap)

    @hookimpl
    def detect(self, image: NDArray[np.uint8]) -> list[Detection]:
        """YuNet knows faces of up to about 300 pixels, so it sees a large photo at a few sizes."""
        shape = np.array(image.shape[1::-1])
        sides = [min(self.side, shape.max())]
        while shape.max() > 2 * SMALLEST_SIDE and sides[-1] > SMALLEST_SIDE:
            sides.append(max(SMALLEST_SIDE, sides[-1] // 2))
        boxes, scores, copy = [], [], image
        for side in sides:
            size = np.maximum(1, shape * side // shape.max()).tolist()
            copy = np.asarray(cv2.resize(copy, size, interpolation=cv2.INTER_AREA), np.uint8)
            self.network.setInputSize(size)
            if (faces := self.network.detect(copy)[1]) is not None:
                boxes += (faces[:, :4] * np.tile(shape / size, 2)).tolist()
                scores += faces[:, -1].tolist()
        kept = cv2.dnn.NMSBoxes(boxes, scores, 0, self.overlap) if sides[1:] else range(len(boxes))
        return [Detection(tuple(boxes[index]), "face", scores[index]) for index in kept]


def download() -> Path:
    by_hand = f'or set model = "{FILE}" (its path) under [algorithms.yunet] in stand.toml.'
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise Unavailable(
            f"To fetch its model, run: pip install huggingface-hub; {by_hand}"
        ) from None
    try:
        return Path(hf_hub_download(REPOSITORY, FILE, revision=REVISION))
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"Its model is not here yet ({type(error).__name__}). `stand certify` fetches it from "
            f"{REPOSITORY} on Hugging Face when that can be reached; {by_hand}"
        ) from None
