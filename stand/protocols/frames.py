"""Tests as frames of attempts: by their names, or sampled from clips."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.common.progress import progress
from stand.data.databases.attempts import attempt_of, no_attempts
from stand.data.databases.database import read_photo
from stand.data.images.clips import FRAME_MARK, SUFFIXES
from stand.engine.command import Engine
from stand.engine.tasks import SampleClip
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT


def as_frames(
    engine: Engine, tests: Sequence[Photo], way: str | None, required: bool = True
) -> list[Photo]:
    if way is None:
        return list(tests)
    if way == "videos":
        tests = [frame for own in frames_of(engine, tests) for frame in own]
    names = [attempt_of(photo.name, photo.subject, way) for photo in tests]
    if (
        required
        and not any(names)
        and not any(photo.path.suffix.lower() in SUFFIXES for photo in tests if way == "videos")
    ):
        raise no_attempts(way)
    return [
        replace(photo, groups=(*(g for g in photo.groups if g[0] != ATTEMPT), (ATTEMPT, name)))
        if name
        else photo
        for photo, name in zip(tests, names, strict=True)
    ]


def frames_of(engine: Engine, tests: Sequence[Photo]) -> list[list[Photo]]:
    """Those of each clip. A photo is its own one frame.

    Each clip is read in a decoder, so that one which hangs or crashes it costs only itself.
    """
    clips = {at: photo for at, photo in enumerate(tests) if photo.path.suffix.lower() in SUFFIXES}
    rate, frames = engine.project.frames_per_second, {}
    scratch = engine.scratch.folder()
    with engine.session("clips") as session, progress("clips", len(clips)) as advance:
        for at, clip in clips.items():
            frames[at] = session.submit([SampleClip(str(clip.path), rate, str(scratch / str(at)))])
        found: dict[int, list[Photo]] = {}
        for at, clip in clips.items():
            (outcome,) = frames[at]().outcomes
            found[at] = [
                replace(
                    read_photo(Path(file), f"{clip.name}{FRAME_MARK}{number}", clip.subject),
                    groups=clip.groups,
                    clip=clip.digest,
                )
                for number, file in outcome.value or ()
            ] or [replace(clip, problem=outcome.message or "it has no frames")]
            advance(1)
    return [found.get(at, [photo]) for at, photo in enumerate(tests)]
