"""Tests that are copies of references."""

import hashlib
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from stand.common.text import counted
from stand.data.images.copies import Picture, copies_across
from stand.engine.algorithms import Workspace
from stand.model.result import Note, Run
from stand.protocols.templates import ImageSet


class Leaks:
    """The search runs in a thread, beside the work on the scores."""

    def __init__(self, workspace: Workspace, references: ImageSet, tests: ImageSet) -> None:
        self._workspace, self._sets = workspace, (references, tests)
        self._sides = sides = [
            [Picture(photo.path, outcome.picture) for photo, outcome in side] for side in self._sets
        ]
        content = hashlib.sha256(b"".join(each.signature + b"," for side in sides for each in side))
        self._key = f"copies {len(sides[0])} {content.hexdigest()}"
        self._near = workspace.cache.get(self._key)
        if self._near is None:
            self._near = (thread := ThreadPoolExecutor(1)).submit(copies_across, *sides)
            thread.shutdown(wait=False)

    def noted(self, run: Run) -> Run:
        """With how many tests are copies, and a warning for those that are not exact ones."""
        if isinstance(near := self._near, Future):
            self._workspace.cache.put(self._key, near := near.result())
        enrolled = {each.signature for each in self._sides[0]} - {b""}
        exact = {n for n, each in enumerate(self._sides[1]) if each.signature in enrolled}
        count = len(exact | {test for _, test in near}) or None
        run = replace(run, run=replace(run.setup, leaked=count))
        if not near:
            return run
        reference, test = (
            side.folder / side.photos[at].name for side, at in zip(self._sets, near[0], strict=True)
        )
        warning = (
            f"Near-copies lie in both databases (at least {counted(len(near), 'pair')}, such as "
            f"{test} and {reference}), which flatters every algorithm. `stand audit` lists them."
        )
        self._workspace.notice_once(warning)
        return replace(run, warnings=(*run.warnings, Note(warning)))
