"""Any embedding model in ONNX form, with no code: settings say how it wants its input."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, Unavailable, hookimpl

from .faces import FaceCropper

Array = NDArray[Any]
Channels = float | tuple[float, float, float]

YUNET = "hf://opencv/face_detection_yunet/face_detection_yunet_2023mar.onnx"
SFACE = "hf://opencv/face_recognition_sface/face_recognition_sface_2021dec.onnx"
REVISIONS = {
    YUNET: "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310",
    SFACE: "3d7082438a6e4551e840c9b2bb60b71e8da4b524",
}
CPU = "CPUExecutionProvider"
INPUT_TYPES = {
    "tensor(float16)": np.float16,
    "tensor(double)": np.float64,
    "tensor(uint8)": np.uint8,
}


class Onnx:
    """Cosine similarity of the embeddings from an ONNX model, such as ArcFace or SFace."""

    version = "2"

    def __init__(
        self,
        model: str | None = None,
        size: int | tuple[int, int] | None = None,
        channels: Literal["rgb", "bgr", "grey"] = "rgb",
        layout: Literal["nchw", "nhwc"] = "nchw",
        mean: Channels | None = None,
        std: Channels | None = None,
        output: str | None = None,
        provider: str = CPU,
        detector: str | None = None,
        detector_score: float = 0.6,
        face: Literal["central", "largest"] = "central",
        preset: Literal["arcface", "sface"] | None = None,
        folder: str | None = None,
    ) -> None:
        model = model or (SFACE if preset == "sface" else None)
        if model is None:
            raise Unavailable(
                'It needs a model. Set model = "FILE.onnx" or "hf://OWNER/NAME/FILE.onnx" under '
                f"[algorithms.{preset or 'onnx'}] in stand.toml."
            )
        detector = YUNET if preset and detector is None else detector
        self.model_files = [fetch(name, folder) for name in (model, detector) if name]
        self.session = open_session(self.model_files[0], provider)
        self.input = self.session.get_inputs()[0]
        self.output = output or self.session.get_outputs()[0].name
        self.workers = None if provider == CPU else 1  # one copy of the model on an accelerator

        if size is None:
            stated = self.input.shape[-1]
            size = stated if preset and isinstance(stated, int) else 112
        self.size = (size, size) if isinstance(size, int) else size
        self.channels, self.layout, self.preset = channels, layout, preset
        self.mean, self.std = self._scaling(mean, std)
        self.cropper = None
        if detector:
            self.cropper = FaceCropper(self.model_files[1], detector_score, face, self.size)
        # A wrong size or layout is one fault of the settings, not a failure of every image.
        self.length = self._vectors([np.zeros((*self.size[::-1], 3), np.uint8)]).shape[1]

    @hookimpl
    def embed(self, images: list[NDArray[np.uint8]], faces: list[list[Detection]]) -> Array:
        crops = {
            n: crop
            for n, image in enumerate(images)
            if (crop := self.crop(image, faces[n])) is not None
        }
        vectors = np.full((len(images), self.length), np.nan, np.float32)
        if crops:
            vectors[list(crops)] = self._vectors(list(crops.values()))
        return vectors

    def crop(self, image: NDArray[np.uint8], found: list[Detection] | None = None) -> Array | None:
        """What the model sees: the aligned face, or without a detector the whole image."""
        aligned_already = self.preset and image.shape[1::-1] == self.size
        if self.cropper is None or aligned_already:
            return cv2.resize(image, self.size, interpolation=cv2.INTER_AREA)
        return self.cropper.crop(image, [] if found is None else found)

    def _scaling(self, mean: Channels | None, std: Channels | None) -> tuple[Array, Array]:
        whole_levels = self.input.type == "tensor(uint8)"
        raw = whole_levels or self.preset == "sface"
        if self.preset == "arcface" and None in (mean, std):
            raw = raw or scales_its_input(self.model_files[0])
        usual = (0, 1) if raw else (127.5, 127.5)
        shift = np.array(usual[0] if mean is None else mean, np.float32)
        scale = np.array(usual[1] if std is None else std, np.float32)
        if whole_levels and (shift.any() or (scale != 1).any()):
            raise Unavailable("Its model takes whole levels from 0 to 255. Remove mean and std.")
        return shift, scale

    def _vectors(self, crops: list[Array]) -> Array:
        if self.channels == "grey":
            crops = [cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)[..., None] for crop in crops]
        fixed = self.input.shape[0]
        step = fixed if isinstance(fixed, int) and fixed > 0 else len(crops)
        batch = np.stack(crops + crops[:1] * (-len(crops) % step))  # a fixed batch must be full
        batch = ((batch[..., ::-1] if self.channels == "rgb" else batch) - self.mean) / self.std
        batch = batch.transpose(0, 3, 1, 2) if self.layout == "nchw" else batch
        batch = np.ascontiguousarray(batch, INPUT_TYPES.get(self.input.type, np.float32))
        parts = [
            self.session.run([self.output], {self.input.name: part})[0].reshape(step, -1)
            for part in np.split(batch, len(batch) // step)
        ]
        return np.concatenate(parts)[: len(crops)]


def scales_its_input(model: Path) -> bool:
    """InsightFace's models from MXNet do, and it tells them by the names of their first nodes."""
    try:
        import onnx
    except ImportError:
        raise Unavailable("It needs onnx to read the model. Run: pip install onnx") from None
    names = [node.name for node in onnx.load(model, load_external_data=False).graph.node[:8]]
    kinds = ("Sub", "_minus"), ("Mul", "_mul")
    return all(any(name.startswith(kind) for name in names) for kind in kinds)


def open_session(model: Path, provider: str) -> Any:
    try:
        import onnxruntime
    except ImportError:
        raise Unavailable("It needs onnxruntime. Run: pip install onnxruntime") from None
    if provider not in (offered := onnxruntime.get_available_providers()):
        raise Unavailable(
            f"This onnxruntime has no {provider}. Choose from: {', '.join(offered)}. For CUDA, "
            "give the plugin an environment with onnxruntime-gpu, as docs/algorithms.md shows."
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


def fetch(name: str, folder: str | None) -> Path:
    if folder:
        file = name.rpartition("/")[2] if name.startswith("hf://") else name
        name = str(Path(folder, Path(file).expanduser()))
    if not name.startswith("hf://"):
        if not (path := Path(name).expanduser()).is_file():
            raise Unavailable(f"The model {name} does not exist. Check the path in stand.toml.")
        return path
    try:
        from huggingface_hub import hf_hub_download

        owner, repository, file = name.removeprefix("hf://").split("/", 2)
        get = partial(hf_hub_download, f"{owner}/{repository}", file, revision=REVISIONS.get(name))
        with suppress(FileNotFoundError):  # a model that is here needs no word with the hub
            return Path(get(local_files_only=True))
        return Path(get())
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"{name} is not here ({type(error).__name__}). A run fetches it, given "
            "huggingface-hub, a connection and a name like hf://OWNER/NAME/FILE. Or put the file "
            'in a folder, and set folder = "DIR".'
        ) from None
