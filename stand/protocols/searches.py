"""The step that calls `recognize` for each test, and writes its answer as a row of a matrix.

The cache holds only a checksum of each row. The scores themselves are on disk once, in the
matrices of earlier runs or in the draft that an interrupted run left.
"""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from stand.common.files import digest
from stand.engine.algorithms import Loaded
from stand.engine.step import Step
from stand.engine.tasks import Outcome, Recognize, SetBase, Task
from stand.metrics.arrays import Bools, Floats
from stand.model.dataset import Photo
from stand.protocols.templates import BuildTemplates, ImageSet
from stand.store.cache import CACHE_FOLDER, UNFINISHED
from stand.store.results import HISTORY
from stand.store.scores import MatrixReader, MatrixWriter, draft_path
from stand.worker.packing import PackedScores, unpack_scores

_MATRICES_REMEMBERED = 6

_Item = tuple[int, bytes | None]
"""A test's index and its template."""


@dataclass(frozen=True)
class Gallery:
    """The readable references, those of them that got a template, and the answers' cache key."""

    photos: Sequence[Photo]
    has_template: Bools
    key: str
    set_base: SetBase

    @classmethod
    def of(
        cls,
        algorithm: Loaded,
        photos: Sequence[Photo],
        templates: Sequence[bytes | None],
        spoilt_by: str = "",
    ) -> Self:
        """`spoilt_by` tells the templates from others of the same photos."""
        built = {photo: each for photo, each in zip(photos, templates, strict=True) if each}
        seed, has_template = algorithm.workspace.project.seed, [bool(each) for each in templates]
        named = [(photo.name, photo.subject, photo.digest) for photo in built]
        key = digest(algorithm.description.key + spoilt_by, seed, named, has_template)[:32]
        by_name = {photo.name: template for photo, template in built.items()}
        set_base = SetBase(by_name, {photo.name: photo.subject for photo in built}, seed)
        return cls(photos, np.array(has_template), key, set_base)


class Search(Step[_Item, PackedScores]):
    """`files` closes what this opens. The matrix is called by the `name`."""

    def __init__(
        self, algorithm: Loaded, gallery: Gallery, tests: ImageSet, files: ExitStack, name: str
    ) -> None:
        super().__init__(algorithm)
        self._gallery, self._tests, self._out = gallery, tests, algorithm.workspace.project.out
        self._digests = [photo.digest[:32] for photo in tests.photos]
        self._drafts = self._out / CACHE_FOLDER / "unfinished" / name
        self._name = name
        self._draft = self._drafts / f"{digest(gallery.key, self._digests)[:16]}.npy"
        if not algorithm.workspace.project.cache:
            self._draft = draft_path(self._out, name)
            files.callback(self._draft.unlink, missing_ok=True)
        self._matrix = MatrixWriter(self._draft, len(tests.photos), len(gallery.photos))
        files.callback(self._matrix.close)
        self._reading = files.enter_context(ExitStack())
        self._earlier: list[tuple[MatrixReader, dict[str, int]]] = []
        for name, digests in self._remember(self._draft, self._digests):
            for path in (self._out / name, self._out / HISTORY / name):
                with suppress(OSError, ValueError):
                    reader = MatrixReader(self._reading.enter_context(path.open("rb", buffering=0)))
                    self._earlier.append((reader, {d: row for row, d in enumerate(digests)}))

    def fill(self, building: BuildTemplates | None = None) -> None:
        """Templates are searched for as they come, so that they are never all in memory."""
        self.session.set_base(self._gallery.set_base)
        building = building or BuildTemplates(self.algorithm, self._tests, "test")
        templates = building.templates(shown=False)
        outcomes = self._tests.outcomes
        for (index, template), (outcome,) in self.run(
            templates, building.label, len(self._digests)
        ):
            self._matrix.write(index, self._row(outcome.value))
            if template:
                outcomes[index] = outcomes[index]._replace(
                    status=outcome.status, message=outcome.message
                )
        # No worker takes in a gallery that it has no need of, so its time is remembered too.
        durations, key = self.session.durations, f"enrolled {self._gallery.key}"
        if seconds := durations.get(("set_base", None)) or self.cache.get(key):
            durations["set_base", None] = seconds
            self.cache.put(key, seconds)

    def finish(self) -> Path:
        """The matrix of the readable tests, under its final name."""
        self._reading.close()
        readable = self._tests.readable
        kept = np.isin(np.arange(len(self._digests)), readable)
        path = self._matrix.finish(kept, self._out, self._name)
        self._remember(path, [self._digests[index] for index in readable])
        for draft in (
            self._drafts.glob(Path(UNFINISHED).name) if self._draft.parent == self._drafts else ()
        ):
            draft.unlink()
        return path

    def task(self, item: _Item) -> Task[PackedScores] | Outcome[PackedScores]:
        return Recognize(item[1]) if item[1] else Outcome("no-template")

    def key(self, item: _Item) -> str:
        return f"search {self._gallery.key} {self._digests[item[0]]}"

    def context(self, item: _Item) -> dict[str, Any]:
        return {"role": "test", "image": self._tests.photos[item[0]].name}

    def pack(self, item: _Item, outcomes: list[Outcome[PackedScores]]) -> Any:
        *rest, scores = outcomes[0]
        return *rest, None if scores is None else zlib.crc32(unpack_scores(scores).data)

    def unpack(self, item: _Item, stored: Any) -> list[Outcome[PackedScores]] | None:
        status, message, calls, checksum = stored
        if checksum is None:
            return [Outcome(status, message, calls)]
        for reader, rows in self._earlier:
            if (row := rows.get(self._digests[item[0]])) is not None:
                scores = reader.row(row)[self._gallery.has_template].tobytes()
                if zlib.crc32(scores) == checksum:
                    return [Outcome(status, message, calls, scores)]
        return None

    def comparable(self, value: PackedScores) -> Any:
        return unpack_scores(value)

    def _row(self, scores: PackedScores | None) -> Floats:
        """An answer spread over all the references, with NaN where there was no comparison."""
        row = np.full(len(self._gallery.photos), np.nan)
        if scores is not None:
            row[self._gallery.has_template] = unpack_scores(scores)
        return row

    def _remember(self, path: Path, digests: list[str]) -> list[tuple[str, list[str]]]:
        """Note whose rows a matrix holds. Returns the latest matrices of this gallery."""
        key, name = f"matrices {self._gallery.key}", path.relative_to(self._out).as_posix()
        known = [(name, digests), *(each for each in self.cache.get(key) or () if each[0] != name)]
        self.cache.put(key, known[:_MATRICES_REMEMBERED])
        return known
