"""From a plugin's source and settings to an instance whose hooks can be called."""

from __future__ import annotations

import inspect
import json
import math
import os
import pkgutil
import sys
import types
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, Union, get_args, get_origin

from stand.common.arguments import keyword_arguments, parameters, plainly_converted
from stand.common.errors import StandError
from stand.common.text import printable, sentence
from stand.worker.calls import explain
from stand.worker.hooks import ELSEWHERE, Unavailable
from stand.worker.importing import Location, import_plugin, missing_module
from stand.worker.metrics import METRICS, is_metric, sign_of
from stand.worker.registering import Hook, hooks_of, kinds_of
from stand.worker.trace import OWN_MODULES

BATCH_SIZE, MOST_BATCH_SIZE = 32, 4096
_OF_A_PIPELINE = "pipeline", "cropping", "alternatives"


class Settings(NamedTuple):
    """A plugin's settings, and `where` the user wrote them.

    `converter` names a function that fits a value to an annotation, as "module:name". It is
    imported only for a value that is not of its declared type already.
    """

    values: dict[str, Any]
    where: str
    converter: str


class Inventory(TypedDict):
    """All that a plugin's answers may depend on, by absolute path. The stand takes digests."""

    root: str
    models: dict[str, str]
    named_files: list[str]
    modules: list[tuple[str, str, str | None]]
    python: str


class Report(TypedDict, total=False):
    """What a worker found in a plugin. One that could not be made has a `problem`."""

    kinds: tuple[str, ...]
    summary: str
    settings: dict[str, str]
    problem: str
    unavailable: bool
    version: str | None
    scores: str
    wants_path: bool
    wants_role: bool
    sends_to: str | None
    metric: str
    batch_size: int
    most_workers: int | None
    pipeline: dict[str, Any]
    alternatives: list[list[dict[str, Any]]]
    cropping: tuple[Any, ...] | None
    inventory: Inventory


def load(
    source: Location, settings: Settings, wanted: str | None
) -> tuple[Report, dict[str, Hook]]:
    """Import a plugin and, if it is of the `wanted` kind or any will do, make its instance."""
    try:
        module, holder, beside = import_plugin(source)
    except Unavailable as reason:
        return {"problem": printable(reason), "unavailable": True}, {}
    summary = (inspect.getdoc(holder) or module.__doc__ or "").strip().partition("\n")[0]
    kinds = kinds_of((holder, *beside))
    report = Report(kinds=kinds, summary=printable(summary), settings=_as_text(holder, {}))
    if wanted not in (None, *kinds) or kinds == ("perturbation",):
        return report, {}
    try:
        arguments = arguments_for(holder, settings)
        report["settings"] = _as_text(holder, arguments)
        instance: Any = holder(**arguments) if inspect.isclass(holder) else holder
        hooks = hooks_of((instance, *beside))
        if "embed" in hooks and all(hasattr(instance, name) for name in _OF_A_PIPELINE):
            report["pipeline"], report["cropping"] = instance.pipeline, instance.cropping
            report["alternatives"] = instance.alternatives
            report["settings"] = _as_text(holder, arguments | instance.pipeline)
        report |= _embedding_attributes(instance) if "embed" in hooks else _direction(instance)
        version = getattr(instance, "version", None)
        report["version"] = None if version is None else printable(version)
        report["wants_path"] = any("path" in hook.wants for hook in hooks.values())
        asks = any("role" in hook.wants for hook in hooks.values())
        report["wants_role"] = asks and bool(getattr(instance, "roles", True))
        report["sends_to"] = printable(getattr(instance, "sends_to", "")) or None
        report["inventory"] = inventory(
            source, module, instance, _with_defaults(holder, arguments).values()
        )
        return report, hooks
    except Unavailable as reason:
        return report | {"problem": printable(reason), "unavailable": True}, {}
    except ModuleNotFoundError as error:
        problem = missing_module(error, source)
    except Exception as error:
        problem = explain(error)
    return report | {"problem": printable(f"It could not be loaded: {sentence(problem)}")}, {}


def arguments_for(holder: Any, settings: Settings) -> dict[str, Any]:
    def convert(annotation: Any, value: object, where: str) -> Any:
        finite = not isinstance(value, float) or math.isfinite(value)
        is_union = get_origin(annotation) in (Union, getattr(types, "UnionType", Union))
        kinds = get_args(annotation) if is_union else (annotation,)
        if finite and (annotation is Any or type(value) in kinds):
            return value
        is_plain = not any(get_origin(kind) in (Annotated, Literal) for kind in kinds)
        if type(value) is int and float in kinds and is_plain and abs(value) < 2**53:
            return float(value)
        if ELSEWHERE in os.environ:  # where there is no pydantic
            return plainly_converted(annotation, value, where)
        before = set(sys.modules)
        try:
            return pkgutil.resolve_name(settings.converter)(annotation, value, where)
        finally:  # or the cache's key would depend on which settings this worker has met
            OWN_MODULES.update(sys.modules.keys() - before)

    if inspect.isclass(holder):
        return keyword_arguments(holder, settings.values, settings.where, convert)
    if settings.values:
        key = next(iter(settings.values))
        raise StandError(f'{settings.where} sets "{key}", but the plugin has no settings.')
    return {}


def inventory(
    source: Location, module: ModuleType, instance: Any, settings: Iterable[object]
) -> Inventory:
    top = sys.modules[source.package or module.__name__]
    folder = next(iter(getattr(top, "__path__", ())), None)
    root = (folder or top.__file__ if source.entry else source.path) or ""
    declared = getattr(instance, "model_files", ())
    paths = [declared] if isinstance(declared, (str, os.PathLike)) else declared
    if not isinstance(paths, Iterable):
        raise StandError(f"model_files is {declared!r}. Make it a list of paths.")
    models = {str(path): str(path.absolute()) for path in map(Path, paths)}
    for model in models:
        if not Path(model).exists():
            raise StandError(f"its model file {model} does not exist. Check the path.")
    named = [path for path in _named_files(settings) if path not in models.values()]
    python = sys.version.split()[0] + (f" at {sys.executable}" if ELSEWHERE in os.environ else "")
    return Inventory(
        root=root, models=models, named_files=named, modules=list(_modules()), python=python
    )


def _named_files(settings: Iterable[object]) -> Iterable[str]:
    """The files that settings name, for plugins that forget to declare them."""
    for value in settings:
        if isinstance(value, (list, tuple, dict)):
            yield from _named_files(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, (str, Path)) and os.path.isfile(value):  # noqa: PTH113 (never raises)
            yield str(Path(value).absolute())


def _modules() -> Iterable[tuple[str, str, str | None]]:
    """Each imported module's name and file, and the version of its package."""
    for name, module in sorted(sys.modules.items()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if isinstance(file, str) and name not in OWN_MODULES:
            version = getattr(sys.modules.get(name.partition(".")[0]), "__version__", None)
            yield name, file, f"{version}" if isinstance(version, str) else None


def _with_defaults(holder: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    known = parameters(holder) if inspect.isclass(holder) else {}
    return {
        name: None if p.default is p.empty else p.default for name, p in known.items()
    } | arguments


def _as_text(holder: Any, arguments: dict[str, Any]) -> dict[str, str]:
    def plain(value: object) -> str:
        return str(value).partition(" at 0x")[0]  # an address would differ between workers

    return {
        printable(name): printable(json.dumps(value, default=plain, ensure_ascii=False))
        for name, value in _with_defaults(holder, arguments).items()
    }


def _direction(instance: Any) -> Report:
    return {"scores": _choice(instance, "scores", ("similarity", "distance"))}


def _embedding_attributes(instance: Any) -> Report:
    metric = getattr(instance, "metric", None)
    metric = (
        str(metric)
        if is_metric(metric) and metric not in METRICS
        else _choice(instance, "metric", METRICS)
    )
    scores = "distance" if sign_of(metric) < 0 else "similarity"
    if getattr(instance, "scores", scores) != scores:
        raise StandError(
            f'its "scores" is {instance.scores!r}, but the metric "{metric}" gives a {scores}. '
            'With embed, set only "metric".'
        )
    return {
        "metric": metric,
        "scores": scores,
        "batch_size": _count(instance, "batch_size", MOST_BATCH_SIZE) or BATCH_SIZE,
        "most_workers": _count(instance, "workers", 1024),
    }


def _choice(instance: Any, attribute: str, choices: tuple[str, ...]) -> str:
    value = getattr(instance, attribute, choices[0])
    if not isinstance(value, str) or value not in choices:
        listed = " or ".join(f'"{choice}"' for choice in choices)
        raise StandError(f'its "{attribute}" is {value!r}. Make it {listed}.')
    return choices[choices.index(value)]


def _count(instance: Any, attribute: str, most: int) -> int | None:
    value = getattr(instance, attribute, None)
    if value is not None and value not in range(1, most + 1):
        raise StandError(f'its "{attribute}" is {value!r}. Make it a number from 1 to {most:,}.')
    return None if value is None else int(value)
