"""What the stand asks of workers and decoders, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from stand.model.dataset import Cropping, Finder
from stand.worker.importing import Location
from stand.worker.messages import Calls, Place, Status
from stand.worker.packing import PackedScores

if TYPE_CHECKING:
    from stand.data.images.faces import Reducible
    from stand.metrics.arrays import Image
    from stand.model.dataset import Photo

V = TypeVar("V")

Kind = Literal["recogniser", "matcher", "embedder", "detector", "assessor", "perturbation"]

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


class Traits(NamedTuple):
    """What bundled.toml says of a plugin that comes with the stand."""

    kinds: Sequence[str] = ("recogniser",)
    runs: Literal["always", "set up", "last"] = "always"
    opens: str | None = None


@dataclass(frozen=True)
class Source:
    """Where a plugin's code is. `path` is what lies in a plugins folder.

    A project or a wheel there has an `entry` too, which is imported from `import_root`. A wheel
    gets that once it is unpacked. `distribution` is a project's name and version.
    """

    name: str
    origin: str
    path: Path | None = None
    entry: str | None = None
    problem: str | None = None
    import_root: Path | None = None
    distribution: tuple[str, str] | None = None
    traits: Traits | None = None

    @property
    def is_wheel(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".whl"

    @property
    def location(self) -> Location:
        path, root = (str(each) if each else None for each in (self.path, self.import_root))
        return Location(self.name, path, self.entry, root, self.distribution)


@dataclass(frozen=True)
class Algorithm:
    """`implied` are the settings that come with its model, and `overrides` the user's."""

    name: str
    source: Source
    overrides: dict[str, Any]
    overridden_in: str
    implied: dict[str, Any] = field(default_factory=dict)

    @property
    def is_local_model(self) -> bool:
        """A file here that runs on the processor, so that it sets no limit on its workers."""
        traits, settings = self.source.traits, self.implied | self.overrides
        files = (str(settings.get(key)) for key in ("model", "detector"))
        is_here = "model" in settings and not any(file.startswith("hf://") for file in files)
        return bool(traits and traits.opens) and is_here and "provider" not in settings

    def with_settings(self, settings: dict[str, Any]) -> "Algorithm":
        return replace(self, overrides=self.overrides | settings)


@dataclass(frozen=True)
class Description:
    """What a worker found in a plugin.

    `code` must be equal in every worker. `key` adds the libraries, and keys the cache.
    """

    kinds: tuple[Kind, ...] = ()
    summary: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    problem: str | None = None
    unavailable: bool = False
    version: str | None = None
    scores: str = "similarity"
    wants_path: bool = False
    wants_role: bool = False
    """Whether a photo's template as a reference differs from that as a test."""
    sends_to: str | None = None
    metric: str | None = None
    """How the vectors of `embed` are compared. None for a plugin without that hook."""
    batch_size: int = 1
    most_workers: int | None = None
    pipeline: dict[str, Any] = field(default_factory=dict)
    """The settings by which a model gets its input, if the plugin states them."""
    alternatives: Sequence[Sequence[dict[str, Any]]] = ()
    """For each thing that it cannot know, the settings that it might take, the present first."""
    cropping: Cropping | None = None
    """How the stand finds and aligns the face for it, if it does."""
    code: str = ""
    key: str = ""
    libraries: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)

    @property
    def sign(self) -> int:
        return -1 if self.scores == "distance" else 1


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
