"""Which tests are frames of one approach, where their names say so."""

import posixpath
import re

from stand.common.errors import StandError
from stand.data.images.clips import FRAME_MARK

FRIGATE_CROP = r"(?P<event>[0-9]+\.[0-9]+-[a-z0-9]+)-(?P<time>[0-9]+\.[0-9]+)-"
"""How the name of a crop starts."""


def attempt_of(name: str, subject: str, way: str) -> str:
    """Empty for an image that is an attempt of its own."""
    folder, file = posixpath.split(name.replace("\\", "/"))
    if way == "folders":
        return "" if posixpath.basename(folder) == subject else folder
    if way == "frigate":
        return found["event"] if (found := re.match(FRIGATE_CROP, file)) else ""
    return name.rpartition(FRAME_MARK)[0]


def no_attempts(way: str) -> StandError:
    example = {
        "folders": "ann/monday/1.jpg",
        "frigate": "ann/1700100000.1-ab0xyz-1700100001.2-unknown-0.80.webp",
        "videos": "ann/monday.mp4",
    }
    return StandError(
        f"--attempts {way} finds no test with a name like {example[way]}. Check the tests."
    )
