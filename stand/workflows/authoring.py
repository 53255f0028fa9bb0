"""Help for the authors of plugins."""

from pathlib import Path
from tempfile import TemporaryDirectory

from stand.data.settings import load_project
from stand.engine.discovery import candidates, installed_faults
from stand.engine.session import start_engine
from stand.engine.tasks import Algorithm
from stand.jobs.checking import check_plugin
from stand.jobs.samples import check_photos
from stand.store.answers import Finding
from stand.workflows import Place


def check(
    name: str,
    *,
    images: Place | None = None,
    plugins: Place | None = None,
    config: Place | None = None,
    timeout: float | None = None,
) -> tuple[Finding, ...]:
    """Try a plugin on a few images. The checks stop at a fault that makes the rest pointless."""
    # One local worker, so that the order of calls is the checker's to choose.
    project = load_project(
        config, plugins=plugins, only=[name], timeout=timeout, workers=1, scheduler=""
    )
    faults = [Algorithm(name, s, {}, "") for s in installed_faults() if s.name == name]
    algorithm = faults[0] if faults else candidates(project)[0].algorithm
    with TemporaryDirectory() as scratch, start_engine(project) as engine:
        folder = Path(images) if images else None
        photos = check_photos(folder, project.settings.reference, Path(scratch))
        return tuple(check_plugin(engine, algorithm, photos))
