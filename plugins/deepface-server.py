"""DeepFace's REST server."""

import base64
from typing import Literal

from ._service import Face, Refused, Service

_METRICS = {"cosine": "cosine-distance", "euclidean_l2": "euclidean-l2"}
# The server gives one status for all errors, so its words are all that tells a refusal.
_REFUSALS = ("Face could not be detected", "Spoof detected")


class DeepFaceServer(Service):
    """A DeepFace server's embeddings, with thresholds in its own distance."""

    version = "1"

    def __init__(
        self,
        url: str | None = None,
        model_name: str = "VGG-Face",
        detector_backend: str = "opencv",
        distance_metric: Literal["cosine", "euclidean", "euclidean_l2", "angular"] = "cosine",
        align: bool = True,
        anti_spoofing: bool = False,
        concurrency: int = 2,
        seconds: float = 60,
        key_variable: str = "DEEPFACE_AUTH_TOKEN",
    ) -> None:
        super().__init__(url, concurrency, seconds, key_variable)
        self.metric = _METRICS.get(distance_metric, distance_metric)
        self.options = {
            "model_name": model_name,
            "detector_backend": detector_backend,
            "align": align,
            "anti_spoofing": anti_spoofing,
        }

    def faces_in(self, file: bytes, kind: str) -> list[Face]:
        # As JSON, since the server takes any text in a form as true.
        asked = self.options | {
            "img": f"data:image/{kind};base64,{base64.b64encode(file).decode()}"
        }
        try:
            found = self.post(
                "/represent",
                json=asked,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            )
        except Refused as refusal:
            if any(words in str(refusal.body.get("error")) for words in _REFUSALS):
                return []
            raise
        areas = ((each["embedding"], each["facial_area"]) for each in found["results"])
        return [
            Face(vector, (area["x"], area["y"], area["w"], area["h"])) for vector, area in areas
        ]
