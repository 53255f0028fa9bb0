"""Certifying detectors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from stand.api.public import Config, PathLike, Share, public
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.options import Option
from stand.common.progress import notice
from stand.engine.algorithms import Work, open_workspace, run_each
from stand.engine.command import start_engine
from stand.engine.discovery import offers
from stand.evaluation.evaluation import Evaluations
from stand.jobs.certify.boxes import read_detections, read_truth
from stand.jobs.certify.boxes.model import with_area
from stand.jobs.certify.certificate import certified_label, plan_trials
from stand.jobs.certify.conditions import conditions_of
from stand.jobs.certify.detecting import certify_detections, certify_plugin, scene_photos
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import Note, Result
from stand.project import Project
from stand.store.results import name_problem, save, writing_to


@public("certify")
def certify(
    project: Project,
    /,
    truth: Annotated[PathLike, Option("COCO, YOLO, VOC or WIDER.", "PATH")],
    *,
    detections: Annotated[PathLike | None, Option("In one of those forms.", "PATH")] = None,
    name: Annotated[str | None, Option("A name for the result of --detections.", "NAME")] = None,
    columns: Annotated[
        str | None, Option("Of text detections: class,score,cx,cy,w,h.", "NAMES")
    ] = None,
    images: Annotated[PathLike | None, Option("The images of the truth.", "DIR")] = None,
    only: Sequence[str] | None = None,
    beta: Annotated[float | None, Option("The weight of a miss.", "N", default="2")] = None,
    iou: Annotated[float | None, Option("The overlap needed.", "N", default="0.5")] = None,
    f_target: Annotated[Share | None, Option("The Fβ to certify.", "RATE", default="0.9")] = None,
    confidence: Annotated[
        Share | None, Option("How sure a pass must be.", "RATE", default="0.95")
    ] = None,
    allowed: Annotated[int | None, Option("Wrong answers allowed.", "N", default="0")] = None,
    min_score: Annotated[float | None, Option("Drop less confident detections.", "N")] = None,
    label: Annotated[str | None, Option("Certify this class alone.", "CLASS")] = None,
    seed: Annotated[int | None, Option("For the draw of the trials.", "N", default="0")] = None,
    voc_origin: Annotated[int | None, Option("1 if VOC pixels count from 1.", "N")] = None,
    plugins: PathLike | None = None,
    config: Config = None,
    out: PathLike | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool | None = None,
) -> tuple[Result, ...]:
    """Certify a file of `detections` under `name`, or else the detector plugins on `images`."""
    if (detections and only) or ((name or columns) and not detections):
        raise StandError(
            "Give --detections, perhaps with --name and --columns, or else --only; not a mixture."
        )
    if not only:  # the list in stand.toml names recognisers
        project = project.changed(only=())
    conditions = conditions_of(
        project,
        beta=beta,
        iou=iou,
        f_target=f_target,
        confidence=confidence,
        allowed=allowed,
        min_score=min_score,
        seed=seed,
        label=label,
        voc_origin=voc_origin,
    )
    plan_trials(conditions)
    boxes = read_truth(Path(truth), Path(images) if images else None, conditions.voc_origin)
    certified_label(boxes, conditions)
    folder = project.out
    for warning in boxes.warnings:
        notice(warning)
    if detections:
        name = name or real(Path(detections)).stem
        if problem := name_problem(name):
            raise StandError(f"{problem} Choose another with --name.")
        found = read_detections(Path(detections), boxes, columns, conditions.voc_origin)
        found, warnings = with_area(found, Path(detections))
        for warning in warnings:
            notice(warning)
        with writing_to(folder, [name]):
            run = certify_detections(name, boxes, found, conditions, project)
            notes = tuple(map(Note, (*boxes.warnings, *warnings)))
            results = [save(Result.of(replace(run, warnings=notes)), folder)]
            refresh_report(folder, project, Evaluations())
        return tuple(results)
    algorithms = offers(project)
    each = partial(certify_plugin, truth=boxes, photos=scene_photos(boxes), conditions=conditions)
    names = {offer.algorithm.name: Requirements() for offer in algorithms}
    with start_engine(project) as engine, open_workspace(engine, names) as workspace:
        engine.warm_up()
        work = Work(RunKind.CERTIFICATE, "detector", each, tuple(map(Note, boxes.warnings)))
        runs = run_each(workspace, algorithms, work)
        results = [save(Result.of(run), folder) for run in runs]
        refresh_report(folder, project, Evaluations())
    return tuple(results)
