"""Any embedding model in ONNX form, with no code."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Unavailable, hookimpl

from .graph import CPU, Graph, open_session, output_names

Array = NDArray[Any]
Channels = float | tuple[float, float, float]

YUNET = "hf://opencv/face_detection_yunet/face_detection_yunet_2023mar.onnx"
SFACE = "hf://opencv/face_recognition_sface/face_recognition_sface_2021dec.onnx"
REVISIONS = {
    YUNET: "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310",
    SFACE: "3d7082438a6e4551e840c9b2bb60b71e8da4b524",
}


class Onnx:
    """Cosine similarity of the embeddings from an ONNX model, such as ArcFace or SFace."""

    version = "3"

    def __init__(
        self,
        model: str | None = None,
        size: int | tuple[int, int] | None = None,
        channels: Literal["rgb", "bgr", "grey"] | None = None,
        layout: Literal["nchw", "nhwc"] | None = None,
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
        sides = (size, size) if isinstance(size, int) else size
        self.graph = graph = Graph(
            open_session(self.model_files[0], provider), sides, layout, output
        )
        self.workers = None if provider == CPU else 1  # one copy of the model on an accelerator
        self.preset = preset
        # The stand finds and aligns the face, once for all the models that share a detector.
        self.cropping = None
        if detector:
            finder = str(_checked(self.model_files[1], detector)), detector_score, face
            self.cropping = finder, graph.size, bool(preset)

        channels = channels or ("grey" if graph.colours == 1 else "rgb")
        self.preprocessing: dict[str, Any] = {
            "size": list(graph.size),
            "layout": graph.layout,
            "channels": channels,
            **self._scaling(mean, std),
            "detector": detector or "",
        }
        if graph.colours and (graph.colours == 1) != (channels == "grey"):
            raise Unavailable(f"Its model takes {graph.colours} channels. Remove that setting.")
        # A model that cannot run is one fault of the settings, not a failure of every image.
        blank = [np.zeros((*graph.size[::-1], 3), np.uint8)] * (graph.batch or 1)
        graph.settle_output(scaled(blank, self.preprocessing))
        self.preprocessing["output"] = graph.output

    @hookimpl
    def embed(self, images: list[NDArray[np.uint8]]) -> Array:
        return self._vectors(images, self.preprocessing)

    @hookimpl
    def try_settings(
        self, image: NDArray[np.uint8], settings: list[dict[str, Any]]
    ) -> list[Array | None]:
        """With `middle`, the model sees only the middle of the image, in place of a detector."""

        def vector(tried: dict[str, Any]) -> Array | None:
            top, left = (side // 5 * tried.get("middle", False) for side in image.shape[:2])
            part = image[top : len(image) - top, left : image.shape[1] - left]
            return np.asarray(self._vectors([part], tried)[0]) if self._can_take(tried) else None

        return [vector(self.preprocessing | changes) for changes in settings]

    def _scaling(self, mean: Channels | None, std: Channels | None) -> dict[str, Any]:
        raw = self.graph.type is np.uint8 or self.preset == "sface"
        if self.preset == "arcface" and None in (mean, std):
            raw = raw or scales_its_input(self.model_files[0])
        usual = {"mean": 0, "std": 1} if raw else {"mean": 127.5, "std": 127.5}
        given = {"mean": mean, "std": std}
        scaling = {
            key: np.array(usual[key] if value is None else value, float).tolist()
            for key, value in given.items()
        }
        if not np.all(scaling["std"]):
            raise Unavailable("Its std is 0, and levels are divided by it. To keep them, give 1.")
        if not self._can_take(scaling):
            raise Unavailable("Its model takes whole levels from 0 to 255. Remove mean and std.")
        return scaling

    def _can_take(self, scaling: dict[str, Any]) -> bool:
        keeps_levels = not np.any(scaling["mean"]) and np.all(np.equal(scaling["std"], 1))
        return bool(keeps_levels) or self.graph.type is not np.uint8

    def _vectors(self, images: list[Array], preprocessing: dict[str, Any]) -> Array:
        crops = [cv2.resize(each, self.graph.size, interpolation=cv2.INTER_AREA) for each in images]
        # On a processor, one image stays in its cache, and a batch takes up to half as long again.
        step = self.graph.batch or (1 if self.workers is None else len(crops))
        full = crops + crops[:1] * (-len(crops) % step)  # a fixed batch must be full
        parts = np.split(scaled(full, preprocessing), len(full) // step)
        return np.concatenate([self.graph.run(part) for part in parts])[: len(crops)]


def scaled(crops: list[Array], preprocessing: dict[str, Any]) -> Array:
    """One array, with the channels last, in the model's order and scale."""
    if preprocessing["channels"] == "grey":
        crops = [cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)[..., None] for crop in crops]
    batch = np.stack(crops)[..., ::-1] if preprocessing["channels"] == "rgb" else np.stack(crops)
    mean, std = (np.array(preprocessing[key], np.float32) for key in ("mean", "std"))
    return np.asarray((batch - mean) / std)


def _checked(path: Path, name: str) -> Path:
    if "kps_8" not in output_names(path):
        raise Unavailable(f"Its detector {name} is no YuNet model. Name one that is.")
    return path.absolute()


def scales_its_input(model: Path) -> bool:
    """InsightFace's models from MXNet do, and it tells them by the names of their first nodes."""
    try:
        import onnx
    except ImportError:
        raise Unavailable("It needs onnx to read the model. Run: pip install onnx") from None
    names = [node.name for node in onnx.load(model, load_external_data=False).graph.node[:8]]
    kinds = ("Sub", "_minus"), ("Mul", "_mul")
    return all(any(name.startswith(kind) for name in names) for kind in kinds)


def fetch(name: str, folder: str | None) -> Path:
    if folder:
        file = name.rpartition("/")[2] if name.startswith("hf://") else name
        name = str(Path(folder, Path(file).expanduser()))
    if not name.startswith("hf://"):
        if not (path := Path(name).expanduser()).is_file():
            raise Unavailable(f"The model {name} does not exist. Check the path in stand.toml.")
        return path
    if name.count("/") < 4:
        raise Unavailable(f"{name} names no file. Write it as hf://OWNER/NAME/FILE.")
    by_hand = 'Or put the file in a folder, and set folder = "DIR".'
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise Unavailable(f"To fetch {name}, run: pip install huggingface-hub. {by_hand}") from None
    owner, repository, file = name.removeprefix("hf://").split("/", 2)
    get = partial(hf_hub_download, f"{owner}/{repository}", file, revision=REVISIONS.get(name))
    try:
        with suppress(FileNotFoundError):  # a model that is here needs no word with the hub
            return Path(get(local_files_only=True))
        return Path(get())
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"{name} is not here ({type(error).__name__}). A run fetches it when it can reach "
            f"that file on Hugging Face. {by_hand}"
        ) from None
