"""The results folder: one XML file per algorithm, replaced whole, with its history kept."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from stand._version import __version__
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_bytes, replacing
from stand.common.progress import notice
from stand.store.mapping import from_element, to_element
from stand.store.records import Result

FORMAT = 1
SCHEMA = Path(__file__).with_name("result.xsd")

_NAME = re.compile(r"\w[\w .+()-]{0,99}")


class NotAResult(StandError):
    """An XML file of some other kind, such as a JUnit report."""


def name_problem(name: str) -> str | None:
    """Why `name` cannot name a result's files, if it cannot."""
    if _NAME.fullmatch(name):
        return None
    return f'"{name}" cannot name a result file. Use up to 100 letters, digits, "-" and "_".'


def new_result(algorithm: str, status: str = "complete", **parts: Any) -> Result:
    created = datetime.now(UTC).isoformat(timespec="milliseconds")
    return Result(algorithm, status, created, __version__, **parts)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Hold the folder against other runs. The lock ends with the process, however that ends."""
    import filelock

    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        notice(f"Another run is writing to {folder}; waiting for it. To run beside it, use --out.")
        lock.acquire()
    try:
        for draft in folder.glob(".*.part"):  # left by a run that was killed
            draft.unlink()
        yield
    finally:
        lock.release()


def save(result: Result, folder: Path) -> Result:
    """Write a result whose scores are already in `folder`, and move the old one to history."""
    path = folder / f"{result.algorithm}.xml"
    old = _archive(path) if path.exists() else None
    if old:
        result = _with_other_half(result, old)
        _name_what_is_lost(result, old)
    root = to_element(result, etree.Element("result", format=str(FORMAT)))
    with replacing(path) as draft:
        draft.write_bytes(
            etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
        )
    if old and old.run and not (result.run and result.run.scores_file == old.run.scores_file):
        scores_path(old).unlink(missing_ok=True)
    return replace(result, path=path)


def load(path: Path | str) -> Result:
    """Read one result file."""
    path = Path(path)
    parser = etree.XMLParser(resolve_entities=False)
    try:
        root = etree.fromstring(read_bytes(path, limit=2000 * MEGABYTE), parser)
    except etree.XMLSyntaxError as error:
        raise StandError(
            f"{path} is not valid XML ({error.msg}). Run the algorithm again."
        ) from None
    if root.tag != "result":
        raise NotAResult(f"{path} is not a result of the stand. Name a file from results/.")
    if root.get("format") != str(FORMAT):
        raise StandError(
            f"{path} has format {root.get('format')}, and this stand reads {FORMAT}. Upgrade it."
        )
    if not _schema().validate(root):
        cause = _schema().error_log[0]
        raise StandError(
            f"{path}, line {cause.line}: {cause.message} Restore the file from history/, "
            "or run the algorithm again."
        )
    return replace(from_element(Result, root), path=path)


def load_folder(folder: Path, but: Iterable[Path | None] = ()) -> list[Result]:
    results = []
    for path in sorted(set(folder.glob("*.xml")).difference(but)):
        try:
            results.append(load(path))
        except NotAResult:
            continue
        except StandError as error:
            notice(f"Passed over: {error}")
    return results


def scores_path(result: Result) -> Path:
    assert result.path and result.run
    return result.path.with_name(Path(result.run.scores_file).name)


@cache
def _schema() -> etree.XMLSchema:
    return etree.XMLSchema(etree.fromstring(SCHEMA.read_bytes()))


def _archive(path: Path) -> Result | None:
    """Copy a result and its scores to history/. Returns it, unless it cannot be read."""
    history = path.parent / "history"
    stamp = datetime.fromtimestamp(path.stat().st_mtime, UTC).strftime("%Y%m%dT%H%M%S.%f")
    with replacing(history / f"{path.stem}.{stamp}.xml") as draft:
        shutil.copyfile(path, draft)
    try:
        old = load(path)
    except StandError:
        return None
    # Score files are named by their content, so one copy serves every result that shares it.
    if old.run and (scores := scores_path(old)).exists() and not (history / scores.name).exists():
        with replacing(history / scores.name) as draft:
            shutil.copyfile(scores, draft)
    return old


def _name_what_is_lost(new: Result, old: Result) -> None:
    kept = f"The earlier result of {old.algorithm}, now in history/,"
    if old.plugin and new.run and new.run.imported:
        notice(f"{kept} came from a plugin. To keep both, import under another --name.")
    elif old.fault_tree and not new.fault_tree and new.status == "complete":
        notice(
            f'{kept} had the verdict "{old.fault_tree.verdict}" on {old.fault_tree.source}. '
            "This one has none; give --faults for that."
        )


def _with_other_half(new: Result, old: Result) -> Result:
    """A plugin that recognises and detects keeps both results, while it is the same plugin."""
    if not (new.plugin and old.plugin and new.plugin.code == old.plugin.code):
        return new
    if new.certification and old.run:
        timings = tuple(timing for timing in old.timings if timing.operation != "detect")
        failures = tuple(failure for failure in old.failures if failure.role != "detection")
        return replace(
            old,
            certification=new.certification,
            timings=timings + new.timings,
            failures=failures + new.failures,
        )
    return replace(new, certification=new.certification or old.certification)
