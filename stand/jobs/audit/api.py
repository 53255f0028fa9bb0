"""Looking for what is wrong with the data."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from stand.api.deciding import rank
from stand.api.finding import gather, kind_named
from stand.api.public import Config, PathLike, ProtocolName, Results, public
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.options import Option
from stand.common.progress import progress
from stand.common.text import counted, first_few, percent, printable
from stand.data.databases.database import Naming, read_database
from stand.data.images.clips import SUFFIXES
from stand.data.images.places import folders_of, prefixes
from stand.engine.command import start_engine
from stand.engine.discovery import detector_at_hand, offers
from stand.engine.finding_faces import found_faces
from stand.engine.session import AlgorithmFailed, Session
from stand.engine.tasks import Detect, ImageFile
from stand.evaluation.evaluation import Evaluations
from stand.jobs.audit.exclusion_list import write_suspects
from stand.jobs.audit.findings import Findings, items_of, with_effects
from stand.jobs.audit.inspection import Inspection, Item
from stand.jobs.audit.records import Audit
from stand.jobs.audit.wording import summary, with_evidence
from stand.model.dataset import Finder
from stand.model.figures import Origin
from stand.model.kinds import RunKind
from stand.model.lacks import Lacking
from stand.model.result import Result, now
from stand.project import Project
from stand.reports.wording.checks import as_argument
from stand.store.cache import reading_cache
from stand.store.findings import save_finding
from stand.store.outputs import Output
from stand.store.results import load_folder, results_folder, writing_to

_NO_DETECTOR = "none"
_Boxes = dict[Item, list[Sequence[float]]]


@public("audit")
def audit(
    project: Project,
    /,
    *results: Results,
    reference: PathLike | None = None,
    test: PathLike | None = None,
    images: Annotated[
        PathLike | None, Option("One folder of people, instead of those two.", "DIR")
    ] = None,
    columns: str | dict[str, str] | None = None,
    subject_level: int | None = None,
    detector: Annotated[
        str | None,
        Option("Finds several faces; or none.", "NAME", default="YuNet or SCRFD, if at hand"),
    ] = None,
    protocol: ProtocolName = None,
    plugins: PathLike | None = None,
    out: PathLike | None = None,
    faces: bool | None = None,
    config: Config = None,
) -> Audit:
    """Find suspect labels, copies and useless images, and write a list for `exclude`.

    It uses the results that are named or are in the results folder. Without any, or with other
    folders than theirs, it looks at the pictures alone.
    """
    evaluations, notes = Evaluations(), list[str]()
    if (reference or test) and images:
        raise StandError("--images does not go with --reference or --test. Leave one out.")
    stored = gather(results, project) if results else load_folder(project.out)
    ranking = rank(stored, project, evaluations, kind_named(protocol))
    runs = ranking.runs
    folders = folders_of(runs[0].setup, runs[0].path) if runs else None
    if results and not runs:
        raise StandError("These results hold no scores. Run an algorithm with `stand run`.")
    if not runs or reference or test or images:
        asked = (Path(images),) * 2 if images else (project.test, project.reference)
        if not folders or [real(each) for each in folders] != [real(each) for each in asked]:
            if results:
                raise StandError("The results are not from these folders. Name one or the other.")
            runs, folders = [], (asked[0], asked[1])
    home = results_folder(runs[0].path) if results and not out and runs[0].path else project.out
    items, findings = _items(runs, folders, project), Findings()
    if not items:
        raise StandError("These scores name no images, so there is nothing to audit.")
    inspection = Inspection(items)
    for suspect in inspection.suspects():
        findings.add(suspect)
    for run in runs:
        findings.add_run(evaluations.frames(run))
    for run in runs:
        findings.add_deciding_pairs(evaluations.frames(run), ranking.requirements)
    for lack, names in findings.silent.items():
        notes.append(f"Labels were not checked with {first_few(names)}: {lack.reason}.")
    findings.add_failures(runs)
    if inspection.looks and detector != _NO_DETECTOR:
        notes += _look_for_faces(inspection, findings, project, detector, runs)
    if inspection.unreadable:
        lost = inspection.unreadable
        notes.append(f"{counted(len(lost), 'picture')} could not be read: {first_few(lost)}.")
    if not runs:
        notes.append("Labels were not checked. For that, run an algorithm and audit again.")
    suspects, effect = findings.ranked({i.name for i in items if i.is_reference}, len(runs)), None
    if runs and suspects:
        terms = replace(ranking.requirements, threshold=runs[0].setup.threshold)
        if runs[0].setup.chosen:
            notes.append(
                "Effects are for single photos, so their threshold and FRR are not the policy's."
            )
        if ranking.standings[0].deployment.origin in (Origin.PROVED, Origin.UNPROVED):
            notes.append(
                f"Effects are on the threshold that meets a FAR of {percent(terms.far_max)} as "
                "measured, which may be laxer than the one to deploy."
            )
        try:
            suspects, effect = with_effects(suspects, evaluations.frames(runs[0]), terms)
        except Lacking as error:
            notes.append(
                f"No effects on {runs[0].algorithm} are worked out: {error}. Try a stricter FAR."
            )
    suspects = list(map(with_evidence, suspects))
    in_force = [line.text for line in runs[0].setup.exclusions] if runs else []
    with writing_to(home, ()):
        file = write_suspects(suspects, in_force, home) if suspects else None
        found = Audit(
            printable(
                summary(suspects, len(items), effect, file, bool(notes), _command(runs, images))
            ),
            tuple(suspects),
            len(items),
            tuple(run.algorithm for run in runs),
            tuple(map(printable, notes)),
            now(),
            runs[0].setup.fingerprint if runs else None,
            effect,
            printable(file) if file else None,
            tuple(folder.absolute().as_uri() for folder in folders or ()),
            ranking.decision if runs else None,
        )
        save_finding(found, Output.AUDIT, home)
        refresh_report(home, project, evaluations, finding=found)
    return found


def _command(runs: Sequence[Result], images: PathLike | None) -> str:
    """The one that made the best run, if it can be typed."""
    made = runs[0].setup.command if runs else None
    if made and made.startswith("stand run") and "<" not in made:
        # The new list repeats what was in force.
        words = shlex.split(made)
        gone = {n for at, word in enumerate(words) if word == "--exclude" for n in (at, at + 1)}
        return shlex.join(word for at, word in enumerate(words) if at not in gone)
    return f"stand run{as_argument(str(images) if images else None)}"


def _items(
    runs: Sequence[Result], folders: tuple[Path, Path] | None, project: Project
) -> list[Item]:
    """The best run's images, and those that have been added to its databases since."""
    items = {item.name: item for item in (items_of(runs[0]) if runs else ())}
    if folders is None or (runs and runs[0].kind is RunKind.PAIRS):
        return list(items.values())
    gone = {entry.image for entry in runs[0].left_out} if runs else set()
    two = folders[0] != folders[1]
    for side, prefix in enumerate(prefixes(folders)[: 1 + two]):
        try:
            photos = read_database(folders[side], Naming.of(project))
        except StandError:
            if not runs:
                raise
            photos = []
        for photo in photos:
            if photo.name not in gone and photo.path.suffix.lower() not in SUFFIXES:
                item = Item(prefix + photo.name, photo.subject, side == 1, photo.path)
                items.setdefault(item.name, item)
    return list(items.values())


def _look_for_faces(
    inspection: Inspection,
    findings: Findings,
    project: Project,
    detector: str | None,
    runs: Sequence[Result],
) -> list[str]:
    """With the detector that is named, or else with a model that is at hand. Gives notes."""
    used = (model.name for run in runs if run.plugin for model in run.plugin.models)
    if not (model := detector or detector_at_hand(project, used)):
        return ["Photos with several faces were not looked for. For that, name a --detector."]
    project, files = project.changed(scheduler=None), inspection.files()
    with start_engine(project) as engine, engine.session("faces") as session:
        try:
            boxes = (_by_plugin if detector else _by_model)(session, model, files)
        except AlgorithmFailed as reason:
            raise StandError(f"The detector {model} cannot be used. {reason}") from None
    doubted = findings.doubted_images()
    for suspect in inspection.several_faces(boxes):
        if suspect.facts["unclear"] or suspect.images[0] in doubted:
            findings.add(suspect)
    return []


def _by_model(session: Session, model: str, files: dict[Item, ImageFile]) -> _Boxes:
    project, named = session.engine.project, ((item.name, file) for item, file in files.items())
    with reading_cache(project.out, project.cache) as cache:
        found = found_faces(session, cache, Finder(model), named)
    values = ((item, found[file.digest].value) for item, file in files.items())
    return {item: [face[:4] for face in value.faces] for item, value in values if value}


def _by_plugin(session: Session, name: str, files: dict[Item, ImageFile]) -> _Boxes:
    (offer,) = offers(session.engine.project.changed(only=(name,)))
    found, boxes = session.load(offer.algorithm, "detector"), _Boxes()
    if found.problem or "detector" not in found.kinds:
        raise AlgorithmFailed(found.problem or "It has no detect hook.")
    with progress("faces", len(files)) as advance:
        for item, (outcome,) in session.map((item, Detect(file)) for item, file in files.items()):
            boxes[item] = [box for _, box, _ in outcome.value or ()]
            advance(1)
    return boxes
