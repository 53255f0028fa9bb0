"""Importing a plugin, and finding the class or module that holds its hooks."""

from __future__ import annotations

import ast
import importlib.util
import inspect
import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from stand.common.errors import StandError
from stand.worker.calls import PLUGIN_PACKAGES
from stand.worker.hooks import ELSEWHERE, HOOKS
from stand.worker.registering import has_hooks

NAMESPACE = "stand_plugins"
"""Files live under this name, and so does a package that is named after a library it uses."""
NOT_PLUGIN_CODE = ("test", "tests", "conftest", "setup", "__main__", "docs", "examples")


class Location(NamedTuple):
    """Where a plugin's code is: the `path` of a file or folder, or an entry point's target.

    The target of a project or a wheel is imported from `import_root`. A project is not installed,
    so its `distribution`, a name and a version, has no metadata of its own.
    """

    name: str
    path: str | None
    entry: str | None
    import_root: str | None = None
    distribution: tuple[str, str] | None = None

    @property
    def package(self) -> str:
        """The top package of an entry point's target."""
        return re.split("[.:]", self.entry or "")[0]


class Plugin(NamedTuple):
    """`holder` is the class with its hooks, or else the module."""

    module: ModuleType
    holder: Any
    beside: tuple[ModuleType, ...] = ()
    """The module, where its own functions are hooks as well as the class's methods."""


@cache
def import_plugin(source: Location) -> Plugin:
    PLUGIN_PACKAGES.add(source.package or NAMESPACE)
    try:
        target = _import_entry(source) if source.entry else _import_path(source)
        if isinstance(target, ModuleType):
            return _plugin_in(target)
    except ModuleNotFoundError as error:
        raise StandError(missing_module(error, source)) from None
    return Plugin(sys.modules[target.__module__], target)


def missing_module(error: ModuleNotFoundError, source: Location) -> str:
    name, dot, _ = (error.name or "").partition(".")
    folders = [] if source.entry or not source.path else [Path(source.path)]
    files = (home / f"{name}.py" for path in folders for home in (path, path.parent))
    if name != source.name and any(map(Path.exists, files)):
        return f'it imports its own file {name}.py by that name. Write "from . import {name}".'
    is_own = name in (NAMESPACE, source.package or source.name) and name in sys.modules
    if dot and is_own:
        return (
            f'its own module "{str(error.name).removeprefix(NAMESPACE + ".")}" is missing. Check '
            "the name. If a build makes that module, put the built wheel into the plugins folder."
        )
    return f'it needs the module "{error.name}", which is not installed. ' + (
        "Add the package that provides it to the plugin's own environment."
        if ELSEWHERE in os.environ
        else "Install the package that provides it, with pip, into the stand's environment."
    )


def is_plugin_code(name: str) -> bool:
    """Whether a module of this name may hold the hooks, as a test or a script does not."""
    return name.isidentifier() and name not in NOT_PLUGIN_CODE and not name.startswith("test_")


def _import_entry(source: Location) -> Any:
    assert source.entry
    if source.import_root:
        sys.path.insert(0, source.import_root)
        loaded = getattr(sys.modules.get(source.package), "__file__", None) or source.import_root
        if not str(loaded).startswith(source.import_root):
            raise StandError(
                f'its package has the name of "{source.package}", which is in use. Rename it.'
            )
    if source.distribution:
        _lend_metadata(*source.distribution)
    return pkgutil.resolve_name(source.entry)


def _lend_metadata(name: str, version: str) -> None:
    """Many packages ask importlib.metadata for their own version as they are imported."""
    from importlib import metadata

    def normalised(text: str) -> str:
        return re.sub(r"[-_.]+", "-", text).lower()

    class Project(metadata.Distribution):
        def read_text(self, filename: str) -> str | None:
            text = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            return text if filename == "METADATA" else None

        def locate_file(self, path: Any) -> Any:
            return Path(path)

    class Finder(metadata.DistributionFinder):
        def find_spec(self, *_: Any) -> None:
            return None

        def find_distributions(self, context: Any = None) -> list[metadata.Distribution]:
            asked = getattr(context, "name", None) or ""
            return [Project()] if normalised(asked) == normalised(name) else []

    sys.meta_path.insert(0, Finder())


def _import_path(source: Location) -> ModuleType:
    assert source.path
    path = Path(source.path)
    namespace = sys.modules.setdefault(NAMESPACE, ModuleType(NAMESPACE))
    namespace.__path__ = [*getattr(namespace, "__path__", ()), str(path.parent)]
    name = f"{NAMESPACE}.{source.name.replace('.', '_')}"
    if path.is_dir() and _imports_itself(path):
        name = path.name
    file = path / "__init__.py" if path.is_dir() else path
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    # Registered before it runs, or instances of its classes could not be pickled.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _imports_itself(package: Path) -> bool:
    """Whether the name acme, in the folder acme, means that folder and not a library."""
    name = package.name
    if not name.isidentifier() or name in sys.modules:
        return False
    if re.search(rb"(?m)^\s*from \.\.", (package / "__init__.py").read_bytes()):
        return False  # it reaches for a helper beside it
    own = {each.name.partition(".")[0] for each in package.iterdir()}
    names_own_module = False
    for file in package.rglob("*.py"):
        for member, is_module in _members_imported(file, name):
            if member in own:
                names_own_module = True
            elif is_module or file == package / "__init__.py":
                return False
    # It may also ask for itself without an import statement, as pickles and resources do.
    return names_own_module or importlib.util.find_spec(name) is None


def _members_imported(file: Path, package: str) -> Iterator[tuple[str, bool]]:
    """What a file takes from `package` by absolute imports, and whether that must be a module."""
    if not file.is_file() or package.encode() not in (code := file.read_bytes()):
        return
    try:
        nodes = ast.walk(ast.parse(code))
    except (SyntaxError, ValueError):  # its own import will say so, if it is ever imported
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            for top, *rest in (alias.name.split(".") for alias in node.names):
                if top == package:
                    yield (rest[0], True) if rest else ("", False)
        elif isinstance(node, ast.ImportFrom) and not node.level and node.module:
            top, *rest = node.module.split(".")
            if top == package and rest:
                yield rest[0], True
            elif top == package:
                yield from ((alias.name, False) for alias in node.names)


def _plugin_in(module: ModuleType) -> Plugin:
    """A package's hooks may also lie in a module that its __init__.py does not import."""
    if found := _marked_in([module]) or _marked_in(list(_submodules_with_hooks(module))):
        return found._replace(module=module)
    classes = filter(inspect.isclass, vars(module).values())
    undecorated = (cls for cls in classes if any(hasattr(cls, name) for name in HOOKS))
    return Plugin(module, next(undecorated, module))


def _marked_in(modules: list[ModuleType]) -> Plugin | None:
    with_functions = tuple(filter(has_hooks, modules))
    classes = {each for m in modules for each in vars(m).values() if inspect.isclass(each)}
    if with_functions:  # a class from elsewhere is then only what those functions use
        homes = tuple(module.__name__ for module in with_functions)
        classes = {cls for cls in classes if cls.__module__.startswith(homes)}
    marked = set(filter(has_hooks, classes))
    final = [cls for cls in marked if not any(cls in other.__mro__[1:] for other in marked)]
    if len(rivals := final if len(final) > 1 else with_functions) > 1:
        names = " and ".join(sorted(each.__name__.rpartition(".")[2] for each in rivals))
        raise StandError(
            f"both {names} have hooks. Give each a file of its own in the plugins folder, or an "
            "entry point of its own in a pyproject.toml."
        )
    if final:
        return Plugin(modules[0], final[0], with_functions)
    return Plugin(modules[0], with_functions[0]) if with_functions else None


def _submodules_with_hooks(package: ModuleType) -> Iterator[ModuleType]:
    for folder in map(Path, getattr(package, "__path__", ())):
        for file in sorted(filter(Path.is_file, folder.rglob("*.py"))):
            parts = [p for p in file.relative_to(folder).with_suffix("").parts if p != "__init__"]
            if parts and all(map(is_plugin_code, parts)) and b"hookimpl" in file.read_bytes():
                yield importlib.import_module(".".join([package.__name__, *parts]))
