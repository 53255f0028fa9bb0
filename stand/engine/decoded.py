"""Pixels that wait in a temporary folder, so that a photo is decoded only once."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from threading import Thread

from stand.engine.scratch import Guard, new_folder
from stand.engine.tasks import Form, Keeping
from stand.worker.messages import Place

IN_MEMORY = "/dev/shm"
MOST_BYTES_IN_MEMORY, MOST_BYTES_ON_DISK = 1_000_000_000, 200_000_000
"""Writing more to a slow disk would cost more than decoding again."""


class Decoded:
    """`places` are by a photo's digest and form. A cluster's machines could not share them."""

    def __init__(self, is_local: bool) -> None:
        self._guard: Guard | None = None
        self._room = int(is_local)
        self.places: dict[tuple[str, Form], Place] = {}

    def keeping(self, forms: Sequence[Form]) -> Keeping | None:
        """What a decoder is to keep of a photo, while there is room."""
        if not forms or self._room <= 0:
            return None
        if self._guard is None:
            self._room, parent = max(
                (min(most, shutil.disk_usage(parent).free // 4), parent)
                for parent, most in (
                    (IN_MEMORY, MOST_BYTES_IN_MEMORY),
                    (tempfile.gettempdir(), MOST_BYTES_ON_DISK),
                )
                if os.access(parent, os.W_OK)
            )
            self._guard = Guard(new_folder(parent))
        return Keeping(str(self._guard.folder), tuple(forms))

    def add(self, digest: str, keeping: Keeping | None, places: Iterable[Place | None]) -> None:
        for form, place in zip(keeping.forms if keeping else (), places, strict=True):
            if place:
                self.places[digest, form] = place
                self._room -= place[2] - place[1]

    def close(self) -> None:
        """The pixels go in the background, since that takes a while."""
        guard, self._guard, self._room, self.places = self._guard, None, 0, {}
        if guard:
            Thread(target=guard.close).start()
