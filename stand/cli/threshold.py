from itertools import product
from typing import Annotated

from typer import Exit, Option

import stand
from stand.cli import options as o
from stand.cli import output


def threshold(
    result: o.OneResult,
    far: Annotated[list[str] | None, o.rate("The highest FAR to accept; repeatable.")] = None,
    frr: Annotated[list[str] | None, o.rate("The highest FRR to accept; repeatable.")] = None,
    ratio: Annotated[list[float] | None, Option(help="Where FAR is this many times FRR.")] = None,
    at: Annotated[
        list[float] | None, Option(metavar="T", help="The rates at this threshold.")
    ] = None,
    gallery: o.Gallery = None,
    confidence: o.Confidence = None,
    as_measured: o.AsMeasured = None,
    held_out: Annotated[str | None, o.rate("Keep this share of subjects for a check.")] = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    seed: o.Seed = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Choose a threshold from a stored result."""
    options = o.forwarded(locals() | {"seed": seed or 0})
    from stand.reports.terminal.recognition import show_choices

    goals = {name: options[name] or [None] for name in ("far", "frr", "ratio", "at")}
    asked = (options | dict(zip(goals, each, strict=True)) for each in product(*goals.values()))
    choices = [stand.threshold(**each) for each in asked]
    if as_json:
        output.print_json(choices if len(choices) > 1 else choices[0])
    else:
        show_choices(choices)
    from stand.decision.outcome import exit_code

    raise Exit(max(exit_code(choice.decision, (), must_finish=False) for choice in choices))
