from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import stand
from stand.cli import options as o
from stand.cli import output


def split(
    source: Annotated[Path, Argument(metavar="DIR", help="A folder of photos per person.")],
    references: Annotated[int, Option(help="Reference photos for each enrolled person.")] = 1,
    strangers: Annotated[str, o.rate("The share of people who are not enrolled.", "0.2")] = "0.2",
    reference: o.Reference = None,
    test: o.Test = None,
    seed: o.Seed = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Copy one folder of people into a reference and a test database."""
    from stand.project import load_project

    done = stand.split(
        source,
        references=references,
        strangers=strangers,
        reference=reference,
        test=test,
        seed=seed,
        config=config,
    )
    project = load_project(config, reference=reference, test=test)
    sentence = (
        f"Copied {done.references:,} photos of {done.enrolled:,} people to {project.reference}, "
        f"and {done.tests:,} of them and of {done.strangers:,} strangers to {project.test}."
    )
    output.print_done(done, sentence, as_json)
