"""A deep face recogniser with its own detector and alignment."""

from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, NoTemplate, Unavailable, hookimpl

Vector = NDArray[Any]

LANDMARKS = "shape_predictor_5_face_landmarks.dat"
RESNET = "dlib_face_recognition_resnet_model_v1.dat"


class Dlib:
    """dlib's HOG face detector, 5-point alignment and ResNet; Euclidean distance."""

    version = "1"
    scores = "distance"

    def __init__(
        self,
        models: str | None = None,
        upsample: int = 1,
        face: Literal["central", "largest"] = "central",
        centre_box: float = 0,
    ) -> None:
        """Where no face is found, a central box of `centre_box` times the image stands in."""
        where = (
            f"Put {LANDMARKS} and {RESNET}, unpacked from github.com/davisking/dlib-models, into a "
            'folder, and set models = "FOLDER" under [algorithms.dlib] in stand.toml.'
        )
        try:
            import dlib
        except ImportError:
            raise Unavailable(f"It needs dlib. Run: pip install dlib. {where}") from None
        self.model_files = [Path(models or "").expanduser() / name for name in (LANDMARKS, RESNET)]
        if not models or not all(path.is_file() for path in self.model_files):
            raise Unavailable(f"It needs its models. {where}")
        if not (0 <= centre_box <= 1 and 0 <= upsample <= 4):
            raise ValueError("centre_box must lie between 0 and 1, and upsample between 0 and 4")
        self.upsample, self.face, self.centre_box = upsample, face, centre_box
        self.rectangle = dlib.rectangle
        self.detector = dlib.get_frontal_face_detector()
        self.landmarks = dlib.shape_predictor(str(self.model_files[0]))
        self.resnet = dlib.face_recognition_model_v1(str(self.model_files[1]))

    @hookimpl
    def build_template(self, image: NDArray[np.uint8]) -> Vector:
        rgb = cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
        return np.array(
            self.resnet.compute_face_descriptor(rgb, self.landmarks(rgb, self._box(rgb)))
        )

    @hookimpl
    def set_base(self, templates: dict[str, Vector]) -> None:
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template: Vector) -> Vector:
        return np.asarray(np.linalg.norm(self.base - template, axis=1))

    @hookimpl
    def compare(self, first: Vector, second: Vector) -> float:
        return float(np.linalg.norm(first - second))

    @hookimpl
    def detect(self, image: NDArray[np.uint8]) -> list[Detection]:
        boxes, scores, _ = self.detector.run(cv2.cvtColor(image, cv2.COLOR_BGR2RGB), self.upsample)
        return [
            Detection((box.left(), box.top(), box.width(), box.height()), "face", score)
            for box, score in zip(boxes, scores, strict=True)
        ]

    def _box(self, rgb: Vector) -> Any:
        centre = np.array(rgb.shape[1::-1]) / 2
        # Enlarging finds small faces, but is slow and loses some that fill the image.
        attempts = (list(self.detector(rgb, doublings)) for doublings in range(self.upsample + 1))
        faces = next(filter(None, attempts), None)
        if faces and self.face == "largest":
            return max(faces, key=lambda box: box.area())
        if faces:
            return min(faces, key=lambda b: np.linalg.norm(centre - (b.center().x, b.center().y)))
        if not self.centre_box:
            raise NoTemplate("no face found")
        corners = np.concatenate([centre * (1 - self.centre_box), centre * (1 + self.centre_box)])
        return self.rectangle(*corners.round().astype(int).tolist())
