"""What is known of an algorithm: where its code is, its settings, and what a worker found in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from stand.model.dataset import Cropping
from stand.worker.importing import Location

Kind = Literal["recogniser", "matcher", "embedder", "detector", "assessor", "perturbation"]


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
