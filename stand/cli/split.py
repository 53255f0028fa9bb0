from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import stand
from stand.cli import options as o
from stand.cli import output
from stand.common.text import counted


def split(
    source: Annotated[Path, Argument(metavar="DIR", help="A folder of photos per person.")],
    references: Annotated[int, Option(help="Reference photos for each enrolled person.")] = 1,
    strangers: Annotated[
        list[str] | None,
        Option(
            metavar="RATE|NAME",
            help="The share of people not to enrol, or a folder of one photo each.",
            show_default="0.2",
        ),
    ] = None,
    not_people: o.NotPeople = None,
    labels: Annotated[
        Path | None, o.file("A line for each photo: its name and its person.")
    ] = None,
    subject_level: o.SubjectLevel = None,
    reference: o.Reference = None,
    test: o.Test = None,
    seed: o.Seed = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Copy one folder of people into a reference and a test database."""
    done = stand.split(**o.forwarded(locals()))
    from stand.project import load_project

    project = load_project(config, reference=reference, test=test)
    sentence = (
        f"Copied {counted(done.references, 'photo')} of "
        f"{counted(done.enrolled, 'person', 'people')} to {project.reference}, and "
        f"{counted(done.tests, 'other photo')} of them and of "
        f"{counted(done.strangers, 'stranger')} to {project.test}."
    )
    output.print_done(done, sentence, as_json)
