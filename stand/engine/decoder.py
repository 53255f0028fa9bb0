"""A decoder: the process that reads and perturbs images, so that workers need no image library."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

import cv2
import numpy as np

from stand.common.errors import Unreadable
from stand.common.text import sentence
from stand.data.images.alignment import aligned
from stand.data.images.clips import sampled
from stand.data.images.decoding import decode, encode, preview
from stand.data.images.faces import Reducible, as_model_input, detector, find_faces, reframed
from stand.data.images.signatures import signature
from stand.engine.tasks import (
    NO_FACE,
    DecoderVersions,
    FindFaces,
    ImageFile,
    ImageTask,
    LoadInDecoder,
    PerturbedTask,
    Perturbing,
    Render,
    SampleClip,
    Task,
    WithPicture,
)
from stand.metrics.arrays import Floats, Image
from stand.model.dataset import Finder
from stand.worker.calls import Abort, Caller, Failed, explain
from stand.worker.images import NO_PIXELS, read_images, write_image
from stand.worker.messages import Place, Record, Request

# A request ends early once it has written this much, and the next one carries on.
_MOST_BYTES = 256_000_000
_SMALL, _KEPT = 4096, 20_000


class Decoder:
    def __init__(self, caller: Caller) -> None:
        cv2.setNumThreads(1)
        self._caller = caller
        self._images = (caller.folder / "images").open("wb", buffering=1 << 16)
        self._written = 0
        self._latest: tuple[ImageFile, Record] | None = None
        self._sources: dict[ImageFile, Record] = {}

    def __call__(self, request: Request) -> Iterator[Record]:
        """Spool the outcomes of a decoder's own tasks, or write the images of a worker's."""
        self._caller.heartbeat.images = self._written = 0
        tasks, skip, as_png = request["tasks"], request["skip"], request["as_png"]
        first = tasks[0]
        if isinstance(first, DecoderVersions):
            used = (import_module(name) for name in ("cv2", "PIL", "simplejpeg") if find_spec(name))
            yield "ok", "", (), {each.__name__: each.__version__ for each in used}
        elif isinstance(first, LoadInDecoder):
            yield self._caller.record(self._caller.call, "load", first.function)
        elif isinstance(first, SampleClip):
            yield self._caller.record(self._sample, first)
        elif isinstance(first, FindFaces | WithPicture):
            yield from (self._caller.record(self._look, task) for task in tasks[skip:])
        elif isinstance(first, Render):
            for status, message, calls, image in self._each_image(tasks, skip):
                write = partial(preview, side=first.side) if first.side else encode
                yield status, message, calls, None if image is None else write(image)
        else:
            self._write(self._each_image(tasks, skip), as_png)

    def _write(self, records: Iterator[Record], as_png: bool) -> None:
        file = self._images
        file.seek(0)  # writing over the last request's pages is cheaper than taking new ones
        for record in records:
            if (image := record[3]) is None:
                self._written += write_image(file, NO_PIXELS, None, record)
            else:
                self._written += write_image(file, image, encode(image) if as_png else None, None)
            if self._written > _MOST_BYTES:
                break
        self._hand_over()

    def _hand_over(self) -> None:
        """Before each file is read, so that a crash is charged to the right one."""
        self._images.flush()
        self._caller.heartbeat.images = self._written

    def _each_image(self, tasks: Sequence[Task[Any]], skip: int) -> Iterator[Record]:
        for task in tasks:
            assert isinstance(task, ImageTask)
            if skip < task.size:
                yield from self._images_of(task, skip)
            skip = max(0, skip - task.size)

    def _images_of(self, task: ImageTask[Any], skip: int) -> Iterator[Record]:
        numbers: Iterable[int]
        if isinstance(task, PerturbedTask):
            file, how, numbers = task.image, task.how, islice(task.numbers, skip, None)
        elif task.image.perturbation:
            file, (how, number) = task.image._replace(perturbation=None), task.image.perturbation
            numbers = [number]
        else:
            yield self._caller.record(self._read, task.image)
            return
        for number in numbers:
            if not (shelf := how.shelf(number, file) if file.cropping else None):
                yield self._spoilt(file, how, number)
            elif shelf.exists():
                yield self._caller.record(self._taken, shelf, file)
            else:
                status, _, _, face = made = self._spoilt(file, how, number)
                if status in ("ok", "no-template"):
                    with suppress(OSError):  # it is whole or absent, and may be absent
                        draft = self._caller.folder / "face"
                        draft.write_bytes(b"" if face is None else face.tobytes())
                        draft.replace(shelf)
                yield made

    def _spoilt(self, file: ImageFile, how: Perturbing, number: int) -> Record:
        caller, source = (
            self._caller,
            self._source(file._replace(cropping=None) if file.cropping else file),
        )
        if source[0] != "ok":
            return source
        try:
            made = caller.call("perturb", how.perturbed, source[3], number, file.digest)
            made = self._cropped(Reducible(made), file) if file.cropping else made
        except Failed as failure:
            return failure.status, failure.message, caller.take_calls(), None
        caller.calls.clear()  # perturbing is no operation of the algorithm
        return "ok", "", (), made

    def _taken(self, shelf: Path, file: ImageFile) -> Image:
        if file.cropping and (crop := shelf.read_bytes()):
            return np.frombuffer(crop, np.uint8).reshape(*file.cropping.size[::-1], 3)
        self._caller.calls.append(("find_face", 0))
        raise Failed("no-template", NO_FACE)

    def _source(self, file: ImageFile) -> Record:
        """Every method needs the image again, and to read a small one is the main cost."""
        if self._latest and self._latest[0] == file:
            return self._latest[1]
        source = self._sources.get(file) or self._caller.record(self._read, file)
        if source[0] == "ok":
            self._latest = file, source
            if source[3].nbytes < _SMALL and len(self._sources) < _KEPT:
                self._sources[file] = source
        return source

    def _sample(self, task: SampleClip) -> list[tuple[int, str]]:
        self._caller.heartbeat.begin("read")
        (folder := Path(task.folder)).mkdir(exist_ok=True)
        files = []
        with self._decoding(task.path):
            for number, frame in sampled(Path(task.path), task.rate):
                (file := folder / f"{number}.png").write_bytes(encode(frame))
                files.append((number, str(file)))
        return files

    def _look(self, task: FindFaces | WithPicture[Any]) -> Any:
        with self._reading(task.image) as data:
            picture = Reducible(data)
            if isinstance(task, WithPicture):
                return task.function(picture)
            found = self._faces_in(picture, task.finder) if task.finder else np.empty(0)
            faces, image = tuple(map(tuple, found.reshape(-1, 14).tolist())), picture.at_least(0)[0]
            size, (folder, forms) = tuple(picture.size.tolist()), task.keeping or ("", ())
            whole = image if image.shape[1::-1] == size else None
            made = (
                as_model_input(picture, next(iter(faces), ()), form) if form else whole
                for form in forms
            )
            return size, signature(image), faces, [_kept(each, folder) for each in made]

    def _faces_in(self, picture: Reducible, finder: Finder) -> Floats:
        """As with a plugin, neither loading the model nor decoding counts in the time."""
        self._caller.heartbeat.begin("find_face")
        detector(finder.model, finder.least_score)
        start, decoding = perf_counter(), picture.seconds
        faces = find_faces(picture, finder)
        self._caller.calls.append(
            ("find_face", perf_counter() - start - picture.seconds + decoding)
        )
        return faces

    def _cropped(self, picture: Reducible, image: ImageFile) -> Image:
        assert image.cropping
        if image.landmarks:  # it has been aligned by those
            return reframed(picture.at_least(1)[0], image.cropping.size)
        if (face := image.face) is None:
            face = tuple(self._faces_in(picture, image.cropping.finder)[:1].ravel().tolist())
        if (cut := as_model_input(picture, face, image.cropping)) is None:
            self._caller.calls += [] if self._caller.calls else [("find_face", 0)]
            raise Failed("no-template", NO_FACE)
        return cut

    def _read(self, image: ImageFile) -> Image:
        if image.decoded:
            self._hand_over()
            with suppress(FileNotFoundError):
                (kept,) = read_images([image.decoded])
                return kept.pixels
        with self._reading(image) as data:
            source = aligned(decode(data), image.landmarks) if image.landmarks else data
            if image.cropping:
                return self._cropped(Reducible(source), image)
            return decode(source) if isinstance(source, bytes) else source

    @contextmanager
    def _reading(self, image: ImageFile) -> Iterator[bytes]:
        self._hand_over()
        self._caller.heartbeat.begin("read")
        try:
            with io.FileIO(image.path) as file:
                data = file.readall()
        except OSError as error:
            raise Abort(
                f"A worker cannot read {image.path}: {error.strerror}. Every machine must see the "
                "images under the same path, and they must stay there during the run."
            ) from None
        if hashlib.sha256(data).hexdigest() != image.digest:
            raise Abort(f"{image.path} changed during the run. Run the command again.")
        with self._decoding(image.path):
            yield data

    @contextmanager
    def _decoding(self, path: str) -> Iterator[None]:
        """Only what a reader calls unreadable is the file's fault. Anything else ends the run."""
        try:
            yield
        except Unreadable as cause:
            self._caller.calls.append(("read", 0))
            raise Failed("unreadable", str(cause)) from None
        except (Failed, Abort, OSError):
            raise
        except Exception as error:
            raise Abort(
                f"The stand met an error of its own while it read {path}, so the file may be "
                f"sound: {sentence(explain(error))} Please report this, with the output of "
                "`pip list`."
            ) from None


@cache
def _own_file(folder: str) -> Path:
    return Path(folder, str(os.getpid()))


def _kept(image: Image | None, folder: str) -> Place | None:
    if image is not None:
        with suppress(OSError):  # it can be decoded again
            with _own_file(folder).open("ab") as file:
                start = file.tell()
                end = start + write_image(file, image, None, None)
            return file.name, start, end
    return None
