"""`stand new`: a working plugin to start from."""

import re
from pathlib import Path
from string import Template

from stand.common.errors import StandError, suggestion
from stand.engine.discovery import BUNDLED

_TEMPLATES = Path(__file__).with_name("scaffold")
LIBRARIES = ("deepface", "facenet-pytorch", "insightface")


def write_plugin(name: str, plugins: Path, package: bool, library: str | None) -> list[Path]:
    """Write into `plugins`, or as an installable package into a folder of that name here."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,59}", name) or name.startswith("test_"):
        raise StandError(
            f'"{name}" cannot name a plugin. Start with a letter (but not with "test_"), and go on '
            'with letters, digits, "-" or "_".'
        )
    home, module = Path(name) if package else plugins / name, name.replace("-", "_").lower()
    if home.exists() or (plugins / f"{name}.py").exists() or name.lower() in BUNDLED:
        raise StandError(f'The name "{name}" is taken. Choose another.')
    code = home / f"stand_{module}" if package else home
    targets = {
        code / "__init__.py": "plugin.py.in",
        code / "config.toml": "config.toml.in",
        home / f"test_{module}.py": "package_test.py.in" if package else "folder_test.py.in",
    }
    if library is not None:
        if library.lower() not in LIBRARIES:
            raise StandError(
                f'There is no plugin for "{library}". {suggestion(library, LIBRARIES)}'
            )
        if package:
            raise StandError("--from writes a file with its own environment. Leave out --package.")
        targets = {plugins / f"{name}.py": f"{library.lower()}.py.in"}
    if package:
        targets[home / "pyproject.toml"] = "pyproject.toml.in"
    words = {"name": name, "module": module, "cls": module.title().replace("_", "") + "Plugin"}
    for path, template in targets.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        text = Template((_TEMPLATES / template).read_text(encoding="utf-8")).substitute(words)
        path.write_text(text, encoding="utf-8")
    return list(targets)
