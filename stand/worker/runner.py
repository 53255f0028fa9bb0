"""Each kind of task, as calls to a plugin's hooks."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from stand.worker import answers
from stand.worker.calls import Caller, Failed, explain
from stand.worker.embedding import Embedder, VectorGallery
from stand.worker.images import Image, read_images
from stand.worker.importing import Location
from stand.worker.loading import Report, Settings, load
from stand.worker.messages import Record, Request
from stand.worker.packing import PackedScores, pack_scores, pack_vector, unpack_vector
from stand.worker.registering import Hook

MOST_TEMPLATE_BYTES = 500_000_000
MOST_BATCH_BYTES = 100_000_000
"""A batch of large photos ends early, so that memory does not grow with the camera."""


class Runner:
    """All the tasks of one request have the same name."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._hooks: dict[str, Hook] = {}
        self._report: Report = {}
        self._embedder: Embedder | None = None
        self._sign, self._files_written, self._role = 1, 0, "test"
        self._answers = answers.AnswerReader([], 1)

    def __call__(self, request: Request) -> Iterator[Record]:
        name, record = request["name"], self._caller.record
        self._caller.heartbeat.build_seconds = 0
        if request["images"] is None:
            work = getattr(self, name)
            return (record(partial(work, **task)) for task in request["tasks"][request["skip"] :])
        images = read_images(request["images"])
        self._role = request["tasks"][0].get("role", "test")
        if name in answers.OF_AN_IMAGE:
            return (image.failure or record(self._answer, name, image) for image in images)
        records: Iterator[Record] = getattr(self, name)(images, request)
        return records

    def load(
        self,
        source: dict[str, Any],
        settings: dict[str, Any],
        wanted: str | None,
        mirror: bool,
        patience: float,
    ) -> Report:
        self._caller.patience = patience
        loaded: tuple[Report, dict[str, Hook]] = self._caller.call(
            "load", load, Location(**source), Settings(**settings), wanted
        )
        self._report, self._hooks = loaded
        self._sign = -1 if self._report.get("scores") == "distance" else 1
        if hook := self._hooks.get("embed"):
            self._embedder = Embedder(self._caller, hook.call, mirror)
        return self._report

    def set_base(self, templates: dict[str, bytes], subjects: dict[str, str], seed: int) -> None:
        self._answers = answers.AnswerReader(list(templates), self._sign)
        if self._embedder:
            vectors = [unpack_vector(template) for template in templates.values()]
            gallery = self._caller.call("set_base", VectorGallery, self._report["metric"], vectors)
            self._hooks["recognize"] = Hook(gallery.recognize, frozenset())
            return
        unpickled = {name: self._unpickled("set_base", t) for name, t in templates.items()}
        self._call("set_base", unpickled, subjects, seed)

    def build_template(self, images: Iterator[Image], request: Request) -> Iterator[Record]:
        """The value is the template's bytes, and the face that was taken."""
        for image, (status, message, calls, template) in self._templates(images, request["singly"]):
            packed = face = None
            if status == "ok" and image.faces:
                status, message, _, face = self._caller.record(answers.face_taken, image.faces)
            if status == "ok":
                status, message, _, packed = self._caller.record(self._packed, template)
            yield status, message, calls, (packed, face)

    def recognize(self, template: bytes) -> PackedScores:
        answer = self._call("recognize", self._unpickled("recognize", template))
        return pack_scores(self._answers.row(answer))

    def compare(self, first: bytes, second: bytes) -> float:
        first, second = (self._unpickled("compare", template) for template in (first, second))
        return answers.score(self._call("compare", first, second))

    def _answer(self, hook: str, image: Image) -> Any:
        found = self._with_image(hook, image)
        # A generator runs the plugin's code only now.
        if isinstance(found, Iterator):
            self._caller.calls.clear()
            found = self._caller.call(hook, lambda lazy=found: list(lazy))
        return answers.OF_AN_IMAGE[hook](found)

    def search_perturbed(self, images: Iterator[Image], request: Request) -> Iterator[Record]:
        """Each task is a number of images, and their subject's span of the gallery."""
        each = ([range(*task["own"])] * task["count"] for task in request["tasks"])
        spans, caller = islice(chain.from_iterable(each), request["skip"], None), self._caller
        for (_, built), own in zip(self._templates(images, request["singly"]), spans):
            status, _, calls, template = built
            if status != "ok":
                yield built
                continue
            caller.heartbeat.build_seconds = calls[-1][1]
            caller.calls += calls
            yield caller.record(self._best, template, own)

    def _best(self, template: Any, own: range) -> tuple[float, float]:
        answer = self._caller.call("recognize", self._hooks["recognize"].call, template)
        return self._answers.best(answer, own)

    def _templates(self, images: Iterator[Image], singly: int) -> Iterator[tuple[Image, Record]]:
        if self._embedder is None:
            for image in images:
                yield image, image.failure or self._caller.record(self._build, image)
            return
        while batch := _batch(images, 1 if singly > 0 else self._report["batch_size"]):
            singly -= 1
            self._caller.heartbeat.images = len(batch)
            whole = [image for image in batch if not image.failure]
            records = iter(
                self._embedder.embed(
                    [i.pixels for i in whole], [i.faces for i in whole], self._role
                )
            )
            self._caller.heartbeat.images = 0
            for image in batch:
                yield image, image.failure or next(records)

    def _build(self, image: Image) -> Any:
        template = self._with_image("build_template", image)
        if template is None:
            raise Failed("invalid", "build_template returned None; to refuse, raise NoTemplate")
        return template

    def _packed(self, template: Any) -> bytes:
        if self._embedder:
            return pack_vector(template)
        try:
            pickled = pickle.dumps(template, pickle.HIGHEST_PROTOCOL)
            pickle.loads(pickled)
        except Exception as error:
            message = f"the template cannot be pickled ({explain(error)}); return plain data"
            raise Failed("invalid", message) from None
        if len(pickled) > MOST_TEMPLATE_BYTES:
            raise Failed("invalid", f"the template is over {MOST_TEMPLATE_BYTES:,} bytes")
        return pickled

    def _with_image(self, name: str, image: Image) -> Any:
        call, (pixels, png, _, faces) = self._hooks[name].call, image
        if png is None:
            return self._caller.call(name, call, pixels, None, faces, self._role)
        # A copy without name or metadata keeps the test blind, and the user's file safe.
        self._files_written += 1
        path = self._caller.folder / f"image-{self._files_written}.png"
        path.write_bytes(png)
        try:
            return self._caller.call(name, call, pixels, path, faces, self._role)
        finally:
            # Windows keeps a file that the plugin has open. It goes later, with its folder.
            with suppress(OSError):
                path.unlink()

    def _call(self, name: str, *arguments: Any) -> Any:
        return self._caller.call(name, self._hooks[name].call, *arguments)

    def _unpickled(self, operation: str, pickled: bytes) -> Any:
        """Unpickling runs the plugin's code, but is no part of the operation's time."""
        template = self._caller.call(operation, lambda: pickle.loads(pickled))
        self._caller.calls.pop()
        return template


def _batch(images: Iterator[Image], size: int) -> list[Image]:
    batch, held = [], 0
    for image in islice(images, size):
        batch.append(image)
        if (held := held + image.pixels.nbytes) >= MOST_BATCH_BYTES:
            break
    return batch
