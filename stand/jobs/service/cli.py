"""The job's commands."""

from pathlib import Path
from typing import Annotated

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command
from stand.common.options import Option


@command("policy", Task.SERVICE, "mine --out policy.json")
def policy(
    call: Call,
    out: Annotated[Path, Option("The file to write.", "FILE")] = Path("policy.json"),
    as_json: Json = False,
) -> None:
    """Write the threshold and the rules as one file for the deployed system."""
    from stand.jobs.service.api import write_policy
    from stand.jobs.service.terminal import show_policy

    found, decision = write_policy(call.project, call["result"], out, call["protocol"])
    output.print_aside(f"Wrote {out}.")
    if as_json:
        output.print_json(vars(found) | {"decision": decision})
    else:
        show_policy(found, decision)
    output.finish_decision(decision)


@command("monitor", Task.SERVICE, "policy.json door.csv")
def monitor(call: Call, as_json: Json = False) -> None:
    """Find false matches and drift in a live system's log, with no labels."""
    from stand.jobs.service.terminal import show_monitoring

    output.show(found := call(), show_monitoring, as_json)
    output.finish_decision(found.decision)


COMMANDS = policy, monitor
