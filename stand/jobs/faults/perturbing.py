"""Making perturbed images, with built-in and plugin perturbations alike. Decoders run this."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.images.alignment import to_frame
from stand.data.images.faces import Reducible, central_landmarks, find_faces
from stand.engine import identity
from stand.engine.descriptions import Source
from stand.engine.tasks import CONVERTER, ImageFile
from stand.jobs.faults.perturbations import BUILT_IN, ON_FACES, is_condition
from stand.jobs.faults.perturbations.conditions import CONDITIONS, Scene
from stand.jobs.faults.perturbations.methods import Grid, Methods, Step
from stand.metrics.arrays import Floats, Image
from stand.model.dataset import Finder
from stand.worker.importing import Plugin, import_plugin
from stand.worker.loading import Settings, arguments_for, inventory
from stand.worker.registering import Hook, hooks_of, kinds_of

_MOST_PREPARED, _LEVELS = 4096, np.dtype(np.uint8)
_FACES: dict[object, Floats | None] = {}
_MOST_FACES = 100_000
_Apply = Callable[[Image, Step, int, str], Image]


@dataclass(frozen=True, eq=False)
class Perturber:
    """Applies an event's methods. What it looks up for one image serves the next ones too."""

    methods: Methods
    seed: int
    plugins: dict[str, Source]
    detector: str | None = None
    shelves: Path | None = None

    def shelf(self, number: int, image: ImageFile) -> Path | None:
        return self.shelves and self.shelves / digest(self.methods[number], self.seed, image)[:32]

    def perturbed(self, source: Image, number: int, digest: str) -> Image:
        image, detector = source.copy(), self.detector
        for at, (step, apply) in enumerate(self._steps(number)):
            if apply is None:
                face = _face_in(source, digest, detector)
                # An earlier fault may have moved the face, or may hide it from the detector.
                moved = _face_in(image, None, detector) if at else None
                known = None if face is None else face * image.shape[1] / source.shape[1]
                scene = Scene(image, known if moved is None else moved).reduced()
                condition = CONDITIONS[step.fault](**dict(step.settings))
                image = condition.spoil(scene, step.generator(self.seed, digest))
                continue
            if detector and step.fault in ON_FACES and step.fault not in self.plugins:
                # An earlier fault may have moved the face, or may hide it from the detector.
                points = central_landmarks(image, detector) or central_landmarks(source, detector)
                if points:
                    fault = BUILT_IN[step.fault](**dict(step.settings))
                    image = fault.on_face(image, to_frame(points))
                    continue
            image = apply(image, step, self.seed, digest)
        return image

    @cached_property
    def _steps(self) -> Callable[[int], list[tuple[Step, _Apply | None]]]:
        """A condition has no function, since it needs the face."""

        def steps_of(number: int) -> list[tuple[Step, _Apply | None]]:
            return [
                (step, _prepared(step._replace(draw=0), self.plugins.get(step.fault)))
                for step in self.methods[number]
            ]

        return lru_cache(_MOST_PREPARED)(steps_of)


def _face_in(image: Image, content: str | None, detector: str | None) -> Floats | None:
    """A photo's is kept by its digest, since every strength needs it again."""
    if detector is None:
        return None
    if content is None or (content, image.shape, detector) not in _FACES:
        face: Floats | None = next(iter(find_faces(Reducible(image), Finder(detector))), None)
        if content is None or len(_FACES) >= _MOST_FACES:
            return face
        _FACES[content, image.shape, detector] = face
    return _FACES[content, image.shape, detector]


def try_fault(source: Source, grid: Grid) -> str:
    """Make the perturbation with each value of each parameter, and give its cache key."""
    firsts = {name: values[0] for name, values in grid.values.items()}
    others = [{name: v} for name, values in grid.values.items() for v in values[1:]]
    instances = [_instance(source, firsts | change) for change in ({}, *others)]
    if grid.draws > 1 and "rng" not in _hook(instances[0], source).wants:
        raise StandError('its perturb takes no "rng", so every draw is the same. Remove "draws".')
    module, values = _imported(source).module, grid.values.values()
    used = inventory(source.location, module, instances[0], values)
    named = used["models"], {path: path for path in used["named_files"]}
    models = (list(identity.model_digests(each).values()) for each in named)
    return digest(identity.own_files(source, used), *models)


@cache
def _imported(source: Source) -> Plugin:
    plugin = import_plugin(source.location)
    if "perturbation" not in kinds_of((plugin.holder, *plugin.beside)):
        raise StandError("it is an algorithm, not a perturbation: it has no perturb hook.")
    return plugin


def _hook(instance: Any, source: Source | None) -> Hook:
    return hooks_of((instance, *(_imported(source).beside if source else ())))["perturb"]


def _instance(source: Source, settings: dict[str, Any]) -> Any:
    holder = _imported(source).holder
    arguments = arguments_for(holder, Settings(settings, "the event", CONVERTER))
    return holder(**arguments) if isinstance(holder, type) else holder


@lru_cache(_MOST_PREPARED)
def _prepared(step: Step, source: Source | None) -> _Apply | None:
    if is_condition(step.fault, settings := dict(step.settings)) and not source:
        return None
    instance = _instance(source, settings) if source else BUILT_IN[step.fault](**settings)
    hook = _hook(instance, source)
    random = "rng" in hook.wants

    def apply(image: Image, step: Step, seed: int, image_digest: str) -> Image:
        result = hook.call(image, step.generator(seed, image_digest) if random else None)
        if not (isinstance(result, np.ndarray) and result.dtype == _LEVELS and result.size) or (
            result.shape[2:] != (3,)
        ):
            raise StandError(
                f'"{step.fault}" must return 8-bit pixels of shape (height, width, 3).'
            )
        return np.ascontiguousarray(result)

    return apply
