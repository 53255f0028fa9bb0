"""What lies in the plugins folder: files, packages, projects, wheels, models and packs."""

import ast
import zipfile
from collections.abc import Iterator, Mapping
from configparser import ConfigParser
from configparser import Error as ConfigError
from dataclasses import dataclass, field, replace
from importlib.metadata import EntryPoint
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.text import printable
from stand.common.validation import checked_value, read_toml
from stand.data.models.formats import SUFFIXES, why_unusable
from stand.data.models.packs import is_pack
from stand.engine.descriptions import Source
from stand.engine.wheels import open_wheel
from stand.store.results import name_problem
from stand.worker.importing import is_plugin_code

ALGORITHMS, FAULTS = "stand.algorithms", "stand.faults"
"""The groups of entry points."""

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_IMPORT_ROOTS = ("src", ".", "python", "lib")
_ARCHIVES = (".zip", ".tar.gz", ".tgz")
_NO_HOOKS = f"It has no entry point in the group {ALGORITHMS}, and no code with @hookimpl."


class Unused(NamedTuple):
    """Something that is no plugin. It is `intended` to be none if its name says so."""

    path: Path
    reason: str
    intended: bool = False


@dataclass
class Contents:
    """A file or a package may be an algorithm or a perturbation, so it stands in both groups."""

    sources: dict[str, list[Source]] = field(default_factory=lambda: {ALGORITHMS: [], FAULTS: []})
    models: list[Path] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)


def read_plugins_folder(folder: Path) -> Contents:
    found = Contents()
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX"):
            continue
        if unused := _unused_by_name(path):
            found.unused.append(unused)
        elif sources := _sources_in(path):
            for group, source in sources:
                found.sources[group].append(source)
        elif reason := why_unusable(path):
            found.unused.append(Unused(path, reason))
        elif (path.suffix.lower() in SUFFIXES and path.is_file()) or _is_only_models(path):
            found.models.append(path)
        else:
            found.unused.append(Unused(path, _why_no_plugin(path)))
    return found


def target_of(entry: EntryPoint) -> str:
    """Without the extras and spaces that an entry point may have."""
    return f"{entry.module}:{entry.attr}" if entry.attr else entry.module


def _unused_by_name(path: Path) -> Unused | None:
    if path.name.startswith("_"):
        return Unused(path, "Its name starts with _, which marks a helper.", intended=True)
    if path.name.lower().startswith(("readme", "license")):
        return Unused(path, "It is a text for people.", intended=True)
    if path.name.startswith("test_") or path.name == "conftest.py":
        return Unused(path, "Its name marks it as a test. If it is a plugin, rename it.")
    return None


def _is_only_models(path: Path) -> bool:
    return is_pack(path) and not _is_project(path) and not any(path.glob("*/*.py"))


def _why_no_plugin(path: Path) -> str:
    if path.suffix.lower() == ".whl" or _is_project(path):
        return _NO_HOOKS
    if path.suffix.lower() == ".zip" and not zipfile.is_zipfile(path):
        return "It is damaged or incomplete. Get it again."
    if path.name.lower().endswith(_ARCHIVES):
        return "It is an archive. Unpack it here."
    if path.is_dir():
        inner = [p.name for p in path.iterdir() if _is_project(p) or (p / "__init__.py").is_file()]
        if inner:
            return f"The code lies one folder deeper. Move {min(inner)} up, beside this folder."
        return "It has no __init__.py and no pyproject.toml. If it is data, start its name with _."
    return (
        "It is no Python file, package, project, wheel, ONNX or TFLite model, or pack. If it is "
        "data, start its name with _."
    )


def _is_project(path: Path) -> bool:
    return any((path / name).is_file() for name in _PROJECT_FILES)


def _sources_in(path: Path) -> list[tuple[str, Source]]:
    """Each with its group. One that cannot be read has a problem, and costs only itself."""
    is_wheel = path.suffix.lower() == ".whl"
    name = path.name.partition("-")[0] if is_wheel else path.name.removesuffix(".py")
    source = Source(printable(name), printable(path), path.absolute(), problem=name_problem(name))
    is_package = (path / "__init__.py").is_file()
    try:
        if is_wheel:
            return _in_wheel(source, path)
        if _is_project(path) and not is_package:
            return _in_project(source, path)
    except StandError as error:
        return [(ALGORITHMS, replace(source, problem=str(error)))]
    if is_package or (path.suffix == ".py" and path.is_file()):
        return _in_both_groups(source)
    if path.is_dir() and any(path.glob("*.py")):
        mend = "Give the file with the hooks that name, or start the folder's name with _."
        return _in_both_groups(replace(source, problem=f"{path} has no __init__.py. {mend}"))
    return []


def _in_both_groups(source: Source) -> list[tuple[str, Source]]:
    return [(ALGORITHMS, source), (FAULTS, source)]


def _in_wheel(source: Source, path: Path) -> list[tuple[str, Source]]:
    with open_wheel(path) as (root, distribution):
        entries = [e for e in distribution.entry_points if e.group in (ALGORITHMS, FAULTS)]
        if entries:
            return [(entry.group, _at_entry(source, entry)) for entry in entries]
        return _without_entry_points(source, dict.fromkeys(_packages_with_hooks(root)))


def _in_project(source: Source, path: Path) -> list[tuple[str, Source]]:
    """It runs from its source, so that an edit counts at once and nothing has to be built."""
    file = path / "pyproject.toml"
    whole = read_toml(file) if file.is_file() else {}
    project, tools = (_table(whole, key, file) for key in ("project", "tool"))
    poetry = _table(tools, "poetry", file)
    stated = poetry | project
    name, version = str(stated.get("name", source.name)), str(stated.get("version", "0"))
    source = replace(source, distribution=(name, version))
    groups = _table(poetry, "plugins", file) | _table(project, "entry-points", file)
    groups = _groups_for_setuptools(path) | groups
    for group in sorted(groups.keys() - {ALGORITHMS, FAULTS}):
        if group.partition(".")[0] == "stand":
            raise StandError(
                f'{path}: "{group}" is no group of entry points. Write "{ALGORITHMS}", in quotes.'
            )
    if not groups and "entry-points" in checked_value(list, stated.get("dynamic", []), str(file)):
        raise StandError(f"{file}: only a build can find its entry points. Drop in the wheel.")
    roots = [root for name in _IMPORT_ROOTS if (root := path.absolute() / name).is_dir()]
    found = []
    for group in (ALGORITHMS, FAULTS):
        targets = checked_value(dict[str, str], groups.get(group, {}), f'{file}: "{group}"')
        for name, target in targets.items():
            if not EntryPoint.pattern.match(target):
                raise StandError(f'{file}: "{target}" is no entry point. Write "module:Class".')
            named = _at_entry(source, EntryPoint(name, target, group))
            found.append((group, _with_import_root(named, roots)))
    if found:
        return found
    packages = {name: root for root in roots[::-1] for name in _packages_with_hooks(root)}
    return _without_entry_points(source, packages)


def _groups_for_setuptools(project: Path) -> dict[str, object]:
    """The entry points of setup.cfg, and those that setup.py spells out. It is never run."""
    groups: dict[str, Any] = {}
    try:
        if (file := project / "setup.cfg").is_file():
            (parser := ConfigParser(interpolation=None)).read_string(read_text(file, MEGABYTE))
            if parser.has_section("options.entry_points"):
                groups |= parser["options.entry_points"]
        if (file := project / "setup.py").is_file() and ALGORITHMS in (
            text := read_text(file, MEGABYTE)
        ):
            keywords = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.keyword))
            groups |= ast.literal_eval(next(k.value for k in keywords if k.arg == "entry_points"))
        listed = {g: own.splitlines() if isinstance(own, str) else own for g, own in groups.items()}
        split = {
            g: [line.split("=", 1) for line in own if line.strip()] for g, own in listed.items()
        }
        return {g: {name.strip(): to.strip() for name, to in own} for g, own in split.items()}
    except (ConfigError, SyntaxError, ValueError, TypeError, AttributeError, StopIteration):
        raise StandError(
            f"{file}: only a build can find its entry points. Drop in the wheel."
        ) from None


def _table(parent: Mapping[str, object], key: str, file: Path) -> dict[str, object]:
    table: dict[str, object] = checked_value(dict, parent.get(key, {}), f'{file}: "{key}"')
    return table


def _at_entry(source: Source, entry: EntryPoint) -> Source:
    name = printable(entry.name)
    return replace(source, name=name, entry=target_of(entry), problem=name_problem(entry.name))


def _with_import_root(source: Source, roots: list[Path]) -> Source:
    package = source.location.package
    for root in roots:
        if (root / package).is_dir() or (root / f"{package}.py").is_file():
            return replace(source, import_root=root)
    problem = f'Its entry point names "{package}", which is neither in {source.origin} nor in src/.'
    return replace(source, problem=f"{problem} Check the name, or drop in the built wheel.")


def _without_entry_points(
    source: Source, packages: Mapping[str, Path | None]
) -> list[tuple[str, Source]]:
    """The one package with hooks is the plugin. `packages` has each with its import root."""
    if len(packages) > 1:
        raise StandError(
            f"{' and '.join(sorted(packages))} each have hooks. Name each algorithm in "
            f'pyproject.toml, under [project.entry-points."{ALGORITHMS}"].'
        )
    for package, root in packages.items():
        return _in_both_groups(replace(source, entry=package, import_root=root))
    return []


def _packages_with_hooks(root: Traversable) -> Iterator[str]:
    for member in root.iterdir():
        is_importable = member.is_file() or (member / "__init__.py").is_file()
        if is_importable and _mentions_hooks(member):
            yield member.name.removesuffix(".py")


def _mentions_hooks(member: Traversable) -> bool:
    if not is_plugin_code(member.name.removesuffix(".py")):
        return False
    if member.is_dir():
        return any(map(_mentions_hooks, member.iterdir()))
    return member.name.endswith(".py") and member.is_file() and b"hookimpl" in member.read_bytes()
