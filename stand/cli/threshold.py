from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def threshold(
    result: o.OneResult,
    far: Annotated[str | None, o.rate("The highest FAR to accept.")] = None,
    frr: Annotated[str | None, o.rate("The highest FRR to accept.")] = None,
    ratio: Annotated[float | None, Option(help="Where FAR is this many times FRR.")] = None,
    confidence: Annotated[str | None, o.rate("Meet --far on new people, this surely.")] = None,
    held_out: Annotated[str | None, o.rate("Keep this share of subjects for a check.")] = None,
    rates: o.Rates = None,
    seed: o.Seed = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Choose a threshold from a stored result."""
    from stand.reports.terminal import show_choice

    choice = stand.threshold(
        result,
        far=far,
        frr=frr,
        ratio=ratio,
        confidence=confidence,
        held_out=held_out,
        rates=rates,
        seed=seed or 0,
        config=config,
    )
    (output.print_json if as_json else show_choice)(choice)
    output.finish(["pass" if choice.verdict == "found" else "fail"])
