from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stand.cli import options as o
from stand.cli import output
from stand.common.numbers import share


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
    from stand.data.settings import load_project
    from stand.jobs import splitting

    settings = load_project(config, reference=reference, test=test, seed=seed).settings
    done = splitting.split(source, settings, references, share(strangers, "--strangers", one=False))
    sentence = (
        f"Copied {done.references:,} photos of {done.enrolled:,} people to {settings.reference}, "
        f"and {done.tests:,} of them and of {done.strangers:,} strangers to {settings.test}."
    )
    output.print_done(done, sentence, as_json)
