"""Certifying detectors."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stand.common.errors import StandError
from stand.data.boxes import read_detections, read_truth
from stand.data.settings import load_project
from stand.engine.discovery import candidates
from stand.engine.session import start_engine
from stand.jobs.algorithms import open_workplace, run_each
from stand.jobs.certification import certified_label, plan_trials
from stand.jobs.detection import certify_detections, certify_plugin, scene_photos
from stand.store.records import Result
from stand.store.results import name_problem, save, writing_to
from stand.workflows import Place, Share
from stand.workflows.stored import refresh_report


def certify(
    truth: Place,
    *,
    detections: Place | None = None,
    name: str | None = None,
    images: Place | None = None,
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
    plugins: Place | None = None,
    config: Place | None = None,
    out: Place | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    faces: bool = True,
) -> tuple[Result, ...]:
    """Certify a file of `detections` under `name`, or else the detector plugins on `images`."""
    if (detections and only) or (name and not detections):
        raise StandError("Give --detections, perhaps with --name, or else --only; not a mixture.")
    project = load_project(
        config,
        plugins=plugins,
        out=out,
        workers=workers,
        timeout=timeout,
        scheduler=scheduler,
        cache=cache,
        only=only or (),  # the list in stand.toml names recognisers
    )
    conditions = project.conditions(
        beta=beta,
        iou=iou,
        f_target=f_target,
        confidence=confidence,
        allowed=allowed,
        min_score=min_score,
        label=label,
        seed=seed,
        voc_origin=voc_origin,
    )
    plan_trials(conditions)
    boxes = read_truth(Path(truth), Path(images) if images else None, conditions.voc_origin)
    certified_label(boxes, conditions)
    folder = project.settings.out
    if detections:
        name = name or Path(detections).resolve().stem
        if problem := name_problem(name):
            raise StandError(f"{problem} Choose another with --name.")
        found = read_detections(Path(detections), boxes)
        with writing_to(folder):
            results = [save(certify_detections(name, boxes, found, conditions, folder), folder)]
            refresh_report(folder, None, faces)
        return tuple(results)
    algorithms = candidates(project)
    job = partial(certify_plugin, truth=boxes, photos=scene_photos(boxes), conditions=conditions)
    with start_engine(project) as engine, open_workplace(engine) as place:
        results = run_each(place, algorithms, "detector", job)
        refresh_report(folder, None, faces)
    return tuple(results)
