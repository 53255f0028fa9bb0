"""Looking at a fault tree before it is run."""

from pathlib import Path
from typing import Annotated

from stand.api.public import Config, PathLike, public
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.options import Option
from stand.engine.command import start_engine
from stand.jobs.faults.generate import write_images
from stand.jobs.faults.plan import base_images, prepare, specify
from stand.jobs.faults.records import FaultTree
from stand.model.entries import ATTEMPT
from stand.project import Project
from stand.protocols.frames import as_frames

TreeFile = Annotated[PathLike, Option("The fault tree, in TOML.", "FILE", is_argument=True)]
Images = Annotated[PathLike | None, Option("The same as FOLDER.", "DIR")]


@public("plan")
def plan(
    project: Project,
    /,
    faults: TreeFile,
    test: PathLike | None = None,
    *,
    reference: PathLike | None = None,
    images: Images = None,
    plugins: PathLike | None = None,
    config: Config = None,
) -> FaultTree:
    """Each event's generation specification: a fault tree's record without verdicts."""
    project = project.changed(workers=1)
    with start_engine(project) as engine:
        tree = prepare(Path(faults), engine).tree
        frames = as_frames(
            engine, base_images(engine, tree, reference is not None, images), project.attempts
        )
    trials = {
        (each.subject, each.columns.get(ATTEMPT) or each.name)
        for each in frames
        if not each.problem
    }
    return specify(tree, len(trials))


@public("generate")
def generate(
    project: Project,
    /,
    faults: TreeFile,
    out: Annotated[PathLike, Option("A new folder for the images.", "DIR")],
    *,
    test: PathLike | None = None,
    reference: PathLike | None = None,
    images: Images = None,
    plugins: PathLike | None = None,
    config: Config = None,
    limit: Annotated[int | None, Option("At most this many images for each event.", "N")] = None,
    workers: int | None = None,
) -> dict[str, int]:
    """Write a fault tree's images into the new folder `out`, and return their counts by event."""
    faults, out = Path(faults), Path(out)
    if limit is not None and limit < 1:
        raise StandError(f"--limit is {limit}. Give the images wanted for each event, 1 or more.")
    for database in (Path(images),) if images else (project.reference, project.test):
        if real(out).is_relative_to(real(database)):
            raise StandError(f"{out} lies in the database {database}. Name a folder outside it.")
    with start_engine(project) as engine:
        ready = prepare(faults, engine)
        photos = base_images(engine, ready.tree, reference is not None, images)
        specify(ready.tree, len(photos))
        return write_images(engine, faults, ready, photos, out, limit)
