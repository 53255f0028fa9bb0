"""The quality of a stored run's images, worked out when a command first needs it."""

from dataclasses import replace
from pathlib import Path

from stand.common.errors import Unreadable
from stand.common.files import file_digest
from stand.common.progress import notice
from stand.common.text import counted, first_few
from stand.data.images.clips import is_frame, load_picture
from stand.data.images.decoding import encode
from stand.data.images.places import file_of, folders_of
from stand.engine.discovery import yunet_at_hand
from stand.engine.session import start_engine
from stand.engine.tasks import ImageFile
from stand.model.result import DISTRACTOR, Entry, Result
from stand.project import Project
from stand.protocols.measuring import from_file, from_pixels


def with_measures_of(run: Result, project: Project, wanted: set[str] | None) -> Result:
    """With the `wanted` measures, or all that can be had. The stored file stays as it is."""
    entries, folders = [*run.tests, *run.references], folders_of(run.setup, run.path)
    homes = [folders[at >= len(run.tests)] if folders else Path() for at in range(len(entries))]
    entries = from_file(
        project.quality,
        entries,
        [(Path(h.name) / e.image).as_posix() for h, e in zip(homes, entries, strict=True)],
    )
    if wanted is not None:
        wanted = wanted - {each.name for entry in entries for each in entry.measures}
    if folders and wanted != set():
        with start_engine(project) as engine:
            scratch = engine.scratch.folder()
            found = {
                at: _file(homes[at], entry, scratch / f"{at}.png")
                for at, entry in enumerate(entries)
                if not entry.image.startswith(DISTRACTOR)
            }
            if lost := [entries[at].image for at, file in found.items() if file is None]:
                notice(
                    f"{counted(len(lost), 'photo')} changed or went since the run: "
                    f"{first_few(lost)}."
                )
            detector = yunet_at_hand(
                project, (model.name for model in (run.plugin.models if run.plugin else ()))
            )
            entries = from_pixels(
                engine, entries, {at: file for at, file in found.items() if file}, detector, wanted
            )
    return replace(
        run, tests=tuple(entries[: len(run.tests)]), references=tuple(entries[len(run.tests) :])
    )


def _file(folder: Path, entry: Entry, spare: Path) -> ImageFile | None:
    try:
        if is_frame(path := file_of(folder, entry)):
            spare.write_bytes(encode(load_picture(path)))
            return ImageFile(str(spare), file_digest(spare))
        content = file_digest(path)
    except (OSError, Unreadable):
        return None
    return (
        ImageFile(str(path.absolute()), content) if content.startswith(entry.digest or "") else None
    )
