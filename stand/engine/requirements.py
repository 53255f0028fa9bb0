"""What a plugin says that it needs, and whether the stand's own Python has it."""

import platform
import re
import tomllib
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.validation import checked_value, read_toml

_SCRIPT_BLOCK = re.compile(r"^# /// script\s*\n((?:#.*\n)*?)# ///\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Needs:
    """The `lines` are those of a requirements file, whose relative paths start at `folder`."""

    source: str
    folder: Path
    lines: tuple[str, ...]
    python: str = ""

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
        return self.python_suits and all(_installed(line) for line in self.lines)


def declared_in(path: Path) -> Needs | None:
    """By a plugin's file or folder: a PEP 723 block, requirements.txt or pyproject.toml."""
    code = path / "__init__.py" if path.is_dir() else path
    text = code.read_text(encoding="utf-8", errors="replace") if code.is_file() else ""
    if block := _SCRIPT_BLOCK.search(text):
        try:
            return _from_table(code, tomllib.loads(re.sub(r"(?m)^# ?", "", block[1])))
        except tomllib.TOMLDecodeError as error:
            raise StandError(
                f'{code}: its "/// script" block is no valid TOML ({error}).'
            ) from None
    if (file := path / "requirements.txt").is_file():
        lines = (
            re.sub(r"(^|\s)#.*", "", line).strip()
            for line in read_text(file, MEGABYTE).splitlines()
        )
        return Needs(str(file), path, tuple(filter(None, lines)))
    if (file := path / "pyproject.toml").is_file():
        return _from_table(file, read_toml(file).get("project", {}))
    return None


def _from_table(file: Path, table: dict[str, Any]) -> Needs:
    lines = checked_value(list[str], table.get("dependencies", []), f'{file}: "dependencies"')
    return Needs(str(file), file.parent, tuple(lines), str(table.get("requires-python", "")))


def is_the_stand(line: str) -> bool:
    """The stand lends itself to every environment. An index may hold a stranger of that name."""
    return bool(re.match(r"stand(?![\w.-])", line, re.IGNORECASE))


def _installed(line: str, extra: str = "") -> bool:
    if is_the_stand(line):
        return True
    try:
        wanted = Requirement(line)
        if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
            return True
        if wanted.url or not wanted.specifier.contains(metadata.version(wanted.name), True):
            return False
        optional = [each for each in metadata.requires(wanted.name) or () if "extra" in each]
    except (InvalidRequirement, metadata.PackageNotFoundError):  # an option, or a path
        return False
    return all(_installed(each, name) for name in wanted.extras for each in optional)
