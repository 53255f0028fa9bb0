"""The job's commands."""

from pathlib import Path
from typing import Annotated

from stand.cli import output
from stand.cli.commands import Call, Json, Junit, Task, command
from stand.common.errors import StandError
from stand.common.options import Option


@command("certify", Task.CONDITIONS, "--truth truth.json --images photos")
def certify(
    call: Call,
    truth: Annotated[Path | None, Option("COCO, YOLO, VOC or WIDER.", "PATH")] = None,
    plan: Annotated[bool, Option("Print the trial plan alone.")] = False,
    junit: Junit = None,
    as_json: Json = False,
) -> None:
    """Certify a detector by Fβ and IoU, with a stated confidence."""
    from stand.jobs.certify.certificate import plan_trials
    from stand.jobs.certify.conditions import conditions_of
    from stand.jobs.certify.terminal import show_certificates, show_trial_plan
    from stand.jobs.certify.wording import entrant_of

    if plan:
        stated = {name: call[name] for name in ("beta", "iou", "f_target", "confidence", "allowed")}
        output.show(plan_trials(conditions_of(call.project, **stated)), show_trial_plan, as_json)
        return
    if truth is None:
        raise StandError("Name the true boxes with --truth, or ask for the trial plan with --plan.")
    output.check_junit(junit)
    results = call(truth=truth)
    output.print_location(results)
    output.show(results, show_certificates, as_json)
    output.finish(list(map(entrant_of, results)), junit)


COMMANDS = (certify,)
