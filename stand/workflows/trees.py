"""Looking at a fault tree before it is run."""

from pathlib import Path

from stand.common.errors import StandError
from stand.data.settings import load_project
from stand.engine.session import start_engine
from stand.jobs.generation import write_images
from stand.jobs.planning import base_images, prepare, specify
from stand.store.verdicts import FaultTree
from stand.workflows import Place


def plan(
    faults: Place,
    test: Place | None = None,
    *,
    reference: Place | None = None,
    plugins: Place | None = None,
    config: Place | None = None,
) -> FaultTree:
    """Each event's generation specification: a fault tree's record without verdicts."""
    project = load_project(config, test=test, reference=reference, plugins=plugins, workers=1)
    with start_engine(project) as engine:
        tree = prepare(Path(faults), engine).tree
    return specify(tree, len(base_images(project.settings, tree, reference is not None)))


def generate(
    faults: Path,
    out: Path,
    *,
    test: Path | None,
    reference: Path | None,
    plugins: Path | None,
    config: Path | None,
    limit: int | None,
    workers: int | None,
) -> dict[str, int]:
    if limit is not None and limit < 1:
        raise StandError(f"--limit is {limit}. Give the images wanted for each event, 1 or more.")
    project = load_project(config, test=test, reference=reference, plugins=plugins, workers=workers)
    for database in (project.settings.reference, project.settings.test):
        if out.resolve().is_relative_to(database.resolve()):
            raise StandError(f"{out} lies in the database {database}. Name a folder outside it.")
    with start_engine(project) as engine:
        ready = prepare(faults, engine)
        photos = base_images(project.settings, ready.tree, reference is not None)
        specify(ready.tree, len(photos))
        return write_images(engine, ready, photos, out, limit)
