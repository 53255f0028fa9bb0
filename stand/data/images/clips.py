"""Frames sampled from a video clip, as a player shows them."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext, suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from stand.common.errors import Unreadable
from stand.data.images.decoding import load
from stand.metrics.arrays import Image

if TYPE_CHECKING:
    from av import VideoFrame

SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".3gp", ".avi", ".mkv", ".webm", ".wmv", ".flv", ".ogv", ".dav"),
    *(".mpg", ".mpeg", ".ts", ".mts", ".m2ts", ".h264", ".264", ".hevc", ".h265", ".265"),
    *(".mjpeg", ".mjpg"),
)
FRAME_MARK = "#"
MOST_SECONDS, MOST_PIXELS = 60, 4096 * 2304
_MOST_FRAMES = 240 * MOST_SECONDS
_MOST_STRETCH = 4
# A playlist could name other files, or other machines.
_CONTAINERS = "mov,avi,matroska,asf,flv,ogg,dhav,mpeg,mpegts,mpegvideo,m4v,mjpeg,h264,hevc"
_RAW_RATE = 25  # frames a second, where a stream states none
_DAMAGED = "it is cut short or damaged after {:,} frames; copy it again"


def sampled(path: Path, rate: float) -> Iterator[tuple[int, Image]]:
    """The first frame at or after each `1 / rate` seconds, with its number from 0."""
    import av

    # A demuxer tells of a file's early end only in the log, which is the whole process's.
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    taken, number = 0, -1
    with av.logging.Capture() as complaints:
        for number, (seconds, frame, stream) in enumerate(_frames(path)):
            demuxer = stream.container.format.name
            # Some containers round times to a millisecond.
            if (due := math.floor((seconds + 0.0006) * rate)) >= taken:
                taken = due + 1
                yield number, _as_shown(frame, stream)
    if number < 0:
        raise Unreadable("it has no frame that can be shown; copy it again")
    if demuxer.startswith("matroska") and any(name == demuxer for _, name, _ in complaints):
        raise Unreadable(_DAMAGED.format(number + 1))


def is_frame(path: Path) -> bool:
    clip, mark, number = path.name.rpartition(FRAME_MARK)
    return bool(mark and number.isdecimal() and clip.lower().endswith(SUFFIXES))


def load_picture(path: Path, least_side: int = 0) -> Image:
    """A photo, or a frame by a name such as walk.mp4#12."""
    if not is_frame(path):
        return load(path, least_side)
    name, _, number = str(path).rpartition(FRAME_MARK)
    # A seek may land on another frame, so they are counted from the start.
    with closing(_frames(Path(name))) as frames:
        for _, frame, stream in islice(frames, int(number), None):
            return _as_shown(frame, stream)
    raise Unreadable("its clip has changed")


def _frames(path: Path) -> "Generator[tuple[float, VideoFrame, Any]]":
    """Each with its seconds from the first one, and its stream."""
    import av

    count, start, seconds = 0, None, 0.0
    settings: dict[str, Any] = {"options": {"format_whitelist": _CONTAINERS}}
    if int(av.__version__.partition(".")[0]) < 19:  # these refuse a title that is not UTF-8
        settings["metadata_errors"] = "ignore"
    try:
        with av.open(str(path.absolute()), **settings) as clip:
            stream = _video_of(clip)
            for frame in _decoded(clip, stream):
                stamp = (
                    frame.dts if clip.format.name == "avi" else frame.pts
                )  # AVI has only the one
                if stamp is None:  # as in a raw stream
                    seconds += 1 / float(stream.guessed_rate or _RAW_RATE) if count else 0
                else:
                    start = stamp if start is None else start
                    seconds = float((stamp - start) * stream.time_base)
                if seconds > MOST_SECONDS or count > _MOST_FRAMES:
                    raise Unreadable(
                        f"it is longer than the limit of {MOST_SECONDS} s; cut out each approach"
                    )
                yield seconds, frame, stream
                count += 1
    except av.FFmpegError:
        cause = (
            _DAMAGED.format(count) if count else "it is cut short, or is no video; copy it again"
        )
        raise Unreadable(cause) from None


def _video_of(clip: Any) -> Any:
    stream = clip.streams.best("video")
    if stream is None or stream.codec_context is None:
        raise Unreadable("it holds no picture that can be decoded; convert it to MP4")
    if stream.codec_context.width * stream.codec_context.height > MOST_PIXELS:
        raise Unreadable("its frames are larger than the limit of 4K; scale it down")
    stream.codec_context.thread_count = 1
    # Or the decoder would paint over lost parts of a face.
    stream.codec_context.options = {"err_detect": "explode", "max_pixels": str(2 * MOST_PIXELS)}
    return stream


def _decoded(clip: Any, stream: Any) -> "Iterator[VideoFrame]":
    import av

    # A recording may start between two key frames, and cannot be shown until the next.
    first_key = None
    for packet in clip.demux():
        is_video = packet.stream is stream
        if first_key is None and is_video and packet.is_keyframe:
            first_key = packet.pts or 0
        is_too_early = first_key is None or (
            is_video and packet.pts is not None and packet.pts < first_key
        )
        if packet.is_corrupt and not is_too_early:
            raise av.InvalidDataError(0, "a packet is cut short")
        with suppress(av.InvalidDataError) if is_too_early else nullcontext():
            yield from packet.decode() if is_video else ()


def _as_shown(frame: "VideoFrame", stream: Any) -> Image:
    """With square pixels, and turned or mirrored as its display matrix says."""
    aspect = stream.sample_aspect_ratio or Fraction(1)
    if not 1 / _MOST_STRETCH <= aspect <= _MOST_STRETCH:
        raise Unreadable(f"its pixels have the odd shape {aspect}; convert it to square ones")
    image = frame.to_ndarray(
        format="bgr24", width=int(frame.width * aspect), interpolation="BICUBIC"
    )
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:
        (a, b, _), (c, d, _), _ = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3).tolist()
        if abs(b) > abs(a):
            image, a, d = image.swapaxes(0, 1), c, b
        image = image[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1]
    return np.ascontiguousarray(image, np.uint8)
