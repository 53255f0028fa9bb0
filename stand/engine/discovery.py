"""Which plugins there are, found without importing any."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

from stand.common.errors import StandError, suggestion
from stand.common.text import name_key
from stand.common.validation import read_toml
from stand.data.models.formats import DETECTORS, Role, role_of, why_no_detector
from stand.data.models.known import FETCHED_UNASKED
from stand.data.models.settings import PRESETS, from_home, with_implied
from stand.engine.binaries import external_weights
from stand.engine.descriptions import Algorithm, Source, Traits
from stand.engine.plugins_folder import (
    ALGORITHMS,
    FAULTS,
    Contents,
    Unused,
    read_plugins_folder,
    target_of,
)
from stand.engine.tasks import Form
from stand.model.dataset import Cropping, Finder
from stand.project import Project
from stand.store.results import name_problem

_USUAL_SIZE = 112, 112
_PLUGIN_CONFIG = "config.toml"
_PACKAGE = Path(__file__).parents[1]

BUNDLED = {name: Traits(**own) for name, own in read_toml(_PACKAGE / "bundled.toml").items()}


@dataclass(frozen=True)
class Offer:
    """An algorithm that the user has not `asked_for` by name may be passed over."""

    algorithm: Algorithm
    asked_for: bool

    @property
    def is_users(self) -> bool:
        """Whether they have named it, or brought its code, its settings or its model."""
        source = self.algorithm.source
        if self.asked_for or not (source.traits and source.path):
            return True
        is_configured = (
            self.algorithm.name == source.name and (source.path / _PLUGIN_CONFIG).exists()
        )
        return is_configured or "model" in self.algorithm.overrides

    @property
    def runs(self) -> str:
        """As in `Traits`."""
        traits = self.algorithm.source.traits
        if self.is_users or not traits or self.algorithm.name == FETCHED_UNASKED:
            return "always"
        return traits.runs


def offers(project: Project) -> list[Offer]:
    """The plugins and their variants, or those of them that `only` names."""
    contents = read_plugins_folder(project.plugins)
    sources = _bundled() | _own_sources(contents, ALGORITHMS)
    found = {name: Algorithm(name, source, {}, "") for name, source in sources.items()}
    found |= _dropped_models(project, contents)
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
        Offer(_with_its_model(found[name], project), name in (*project.only, *project.algorithms))
        for name in sorted(set(project.only) or found)
    ]


def settings_of(algorithm: Algorithm) -> tuple[dict[str, Any], str]:
    """The settings that the model, config.toml and stand.toml give, and those files' names."""
    source = algorithm.source
    folders = [source.path] if source.path else []
    if source.import_root:
        folders.insert(0, source.import_root / source.location.package)
    elif source.entry and (package := find_spec(source.location.package)):
        folders = [Path(folder) for folder in package.submodule_search_locations or ()]
    file = next((f / _PLUGIN_CONFIG for f in folders if (f / _PLUGIN_CONFIG).is_file()), None)
    if algorithm.implied:
        file = None  # it describes another model
    files = file, algorithm.overrides and algorithm.overridden_in
    where = (
        " or ".join(str(each) for each in files if each)
        or f"[algorithms.{algorithm.name}] in stand.toml"
    )
    return (read_toml(file) if file else algorithm.implied) | algorithm.overrides, where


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


def detector_at_hand(project: Project, models: Iterable[str] = ()) -> str | None:
    """The one that was named, or else one of these `models`, the algorithms or the folder."""
    if project.detector:
        if problem := why_no_detector(project.detector):
            raise StandError(problem)
        return str(project.detector.absolute())
    tables = project.algorithms.values()
    named = [table.get(key) for key in ("detector", "model") for table in tables]
    used, others = (
        [project.home / Path(name).expanduser() for name in names if isinstance(name, str)]
        for names in (models, named)
    )
    others += sorted(project.plugins.absolute().glob("*.onnx"))
    # YuNet comes first, as it is much the quicker.
    found = chain(used, (path for role in DETECTORS for path in others if role_of(path) is role))
    return next((str(path) for path in found if not why_no_detector(path)), None)


def _bundled() -> dict[str, Source]:
    # A wheel carries them inside the package; a checkout has them beside it.
    home = _PACKAGE / "bundled"
    home = home if home.is_dir() else _PACKAGE.parent / "plugins"
    paths = {
        name: home / name if (home / name).is_dir() else home / f"{name}.py" for name in BUNDLED
    }
    return {
        name: Source(name, "bundled", path, traits=BUNDLED[name])
        for name, path in paths.items()
        if path.exists()
    }


def _opener(role: Role) -> Source | None:
    return next((s for s in _bundled().values() if s.traits and s.traits.opens == role), None)


def _presets(taken: Iterable[str]) -> dict[str, Algorithm]:
    """A plugin or a variant of the same name replaces one."""
    source, used = _opener(Role.ONNX), set(map(name_key, taken))
    free = [name for name in PRESETS if name not in used]
    return {name: Algorithm(name, source, {"preset": name}, "") for name in free if source}


def _with_its_model(algorithm: Algorithm, project: Project) -> Algorithm:
    """A model that cannot be used costs only its own algorithm."""
    source = algorithm.source
    if not (source.traits and source.traits.opens):
        return algorithm
    try:
        own, implied = with_implied(algorithm.overrides, Role(source.traits.opens), project.home)
    except StandError as error:
        return replace(algorithm, source=replace(source, problem=str(error)))
    return replace(algorithm, overrides=own, implied=implied)


def _own_sources(contents: Contents, group: str) -> dict[str, Source]:
    """A package that is both dropped in and installed runs from the folder, where it is edited."""
    bundled = {source.path for source in _bundled().values()}
    dropped = [source for source in contents.sources[group] if source.path not in bundled]
    known = {(source.name, source.entry) for source in dropped}
    return _merged([*dropped, *(s for s in _installed(group) if (s.name, s.entry) not in known)])


def _installed(group: str) -> Iterator[Source]:
    for entry in entry_points(group=group):
        package = f"package {entry.dist.name}" if entry.dist else entry.value
        yield Source(entry.name, package, entry=target_of(entry), problem=name_problem(entry.name))


def _dropped_models(project: Project, contents: Contents) -> dict[str, Algorithm]:
    """Each is a variant of the plugin that opens it, under its file's or its folder's name."""
    return {
        _name_of(path): Algorithm(
            _name_of(path), source, {"model": from_home(path, project.home)}, ""
        )
        for path in contents.models
        if not _other_use(path, project, contents) and (source := _opener(role_of(path)))
    }


def _name_of(model: Path) -> str:
    return model.name if model.is_dir() else model.stem


def _other_use(model: Path, project: Project, contents: Contents) -> Unused | None:
    """Why a model in the plugins folder is no algorithm of its own."""
    name, role = _name_of(model), role_of(model)
    if _is_named_in_settings(model, project):
        return Unused(model, f"{project.file} names it in a setting.", intended=True)
    if role is Role.OTHER:
        return Unused(model, "By its graph it is neither a recogniser, nor YuNet or SCRFD.", True)
    if name_key(name) in map(name_key, _own_sources(contents, ALGORITHMS)):
        return Unused(model, "It is taken for the weights of the plugin of that name.", True)
    if (traits := BUNDLED.get(name_key(name))) and (name, traits.opens) != (name_key(name), role):
        return Unused(model, "A bundled plugin has that name. Rename it.")
    first = next(each for each in contents.models if name_key(_name_of(each)) == name_key(name))
    if first != model:
        return Unused(model, f"{first.name} has the same name. Rename or remove one.")
    problem = name_problem(name)
    return Unused(model, problem) if problem else None


def _is_named_in_settings(path: Path, project: Project) -> bool:
    """A pack that lends its detector is still an algorithm."""
    settings = (each for table in project.algorithms.values() for each in table.items())
    values = (value for key, value in settings if key != "detector")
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


def expected_forms(project: Project, found: Iterable[Offer]) -> list[Form]:
    """Whole photos for the user's plugins, and faces as their first model will crop them."""
    models, takes_whole = [], False
    for algorithm in (each.algorithm for each in found if each.is_users):
        traits, settings = (
            algorithm.source.traits or Traits(),
            algorithm.implied | algorithm.overrides,
        )
        if "recogniser" in traits.kinds and not traits.opens:
            takes_whole = True
        elif "recogniser" in traits.kinds and "model" in settings:
            models.append(settings)
    forms: list[Form] = [None] if takes_whole else []
    return (
        [*forms, cropping] if models and (cropping := _cropping_by(models[0], project)) else forms
    )


def _cropping_by(settings: dict[str, Any], project: Project) -> Cropping | None:
    """As far as they tell before the model is loaded."""
    if settings.keys() & {"align", "size", "face", "detector_score", "folder"}:
        return None
    named = settings.get("detector")
    detector = detector_at_hand(project, [named] if isinstance(named, str) else ())
    is_it = detector and (named is None or Path(detector) == project.home / str(named))
    return Cropping(Finder(detector), _USUAL_SIZE) if detector and is_it else None
