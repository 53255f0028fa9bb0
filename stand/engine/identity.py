"""Digests of all that a plugin's answers depend on, so that a stale cache is never used."""

import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from stand._version import __version__
from stand.common.files import digest, file_digest
from stand.common.text import printable
from stand.data.databases.folders import files
from stand.data.models.formats import why_no_detector
from stand.engine.binaries import external_weights, is_installed
from stand.engine.descriptions import Description, Source
from stand.engine.tasks import Load
from stand.model.dataset import Cropping, Finder
from stand.worker.importing import NAMESPACE
from stand.worker.loading import Inventory, Report

_CODE_SUFFIXES = (".py", ".so", ".pyd", ".dll", ".dylib")


def describe(task: Load, report: Report) -> Description:
    """Add the digests to a worker's report. This runs on the machine that the worker is on."""
    found: dict[str, Any] = dict(report)
    if cropping := found.get("cropping"):
        found["cropping"] = Cropping(finder := Finder(*cropping[0]), *cropping[1:])
        if problem := why_no_detector(Path(finder.model)):
            return Description(found["kinds"], problem=problem, unavailable=True)
    if not (inventory := found.pop("inventory", None)):
        return Description(**found)
    if task.mirror:
        found["settings"] = found["settings"] | {"--mirror": "true"}
    models = model_digests(inventory["models"] | {path: path for path in inventory["named_files"]})
    sources, folder = own_files(task.source, inventory)
    parts = found["settings"], list(models.values()), found["version"], found["scores"]
    code = digest(task.source.name, sources, *parts)
    if task.source.import_root:  # an edit may point the same name at another class
        code = digest(code, task.source.entry)
    libraries, environment = _libraries(inventory)
    return Description(
        **found,
        code=code[:16],
        key=digest(code, task.source.entry, folder, environment),
        libraries=libraries,
        models={printable(name): value for name, value in models.items()},
    )


def own_files(source: Source, inventory: Inventory) -> tuple[str, str]:
    """Digests of the plugin's code, and of the other files in its folder."""
    root = Path(inventory["root"])
    found = files(root) if root.is_dir() else {root.name: root}
    if source.import_root:  # the project's other packages, as far as it uses them
        files_used = (Path(file) for _, file, _ in inventory["modules"])
        found |= {
            f"../{path.relative_to(source.import_root).as_posix()}": path
            for path in files_used
            if path.is_relative_to(source.import_root) and not path.is_relative_to(root)
            if not is_installed(str(path))
        }
    elif source.path:
        found |= {f"../{path.name}": path for path in _helpers(root, found.values())}
    digests = [(name, file_digest(path)) for name, path in found.items() if path.exists()]
    code = [entry for entry in digests if entry[0].endswith(_CODE_SUFFIXES)]
    return digest(code), digest(digests)


def _helpers(root: Path, own: Iterable[Path]) -> list[Path]:
    """Those beside it that its source names, since it may import them only later, in a hook."""
    others, named = set(root.parent.glob("_*.py")), list[Path]()
    unread = [path for path in own if path.suffix == ".py" and path.exists()]
    while unread and others:
        words = set(re.findall(rb"\w+", unread.pop().read_bytes()))
        new = [path for path in others if path.stem.encode() in words or not path.stem.isascii()]
        others, named, unread = others.difference(new), named + new, unread + new
    return sorted(named)


def model_digests(models: dict[str, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, location in models.items():
        members = files(path) if (path := Path(location)).is_dir() else {"": path}
        found |= {str(Path(name, inner)): model_digest(file) for inner, file in members.items()}
        for weights in external_weights(path) if path.is_file() else ():
            found[str(Path(name).parent / weights)] = model_digest(path.parent / weights)
    return found


def model_digest(file: Path) -> str:
    """A model is large, and its digest is asked for again and again."""
    state = file.stat()
    return _digest_at(file, state.st_size, state.st_mtime_ns, state.st_ctime_ns, state.st_ino)


@lru_cache(16)
def _digest_at(file: Path, *_state: int) -> str:
    return file_digest(file)


def _libraries(inventory: Inventory) -> tuple[dict[str, str], str]:
    """The versions of the imported packages, and a digest that adds those an edit could change."""
    versions, editable = {"stand": __version__, "python": inventory["python"]}, []
    for name, file, version in inventory["modules"]:
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names or top in ("stand", "pluggy", NAMESPACE):
            continue
        if version is not None and ("site-packages" in file or "dist-packages" in file):
            versions[top] = version
        elif not top.startswith("_") and Path(file).is_file():
            editable.append((name, file_digest(Path(file))))
    return versions, digest(versions, editable)
