"""Bad conditions in a camera's units. They follow the face, whatever the photo's size."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple, Self

import cv2
import numpy as np
from annotated_types import Interval
from numpy.random import Generator
from numpy.typing import NDArray

from stand.data.images.alignment import to_frame
from stand.jobs.faults.perturbations import camera, occlusion, weather
from stand.jobs.faults.perturbations.shared import LEVELS, Severity, is_grey
from stand.metrics.arrays import Floats, Image

WIDEST_FACE = 100
"""A wider one is reduced to this first, so that noise and blocks keep their size on the face."""

_GAMMA = 2.2
_LIGHT = ((LEVELS / 255) ** _GAMMA).astype(np.float32)
_ELECTRONS, _READ_NOISE, _MOST_GAIN = 10_000, 3, 32
"""Of a pixel: at white in full light, in the dark, and how far the camera can make up for it."""
_FLARE = 0.03

Percent = Annotated[float, Interval(ge=0, le=100), Severity(0, "%")]
Stops = Annotated[float, Interval(ge=0, le=20), Severity(0, " stops")]


class Scene(NamedTuple):
    """The `face` has its corner, its size and five landmarks. With none, it fills the image."""

    image: Image
    face: Floats | None

    @property
    def box(self) -> Floats:
        return np.array([(0, 0), self.image.shape[1::-1]]) if self.face is None else self.face[:2]

    @property
    def width(self) -> float:
        return float(self.box[1, 0])

    def reduced(self) -> Self:
        if (scale := WIDEST_FACE / self.width) >= 1:
            return self
        size = [max(1, round(side * scale)) for side in self.image.shape[1::-1]]
        image = np.asarray(cv2.resize(self.image, size, interpolation=cv2.INTER_AREA), np.uint8)
        return type(self)(image, None if self.face is None else self.face * scale)


class Condition(ABC):
    """Its `ladder` has strengths from mild to harsh."""

    unit: ClassVar[str]
    ladder: ClassVar[tuple[float, ...]]
    is_random: ClassVar[bool] = False

    @abstractmethod
    def spoil(self, scene: Scene, rng: Generator) -> Image: ...


@dataclass(frozen=True)
class SmallFace(Condition):
    unit, ladder = "pixels of face width", (64, 48, 40, 32, 28, 24, 20, 16, 12, 8)
    strength: Annotated[float, Interval(ge=1, le=WIDEST_FACE), Severity(WIDEST_FACE, " px")]

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return camera.LowResolution(min(1, self.strength / scene.width)).perturb(scene.image)


@dataclass(frozen=True)
class MotionBlur(Condition):
    unit, ladder = "% of face width", (2.5, 5, 7.5, 10, 12.5, 15, 20, 25, 30, 40)
    strength: Percent

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return camera.MotionBlur(self.strength / 100 * scene.width).perturb(scene.image)


@dataclass(frozen=True)
class Defocus(Condition):
    """The strength is the diameter of the disc that a point spreads to."""

    unit, ladder = "% of face width", (2, 4, 6, 8, 10, 12, 15, 20, 25, 30)
    strength: Percent

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return camera.Defocus(self.strength / 200 * scene.width).perturb(scene.image)


@dataclass(frozen=True)
class Dark(Condition):
    """The sensor gets less light, and its gain brings up the noise with the picture."""

    unit, ladder, is_random = "stops less light", (2, 3, 4, 5, 6, 7, 8, 9, 10, 11), True
    strength: Stops

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        less = 2**self.strength
        return _sensed(_light(scene.image) / less, min(less, _MOST_GAIN), scene.image, rng)


@dataclass(frozen=True)
class Backlight(Condition):
    """The camera exposes for a bright background, whose flare veils the person."""

    unit, ladder, is_random = "stops of underexposure", (1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7), True
    strength: Stops

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        (corner, size), kept = scene.box, 2**-self.strength
        rows, columns = np.ogrid[: scene.image.shape[0], : scene.image.shape[1]]
        x, y = ((at - corner[n]) / size[n] - 0.5 for n, at in enumerate((columns, rows)))
        head, body = np.hypot(x / 0.58, (y + 0.06) / 0.62), np.hypot(x / 1.6, (y - 2) / 1.5)
        behind = ((np.minimum(head, body) - 0.9) * 2.5).clip(0, 1).astype(np.float32)[..., None]
        light = _light(scene.image) * kept + (1 - kept) * (_FLARE + behind**2)
        return _sensed(light, 1, scene.image, rng)


@dataclass(frozen=True)
class Noise(Condition):
    unit, ladder, is_random = "grey levels", (5, 10, 15, 20, 25, 30, 40, 50, 65, 80), True
    strength: Annotated[float, Interval(ge=0, le=255), Severity(0, " levels")]

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return camera.Noise(self.strength).perturb(scene.image, rng)


@dataclass(frozen=True)
class Compression(Condition):
    unit, ladder = "JPEG quality", (50, 30, 20, 15, 10, 7, 5, 3, 1)
    strength: Annotated[int, Interval(ge=1, le=100), Severity(100)]

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return camera.Jpeg(self.strength).perturb(scene.image)


@dataclass(frozen=True)
class Mask(Condition):
    unit, ladder = "% of face height", (20, 25, 30, 35, 40, 45, 50, 55)
    strength: Percent

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return _worn(occlusion.Mask(self.strength / 100), scene)


@dataclass(frozen=True)
class Sunglasses(Condition):
    unit, ladder = "% opacity", (20, 40, 50, 60, 70, 80, 90, 100)
    strength: Percent

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        return _worn(occlusion.Sunglasses(self.strength / 100), scene)


@dataclass(frozen=True)
class Rain(Condition):
    unit, ladder, is_random = "streaks on the face", (10, 20, 30, 45, 60, 80, 100, 130, 160), True
    strength: Annotated[float, Interval(ge=0, le=200), Severity(0, " streaks")]

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        faces = scene.image.shape[0] * scene.image.shape[1] / scene.box[1].prod()
        rain = weather.Rain(self.strength / 200)
        return rain.fallen(scene.image, rng, round(self.strength * faces), 2.5 * scene.width)


@dataclass(frozen=True)
class Fog(Condition):
    unit, ladder, is_random = "% of contrast lost", (30, 50, 60, 70, 80, 85, 90, 93, 95, 97), True
    strength: Percent

    def spoil(self, scene: Scene, rng: Generator) -> Image:
        foggy = weather.Fog(self.strength / 100).perturb(scene.image, rng)
        return _sensed(_light(foggy), 1, scene.image, rng)


CONDITIONS: dict[str, type[Condition]] = {
    "small-face": SmallFace,
    "motion-blur": MotionBlur,
    "defocus": Defocus,
    "dark": Dark,
    "backlight": Backlight,
    "noise": Noise,
    "compression": Compression,
    "mask": Mask,
    "sunglasses": Sunglasses,
    "rain": Rain,
    "fog": Fog,
}


def _worn(thing: occlusion.Mask | occlusion.Sunglasses, scene: Scene) -> Image:
    if scene.face is None:
        return thing.perturb(scene.image)
    return thing.on_face(scene.image, to_frame(scene.face[2:]))


def _light(image: Image) -> NDArray[np.float32]:
    return np.asarray(cv2.LUT(image, _LIGHT), np.float32)


def _sensed(light: NDArray[np.float32], gain: float, source: Image, rng: Generator) -> Image:
    """With the noise of counting electrons, and of reading them out. Grey stays grey."""
    spread = np.sqrt(light * _ELECTRONS + _READ_NOISE**2) / _ELECTRONS
    noise = rng.standard_normal((*light.shape[:2], 1 if is_grey(source) else 3), np.float32)
    sensed = (gain * (light + spread * noise)).clip(1e-9, 1)
    return np.asarray(cv2.convertScaleAbs(cv2.pow(sensed, 1 / _GAMMA), alpha=255), np.uint8)
