"""Any embedding model in ONNX form, with no code: settings say how it wants its input."""

from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import NoTemplate, Unavailable, hookimpl

Vector = NDArray[Any]
Channels = float | tuple[float, float, float]

# Where ArcFace and SFace expect the eyes, the nose and the mouth's corners in 112 × 112 pixels.
FIVE_POINTS = np.array(
    [
        (38.2946, 51.6963),
        (73.5318, 51.5014),
        (56.0252, 71.7366),
        (41.5493, 92.3655),
        (70.7299, 92.2041),
    ]
)
INPUT_TYPES = {
    "tensor(float16)": np.float16,
    "tensor(double)": np.float64,
    "tensor(uint8)": np.uint8,
}


class Onnx:
    """Cosine similarity of the embeddings from an ONNX model, such as ArcFace or SFace."""

    version = "1"

    def __init__(
        self,
        model: str | None = None,
        size: int | tuple[int, int] = 112,
        channels: Literal["rgb", "bgr", "grey"] = "rgb",
        layout: Literal["nchw", "nhwc"] = "nchw",
        mean: Channels = 127.5,
        std: Channels = 127.5,
        output: str | None = None,
        provider: str = "CPUExecutionProvider",
        detector: str | None = None,
        detector_score: float = 0.6,
        face: Literal["central", "largest"] = "central",
    ) -> None:
        if model is None:
            raise Unavailable(
                'It needs a model. Set model = "FILE.onnx" or "hf://OWNER/NAME/FILE.onnx" under '
                "[algorithms.onnx] in stand.toml."
            )
        self.size = (size, size) if isinstance(size, int) else size
        self.channels, self.layout, self.face = channels, layout, face
        self.mean, self.std = np.array(mean, np.float32), np.array(std, np.float32)
        self.model_files = [fetch(name) for name in (model, detector) if name]
        self.session = open_session(self.model_files[0], provider)
        self.input = self.session.get_inputs()[0]
        self.output = output or self.session.get_outputs()[0].name
        self.detector = None
        if detector:
            path = str(self.model_files[1])
            self.detector = cv2.FaceDetectorYN.create(path, "", (320, 320), detector_score)
        # A wrong size or layout is one fault of the settings, not a failure of every image.
        self._embed(np.zeros((*self.size[::-1], 3), np.uint8))

    @hookimpl
    def build_template(self, image: NDArray[np.uint8]) -> Vector:
        embedding = self._embed(self.crop(image))
        if not embedding.any():
            raise NoTemplate("the model's embedding is zero")
        return np.asarray(embedding / np.linalg.norm(embedding))

    @hookimpl
    def set_base(self, templates: dict[str, Vector]) -> None:
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template: Vector) -> Vector:
        return np.asarray(self.base @ template)

    @hookimpl
    def compare(self, first: Vector, second: Vector) -> float:
        return float(first @ second)

    def crop(self, image: NDArray[np.uint8]) -> Vector:
        """What the model sees: the aligned face, or without a detector the whole image."""
        if self.detector is None:
            return cv2.resize(image, self.size, interpolation=cv2.INTER_AREA)
        self.detector.setInputSize(image.shape[1::-1])
        _, faces = self.detector.detect(image)
        if faces is None:
            raise NoTemplate("no face found")
        corners, sizes = faces[:, :2], faces[:, 2:4]
        off_centre = np.linalg.norm(2 * corners + sizes - image.shape[1::-1], axis=1)
        chosen = sizes.prod(axis=1).argmax() if self.face == "largest" else off_centre.argmin()
        width, height = self.size
        wanted = (FIVE_POINTS - (56, 0)) * height / 112 + (width / 2, 0)
        return cv2.warpAffine(
            image, similarity(faces[chosen, 4:14].reshape(5, 2), wanted), self.size
        )

    def _embed(self, crop: Vector) -> Vector:
        if self.channels == "grey":
            crop = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)[..., None]
        batch = ((crop[..., ::-1] if self.channels == "rgb" else crop) - self.mean)[None] / self.std
        batch = batch.transpose(0, 3, 1, 2) if self.layout == "nchw" else batch
        batch = np.ascontiguousarray(batch, INPUT_TYPES.get(self.input.type, np.float32))
        (embedding,) = self.session.run([self.output], {self.input.name: batch})
        return np.asarray(embedding, np.float32).ravel()


def similarity(found: Vector, wanted: Vector) -> Vector:
    """The least-squares rotation, scale and shift. In the complex plane that is one division."""
    source, target = (points @ (1, 1j) for points in (found.astype(float), wanted))
    centred = source - source.mean()
    turn = np.vdot(centred, target) / np.vdot(centred, centred)
    shift = target.mean() - turn * source.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def open_session(model: Path, provider: str) -> Any:
    try:
        import onnxruntime
    except ImportError:
        raise Unavailable("It needs onnxruntime. Run: pip install onnxruntime") from None
    if provider not in (offered := onnxruntime.get_available_providers()):
        raise Unavailable(f"This onnxruntime has no {provider}. Choose from: {', '.join(offered)}.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the workers fill the cores
    session = onnxruntime.InferenceSession(model, options, providers=[provider])
    if session.get_providers()[0] != provider:  # timings from a silent fallback would mislead
        raise Unavailable(f"{provider} did not start. Check its drivers, or choose another.")
    return session


def fetch(name: str) -> Path:
    if not name.startswith("hf://"):
        if not (path := Path(name).expanduser()).is_file():
            raise Unavailable(f"The model {name} does not exist. Check the path in stand.toml.")
        return path
    try:
        from huggingface_hub import hf_hub_download

        owner, repository, file = name.removeprefix("hf://").split("/", 2)
        return Path(hf_hub_download(f"{owner}/{repository}", file))
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"{name} is not here ({type(error).__name__}). A run fetches it, given "
            "huggingface-hub, a connection and a name like hf://OWNER/NAME/FILE. Or name a file."
        ) from None
