"""Digests of all that a plugin's answers depend on, so that a stale cache is never used."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from stand._version import __version__
from stand.common.errors import StandError
from stand.common.files import digest, file_digest
from stand.data.folders import files
from stand.engine.tasks import Source
from stand.engine.worker.importing import NAMESPACE

_CODE_SUFFIXES = (".py", ".so", ".pyd", ".dll", ".dylib")


def own_files(source: Source, module: ModuleType) -> tuple[str, str]:
    """Digests of the plugin's code, and of the other files in its folder."""
    if source.path:
        root = source.path
    else:
        top = sys.modules[module.__name__.partition(".")[0]]
        root = Path(next(iter(getattr(top, "__path__", ())), None) or top.__file__ or "")
    found = files(root) if root.is_dir() else {root.name: root}
    if source.path:  # helpers that it may import only later, inside a hook
        found |= {f"../{path.name}": path for path in sorted(root.parent.glob("_*.py"))}
    digests = [(name, file_digest(path)) for name, path in found.items() if path.exists()]
    code = [entry for entry in digests if entry[0].endswith(_CODE_SUFFIXES)]
    return digest(code), digest(digests)


def model_digests(declared: object) -> dict[str, str]:
    paths = [declared] if isinstance(declared, str | os.PathLike) else declared
    if not isinstance(paths, Iterable):
        raise StandError(f"model_files is {declared!r}. Make it a list of paths.")
    found: dict[str, str] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise StandError(f"its model file {path} does not exist. Check the path.")
        members = files(path).values() if path.is_dir() else [path]
        found |= {str(member): file_digest(member) for member in members}
    return found


def named_files(settings: Iterable[object]) -> Iterator[str]:
    """Digests of the files that settings name, for plugins that forget to declare them."""
    for value in settings:
        if isinstance(value, list | tuple):
            yield from named_files(value)
        elif isinstance(value, str | Path) and os.path.isfile(value):  # noqa: PTH113 (never raises)
            yield file_digest(Path(value))


def libraries() -> tuple[dict[str, str], str]:
    """The versions of the imported packages, and a digest of those that an edit could change."""
    versions, editable = {"stand": __version__}, []
    for name, module in sorted(sys.modules.items()):
        top = name.partition(".")[0]
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if (
            not isinstance(file, str)
            or top in sys.stdlib_module_names
            or top in ("stand", NAMESPACE)
        ):
            continue
        version = getattr(sys.modules.get(top), "__version__", None)
        if isinstance(version, str) and ("site-packages" in file or "dist-packages" in file):
            versions[top] = version
        elif not top.startswith("_") and Path(file).is_file():
            editable.append((name, file_digest(Path(file))))
    return versions, digest(versions, editable)
