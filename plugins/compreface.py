"""CompreFace's recognition service. It is asked only for vectors, and keeps nothing."""

from stand import Unavailable

from ._service import Face, Refused, Service

# Each model's similarity is (tanh((middle - distance) * slope) + 1) / 2. The usual ones are first.
MODELS = {
    "facenet": {
        "20180402-114759": (1.1817961, 5.291995557),
        "20180408-102900": (1.1362496, 5.803152427),
        "inception_resnetv1_casia_masked": (1.1145709, 4.554903071),
    },
    "insightface": {
        "arcface_mobilefacenet": (1.26538905, 5.552089201),
        "arcface_r100_v1": (1.23132175, 6.602259425),
        "arcface_resnet34": (1.2462842, 5.981636853),
        "arcface_resnet50": (1.2375747, 5.973354538),
        "arcface-r50-msfdrop75": (1.2350148, 7.071431642),
        "arcface-r100-msfdrop75": (1.224676, 6.322647217),
        "arcface_mobilefacenet_casia_masked": (1.22507105, 7.321198934),
    },
}
_NO_FACE, _BAD_KEY = 28, (20, 26)


class CompreFace(Service):
    """A CompreFace server's embeddings, with thresholds in its own similarity."""

    version = "1"

    def __init__(
        self,
        url: str | None = None,
        calculator: str = "facenet.Calculator",
        coefficients: tuple[float, float] | None = None,
        det_prob_threshold: float | None = None,
        concurrency: int = 4,
        seconds: float = 60,
        key_variable: str = "COMPREFACE_API_KEY",
    ) -> None:
        super().__init__(url, concurrency, seconds, key_variable)
        if not self.key:
            raise Unavailable(f"It needs the recognition service's API key. Set {key_variable}.")
        self.calculator, self.coefficients = calculator, coefficients
        if (curve := coefficients or _coefficients(calculator)) is None:
            raise Unavailable(
                f"The similarity of {calculator} is not known. Set coefficients = [MIDDLE, SLOPE]."
            )
        self.metric = "tanh {} {}".format(*curve)
        self.options: dict[str, str | float] = {"face_plugins": "calculator", "status": "true"}
        self.options |= (
            {} if det_prob_threshold is None else {"det_prob_threshold": det_prob_threshold}
        )

    def faces_in(self, file: bytes, kind: str) -> list[Face]:
        upload = {"file": (f"photo.{kind}", file, f"image/{kind}")}
        try:
            found = self.post(
                "/api/v1/recognition/recognize",
                params=self.options,
                files=upload,
                headers={"x-api-key": self.key},
            )
        except Refused as refusal:
            if refusal.body.get("code") == _NO_FACE:
                return []
            if refusal.body.get("code") in _BAD_KEY:
                raise Unavailable(
                    f"{self.sends_to} calls the request wrong ({refusal}). Check that "
                    f"{self.key_variable} holds the whole API key."
                ) from None
            raise
        used = (found.get("plugins_versions") or {}).get("calculator", self.calculator)
        if not self.coefficients and _coefficients(used) != _coefficients(self.calculator):
            raise Unavailable(
                "The server has another model, whose similarity differs. Set calculator = "
                f'"{used}".'
            )
        boxes = ((each["embedding"], each["box"]) for each in found["result"])
        return [
            Face(vector, (b["x_min"], b["y_min"], b["x_max"] - b["x_min"], b["y_max"] - b["y_min"]))
            for vector, b in boxes
        ]


def _coefficients(calculator: str) -> tuple[float, float] | None:
    models, name = MODELS.get(calculator.partition(".")[0], {}), calculator.partition("@")[2]
    return models.get(name or next(iter(models), ""))
