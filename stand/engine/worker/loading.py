"""From a plugin's source and settings to an instance whose hooks can be called."""

import inspect
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from stand.api import Hooks, Unavailable
from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.text import shown
from stand.common.validation import checked_arguments, parameters, read_toml
from stand.engine.tasks import Algorithm, Description, Kind, Source
from stand.engine.worker import identity
from stand.engine.worker.calls import explain
from stand.engine.worker.importing import import_plugin, kinds_of, missing_module

_PLUGIN_CONFIG = "config.toml"


@dataclass(frozen=True)
class Hook:
    """A hook to call with all of its arguments, and the ones that the plugin looks at."""

    call: Any
    wants: frozenset[str]


def hooks_of(instance: Any) -> dict[str, Hook]:
    """A manager for each instance, so that no other plugin can answer in its place."""
    manager = pluggy.PluginManager("stand")
    manager.add_hookspecs(Hooks)
    manager.register(instance)
    return {
        name: Hook(caller, frozenset({*found[0].argnames, *found[0].kwargnames}))
        for name, caller in vars(manager.hook).items()
        if (found := caller.get_hookimpls())
    }


def load(algorithm: Algorithm, wanted: Kind | None) -> tuple[Description, dict[str, Hook]]:
    """A plugin that is found but cannot be made is described, with its problem."""
    try:
        module, holder = import_plugin(algorithm.source)
    except Unavailable as reason:
        return Description((), "", {}, shown(reason), unavailable=True), {}
    summary = (inspect.getdoc(holder) or module.__doc__ or "").strip().partition("\n")[0]
    found = Description(kinds_of(holder), shown(summary), _as_text(_defaults(holder)))
    if wanted not in (None, *found.kinds) or found.kinds == ("perturbation",):
        return found, {}
    try:
        settings = _settings(algorithm, module, holder)
        found = replace(found, settings=_as_text(_defaults(holder) | settings))
        instance = holder(**settings) if inspect.isclass(holder) else holder
        return _identified(found, algorithm.source, module, instance, settings), hooks_of(instance)
    except Unavailable as reason:
        return replace(found, problem=shown(reason), unavailable=True), {}
    except ModuleNotFoundError as error:
        problem = missing_module(error, algorithm.source)
    except Exception as error:
        problem = explain(error)
    return replace(found, problem=shown(f"It could not be loaded: {problem.rstrip('.')}.")), {}


def arguments_for(holder: Any, values: dict[str, Any], where: str) -> dict[str, Any]:
    if inspect.isclass(holder):
        return checked_arguments(holder, values, where)
    if values:
        raise StandError(f'{where} sets "{next(iter(values))}", but the plugin has no settings.')
    return {}


def _settings(algorithm: Algorithm, module: ModuleType, holder: Any) -> dict[str, Any]:
    package = module if algorithm.source.path else sys.modules[module.__name__.partition(".")[0]]
    files = (Path(folder, _PLUGIN_CONFIG) for folder in getattr(package, "__path__", ()))
    file = next((file for file in files if file.is_file()), None)
    places = [str(file)] * bool(file) + [algorithm.overridden_in] * bool(algorithm.overrides)
    where = " or ".join(places) or f"[algorithms.{algorithm.name}] in stand.toml"
    return arguments_for(holder, (read_toml(file) if file else {}) | algorithm.overrides, where)


def _defaults(holder: Any) -> dict[str, Any]:
    known = parameters(holder) if inspect.isclass(holder) else {}
    return {name: None if p.default is p.empty else p.default for name, p in known.items()}


def _as_text(settings: dict[str, Any]) -> dict[str, str]:
    def plain(value: object) -> str:
        return str(value).partition(" at 0x")[0]  # an address would differ between workers

    return {
        shown(name): shown(json.dumps(value, default=plain, ensure_ascii=False))
        for name, value in settings.items()
    }


def _identified(
    found: Description, source: Source, module: ModuleType, instance: Any, settings: dict[str, Any]
) -> Description:
    scores = getattr(instance, "scores", "similarity")
    if not isinstance(scores, str) or scores not in ("similarity", "distance"):
        raise StandError(f'its "scores" is {scores!r}. Make it "similarity" or "distance".')
    version = getattr(instance, "version", None)
    version = None if version is None else shown(version)
    models = identity.model_digests(getattr(instance, "model_files", ()))
    sources, folder = identity.own_files(source, module)
    code = digest(source.name, sources, found.settings, list(models.values()), version, scores)
    libraries, environment = identity.libraries()
    declared = {Path(model) for model in models}
    undeclared = [v for v in settings.values() if not (isinstance(v, str) and Path(v) in declared)]
    return replace(
        found,
        version=version,
        scores=scores,
        code=code[:16],
        key=digest(code, folder, environment, list(identity.named_files(undeclared))),
        libraries=libraries,
        models={shown(name): value for name, value in models.items()},
    )
