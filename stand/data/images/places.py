"""Where a run's images are now, and the names by which a user knows them."""

import os
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from stand.common.text import printable
from stand.model.entries import DISTRACTOR, Entry
from stand.model.result import Setup


def folders_of(setup: Setup, result: Path | None) -> tuple[Path, Path] | None:
    """Those of the tests and of the references. If they moved with the results, so does this."""
    if not (setup.test_folder and setup.reference_folder):
        return None
    tests, references = (
        moved(path_of(folder), setup.results_folder, result)
        for folder in (setup.test_folder, setup.reference_folder)
    )
    return tests, references


def file_of(folder: Path, entry: Entry) -> Path:
    return folder / (os.fsdecode(unquote_to_bytes(entry.file)) if entry.file else entry.image)


def prefixes(folders: tuple[Path, Path] | None) -> tuple[str, str]:
    """The shortest ends of two folders' paths that tell them apart. One folder needs none."""
    if folders is None or folders[0] == folders[1]:
        return "", ""
    first, second = (folder.absolute().parts[1:] for folder in folders)
    depth = next((n for n in range(1, len(first) + 1) if first[-n:] != second[-n:]), 1)
    return printable("/".join(first[-depth:])) + "/", printable("/".join(second[-depth:])) + "/"


def full_name(prefix: str, image: str) -> str:
    return image if image.startswith(DISTRACTOR) else prefix + image


def path_of(uri: str) -> Path:
    parts = urlsplit(uri)
    folder = os.fsdecode(unquote_to_bytes(parts.path))
    if os.name == "nt":  # file:///C:/photos, or file://server/share
        folder = f"//{parts.netloc}{folder}" if parts.netloc else folder.lstrip("/")
    return Path(folder)


def moved(folder: Path, results_then: str | None, result: Path | None) -> Path:
    if result is None:
        return folder
    homes = list(result.absolute().parents)
    if results_then:
        then, now = path_of(results_then), homes[homes[0].name == "history"]
        # The folder that held both then is as many steps above the results now.
        for old, new in zip((then, *then.parents), (now, *now.parents), strict=False):
            if folder.is_relative_to(old):
                return there if (there := new / folder.relative_to(old)).is_dir() else folder
    # Older results do not say where they were made.
    tries = (folder, *(home / folder.name for home in homes[:3]))
    return next((each for each in tries if each.is_dir()), folder)
