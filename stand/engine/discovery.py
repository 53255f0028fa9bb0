"""Which plugins there are, found without importing any."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from stand.common.errors import StandError, suggestion
from stand.common.text import name_key, printable
from stand.common.validation import read_toml
from stand.engine.tasks import Algorithm, Source
from stand.project import Project
from stand.store.results import name_problem

BUNDLED = (
    "cascade",
    "command",
    "dlib",
    "eigenfaces",
    "lbp",
    "onnx",
    "pixels",
    "yunet",
    "compreface",
    "deepface-server",
    "frte",
    "insightface-server",
)
PRESETS = ("arcface", "sface")
"""The bundled onnx plugin with this `preset`. A plugin or variant of the same name replaces one."""

_PLUGIN_CONFIG = "config.toml"
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Candidate:
    """An algorithm that the user has not `asked_for` by name may be passed over."""

    algorithm: Algorithm
    asked_for: bool


def candidates(project: Project) -> list[Candidate]:
    """The plugins and their variants, or those of them that `only` names."""
    sources = _bundled() | _merged([*_in_folder(project.plugins), *_installed("stand.algorithms")])
    found = {name: Algorithm(name, source, {}, "") for name, source in sources.items()}
    plugins = _presets(sources) | found
    for name, table in project.algorithms.items():
        where = f"{project.file}: [algorithms.{name}]"
        plugin = str(table.get("plugin", name))
        if plugin not in plugins:
            raise StandError(
                f'{where}: there is no plugin "{plugin}". {suggestion(plugin, plugins)} '
                'A variant says which plugin it runs with plugin = "NAME".'
            )
        if problem := name_problem(name):
            raise StandError(f"{where}: {problem}")
        if twin := next((n for n in found if name_key(n) == name_key(name) and n != plugin), None):
            raise StandError(f'{where}: the name "{twin}" is taken. Choose another.')
        overrides = {key: value for key, value in table.items() if key != "plugin"}
        base = plugins[plugin]
        found[name] = Algorithm(name, base.source, base.overrides | overrides, where)
    found |= _presets(found)
    for name in project.environments.keys() - found.keys():
        raise StandError(
            f"{project.file}: [environments.{name}] names no algorithm. {suggestion(name, found)}"
        )
    for name in project.only:
        if "," in name:
            raise StandError(f'There is no algorithm "{name}". Give --only once for each name.')
        if name not in found:
            raise StandError(f'There is no algorithm "{name}". {suggestion(name, found)}')
    return [
        Candidate(found[name], name in project.only or name in project.algorithms)
        for name in sorted(set(project.only) or found)
    ]


def settings_of(algorithm: Algorithm) -> tuple[dict[str, Any], str]:
    """The settings that the plugin's config.toml and stand.toml give, and those files' names."""
    source = algorithm.source
    folders = [source.path] if source.path else []
    if source.entry and (package := find_spec(re.split(r"[.:\s]", source.entry)[0])):
        folders = [Path(folder) for folder in package.submodule_search_locations or ()]
    file = next((f / _PLUGIN_CONFIG for f in folders if (f / _PLUGIN_CONFIG).is_file()), None)
    if source.origin == "bundled" and "preset" in algorithm.overrides:
        file = None  # it describes another model
    files = file, algorithm.overrides and algorithm.overridden_in
    where = (
        " or ".join(str(each) for each in files if each)
        or f"[algorithms.{algorithm.name}] in stand.toml"
    )
    return (read_toml(file) if file else {}) | algorithm.overrides, where


def fault_sources(plugins: Path) -> dict[str, Source]:
    """Everything that a tree could name as a perturbation."""
    return _merged([*_in_folder(plugins), *installed_faults()])


def installed_faults() -> list[Source]:
    return list(_installed("stand.faults"))


def _bundled() -> dict[str, Source]:
    # A wheel carries them inside the package; a checkout has them beside it.
    home = _PACKAGE / "bundled"
    home = home if home.is_dir() else _PACKAGE.parent / "plugins"
    paths = {
        name: home / name if (home / name).is_dir() else home / f"{name}.py" for name in BUNDLED
    }
    return {name: Source(name, "bundled", path) for name, path in paths.items() if path.exists()}


def _presets(taken: Iterable[str]) -> dict[str, Algorithm]:
    onnx, used = _bundled().get("onnx"), set(map(name_key, taken))
    free = [name for name in PRESETS if name not in used]
    return {name: Algorithm(name, onnx, {"preset": name}, "") for name in free if onnx}


def _in_folder(folder: Path) -> Iterator[Source]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        name = path.name.removesuffix(".py")
        if name.startswith((".", "_", "test_")) or name == "conftest":
            continue
        source = Source(
            printable(name), printable(path), path.absolute(), problem=name_problem(name)
        )
        if (path.suffix == ".py" and path.is_file()) or (path / "__init__.py").is_file():
            yield source
        elif path.is_dir() and any(path.glob("*.py")):
            mend = "Give the file with the hooks that name, or start the folder's name with _."
            yield replace(source, problem=f"{path} has no __init__.py. {mend}")


def _installed(group: str) -> Iterator[Source]:
    for entry in entry_points(group=group):
        package = f"package {entry.dist.name}" if entry.dist else entry.value
        yield Source(entry.name, package, entry=entry.value, problem=name_problem(entry.name))


def _merged(sources: Iterable[Source]) -> dict[str, Source]:
    """One source per name. Case is ignored, since result files may land where it is."""
    merged: dict[str, Source] = {}
    for source in sources:
        first = merged.setdefault(name_key(source.name), source)
        if first is not source:
            clash = f"{first.origin} and {source.origin} share one name. Rename or remove one."
            merged[name_key(source.name)] = replace(first, problem=clash)
    return {source.name: source for source in merged.values()}


def bundled_path(name: str) -> Path | None:
    return source.path if (source := _bundled().get(name)) else None
