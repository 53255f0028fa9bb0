"""Getting started: sample data, splitting a folder, and writing and trying a plugin."""

import inspect
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from stand.api.public import Config, PathLike, Share, project_for, public
from stand.api.run import run
from stand.common.numbers import share
from stand.common.options import Option
from stand.common.progress import notice
from stand.data.images.orl import CREDIT
from stand.engine.command import start_engine
from stand.engine.descriptions import Algorithm
from stand.engine.discovery import named_faults, offers
from stand.jobs.authoring.check import Finding, check_plugin
from stand.jobs.authoring.demo import check_photos, labelled_photos, lay_out_demo
from stand.jobs.authoring.listing import PluginInfo, describe_plugins
from stand.jobs.authoring.new import write_plugin
from stand.jobs.authoring.split import Split, split_folder
from stand.model.answers import Ranking
from stand.project import Project


@public("check")
def check(
    project: Project,
    /,
    name: Annotated[str, Option("The plugin's name.", "NAME", is_argument=True)],
    *,
    images: Annotated[
        PathLike | None, Option("Photos to try, by subject.", "DIR", default="reference_db")
    ] = None,
    plugins: PathLike | None = None,
    config: Config = None,
    timeout: float | None = None,
    install: bool | None = None,
) -> tuple[Finding, ...]:
    """Try a plugin on a few images. The checks stop at a fault that makes the rest pointless."""
    # One local worker, so that the order of calls is the checker's to choose.
    project = project.changed(only=(name,), workers=1, scheduler=None)
    faults = [Algorithm(name, s, {}, "") for s in named_faults(project) if s.name == name]
    algorithm = faults[0] if faults else offers(project)[0].algorithm
    with start_engine(project) as engine:
        folder = Path(images) if images else None
        photos = check_photos(folder, project, engine.scratch.folder())
        return tuple(
            check_plugin(engine, algorithm, photos, partial(labelled_photos, folder, project))
        )


@public("new")
def new(
    project: Project,
    /,
    name: Annotated[str, Option("The plugin's name.", "NAME", is_argument=True)],
    *,
    package: Annotated[bool, Option("Make it installable with pip.")] = False,
    library: Annotated[
        str | None, Option("insightface, deepface or facenet-pytorch.", "LIBRARY", flag="--from")
    ] = None,
    plugins: Annotated[
        PathLike | None, Option("Where to write it.", "DIR", default="plugins")
    ] = None,
    config: Config = None,
) -> list[Path]:
    """Write a working plugin to start from, or one for a known `library`. Returns its files."""
    return write_plugin(name, Path(plugins or project.plugins), package, library)


@public("list")
def list_plugins(
    project: Project,
    /,
    *,
    plugins: PathLike | None = None,
    config: Config = None,
    timeout: float | None = None,
) -> list[PluginInfo]:
    """Each plugin, its settings and, if it is unavailable, why. Nothing is downloaded."""
    return describe_plugins(project.changed(only=(), scheduler=None))


@public("split")
def split(
    project: Project,
    /,
    source: Annotated[PathLike, Option("A folder of photos per person.", "DIR", is_argument=True)],
    *,
    references: Annotated[int, Option("Reference photos for each enrolled person.", "N")] = 1,
    strangers: Annotated[
        Share | Sequence[Share] | None,
        Option(
            "The share of people not to enrol, or a folder of one photo each.",
            "RATE|NAME",
            default="0.2",
        ),
    ] = None,
    not_people: str | Sequence[str] | None = None,
    reference: PathLike | None = None,
    test: PathLike | None = None,
    labels: Annotated[
        PathLike | None, Option("A line for each photo: its name and its person.", "FILE")
    ] = None,
    columns: str | dict[str, str] | None = None,
    subject_level: int | None = None,
    seed: int | None = None,
    config: Config = None,
) -> Split:
    """Copy one folder of people into a reference and a test database."""
    given = [strangers] if isinstance(strangers, str | float | int) else [*(strangers or ())]
    shares = [each for each in given if re.match(r"[0-9.,]", str(each))]
    project = project.with_options(strangers=[name for name in given if name not in shares] or None)
    unknown = share(shares[-1] if shares else 0.2, "--strangers", one=False)
    return split_folder(
        Path(source), project, references, unknown, Path(labels) if labels else None
    )


def demo(*, workers: int | None = None, faces: bool | None = None) -> Ranking:
    """Lay out sample faces here, and run every algorithm and a fault tree on them."""
    home, tree = lay_out_demo(Path())
    reference, test = home / "reference_db", home / "test_db"
    notice(f"{CREDIT} They are now in {reference} and {test}.")
    options = {"out": home / "results", "faults": tree, "workers": workers, "faces": faces}
    project = project_for("run", inspect.signature(run).bind(reference, test, **options))
    ranking: Ranking = inspect.unwrap(run)(project.changed(is_demo=True))
    return ranking
