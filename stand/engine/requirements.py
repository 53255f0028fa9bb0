"""What a plugin says that it needs, and whether the stand's own Python has it."""

import json
import os
import platform
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, digest, file_digest, read_text
from stand.common.validation import checked_value, read_toml
from stand.data.databases.folders import files
from stand.data.images.places import path_of
from stand.engine.wheels import open_wheel

_SCRIPT_BLOCK = re.compile(r"^# /// script\s*\n((?:#.*\n)*?)# ///\s*$", re.MULTILINE)
_PROJECT_FILES = ("pyproject.toml", "setup.py", "*.whl", "*.tar.gz")
_FOR_AN_EXTRA = re.compile(r";.*\bextra\s*==")
_BUILD_PRODUCTS = re.compile(r"build/|.*\.egg-info/")


@dataclass(frozen=True)
class Needs:
    """Paths start at `folder`. `uv_settings` is the table [tool.uv]."""

    source: str
    folder: Path
    lines: tuple[str, ...]
    file: Path | None = None
    python: str = ""
    uv_settings: dict[str, Any] = field(default_factory=dict)

    @property
    def python_suits(self) -> bool:
        try:
            return SpecifierSet(self.python).contains(platform.python_version(), prereleases=True)
        except InvalidSpecifier:
            raise StandError(
                f'{self.source}: requires-python is "{self.python}". Write it like ">=3.10".'
            ) from None

    @property
    def met_here(self) -> bool:
        """A package of the right name may not be the one that its own sources would give."""
        return self.python_suits and not self.uv_settings and all(map(_installed, self.lines))

    @cached_property
    def text(self) -> str:
        """All that is declared, with the requirement files that it includes."""
        texts, seen = ["\n".join((*self.lines, str(self.uv_settings)))], set[Path]()
        for text in texts:
            listed = {path for path in self._named(text) if path.suffix in (".txt", ".in")} - seen
            texts += [read_text(path, MEGABYTE) for path in sorted(listed) if path.is_file()]
            seen |= listed
        return "\n".join(texts)

    def local_builds(self, results: Path) -> list[str]:
        """A digest of each file and project that it names, so that a new build is installed."""
        found = []
        for path in sorted(set(self._named(self.text))):
            if path.is_file():
                found.append(file_digest(path))
            elif any(any(path.glob(pattern)) for pattern in _PROJECT_FILES):
                states = (
                    (name, (status := file.stat()).st_size, status.st_mtime_ns)
                    for name, file in files(path).items()
                    if file.is_file() and not _BUILD_PRODUCTS.match(name)
                    if not file.is_relative_to(results.absolute())
                )
                found.append(digest(str(path), *states))
        return found

    def as_project(self) -> str:
        """A pyproject.toml that may lie anywhere. `uv pip` ignores the settings of a script."""

        def toml(value: Any, key: str = "") -> str:
            if isinstance(value, dict):
                return "{" + ", ".join(f"{toml(k)} = {toml(v, k)}" for k, v in value.items()) + "}"
            if isinstance(value, list | tuple):
                return f"[{', '.join(toml(each, key) for each in value)}]"
            if key in ("path", "url", "find-links") and "://" not in value:
                value = str(self.folder / value)
            return json.dumps(value, ensure_ascii=False, default=str)

        project = {"name": "stand-plugin", "version": "0", "dependencies": self.lines}
        return f"project = {toml(project)}\ntool.uv = {toml(self.uv_settings)}\n"

    def _named(self, text: str) -> Iterator[Path]:
        quoted = re.findall(r"""['"]([^'"\n]+)['"]""", text)
        for word in {*quoted, *text.splitlines(), *re.findall(r"""[^\s'"=;@\[\]]+""", text)} - {""}:
            path = self.folder / (path_of(word) if word.startswith("file:") else word)
            if os.path.exists(path):  # noqa: PTH110 (never raises)
                yield path


def declared_in(path: Path) -> Needs | None:
    """By a plugin's file or folder: a PEP 723 block, requirements.txt or pyproject.toml."""
    if path.suffix.lower() == ".whl":
        with open_wheel(path) as (_, wheel):
            always = tuple(line for line in wheel.requires or () if not _FOR_AN_EXTRA.search(line))
            python = wheel.metadata.get_all("Requires-Python", [""])[0]
            return Needs(str(path), path.parent, always, python=python)
    code = path / "__init__.py" if path.is_dir() else path
    text = code.read_text(encoding="utf-8-sig", errors="replace") if code.is_file() else ""
    if block := _SCRIPT_BLOCK.search(text):
        try:
            table = tomllib.loads(re.sub(r"(?m)^# ?", "", block[1]))
        except tomllib.TOMLDecodeError as error:
            raise StandError(
                f'{code}: its "/// script" block is no valid TOML ({error}).'
            ) from None
        return _from_table(code, table, table)
    if (file := path / "requirements.txt").is_file():
        lines = (
            re.sub(r"(^|\s)#.*", "", line).strip()
            for line in read_text(file, MEGABYTE).splitlines()
        )
        return Needs(str(file), path, tuple(filter(None, lines)), file)
    if (file := path / "pyproject.toml").is_file():
        table = read_toml(file)
        return _from_table(file, table.get("project", {}), table)
    return None


def _from_table(file: Path, project: dict[str, Any], whole: dict[str, Any]) -> Needs:
    lines = checked_value(list[str], project.get("dependencies", []), f'{file}: "dependencies"')
    dynamic = whole.get("tool", {}).get("setuptools", {}).get("dynamic", {})
    listed = dynamic.get("dependencies", {}).get("file", [])
    lines += [f"-r {name}" for name in ([listed] if isinstance(listed, str) else listed)]
    python, uv = str(project.get("requires-python", "")), whole.get("tool", {}).get("uv", {})
    is_project = uv and "name" in project and file.suffix == ".toml"
    return Needs(str(file), file.parent, tuple(lines), file if is_project else None, python, uv)


def _installed(line: str, extra: str = "") -> bool:
    try:
        wanted = Requirement(line)
        if wanted.name.lower() == "stand" or (
            wanted.marker and not wanted.marker.evaluate({"extra": extra})
        ):
            return True
        if wanted.url or not wanted.specifier.contains(metadata.version(wanted.name), True):
            return False
        optional = [each for each in metadata.requires(wanted.name) or () if "extra" in each]
    except (InvalidRequirement, metadata.PackageNotFoundError):  # an option, or a path
        return False
    return all(_installed(each, name) for name in wanted.extras for each in optional)
