"""Each kind of task, as calls to a plugin's hooks."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from stand.data.images import Unreadable, decode, encode, picture_digest
from stand.engine import tasks
from stand.engine.rows import PackedRow, pack_row
from stand.engine.worker import answers
from stand.engine.worker.calls import Abort, Caller, Failed, explain
from stand.engine.worker.loading import Hook, load
from stand.metrics.arrays import Floats, Image

MOST_TEMPLATE_BYTES = 500_000_000

_Record = tuple[str, str, tuple[tuple[str, float], ...], Any]
"""An Outcome as a plain tuple, which pickles faster."""


class Runner:
    def __init__(self, caller: Caller) -> None:
        cv2.setNumThreads(1)
        self._caller = caller
        self._hooks: dict[str, Hook] = {}
        self._sign = 1
        self._base = answers.Base([], 1)
        self._files_written = 0
        self._partial: Any = None
        """What an image had yielded before it failed."""

    def run(self, task: tasks.Task, skip: int) -> Iterator[_Record]:
        if isinstance(task, tasks.Perturb | tasks.Render):
            return self._each_method(task, skip)
        handlers: dict[type, Callable[[Any], Any]] = {
            tasks.Load: self._load,
            tasks.SetBase: self._set_base,
            tasks.Enrol: self._enrol,
            tasks.Identify: self._identify,
            tasks.Compare: self._compare,
            tasks.Detect: self._detect,
            tasks.TryFault: self._try_fault,
        }
        return iter([self._outcome(handlers[type(task)], task)])

    def rest(self) -> None:
        self._caller.heartbeat.begin("start")

    def _outcome(self, work: Callable[..., Any], *arguments: Any) -> _Record:
        self._partial = None
        try:
            value = work(*arguments)
        except Failed as failure:
            return failure.kind, failure.message, self._caller.take_calls(), self._partial
        return "ok", "", self._caller.take_calls(), value

    def _load(self, task: tasks.Load) -> Any:
        description, self._hooks = self._caller.call("load", load, **task._asdict())
        self._sign = -1 if description.scores == "distance" else 1
        return description

    def _set_base(self, task: tasks.SetBase) -> None:
        self._base = answers.Base(list(task.templates), self._sign)
        templates = {name: self._unpickled("set_base", t) for name, t in task.templates.items()}
        self._call("set_base", templates=templates, subjects=task.subjects, seed=task.seed)

    def _enrol(self, task: tasks.Enrol | tasks.Identify) -> tuple[bytes, bytes]:
        image = self._read(task.image)
        picture = picture_digest(image)
        self._partial = (picture, None)
        template = self._build(image)
        try:
            pickled = pickle.dumps(template, pickle.HIGHEST_PROTOCOL)
            pickle.loads(pickled)
        except Exception as error:
            message = f"the template cannot be pickled ({explain(error)}); return plain data"
            raise Failed("invalid", message) from None
        if len(pickled) > MOST_TEMPLATE_BYTES:
            raise Failed("invalid", f"the template is over {MOST_TEMPLATE_BYTES:,} bytes")
        return picture, pickled

    def _identify(self, task: tasks.Identify) -> tuple[bytes, bytes, PackedRow]:
        self._caller.heartbeat.build_seconds = 0
        picture, pickled = (b"", task.template) if task.template else self._enrol(task)
        self._partial = (picture, pickled)
        # Always the unpickled copy, so that a cached template gives the very same scores.
        return picture, pickled, pack_row(self._recognize(self._unpickled("recognize", pickled)))

    def _compare(self, task: tasks.Compare) -> float:
        first, second = (self._unpickled("compare", template) for template in task)
        return answers.score(self._call("compare", first=first, second=second))

    def _detect(self, task: tasks.Detect) -> Any:
        found = self._with_image("detect", self._read(task.image))
        # A generator runs the plugin's code only now.
        if isinstance(found, Iterator):
            self._caller.calls.clear()
            found = self._caller.call("detect", lambda lazy=found: list(lazy))
        return answers.detections(found)

    def _try_fault(self, task: tasks.TryFault) -> Any:
        from stand.engine.worker.perturbing import try_fault

        return self._caller.call("load", try_fault, task=task)

    def _each_method(self, task: tasks.Perturb | tasks.Render, skip: int) -> Iterator[_Record]:
        # Imported late: a run without a fault tree should not wait for the perturbations.
        from stand.engine.worker.perturbing import perturbed

        caller, source = self._caller, None
        finish = self._best_scores(task) if isinstance(task, tasks.Perturb) else encode

        def work(number: int) -> Any:
            nonlocal source
            source = self._read(task.image) if source is None else source
            digest = task.image.digest
            image = caller.call(
                "perturb", perturbed, image=source, how=task.how, number=number, image_digest=digest
            )
            caller.calls.clear()  # perturbing is no operation of the algorithm
            return finish(image)

        for number in task.numbers[skip:]:
            yield self._outcome(work, number)

    def _best_scores(self, task: tasks.Perturb) -> Callable[[Image], Any]:
        (start, end), threshold = task.own, task.threshold
        # Three spans, each padded so that none is empty: before the subject, its own, and after.
        padded = np.full(self._base.size + 2, -np.inf)
        scores, spans = padded[1:-1], np.array([0, start + 1, end + 1])
        as_similarity = np.positive if self._sign > 0 else np.negative

        def reduce(image: Image) -> tuple[float, ...]:
            as_similarity(self._recognize(self._build(image)), out=scores)
            before, own, after = np.maximum.reduceat(padded, spans).tolist()
            best = own if end > start else -np.inf, max(before, after)
            if threshold is None:
                return best
            genuine = int(np.count_nonzero(scores[start:end] > threshold))
            return *best, genuine, int(np.count_nonzero(scores > threshold)) - genuine

        return reduce

    def _build(self, image: Image) -> Any:
        template = self._with_image("build_template", image)
        if template is None:
            raise Failed("invalid", "build_template returned None; to refuse, raise NoTemplate")
        self._caller.heartbeat.build_seconds = self._caller.calls[-1][1]
        return template

    def _recognize(self, template: Any) -> Floats:
        answer = self._caller.call("recognize", self._hooks["recognize"].call, template=template)
        return self._base.row(answer)

    def _with_image(self, name: str, image: Image) -> Any:
        hook = self._hooks[name]
        if "path" not in hook.wants:
            return self._caller.call(name, hook.call, image=image, path=None)
        # A copy without name or metadata keeps the test blind, and the user's file safe.
        self._files_written += 1
        path = self._caller.folder / f"image-{self._files_written}.png"
        path.write_bytes(encode(image))
        try:
            return self._caller.call(name, hook.call, image=image, path=path)
        finally:
            path.unlink(missing_ok=True)

    def _call(self, name: str, **arguments: Any) -> Any:
        return self._caller.call(name, self._hooks[name].call, **arguments)

    def _unpickled(self, operation: str, pickled: bytes) -> Any:
        """Unpickling runs the plugin's code, but is no part of the operation's time."""
        template = self._caller.call(operation, lambda: pickle.loads(pickled))
        self._caller.calls.pop()
        return template

    def _read(self, image: tasks.ImageFile) -> Image:
        self._caller.heartbeat.begin("read")
        try:
            data = Path(image.path).read_bytes()
        except OSError as error:
            raise Abort(
                f"A worker cannot read {image.path}: {error.strerror}. Every machine must see the "
                "images under the same path, and they must stay there during the run."
            ) from None
        if hashlib.sha256(data).hexdigest() != image.digest:
            raise Abort(f"{image.path} changed during the run. Run the command again.")
        try:
            return decode(data)
        except Unreadable as cause:
            self._caller.calls.append(("read", 0))
            raise Failed("unreadable", str(cause)) from None
