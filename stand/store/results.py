"""The results folder: one XML file per algorithm, replaced whole, with its history kept."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from lxml import etree

from stand.common.errors import StandError
from stand.common.files import (
    DRAFTS,
    MEGABYTE,
    private_folder,
    read_bytes,
    read_start,
    remove_draft,
    replacing,
)
from stand.common.progress import notice
from stand.common.text import name_key
from stand.model.kinds import RunKind
from stand.model.result import COMPLETE, UNREADABLE, Result, Run
from stand.store.mapping import as_xml, from_element
from stand.store.migrations import FORMAT, SEALED_FORMATS, migrate
from stand.store.outputs import SHEET_FILE, Output, time_stamp
from stand.store.seals import BLANK, seal_in, sealed

HISTORY = "history"
SCHEMA = Path(__file__).with_name("result.xsd")

_OPENING = f"<?xml version='1.0' encoding='UTF-8'?>\n<result format=\"{FORMAT}\" ".encode()
_NAME = re.compile(r"\w[\w .+()-]{0,99}(?<![. ])")
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


class NotAResult(StandError):
    """An XML file of some other kind, such as a JUnit report."""


def name_problem(name: str) -> str | None:
    """Why `name` cannot name a result's files, if it cannot."""
    if _DEVICE.fullmatch(name):
        return f'"{name}" cannot name a result file, since Windows keeps it for a device.'
    if _NAME.fullmatch(name):
        return None
    return f'"{name}" cannot name a result file. Use up to 100 letters, digits, "-" and "_".'


@contextmanager
def writing_to(folder: Path, names: Iterable[str]) -> Iterator[None]:
    """Hold the folder for these algorithms' results. The lock ends with the process."""
    import filelock

    taken = {name_key(path.name): path.name for path in folder.glob("*.xml")}
    for name in names:
        if (path := folder / (file := f"{name}.xml")).is_file() and not _is_cut(path):
            Output.RESULT.require_place(path)
        if (twin := taken.get(name_key(file), file)) != file:
            raise StandError(
                f"{folder / twin} differs from {file} only in case, which Windows and macOS "
                "cannot tell apart. Use that spelling, or another name."
            )
    private_folder(folder)
    lock = filelock.FileLock(folder / ".stand-lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        notice(f"Another run is writing to {folder}; waiting for it. To run beside it, use --out.")
        lock.acquire()
    try:
        for draft in folder.glob(DRAFTS):  # left by a run that was killed
            remove_draft(draft)
        yield
    finally:
        lock.release()


def save(run: Result, folder: Path) -> Result:
    """Add a run, whose scores are in `folder`, in place of the algorithm's last of that kind."""
    path = folder / f"{run.algorithm}.xml"
    earlier = _archive(path) if path.exists() else []
    runs = [replace(run, path=path), *(old for old in earlier if old.kind is not run.kind)]
    result = write(_leading(runs).among(runs), path)
    if (sheet := folder / SHEET_FILE).is_file() and Output.REPORT.began(sheet):
        kept = sheet.replace(_in_history(sheet))  # or it could be signed for this result
        notice(f"The sheet of the earlier results is now {kept}. `stand report --sheet` makes one.")
    for old in earlier:
        if old.kind is run.kind:
            _retire(old, run)
    return result


def write(result: Result, path: Path) -> Result:
    """Gives it with its new seal."""
    # A part with a kind of its own stands once, in the root.
    others = tuple(
        replace(other, parts=tuple(each for each in other.parts if not each.own_kind))
        for other in result.others
    )
    text = sealed(
        as_xml(replace(result, others=others), "result", format=str(FORMAT), digest=BLANK)
    )
    with replacing(path) as draft:
        draft.write_bytes(text)
    return replace(result, seal=seal_in(text))


def load(path: Path | str) -> Result:
    """Read one result file."""
    if not isinstance(path, str | os.PathLike):
        raise StandError(f"A {type(path).__name__} is no path. Give that of a result's XML file.")
    path = Path(path)
    parser = etree.XMLParser(resolve_entities=False)
    try:
        root = etree.fromstring(text := read_bytes(path, limit=2000 * MEGABYTE), parser)
    except etree.XMLSyntaxError as error:
        raise StandError(
            f"{path} is not valid XML ({error.msg}). Run the algorithm again."
        ) from None
    if root.tag != "result":
        raise NotAResult(f"{path} is not a result of the stand. Name a file from results/.")
    seal = seal_in(text)
    if root.get("format") in SEALED_FORMATS:
        seal = replace(seal, intact=bool(seal.intact))
    if not migrate(root):
        raise StandError(
            f"{path} has format {root.get('format')}, and this stand reads {FORMAT}. Upgrade it."
        )
    if not _schema().validate(root):
        cause = _schema().error_log[0]
        raise StandError(
            f"{path}, line {cause.line}: {cause.message} Restore the file from history/, "
            "or run the algorithm again."
        )
    try:
        result = replace(from_element(Result, root), path=path, seal=seal)
    except ValueError as error:  # a code that the schema leaves open
        raise StandError(
            f"{path}: {error}. Upgrade the stand, or run the algorithm again."
        ) from None
    return result.among(result.runs)


def load_folder(folder: Path, but: Iterable[Path | None] = ()) -> list[Result]:
    results = []
    for path in sorted(set(filter(Path.is_file, folder.glob("*.xml"))).difference(but)):
        try:
            results.append(load(path))
        except NotAResult:
            continue
        except StandError as error:
            # It may be the one that fails a limit, so it is never just passed over.
            if Output.RESULT.began(path) or _is_cut(path):
                damaged = Result(algorithm=path.stem, status=UNREADABLE, created="", path=path)
                results.append(replace(damaged, reason=str(error)))
            else:
                notice(f"Passed over: {error}")
    return results


def results_folder(path: Path) -> Path:
    """Of a result's file, which may lie in the history."""
    return path.parents[1] if path.parent.name == HISTORY else path.parent


def scores_path(run: Run, name: str | None = None) -> Path:
    """Of the clean tests, or of another of its `score_files`.

    It lies beside the XML file or, since results share scores with their history, in that folder.
    """
    assert run.path
    beside = run.path.with_name(Path(name or run.setup.scores_file).name)
    other = beside.parents[1] if beside.parent.name == HISTORY else beside.parent / HISTORY
    return other / beside.name if not beside.exists() and (other / beside.name).exists() else beside


@cache
def _schema() -> etree.XMLSchema:
    return etree.XMLSchema(etree.fromstring(SCHEMA.read_bytes()))


def _is_cut(path: Path) -> bool:
    """So early that nothing shows what it was. If it is replaced, the history keeps a copy."""
    return _OPENING.startswith(read_start(path).rstrip(b"\0"))


def _in_history(path: Path) -> Path:
    return private_folder(path.parent / HISTORY) / f"{path.stem}.{time_stamp(path)}{path.suffix}"


def _archive(path: Path) -> list[Result]:
    """Copy a result to the history, and give its runs unless it cannot be read."""
    with replacing(_in_history(path)) as draft:
        shutil.copyfile(path, draft)
    try:
        earlier = replace(load(path), algorithm=path.stem)
        if earlier.was_edited:  # a new digest would vouch for the changes
            raise StandError("it has been edited.")
        return earlier.runs
    except StandError as error:
        notice(f"The earlier result is now in {HISTORY}/, and could not be carried over: {error}")
        return []


def _leading(runs: list[Result]) -> Result:
    """The newest, but a certificate leaves the lead to a complete run of the same code."""
    new, *earlier = runs
    if new.kind is RunKind.CERTIFICATE and new.parts and new.plugin and earlier:
        last = earlier[0]
        if last.status == COMPLETE and last.plugin and last.plugin.code == new.plugin.code:
            return last
    return new


def _retire(old: Result, new: Result) -> None:
    """Move a replaced run's scores to the history, and say what the new run does not make good."""
    assert old.path
    history = old.path.parent / HISTORY
    # Score files are named by their content, so one copy serves every run that shares it.
    for name in set(old.score_files).difference(new.score_files):
        if (scores := old.path.with_name(Path(name).name)).exists():
            scores.replace(history / scores.name)
    for name in new.score_files:
        (history / name).unlink(missing_ok=True)
    if loss := _loss(old, new):
        notice(f"The earlier {old.kind.noun} of {old.algorithm}, now in {HISTORY}/, {loss}")


def _loss(old: Result, new: Result) -> str | None:
    if old.plugin and not new.plugin and new.status == COMPLETE:
        return "came from a plugin. To keep both, give this one another --name."
    if len({fingerprint_of(old), fingerprint_of(new)} - {None}) > 1:
        return "was on other data. To keep both in sight, give each its own --out."
    if not (old.run and new.run):
        return None
    if old.run.faults and not new.run.faults:
        return f"was tested on {old.run.faults}. This one is not; give --faults for that."
    if old.attacks and not new.attacks:
        return "tried attacks. This one does not; give --attacks for that."
    for limit in ("frr_max", "group_ratio_max", "baseline", "require"):
        if getattr(old.run, limit) is not None and getattr(new.run, limit) is None:
            return f"was judged by --{limit.replace('_', '-')}. This one is not."
    return None


def fingerprint_of(run: Run) -> str | None:
    return run.run.fingerprint if run.run else next((part.terms for part in run.parts), None)
