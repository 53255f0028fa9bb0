"""Which plugins there are, found without importing any."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from stand.common.errors import StandError, suggestion
from stand.common.text import name_key
from stand.common.validation import read_toml
from stand.engine.binaries import external_weights
from stand.engine.plugins_folder import (
    ALGORITHMS,
    FAULTS,
    Contents,
    Unused,
    read_plugins_folder,
    target_of,
)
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
class Offer:
    """An algorithm that the user has not `asked_for` by name may be passed over."""

    algorithm: Algorithm
    asked_for: bool

    @property
    def is_users(self) -> bool:
        """Whether they have named it, or brought its code or its model."""
        algorithm = self.algorithm
        return (
            self.asked_for or algorithm.source.origin != "bundled" or "model" in algorithm.overrides
        )


def offers(project: Project) -> list[Offer]:
    """The plugins and their variants, or those of them that `only` names."""
    contents = read_plugins_folder(project.plugins)
    sources = _bundled() | _own_sources(contents, ALGORITHMS)
    found = {name: Algorithm(name, source, {}, "") for name, source in sources.items()}
    found = _dropped_models(project, contents) | found
    plugins = _presets(found) | found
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
        Offer(found[name], name in project.only or name in project.algorithms)
        for name in sorted(set(project.only) or found)
    ]


def settings_of(algorithm: Algorithm) -> tuple[dict[str, Any], str]:
    """The settings that the plugin's config.toml and stand.toml give, and those files' names."""
    source = algorithm.source
    folders = [source.path] if source.path else []
    if source.import_root:
        folders.insert(0, source.import_root / source.location.package)
    elif source.entry and (package := find_spec(source.location.package)):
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
    return _own_sources(read_plugins_folder(plugins), FAULTS)


def named_faults(project: Project) -> list[Source]:
    """Those that an entry point names as perturbations, and that are no algorithms too."""
    contents = read_plugins_folder(project.plugins)
    faults = _own_sources(contents, FAULTS).values()
    return [source for source in faults if source not in contents.sources[ALGORITHMS]]


def unused_in_folder(project: Project) -> list[Unused]:
    contents = read_plugins_folder(project.plugins)
    models = (_other_use(model, project, contents) for model in contents.models)
    weights = {name for model in contents.models for name in external_weights(model)}
    others = (
        Unused(each.path, f"{project.file} names it in a setting.", intended=True)
        if _is_named_in_settings(each.path, project)
        else each
        for each in contents.unused
        if each.path.name not in weights
    )
    return sorted([*others, *filter(None, models)])


def is_yunet(name: str) -> bool:
    return "yunet" in name.lower()


def yunet_at_hand(project: Project, models: Iterable[str] = ()) -> str | None:
    """The detector that was named, or else a YuNet of the algorithms or the plugins folder."""
    if project.detector:
        if not project.detector.is_file():
            raise StandError(f"The detector {project.detector} does not exist. Name a YuNet model.")
        return str(project.detector.absolute())
    named = [table.get("detector") for table in project.algorithms.values()]
    named.append(project.algorithms.get("yunet", {}).get("model"))
    paths = [
        project.home / Path(name).expanduser()
        for name in (*models, *named)
        if isinstance(name, str) and is_yunet(name)
    ]
    paths += [
        path.absolute() for path in sorted(project.plugins.glob("*.onnx")) if is_yunet(path.name)
    ]
    return next((str(path) for path in paths if path.is_file()), None)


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


def _own_sources(contents: Contents, group: str) -> dict[str, Source]:
    """A package that is both dropped in and installed runs from the folder, where it is edited."""
    dropped = contents.sources[group]
    known = {(source.name, source.entry) for source in dropped}
    return _merged([*dropped, *(s for s in _installed(group) if (s.name, s.entry) not in known)])


def _installed(group: str) -> Iterator[Source]:
    for entry in entry_points(group=group):
        package = f"package {entry.dist.name}" if entry.dist else entry.value
        yield Source(entry.name, package, entry=target_of(entry), problem=name_problem(entry.name))


def _dropped_models(project: Project, contents: Contents) -> dict[str, Algorithm]:
    """Each is a variant of the onnx plugin, under its file's name."""
    onnx = _bundled().get("onnx")
    return {
        path.stem: Algorithm(path.stem, onnx, {"model": from_home(path, project)}, "")
        for path in contents.models
        if onnx and not _other_use(path, project, contents)
    }


def from_home(file: Path | str, project: Project) -> str:
    """As stand.toml would name it, so that moving the project changes no setting."""
    path = Path(file).absolute()
    return (
        path.relative_to(project.home) if path.is_relative_to(project.home) else path
    ).as_posix()


def _other_use(model: Path, project: Project, contents: Contents) -> Unused | None:
    """Why a model in the plugins folder is no algorithm of its own."""
    if _is_named_in_settings(model, project):
        return Unused(model, f"{project.file} names it in a setting.", intended=True)
    if is_yunet(model.name):
        return Unused(model, "It is the face detector for ONNX models.", intended=True)
    if name_key(model.stem) in {name_key(each.name) for each in contents.sources[ALGORITHMS]}:
        return Unused(model, "It is taken for the weights of the plugin of that name.", True)
    if model.stem not in PRESETS and name_key(model.stem) in BUNDLED:
        return Unused(model, "A bundled plugin has that name. Rename it.")
    problem = name_problem(model.stem)
    return Unused(model, problem) if problem else None


def _is_named_in_settings(path: Path, project: Project) -> bool:
    values = (value for table in project.algorithms.values() for value in table.values())
    named = (os.path.normpath(project.home / value) for value in values if isinstance(value, str))
    return any(Path(each).is_relative_to(os.path.normpath(path.absolute())) for each in named)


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
