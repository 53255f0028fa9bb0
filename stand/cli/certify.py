from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output
from stand.common.errors import StandError


def certify(
    truth: Annotated[Path | None, Option(metavar="PATH", help="COCO, YOLO, VOC or WIDER.")] = None,
    detections: Annotated[
        Path | None, Option(metavar="PATH", help="In one of those forms.")
    ] = None,
    name: Annotated[str | None, Option(help="A name for the result of --detections.")] = None,
    columns: Annotated[
        str | None, Option(metavar="NAMES", help="Of text detections: class,score,cx,cy,w,h.")
    ] = None,
    only: o.Only = None,
    images: Annotated[Path | None, o.folder("The images of the truth.")] = None,
    plan: Annotated[bool, Option("--plan", help="Print the trial plan alone.")] = False,
    beta: Annotated[float | None, Option(help="The weight of a miss.", show_default="2")] = None,
    iou: Annotated[float | None, Option(help="The overlap needed.", show_default="0.5")] = None,
    f_target: Annotated[str | None, o.rate("The Fβ to certify.", "0.9")] = None,
    confidence: Annotated[str | None, o.rate("How sure a pass must be.", "0.95")] = None,
    allowed: Annotated[int | None, Option(help="Wrong answers allowed.", show_default="0")] = None,
    min_score: Annotated[float | None, Option(help="Drop less confident detections.")] = None,
    label: Annotated[str | None, Option(metavar="CLASS", help="Certify this class alone.")] = None,
    voc_origin: Annotated[int | None, Option(help="1 if VOC pixels count from 1.")] = None,
    seed: o.Seed = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    out: o.Out = None,
    workers: o.Workers = None,
    timeout: o.Timeout = None,
    scheduler: o.Scheduler = None,
    no_cache: o.NoCache = False,
    faces: o.Faces = None,
    junit: o.Junit = None,
    no_install: o.NoInstall = False,
    as_json: o.Json = False,
) -> None:
    """Certify a detector by Fβ and IoU, with a stated confidence."""
    options = o.forwarded(locals())
    from stand.decision.outcome import certified
    from stand.detection.certificate import plan_trials
    from stand.project import load_project
    from stand.reports.terminal.tools import show_certificates, show_trial_plan

    if options.pop("plan"):
        conditions = load_project(config).conditions(
            beta=beta, iou=iou, f_target=f_target, confidence=confidence, allowed=allowed
        )
        (output.print_json if as_json else show_trial_plan)(plan_trials(conditions))
        return
    if truth is None:
        raise StandError("Name the true boxes with --truth, or ask for the trial plan with --plan.")
    output.check_junit(junit)
    results = stand.certify(**options)
    output.print_location(results)
    (output.print_json if as_json else show_certificates)(results)
    output.finish(certified(results), junit)
