from itertools import product
from typing import Annotated, Any

from typer import Option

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
    confidence: Annotated[str | None, o.rate("Meet --far on new people, this surely.")] = None,
    held_out: Annotated[str | None, o.rate("Keep this share of subjects for a check.")] = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    seed: o.Seed = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Choose a threshold from a stored result."""
    from stand.reports.terminal import show_choices

    asked: list[list[Any]] = [given or [None] for given in (far, frr, ratio, at)]
    choices = [
        stand.threshold(
            result,
            far=one_far,
            frr=one_frr,
            ratio=one_ratio,
            at=one_at,
            gallery=gallery,
            confidence=confidence,
            held_out=held_out,
            rates=rates,
            protocol=protocol,
            seed=seed or 0,
            config=config,
        )
        for one_far, one_frr, one_ratio, one_at in product(*asked)
    ]
    if as_json:
        output.print_json(choices if len(choices) > 1 else choices[0])
    else:
        show_choices(choices)
    output.finish("pass" if choice.verdict == "found" else "fail" for choice in choices)
