"""Frames sampled from a video clip."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from stand.common.errors import Unreadable
from stand.data.images.decoding import load
from stand.metrics.arrays import Image

SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".3gp", ".wmv")
FRAME_MARK = "#"
MOST_SECONDS, MOST_PIXELS = 60, 4096 * 2304
_FASTEST = 240  # frames a second


def sampled(path: Path, rate: float) -> Iterator[tuple[int, Image]]:
    """The first frame at or after each `1 / rate` seconds, with its number from 0."""
    clip = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    try:
        per_second, stated = clip.get(cv2.CAP_PROP_FPS), clip.get(cv2.CAP_PROP_FRAME_COUNT)
        if not (clip.isOpened() and 0 < per_second <= _FASTEST):
            raise Unreadable("it is cut short, or is no video; copy it again")
        if clip.get(cv2.CAP_PROP_FRAME_WIDTH) * clip.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise Unreadable("its frames are larger than the limit of 4K; scale it down")
        most, number, taken = MOST_SECONDS * per_second + 1, 0, 0
        while max(stated, number) <= most and clip.grab():
            if number * rate >= taken * per_second - 1e-6:
                taken = math.floor(number * rate / per_second + 1e-6) + 1
                if (frame := clip.retrieve()[1]) is not None:
                    yield number, np.asarray(frame)
            number += 1
        if max(stated, number) > most:
            raise Unreadable(
                f"it is longer than the limit of {MOST_SECONDS} s; cut out each approach"
            )
        if not number or number < 0.9 * stated - 2:  # the stated count may be an estimate
            raise Unreadable(f"it is cut short after {number:,} frames; copy it again")
    finally:
        clip.release()


def is_frame(path: Path) -> bool:
    clip, mark, number = path.name.rpartition(FRAME_MARK)
    return bool(mark and number.isdecimal() and clip.lower().endswith(SUFFIXES))


def load_picture(path: Path) -> Image:
    """A photo, or a frame by a name such as walk.mp4#12."""
    if not is_frame(path):
        return load(path)
    name, _, number = str(path).rpartition(FRAME_MARK)
    clip = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
    clip.set(cv2.CAP_PROP_POS_FRAMES, int(number))
    frame = clip.read()[1]
    clip.release()
    if frame is None:
        raise Unreadable("its clip is gone or has changed")
    return np.asarray(frame)
