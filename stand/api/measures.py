"""The quality of a stored run's images, worked out when a command first needs it."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from stand.common.errors import Unreadable
from stand.common.files import file_digest
from stand.common.progress import notice
from stand.common.text import counted, first_few
from stand.data.images.clips import is_frame, load_picture
from stand.data.images.decoding import encode
from stand.data.images.places import file_of, folders_of, moved, path_of
from stand.engine.command import start_engine
from stand.engine.discovery import detector_at_hand
from stand.engine.tasks import ImageFile
from stand.model.entries import CROWD, DISTRACTOR, Entry
from stand.model.result import Result
from stand.project import Project
from stand.protocols.measuring import from_file, from_pixels


def with_measures_of(run: Result, project: Project, wanted: set[str] | None) -> Result:
    """With the `wanted` measures, or all that can be had. The stored file stays as it is."""
    folders = folders_of(run.setup, run.path) or (None, None)
    attacks = [each for each in run.probe_sets if each.name != CROWD]  # which meets no gate
    probe_folders = (
        moved(path_of(each.folder), run.setup.results_folder, run.path) if each.folder else None
        for each in attacks
    )
    sides = [run.tests, run.references, *(each.tests for each in attacks)]
    homes = [
        home for home, side in zip([*folders, *probe_folders], sides, strict=True) for _ in side
    ]
    entries = [entry for side in sides for entry in side]
    names = [
        Path(h.name if h else "", e.image).as_posix() for h, e in zip(homes, entries, strict=True)
    ]
    entries = from_file(project, entries, names)
    if wanted is not None:
        wanted = wanted - {each.name for entry in entries for each in entry.measures}
    if any(folders) and wanted != set():
        with start_engine(project) as engine:
            scratch = engine.scratch.folder()
            found = {
                at: _file(home, entry, scratch / f"{at}.png")
                for at, (home, entry) in enumerate(zip(homes, entries, strict=True))
                if home and not entry.image.startswith(DISTRACTOR)
            }
            if lost := [entries[at].image for at, file in found.items() if file is None]:
                notice(
                    f"{counted(len(lost), 'photo')} changed or went since the run: "
                    f"{first_few(lost)}."
                )
            models = (model.name for model in (run.plugin.models if run.plugin else ()))
            files = {at: file for at, file in found.items() if file}
            entries = from_pixels(engine, entries, files, detector_at_hand(project, models), wanted)
    measured = iter(entries)
    tests, references, *probes = (tuple(islice(measured, len(side))) for side in sides)
    new = {each.name: replace(each, tests=own) for each, own in zip(attacks, probes, strict=True)}
    probe_sets = tuple(new.get(each.name, each) for each in run.probe_sets)
    return replace(run, tests=tests, references=references, probe_sets=probe_sets)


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
