"""Pixels that wait in the command's temporary folder, so that a photo is decoded only once."""

import shutil
from collections.abc import Iterable, Sequence
from threading import Thread

from stand.engine.scratch import Scratch
from stand.engine.tasks import Form, Keeping
from stand.worker.messages import Place

MOST_BYTES = 1_000_000_000


class Decoded:
    """`places` are by a photo's digest and form. A cluster has no `scratch`, and keeps none."""

    def __init__(self, scratch: Scratch | None) -> None:
        self._scratch, self._folder = scratch, ""
        self._room = 0
        self.places: dict[tuple[str, Form], Place] = {}

    def keeping(self, forms: Sequence[Form]) -> Keeping | None:
        """What a decoder is to keep of a photo, while there is room."""
        if not (forms and self._scratch):
            return None
        if not self._folder:
            self._folder = str(self._scratch.folder())
            self._room = min(MOST_BYTES, shutil.disk_usage(self._folder).free // 4)
        return Keeping(self._folder, tuple(forms)) if self._room > 0 else None

    def clear(self) -> None:
        """In the background, since it takes a while. What is left goes with the scratch folder."""
        self.places.clear()
        if folder := self._folder:
            Thread(target=shutil.rmtree, args=(folder, True)).start()
        self._scratch = None

    def add(self, digest: str, keeping: Keeping | None, places: Iterable[Place | None]) -> None:
        for form, place in zip(keeping.forms if keeping else (), places, strict=True):
            if place:
                self.places[digest, form] = place
                self._room -= place[2] - place[1]
