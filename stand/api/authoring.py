"""Getting started: sample data, splitting a folder, and writing and trying a plugin."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stand.api import PathLike, Share
from stand.api.run import run
from stand.authoring.check import check_plugin
from stand.authoring.demo import check_photos, labelled_photos, lay_out_demo
from stand.authoring.listing import describe_plugins
from stand.authoring.new import write_plugin
from stand.authoring.split import split_folder
from stand.common.numbers import share
from stand.common.progress import notice
from stand.data.images.orl import CREDIT
from stand.engine.discovery import candidates, named_faults
from stand.engine.session import start_engine
from stand.engine.tasks import Algorithm
from stand.model.answers import Finding, PluginInfo, Ranking, Split
from stand.project import load_project, project_of


def check(
    name: str,
    *,
    images: PathLike | None = None,
    plugins: PathLike | None = None,
    config: PathLike | None = None,
    timeout: float | None = None,
    install: bool | None = None,
) -> tuple[Finding, ...]:
    """Try a plugin on a few images. The checks stop at a fault that makes the rest pointless."""
    # One local worker, so that the order of calls is the checker's to choose.
    project = load_project(
        config,
        plugins=plugins,
        only=[name],
        timeout=timeout,
        install=install,
        workers=1,
        scheduler="",
    )
    faults = [Algorithm(name, s, {}, "") for s in named_faults(project) if s.name == name]
    algorithm = faults[0] if faults else candidates(project)[0].algorithm
    with start_engine(project) as engine:
        folder = Path(images) if images else None
        photos = check_photos(folder, project, engine.scratch.folder())
        return tuple(
            check_plugin(engine, algorithm, photos, partial(labelled_photos, folder, project))
        )


def new(
    name: str,
    *,
    package: bool = False,
    library: str | None = None,
    plugins: PathLike | None = None,
    config: PathLike | None = None,
) -> list[Path]:
    """Write a working plugin to start from, or one for a known `library`. Returns its files."""
    return write_plugin(
        name, Path(plugins) if plugins else load_project(config).plugins, package, library
    )


def list_plugins(
    *, plugins: PathLike | None = None, config: PathLike | None = None, timeout: float | None = None
) -> list[PluginInfo]:
    """Each plugin, its settings and, if it is unavailable, why. Nothing is downloaded."""
    return describe_plugins(
        load_project(config, plugins=plugins, timeout=timeout, only=(), scheduler="")
    )


def split(
    source: PathLike,
    *,
    references: int = 1,
    strangers: Share | Sequence[Share] | None = None,
    not_people: str | Sequence[str] | None = None,
    reference: PathLike | None = None,
    test: PathLike | None = None,
    labels: PathLike | None = None,
    subject_level: int | None = None,
    seed: int | None = None,
    config: PathLike | None = None,
) -> Split:
    """Copy one folder of people into a reference and a test database."""
    given = [strangers] if isinstance(strangers, str | float | int) else [*(strangers or ())]
    shares = [each for each in given if re.match(r"[0-9.,]", str(each))]
    project = project_of(locals() | {"strangers": [n for n in given if n not in shares] or None})
    unknown = share(shares[-1] if shares else 0.2, "--strangers", one=False)
    return split_folder(
        Path(source), project, references, unknown, Path(labels) if labels else None
    )


def demo(*, workers: int | None = None, faces: bool | None = None) -> Ranking:
    """Lay out sample faces here, and run every algorithm and a fault tree on them."""
    home, tree = lay_out_demo(Path())
    reference, test = home / "reference_db", home / "test_db"
    notice(f"{CREDIT} They are in {reference} and {test}; the fault tree is {tree}.")
    ranking = run(reference, test, out=home / "results", faults=tree, workers=workers, faces=faces)
    if {standing.algorithm for standing in ranking.standings} <= {"eigenfaces", "lbp", "pixels"}:
        notice(
            "These are only classical baselines. The modern model sface needs the onnx extra and a "
            'connection, or its two files in a folder = "DIR" under [algorithms.sface].'
        )
    return ranking
