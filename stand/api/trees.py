"""Looking at a fault tree before it is run."""

from pathlib import Path

from stand.api import PathLike
from stand.common.errors import StandError
from stand.common.files import real
from stand.engine.session import start_engine
from stand.faults.generate import write_images
from stand.faults.plan import base_images, prepare, specify
from stand.model.result import ATTEMPT
from stand.model.verdicts import FaultTree
from stand.project import load_project
from stand.protocols.frames import as_frames


def plan(
    faults: PathLike,
    test: PathLike | None = None,
    *,
    reference: PathLike | None = None,
    plugins: PathLike | None = None,
    config: PathLike | None = None,
) -> FaultTree:
    """Each event's generation specification: a fault tree's record without verdicts."""
    project = load_project(config, test=test, reference=reference, plugins=plugins, workers=1)
    with start_engine(project) as engine:
        tree = prepare(Path(faults), engine).tree
        frames = as_frames(engine, base_images(project, tree, reference is not None))
    trials = {
        (each.subject, each.columns.get(ATTEMPT) or each.name)
        for each in frames
        if not each.problem
    }
    return specify(tree, len(trials))


def generate(
    faults: PathLike,
    out: PathLike,
    *,
    test: PathLike | None = None,
    reference: PathLike | None = None,
    plugins: PathLike | None = None,
    config: PathLike | None = None,
    limit: int | None = None,
    workers: int | None = None,
) -> dict[str, int]:
    """Write a fault tree's images into the new folder `out`, and return their counts by event."""
    faults, out = Path(faults), Path(out)
    if limit is not None and limit < 1:
        raise StandError(f"--limit is {limit}. Give the images wanted for each event, 1 or more.")
    project = load_project(config, test=test, reference=reference, plugins=plugins, workers=workers)
    for database in (project.reference, project.test):
        if real(out).is_relative_to(real(database)):
            raise StandError(f"{out} lies in the database {database}. Name a folder outside it.")
    with start_engine(project) as engine:
        ready = prepare(faults, engine)
        photos = base_images(project, ready.tree, reference is not None)
        specify(ready.tree, len(photos))
        return write_images(engine, ready, photos, out, limit)
