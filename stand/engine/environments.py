"""The Python that runs a plugin: the stand's own, one that the user names, or one built with uv."""

import ast
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import digest, file_digest
from stand.common.progress import notice
from stand.common.text import first_few
from stand.engine.tasks import Algorithm
from stand.project import Project

ENVIRONMENTS = Path(".stand", "environments")
_READY = "stand-requirements.txt"
_NUMPY = "numpy>=1.21"
_PROBE = (
    "import sys; assert sys.version_info >= (3, 9), sys.version.split()[0] + ' is too old'; "
    "import numpy; v = numpy.__version__; "
    "assert [int(n) for n in v.split('.')[:2]] >= [1, 21], 'numpy ' + v + ' is too old'"
)
_PIP_TO_UV = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "cert": "SSL_CERT_FILE",
    "trusted-host": "UV_INSECURE_HOST",
    "constraint": "UV_CONSTRAINT",
}


def python_for(algorithm: Algorithm, project: Project) -> str | None:
    """None is the stand's own. That serves whenever it has all that the plugin declares."""
    source = algorithm.source
    name = algorithm.name if algorithm.name in project.environments else source.name
    stated, where = project.environments.get(name), f"{project.file}: [environments.{name}]"
    if stated and stated.python:
        return _existing(stated.python, project.home, where)
    if not stated and (source.path is None or source.origin == "bundled"):
        return None
    from stand.engine.requirements import Needs, declared_in, is_the_stand

    if stated:
        needs: Needs | None = Needs(where, project.home, tuple(stated.requires or ()))
    else:
        needs = declared_in(source.path or Path())
    if needs is None or needs.met_here:
        return None
    lines = [line for line in needs.lines if not is_the_stand(line)]
    python = sys.executable if needs.python_suits else needs.python
    named = (needs.folder / word for line in lines for word in line.split())
    files = [file_digest(path) for path in named if os.path.isfile(path)]  # noqa: PTH113 (never raises)
    folder = (
        project.home
        / ENVIRONMENTS
        / digest(lines, files, python, str(needs.folder) * bool(files))[:12]
    )
    if not (folder / _READY).exists():
        if not project.install:
            raise StandError(
                f"Its environment is not built yet: {needs.source} asks for {first_few(lines, 8)}. "
                "A run or a check builds it, unless --no-install is given."
            )
        notice(
            f"{algorithm.name}: installing {', '.join(lines) or 'numpy'} into {folder}, "
            f"as {needs.source} asks."
        )
        _build(folder, python, lines, needs.folder)
    return str(_python_in(folder))


def _python_in(folder: Path) -> Path:
    places = (folder / name for name in ("bin/python", "Scripts/python.exe", "python.exe"))
    return next((path for path in places if path.exists()), folder)


def _existing(given: str, home: Path, where: str) -> str:
    """`given` is an interpreter, its environment's folder, or a command's name."""
    path = _python_in(home / Path(given).expanduser())
    python = str(path) if path.is_file() else shutil.which(given)
    if python is None:
        raise StandError(f"{where}: there is no Python at {given}. Check the path.")
    try:
        done = subprocess.run(
            [python, "-B", "-E", "-c", _PROBE], capture_output=True, cwd=Path(python).parent
        )
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    except OSError as error:
        raise StandError(f"{where}: {python} does not start ({error.strerror}).") from None
    if done.returncode:
        raise StandError(
            f"{where}: {python} cannot run a plugin ({cause}). It needs Python 3.9 or later with "
            "numpy 1.21 or later; the stand installs nothing into it."
        )
    return python


def _build(folder: Path, python: str, lines: list[str], start: Path) -> None:
    import filelock

    folder.parent.mkdir(parents=True, exist_ok=True)
    (folder.parent / ".gitignore").write_text("*\n", encoding="utf-8")
    with filelock.FileLock(folder.with_suffix(".lock")):
        if (folder / _READY).exists():  # another run has built it meanwhile
            return
        shutil.rmtree(folder, ignore_errors=True)
        wanted = "\n".join([*lines, _NUMPY, ""])
        try:
            _uv(["venv", "--no-project", "--python", python, str(folder)], "", start)
            target = ["--python", str(_python_in(folder)), "--compile-bytecode"]
            _uv(["pip", "install", *target, "--requirements", "-"], wanted, start)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        (folder / _READY).write_text(wanted, encoding="utf-8")


def _uv(arguments: list[str], given: str, start: Path) -> None:
    """On a terminal, its progress shows as it comes."""
    from uv import find_uv_bin

    printed = []
    with subprocess.Popen(
        [find_uv_bin(), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=start,
        env={**_index_settings(), **os.environ},
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdin and process.stdout
        with process.stdin:
            process.stdin.write(given)
        for line in process.stdout:
            printed.append(line.strip(" \n×│╰─▶├"))
            if sys.stderr.isatty():
                notice(f"  {line.rstrip()}")
    if process.returncode:
        reason = " ".join(line for line in printed[-15:] if not line.startswith("Using "))
        raise StandError(f"Its environment could not be built. {reason}")


@cache
def _index_settings() -> dict[str, str]:
    """uv reads its own settings but not pip's, so those of pip are passed on."""
    command = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout
    found = {}
    for section in ("global", "install"):
        for name, _, value in (line.partition("=") for line in listed.splitlines()):
            if name.startswith(f"{section}."):
                found[name.partition(".")[2]] = ast.literal_eval(value)
    for name in (*_PIP_TO_UV, "no-index"):
        found[name] = os.environ.get(f"PIP_{name.upper().replace('-', '_')}", found.get(name, ""))
    found["find-links"] = ",".join(found["find-links"].split())
    settings = {variable: found[name] for name, variable in _PIP_TO_UV.items() if found[name]}
    if found["no-index"].lower() in ("1", "true", "yes", "on"):
        settings["UV_OFFLINE"] = "1"
    if found["extra-index-url"]:  # pip takes the best version of all its indexes
        settings["UV_INDEX_STRATEGY"] = "unsafe-best-match"
    own = {"UV_INDEX_URL", "UV_DEFAULT_INDEX", "UV_CONFIG_FILE"} & os.environ.keys()
    return {} if own else settings
