"""One test photo under each severity of an event, kept beside the results for the report."""

from collections.abc import Sequence

from stand.common.files import digest, replacing
from stand.engine.algorithms import Loaded
from stand.engine.tasks import ImageFile, Render
from stand.jobs.faults.plan import ReadyTree
from stand.jobs.faults.tree import Event
from stand.model.dataset import Photo

_SIDE = 160


class Samples:
    """They are named by what they show, so all algorithms and all runs of a tree share them."""

    def __init__(self, ready: ReadyTree, event: Event, photos: Sequence[Photo]) -> None:
        self._how, self._photo = (
            ready.perturbing(event),
            min(photos, key=lambda photo: photo.digest),
        )
        self._folder = f"pictures/conditions.{digest(ready.key(event), self._photo.digest)[:12]}"
        self._wanted: dict[int, str] = {}

    def name(self, method: int) -> str:
        return self._wanted.setdefault(method, f"{self._folder}/{method}.jpg")

    def write(self, algorithm: Loaded) -> None:
        out = algorithm.workspace.project.out
        if numbers := [n for n, name in self._wanted.items() if not (out / name).exists()]:
            task = Render(ImageFile.of(self._photo), self._how, numbers, _SIDE)
            ((_, outcomes),) = algorithm.session.map([(None, task)])
            for number, outcome in zip(numbers, outcomes, strict=False):
                if outcome.value:
                    with replacing(out / self._wanted[number]) as draft:
                        draft.write_bytes(outcome.value)
