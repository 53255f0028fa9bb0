"""The rules for a result that someone was handed: is it what it claims to be?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from lxml import etree

from stand._version import __version__
from stand.common.files import MEGABYTE, file_digest, read_bytes
from stand.data.images.clips import FRAME_MARK, is_frame
from stand.data.images.places import file_of, moved, path_of
from stand.decision.assessment import assess
from stand.decision.results import result_of
from stand.evaluation.evaluation import Evaluations
from stand.jobs.verify.wording import Digest, Figures, Files, Sheet, SheetState, VerifyCode
from stand.model.decision import Cause, Check, Decision, Status
from stand.model.entries import ATTACKS
from stand.model.result import Result, Seal
from stand.scores.comparisons import Comparisons, Searches
from stand.store.outputs import SHEET_FILE
from stand.store.seals import seal_in

_COUNTED = ("operating_points", "tar_table", "cmc", "accuracy")
_FIGURES = (
    *_COUNTED,
    "deployment",
    "measured",
    "groups",
    "sweeps",
    "histogram",
    "extremes",
    "enrolments",
    "tests",
    "run",
    "attacks",
    "window",
    "parts",
)
_MOST_SHEET_BYTES = 100 * MEGABYTE
_COUNTS = ("threshold", "far", "frr", "false_accepts", "false_rejects", "rate", "mean")


def digest(run: Result) -> Check:
    """It covers all of the XML, which names each score file by that file's own digest."""
    seal = run.seal or Seal("", None)
    status = Status.FAIL if run.was_edited else Status.PASS
    cause = Cause.NO_FIGURE if seal.intact is None else None
    return Check(
        VerifyCode.DIGEST, status, Digest(seal.digest, seal.intact), cause, limit=not cause
    )


def sheet(run: Result, named: Path | None) -> Iterator[Check]:
    """One that only lies beside the result is passed over if it is another algorithm's."""
    path = named or (run.path.with_name(SHEET_FILE) if run.path else None)
    if not (run.seal and path and (named or path.is_file())):
        return
    text = read_bytes(path, _MOST_SHEET_BYTES)
    page = etree.HTML(b"<html>" + text, etree.HTMLParser(encoding="utf-8"))
    about = page.find(".//meta[@name='stand-sheet']")
    if about is None and run.seal.intact is None:
        yield Check(
            VerifyCode.SHEET, Status.PASS, Sheet(path, SheetState.UNSEALED), Cause.NO_FIGURE
        )
        return
    if about is None or not seal_in(text).intact:
        state = SheetState.EDITED
    elif about.get("data-result") == run.seal.digest:
        state = SheetState.MATCHES
    elif named or about.get("content") == run.algorithm:
        state = SheetState.OF_ANOTHER_RESULT
    else:
        return
    status = Status.PASS if state is SheetState.MATCHES else Status.FAIL
    yield Check(VerifyCode.SHEET, status, Sheet(path, state), limit=True)


def figures(run: Result, comparisons: Comparisons) -> tuple[Check, Decision]:
    """Also gives the run's own decision, as it comes out anew from the scores."""
    differing: list[str] = []
    if isinstance(comparisons, Searches):
        comparisons = replace(comparisons, summary=comparisons.scan.summarise())
        answered = comparisons.summary.searches["answered"].tolist()
        differing += [
            f"tests: {t.image}"
            for t, got in zip(run.tests, answered, strict=True)
            if t.failed == got
        ]
    # Other releases gave some figures another meaning, but never the counts.
    current, setup, evaluations = run.stand == __version__, run.setup, Evaluations()
    evaluations.scores.keep(run, comparisons)
    asked = setup.asked
    if not current:  # whichever policy that release chose, the counts are those of it
        asked = replace(asked, policies=(setup.chosen,) if setup.chosen else ())
    facts_alone = replace(run.facts(), attacks=() if run.probe_set(ATTACKS) else run.attacks)
    assessment = assess(facts_alone, asked, evaluations)
    again = result_of(facts_alone, assessment)
    for name in _FIGURES if current else [name for name in _COUNTED if getattr(run, name)]:
        differing += _differences(name, getattr(run, name), getattr(again, name), current)
    facts = Figures(differing[:20], len(differing), None if current else run.stand)
    status = Status.FAIL if differing else Status.PASS
    verdict = (assessment if current else assess(run, setup.asked, evaluations)).decision()
    return Check(VerifyCode.FIGURES, status, facts, limit=True), verdict


def images(run: Result, folders: tuple[Path, Path] | None) -> Iterator[Check]:
    """A frame stands for its clip. Each probe set has its own folder."""
    sides = [*zip(folders or (None, None), (run.tests, run.references), strict=True)]
    sides += [
        (moved(path_of(each.folder), run.setup.results_folder, run.path), each.tests)
        for each in run.probe_sets
        if each.folder
    ]
    files: dict[object, tuple[str, str, Path | None]] = {}
    for folder, entries in sides:
        for entry in entries:
            name, path = entry.image, file_of(folder, entry) if folder else None
            if entry.clip:
                name = name.rpartition(FRAME_MARK)[0]
                files[folder, name] = name, entry.clip, folder and folder / name
            elif entry.digest and not is_frame(Path(name)):
                files[folder, name] = name, entry.digest, path
    return _digests(VerifyCode.IMAGES, list(files.values()))


def models(run: Result, homes: Sequence[Path]) -> Iterator[Check]:
    """Each is looked for under its own path, and by its name alone."""

    def found(name: str) -> Path | None:
        places = (
            home / each for home in homes for each in (Path(name).name, Path(name).expanduser())
        )
        return next(filter(Path.is_file, places), None)

    named = run.plugin.models if run.plugin else ()
    return _digests(
        VerifyCode.MODELS, [(each.name, each.value, found(each.name)) for each in named]
    )


def _digests(code: VerifyCode, files: Sequence[tuple[str, str, Path | None]]) -> Iterator[Check]:
    present = [(name, stated, path) for name, stated, path in files if path and path.is_file()]
    differing = [name for name, stated, path in present if not file_digest(path).startswith(stated)]
    facts = Files(differing[:20], len(differing), len(present), len(files))
    if files:
        status = Status.FAIL if differing else Status.PASS
        yield Check(code, status, facts, None if present else Cause.NO_FIGURE, limit=bool(present))


def _differences(where: str, stated: Any, found: Any, whole: bool) -> Iterator[str]:
    if stated == found:
        return
    if is_dataclass(stated) and type(stated) is type(found):
        for name in (field.name for field in fields(stated) if whole or field.name in _COUNTS):
            yield from _differences(
                f"{where}.{name}", getattr(stated, name), getattr(found, name), whole
            )
    elif isinstance(stated, tuple) and isinstance(found, tuple) and len(stated) == len(found):
        for at, both in enumerate(zip(stated, found, strict=True)):
            yield from _differences(f"{where}[{at}]", *both, whole)
    elif isinstance(stated, int | float) and isinstance(found, int | float):
        if not math.isclose(stated, found, rel_tol=1e-6, abs_tol=1e-12):
            yield f"{where} is {stated:.6g}, but the scores give {found:.6g}"
    else:
        yield where
