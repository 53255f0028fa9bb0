"""All that a plugin needs: the hooks, their marker, and the values that cross the boundary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from pathlib import Path

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

PROJECT = "stand"
hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)

ELSEWHERE = "STAND_PLUGIN_PYTHON"
"""Set for a worker in a plugin's own Python, where the stand can count on numpy alone."""


class NoTemplate(Exception):
    """An honest refusal of one image, such as "no face found". Counted apart from errors."""


class Unavailable(Exception):
    """The plugin lacks a library, a model or a setting. The message says how to supply it."""


class TryAgain(Exception):
    """Something that the plugin needs is busy or away. The call is made again, after `seconds`."""

    def __init__(self, message: str = "", seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = None if seconds is None else float(seconds)


@dataclass(frozen=True)
class Detection:
    """One object found. `box` is x, y, width and height, in pixels from the top left corner."""

    box: tuple[float, float, float, float]
    label: str = ""
    score: float = 1.0


class Hooks:
    """What a plugin may implement. An implementation names only the arguments that it wants."""

    @hookspec(firstresult=True)
    def embed(
        self, images: list[NDArray[np.uint8]], faces: list[list[Detection]], role: str
    ) -> ArrayLike | None:
        """Turn upright 8-bit BGR images into a vector each. A row of NaN declines its image.

        To each image's list in `faces` it may add those that it found, the one that it took first.
        """

    @hookspec(firstresult=True)
    def build_template(
        self, image: NDArray[np.uint8], path: Path, faces: list[Detection], role: str
    ) -> Any:
        """Turn an upright 8-bit BGR image, or a file that holds it, into anything that pickles."""

    @hookspec
    def set_base(
        self, templates: Mapping[str, Any], subjects: Mapping[str, str], seed: int
    ) -> None:
        """Take the enrolled templates and their subjects, both by reference name."""

    @hookspec(firstresult=True)
    def recognize(self, template: Any) -> Mapping[str, float] | ArrayLike | None:
        """Score a template against the base: by reference name, or as an array in base order."""

    @hookspec(firstresult=True)
    def compare(self, first: Any, second: Any) -> float | None:
        """Score two templates, with no base."""

    @hookspec(firstresult=True)
    def detect(self, image: NDArray[np.uint8], path: Path) -> Sequence[Detection] | None:
        """Find the objects in an image."""

    @hookspec(firstresult=True)
    def assess(self, image: NDArray[np.uint8], path: Path) -> float | Mapping[str, float] | None:
        """Rate an image's quality, by one number or by several with names. Higher is better."""

    @hookspec(firstresult=True)
    def perturb(
        self, image: NDArray[np.uint8], rng: np.random.Generator
    ) -> NDArray[np.uint8] | None:
        """Spoil an image for a fault tree, taking all randomness from `rng`."""


HOOKS = tuple(name for name in vars(Hooks) if not name.startswith("_"))

KINDS = {
    "embedder": {"embed"},
    "recogniser": {"build_template", "set_base", "recognize"},
    "matcher": {"build_template", "compare"},
    "detector": {"detect"},
    "assessor": {"assess"},
    "perturbation": {"perturb"},
}
"""Each kind of plugin, and the hooks that make one."""
