"""What the stand asks of workers and decoders, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from stand.engine.descriptions import Description, Kind, Source
from stand.model.dataset import Cropping, Finder
from stand.worker.messages import Calls, Place, Status
from stand.worker.packing import PackedScores

if TYPE_CHECKING:
    from stand.data.images.faces import Reducible
    from stand.metrics.arrays import Image
    from stand.model.dataset import Photo

V = TypeVar("V")

FATAL = ("crash", "timeout")
REPEATABLE = ("ok", "no-template", "invalid", "unreadable")
"""Outcomes that may be cached. An exception or a crash could be the machine's fault."""

NO_FACE = "no face was found in it"
CONVERTER = "stand.common.validation:checked_value"


class Outcome(NamedTuple, Generic[V]):
    """The end of one image or pair. A failure belongs to the last of its `calls`."""

    status: Status
    message: str = ""
    calls: Calls = ()
    value: V | None = None


class Perturbing(Protocol):
    """Numbered ways to spoil an image. It is sent to the decoder, which applies them."""

    def shelf(self, number: int, image: "ImageFile") -> Path | None:
        """Where the face of that spoilt image may wait for the next algorithm."""

    def perturbed(self, source: "Image", number: int, digest: str) -> "Image": ...


class ImageFile(NamedTuple):
    path: str
    digest: str
    landmarks: tuple[float, ...] = ()
    perturbation: tuple[Perturbing, int] | None = None
    """How the image is spoilt before any task sees it."""
    cropping: Cropping | None = None
    face: tuple[float, ...] | None = None
    """The box and the landmarks of the face to cut out, or nothing, if it has been looked for."""
    decoded: Place | None = None
    """Its pixels, if they are at hand: those to spoil, or else those that the task wants."""

    @classmethod
    def of(cls, photo: "Photo", perturbation: tuple[Perturbing, int] | None = None) -> "ImageFile":
        return cls(str(photo.path), photo.digest, photo.landmarks, perturbation)


class Task(Generic[V]):
    """Work that has `size` outcomes, each with a value of type V."""

    operation: ClassVar[str]

    @property
    def size(self) -> int:
        return 1

    @property
    def method(self) -> str:
        """The worker's method for it."""
        return self.operation

    @property
    def pixels(self) -> Place | None:
        """Those for the worker, if they take no decoder."""
        return None

    def arguments(self) -> dict[str, Any]:
        return vars(self)


@dataclass
class ImageTask(Task[V]):
    """A decoder reads the image, and a worker gets only its pixels."""

    image: ImageFile

    @property
    def is_spoilt(self) -> bool:
        return bool(self.image.perturbation)

    @property
    def pixels(self) -> Place | None:
        return None if self.is_spoilt else self.image.decoded

    def arguments(self) -> dict[str, Any]:
        return {}


class DecoderTask(Task[V]):
    """No algorithm takes part, so a decoder does it all."""


@dataclass
class Load(Task[Description]):
    """Import a plugin and, if it is of the `wanted` kind or any will do, make its instance."""

    operation = "load"
    source: Source
    settings: dict[str, Any]
    set_in: str
    wanted: Kind | None
    mirror: bool
    patience: float

    def arguments(self) -> dict[str, Any]:
        return {
            "source": self.source.location._asdict(),
            "settings": {"values": self.settings, "where": self.set_in, "converter": CONVERTER},
            "wanted": self.wanted,
            "mirror": self.mirror,
            "patience": self.patience,
        }


@dataclass
class SetBase(Task[None]):
    """`templates` are in the order of the answers' scores."""

    operation = "set_base"
    templates: dict[str, bytes]
    subjects: dict[str, str]
    seed: int


BuiltTemplate = tuple[bytes | None, str | None]
"""An image's template if it got one, and the face that was taken."""


@dataclass
class BuildTemplate(ImageTask[BuiltTemplate]):
    operation = "build_template"
    role: str = "test"

    def arguments(self) -> dict[str, Any]:
        return {"role": self.role}


@dataclass
class Recognize(Task[PackedScores]):
    operation = "recognize"
    template: bytes


@dataclass
class Compare(Task[float]):
    operation = "compare"
    first: bytes
    second: bytes


Detections = list[tuple[str, tuple[float, float, float, float], float]]
"""Each box with its label and its score."""


class Detect(ImageTask[Detections]):
    operation = "detect"


class Assess(ImageTask[dict[str, float]]):
    operation = "assess"


class Faces(NamedTuple):
    """A picture's width and height, its signature, and each face as a box and five landmarks."""

    size: tuple[int, int]
    signature: bytes
    faces: tuple[tuple[float, ...], ...]


Form = Cropping | None
"""How an algorithm takes a photo: as its first face, or whole."""


class Keeping(NamedTuple):
    """The forms of a photo that are to wait in a folder."""

    folder: str
    forms: tuple[Form, ...]


@dataclass
class FindFaces(ImageTask[Any], DecoderTask[Any]):
    """Gives the fields of `Faces`, and a place for each form that was to be kept, if it was.

    Without a finder, it finds none.
    """

    operation = "find_face"
    finder: Finder | None
    keeping: Keeping | None = None


@dataclass
class WithPicture(ImageTask[V], DecoderTask[V]):
    """Gives what a function makes of the picture."""

    function: Callable[["Reducible"], V]


@dataclass
class SampleClip(DecoderTask[list[tuple[int, str]]]):
    """Writes frames into a `folder`, and gives their numbers and files."""

    path: str
    rate: float
    folder: str


@dataclass
class PerturbedTask(ImageTask[V]):
    """One outcome for each of the numbered methods of perturbing the image."""

    how: Perturbing
    numbers: Sequence[int]

    is_spoilt = True

    @property
    def size(self) -> int:
        return len(self.numbers)


@dataclass
class SearchPerturbed(PerturbedTask[tuple[float, float]]):
    """Gives the best own score and the best other score, as similarities.

    `own` is the subject's span of the gallery, which the plugin never sees.
    """

    operation, method = "recognize", "search_perturbed"
    own: tuple[int, int]

    def arguments(self) -> dict[str, Any]:
        return {"count": self.size, "own": self.own}


@dataclass
class Render(PerturbedTask[bytes], DecoderTask[bytes]):
    """Gives PNG files, or with a `side` previews of at most that size."""

    side: int | None = None


@dataclass
class LoadInDecoder(DecoderTask[V]):
    """Calls a function that imports a plugin, such as a perturbation, and gives its answer."""

    function: Callable[[], V]


class DecoderVersions(DecoderTask[dict[str, str]]):
    """Gives the versions of the libraries that turn files into pixels."""
