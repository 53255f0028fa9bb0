"""Certifying detectors."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike, Share
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.progress import notice
from stand.data.boxes import read_detections, read_truth, with_area
from stand.detection.certificate import certified_label, plan_trials
from stand.detection.certify import certify_detections, certify_plugin, scene_photos
from stand.engine.algorithms import Job, open_workspace, run_each
from stand.engine.discovery import candidates
from stand.engine.session import start_engine
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import Note, Result
from stand.project import project_of
from stand.project.conditions import Conditions
from stand.store.results import name_problem, save, writing_to


def certify(
    truth: PathLike,
    *,
    detections: PathLike | None = None,
    name: str | None = None,
    columns: str | None = None,
    images: PathLike | None = None,
    only: Sequence[str] | None = None,
    beta: float | None = None,
    iou: float | None = None,
    f_target: Share | None = None,
    confidence: Share | None = None,
    allowed: int | None = None,
    min_score: float | None = None,
    label: str | None = None,
    seed: int | None = None,
    voc_origin: int | None = None,
    plugins: PathLike | None = None,
    config: PathLike | None = None,
    out: PathLike | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool | None = None,
) -> tuple[Result, ...]:
    """Certify a file of `detections` under `name`, or else the detector plugins on `images`."""
    options = dict(locals())
    if (detections and only) or ((name or columns) and not detections):
        raise StandError(
            "Give --detections, perhaps with --name and --columns, or else --only; not a mixture."
        )
    stated = {field.name: options.pop(field.name) for field in fields(Conditions)}
    project = project_of(options | {"only": only or ()})  # the list in stand.toml names recognisers
    conditions = project.conditions(**stated)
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
            results = [save(replace(run, warnings=notes), folder)]
            refresh_report(folder, project, Evaluations())
        return tuple(results)
    algorithms = candidates(project)
    each = partial(certify_plugin, truth=boxes, photos=scene_photos(boxes), conditions=conditions)
    names = {candidate.algorithm.name: Requirements() for candidate in algorithms}
    with start_engine(project) as engine, open_workspace(engine, names) as workspace:
        engine.warm_up()
        job = Job(RunKind.CERTIFICATE, "detector", each, tuple(map(Note, boxes.warnings)))
        results = run_each(workspace, algorithms, job)
        refresh_report(folder, project, Evaluations())
    return tuple(results)
