"""From a face to a vector, for a model in any format: the crop, the pixels' scale, the output."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Unavailable, hookimpl

Array = NDArray[Any]
Channels = float | tuple[float, float, float]
Settings = dict[str, Any]

CPU = "CPUExecutionProvider"
USUAL_SCALE = 127.5, 127.5
_SCALES = USUAL_SCALE, (0, 1), (0, 255), (127.5, 1)
_IMAGENET = [123.675, 116.28, 103.53], [58.395, 57.12, 57.375]
_USUAL_SIDE = 112
_ACCELERATORS_BATCH = 32
_SHORTEST_EMBEDDING, _LONGEST_EMBEDDING = 16, 4096


class Network(Protocol):
    """A loaded model. A side of its input that may have any length is None."""

    shape: list[int | None]
    takes_levels: bool
    """Whether its input holds whole levels from 0 to 255, which cannot be scaled."""
    usual_scale: tuple[float, float]
    outputs: list[str]

    def run(self, batch: Array, outputs: list[str]) -> list[Array]: ...


class Pipeline(ABC):
    """The stand reads three attributes.

    `pipeline` has every setting as it is used. `cropping` says how the stand is to find and cut
    out the face, which it does once for all the models that share a detector. `alternatives` has,
    for each thing that a graph does not tell, the settings that it might take, the present first.
    """

    version = "4"

    def __init__(
        self,
        model: str | None = None,
        size: int | tuple[int, int] | None = None,
        channels: Literal["rgb", "bgr", "grey"] | None = None,
        layout: Literal["nchw", "nhwc"] | None = None,
        mean: Channels | None = None,
        std: Channels | None = None,
        standardise: bool = False,
        output: str | None = None,
        provider: str = CPU,
        detector: str | None = None,
        detector_score: float | None = None,
        face: Literal["central", "largest"] = "central",
        align: Literal["five-points", "box", "none"] | None = None,
        folder: str | None = None,
    ) -> None:
        if model is None:
            raise Unavailable(
                "It needs a model. Put one into the plugins folder, or set "
                'model = "FILE" or "hf://OWNER/NAME/FILE" in its table of stand.toml.'
            )
        if detector == "" and align not in (None, "none"):
            raise Unavailable(f'align = "{align}" takes a detector. Remove detector = "".')
        detector = None if align == "none" else detector
        self.model_files = [fetch(name, folder) for name in (model, detector) if name]
        self._network = self.open(self.model_files[0], provider)
        self.workers = None if provider == CPU else 1  # one copy of the model on an accelerator
        self._read_input((size, size) if isinstance(size, int) else size, layout, channels)
        self._scaling = self._scaling_from(mean, std, standardise)
        outputs = self._likely_outputs(output)
        self._output = output or outputs[0]
        # On a processor, one image stays in its cache, and a batch takes up to half as long again.
        # A GPU adds in another order for each size of batch, so it only ever gets one size.
        is_batched = provider != CPU and not self._batch and self._takes_batches()
        self._step = self._batch or (_ACCELERATORS_BATCH if is_batched else 1)
        self.batch_size = 8 if self._step == 1 else None  # so that workers can share the last ones

        align = (align or "five-points") if detector else "none"
        finder = str(self.model_files[-1].absolute()), detector_score, face
        self.cropping = (finder, self._size, align) if detector else None
        self.pipeline = {
            "detector": detector or "",
            "align": align,
            "size": list(self._size),
            "layout": self._layout,
            "channels": self._channels,
            **self._scaling,
            "output": self._output,
        }
        orders = [] if self._channels == "grey" else ["rgb", "bgr"]
        self.alternatives = [
            _present_first(self._scaling, self._other_scalings()),
            _present_first({"channels": self._channels}, [{"channels": o} for o in orders]),
            _present_first({"output": self._output}, [{"output": name} for name in outputs]),
        ]

    @abstractmethod
    def open(self, model: Path, provider: str) -> Network: ...

    @hookimpl
    def embed(self, images: list[NDArray[np.uint8]]) -> Array:
        crops = [cv2.resize(each, self._size, interpolation=cv2.INTER_AREA) for each in images]
        full = crops + crops[:1] * (-len(crops) % (step := self._step))
        parts = (full[at : at + step] for at in range(0, len(full), step))
        return np.concatenate([self._vectors(part) for part in parts])[: len(crops)]

    def _vectors(self, crops: list[Array]) -> Array:
        (vectors,) = self._network.run(self._as_input(crops), [self._output])
        return np.reshape(vectors, (len(crops), -1))

    def _takes_batches(self) -> bool:
        """A graph may offer any batch, and yet fail on one, or let its images affect each other."""
        shape = _ACCELERATORS_BATCH, *self._size[::-1], 3
        noise, *others = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
        dull = noise // 4 + 64  # so that the others move the batch's mean and both its extremes
        try:
            alone = self._vectors([dull] * _ACCELERATORS_BATCH)[0].astype(float)
            among_others = self._vectors([*others, dull])[-1]
        except Exception:  # it has run on one image
            return False
        return bool(np.abs(among_others - alone).max() <= 1e-5 * np.abs(alone).max())

    def _read_input(
        self, size: tuple[int, int] | None, layout: str | None, channels: str | None
    ) -> None:
        if len(shape := self._network.shape) != 4:
            raise Unavailable(f"Its input has the shape {shape}, which is no batch of images.")
        self._batch, *sides = shape
        layouts = [name for name, at in (("nchw", 0), ("nhwc", 2)) if sides[at] in (1, 3)]
        self._layout = _agreed("layout", layout, layouts) or "nchw"
        colours = sides.pop(0 if self._layout == "nchw" else 2)
        height, width = sides
        stated = [(width, height)] if width and height else []
        self._size = _agreed("size", size, stated) or (width or _USUAL_SIDE, height or _USUAL_SIDE)
        self._channels = channels or ("grey" if colours == 1 else "rgb")
        if colours and (colours == 1) != (self._channels == "grey"):
            raise Unavailable(f"Its model takes {colours} channels. Remove that setting.")

    def _scaling_from(
        self, mean: Channels | None, std: Channels | None, standardise: bool
    ) -> Settings:
        if standardise and (mean, std) != (None, None):
            raise Unavailable(
                "With standardise, each image gives its own mean and std. Remove them."
            )
        usual_mean, usual_std = self._network.usual_scale
        scaling = _scale(usual_mean if mean is None else mean, usual_std if std is None else std)
        if not np.all(scaling["std"]):
            raise Unavailable("Its std is 0, and levels are divided by it. To keep them, give 1.")
        keeps_levels = not np.any(scaling["mean"]) and np.all(np.equal(scaling["std"], 1))
        if self._network.takes_levels and (standardise or not keeps_levels):
            raise Unavailable("Its model takes whole levels from 0 to 255. Remove mean and std.")
        return _STANDARDISED if standardise else scaling

    def _other_scalings(self) -> list[Settings]:
        if self._network.takes_levels:
            return []
        scales = _SCALES if self._channels == "grey" else (*_SCALES, _IMAGENET)
        return [*(_scale(*each) for each in scales), _STANDARDISED]

    def _likely_outputs(self, given: str | None) -> list[str]:
        """Those that could be the embedding, the likeliest first. It runs the model once, so that
        one which cannot run is one fault of the settings, and not a failure of every image.
        """
        names = self._network.outputs
        if given and given not in names:
            raise Unavailable(f'It has no output "{given}". Choose from: {", ".join(names)}.')
        if not given and any("box" in name.lower() for name in names):
            raise Unavailable("Its model gives boxes, so it is a detector and no embedding model.")
        blank = [np.zeros((*self._size[::-1], 3), np.uint8)] * (self._batch or 1)
        found = zip(names, self._network.run(self._as_input(blank), names), strict=True)
        likeness = {
            name: _likeness(name, values)
            for name, values in found
            if np.ndim(values) and values.size > len(blank) and len(values) in (len(blank), 1)
        }
        if not (given or likeness):
            raise Unavailable(f"None of its outputs holds a vector for each image: {names}.")
        ordered = sorted(likeness, key=likeness.__getitem__, reverse=True)
        return ordered[:1] + [name for name in ordered[1:] if all(likeness[name][:2])]

    def _as_input(self, crops: list[Array]) -> Array:
        if self._channels == "grey":
            crops = [cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)[..., None] for crop in crops]
        batch = np.stack(crops)[..., ::-1] if self._channels == "rgb" else np.stack(crops)
        mean, std = self._scaling["mean"], self._scaling["std"]
        if self._scaling["standardise"]:  # as FaceNet does, with its floor for a flat image
            mean = batch.mean(axis=(1, 2, 3), keepdims=True)
            std = np.maximum(batch.std(axis=(1, 2, 3), keepdims=True), batch[0].size ** -0.5)
        axes = (0, 3, 1, 2) if self._layout == "nchw" else (0, 1, 2, 3)
        mean, std = (np.array(each, np.float32, ndmin=4).transpose(axes) for each in (mean, std))
        scaled: Array = batch.transpose(axes).astype(np.float32, order="C")
        scaled -= mean
        scaled /= std
        return scaled


_STANDARDISED: Settings = {"mean": None, "std": None, "standardise": True}


def _scale(mean: Any, std: Any) -> Settings:
    def plain(value: Any) -> Any:
        return [float(each) for each in value] if np.ndim(value) else float(value)

    return {"mean": plain(mean), "std": plain(std), "standardise": False}


def _present_first(present: Settings, options: list[Settings]) -> list[Settings]:
    return [present, *(each for each in options if each != present)]


def _agreed(setting: str, given: Any, possible: list[Any]) -> Any:
    if given and possible and given not in possible:
        raise Unavailable(f"Its model takes the {setting} {possible[0]}. Remove that setting.")
    return given or next(iter(possible), None)


def _likeness(name: str, values: Array) -> tuple[bool, ...]:
    """How much an output looks like an embedding, and not like a map, a length or classes."""
    length = values.size // len(values)
    is_flat = length == max(values.shape[1:], default=length)
    return (
        values.dtype.kind == "f" and length >= _SHORTEST_EMBEDDING,
        is_flat,
        not re.search("logit|prob|class|softmax|pred", name.lower()),
        "emb" in name.lower(),
        length <= _LONGEST_EMBEDDING,
    )


def fetch(name: str, folder: str | None) -> Path:
    """A name on the hub is hf://OWNER/NAME/FILE, and NAME@REVISION pins it."""
    is_on_the_hub = name.startswith("hf://")
    if is_on_the_hub and name.count("/") < 4:
        raise Unavailable(f"{name} names no file. Write it as hf://OWNER/NAME/FILE.")
    if folder or not is_on_the_hub:
        file = Path(name.split("/", 4)[-1] if is_on_the_hub else name).expanduser()
        if not (path := Path(folder or "").expanduser() / file).is_file():
            raise Unavailable(f"The model {path} does not exist. Check the path in stand.toml.")
        return path
    owner, pinned, inner = name.removeprefix("hf://").split("/", 2)
    repository, _, revision = f"{owner}/{pinned}".partition("@")
    name, by_hand = f"{inner} of {repository}", 'Or put it in a folder, and set folder = "DIR".'
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise Unavailable(f"To fetch {name}, run: pip install huggingface-hub. {by_hand}") from None
    get = partial(hf_hub_download, repository, inner, revision=revision or None)
    try:
        with suppress(FileNotFoundError):  # a model that is here needs no word with the hub
            return Path(get(local_files_only=True))
        return Path(get())
    except Exception as error:  # the hub's client has many ways to say no
        raise Unavailable(
            f"{name} is not here ({type(error).__name__}). A run fetches it when it can reach "
            f"that file on Hugging Face. {by_hand}"
        ) from None
