"""The Python that runs a plugin: the stand's own, one that the user names, or one built with uv."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stand.common.errors import StandError
from stand.common.files import digest, file_digest
from stand.common.machine import NO_TELEMETRY
from stand.common.progress import notice
from stand.common.text import first_few
from stand.engine.descriptions import Algorithm, Source
from stand.engine.indexes import uv_environment
from stand.project import Project

if TYPE_CHECKING:
    from stand.engine.requirements import Needs

ENVIRONMENTS, WHEELS = Path(".stand", "environments"), Path(".stand", "wheels")
_READY = "stand-requirements.txt"
_NUMPY = "numpy>=1.21"
_PROBE = (
    "import sys; assert sys.version_info >= (3, 9), sys.version.split()[0] + ' is too old'; "
    "import numpy; v = numpy.__version__; "
    "assert [int(n) for n in v.split('.')[:2]] >= [1, 21], 'numpy ' + v + ' is too old'"
)


class NotBuilt(StandError):
    """A plugin's environment has yet to be built, which is no fault of the plugin."""


def python_for(algorithm: Algorithm, project: Project) -> str | None:
    """None is the stand's own. That serves whenever it has all that the plugin declares."""
    source = algorithm.source
    name = algorithm.name if algorithm.name in project.environments else source.name
    stated, where = project.environments.get(name), f"{project.file}: [environments.{name}]"
    if stated and stated.python:
        return _existing(stated.python, project.home, where)
    if not stated and (source.path is None or (source.traits and not source.traits.opens)):
        return None
    from stand.engine.requirements import Needs, declared_in

    if stated:
        needs: Needs | None = Needs(where, project.home, tuple(stated.requires or ()))
    else:
        needs = declared_in(source.path or Path())
    if needs is None or needs.met_here:
        return None
    python = sys.executable if needs.python_suits else needs.python
    lines = [line for line in needs.lines if not re.fullmatch(r"(?i)stand\s*([\[<>=~!].*)?", line)]
    local = needs.local_builds(project.out)
    folder = project.home / ENVIRONMENTS / digest(needs.text, local, python)[:12]
    if not (folder / _READY).exists():
        if not project.install:
            raise NotBuilt(
                f"Its environment is not built yet: {needs.source} asks for {first_few(lines, 8)}. "
                "A run or a check builds it, unless --no-install is given."
            )
        notice(
            f"{algorithm.name}: installing {first_few(lines, 8) or 'numpy'} into {folder}, "
            f"as {needs.source} asks."
        )
        _build(folder, python, needs, bool(local))
        _existing(str(folder), project.home, needs.source)
    return str(_python_in(folder))


def unpacked(source: Source, project: Project, python: str | None) -> Source:
    """A wheel is unpacked once, by itself. That runs none of its code."""
    if not (source.is_wheel and source.path):
        return source
    from stand.engine.requirements import Needs

    folder = project.home / WHEELS / digest(file_digest(source.path), python)[:12]
    needs = Needs(source.origin, project.home, ())
    with _building(folder) as is_needed:
        if is_needed:
            alone = ["--no-deps", "--no-index", "--no-cache", "--target", str(folder)]
            _uv(
                ["pip", "install", "--python", python or sys.executable, *alone, source.path], needs
            )
            (folder / _READY).touch()
    return replace(source, import_root=folder)


@contextmanager
def _building(folder: Path) -> Iterator[bool]:
    """Hold a folder, and say whether it still has to be built. Half of one is never left."""
    import filelock

    if (folder / _READY).exists():
        yield False
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    (folder.parent / ".gitignore").write_text("*\n", encoding="utf-8")
    with filelock.FileLock(folder.with_suffix(".lock")):
        if (folder / _READY).exists():  # another run has built it meanwhile
            yield False
            return
        shutil.rmtree(folder, ignore_errors=True)
        try:
            yield True
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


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


def _build(folder: Path, python: str, needs: "Needs", has_local_builds: bool) -> None:
    with _building(folder) as is_needed:
        if is_needed:
            _uv(["venv", "--no-project", "--python", python, folder], needs)
            _install(folder, needs, has_local_builds)
            (folder / _READY).write_text(needs.text, encoding="utf-8")


def _install(folder: Path, needs: "Needs", has_local_builds: bool) -> None:
    # The stand lends itself to every environment. On PyPI, its name is another project's.
    (excluded := folder / "stand-excluded.txt").write_text("stand\n", encoding="utf-8")
    install: list[str | Path] = ["pip", "install", "--python", _python_in(folder)]
    install.append("--compile-bytecode")
    declared = [*install, "--excludes", excluded, "-r", needs.file or "-"]
    if needs.uv_settings and not needs.file:
        (project := folder / "pyproject.toml").write_text(needs.as_project(), encoding="utf-8")
        declared[-1:] = project, "--project", folder
    if has_local_builds:  # uv would take an earlier build from its cache
        declared.append("--reinstall")
    if "--require-hashes" in needs.lines:
        declared.append("--require-hashes")
    try:
        _uv([*declared, _NUMPY], needs)
    except StandError:  # its hashes or its own index may leave no room for numpy
        _uv(declared, needs)
        _uv([*install, "numpy"], replace(needs, lines=(), uv_settings={}))


def _uv(arguments: Sequence[str | Path], needs: "Needs") -> None:
    """On a terminal, its progress shows as it comes."""
    from uv import find_uv_bin

    printed = []
    with subprocess.Popen(
        [find_uv_bin(), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=needs.folder,
        env=uv_environment(needs.text) | NO_TELEMETRY,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdin and process.stdout
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write("\n".join(needs.lines) if "-" in arguments else "")
        for line in process.stdout:
            printed.append(line.strip(" \n×│╰─▶├"))
            if sys.stderr.isatty():
                notice(f"  {line.rstrip()}")
    if process.returncode:
        reason = " ".join(line for line in printed[-15:] if not line.startswith("Using "))
        raise StandError(f"Its environment could not be built. {reason}")
