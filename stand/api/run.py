"""Testing algorithms, or ready-made vectors, under one of the protocols."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Unpack

from stand.api.public import Config, PathLike, RequirementOptions, public
from stand.api.request import Request
from stand.common.options import Option, Panel
from stand.data.vectors.contents import VectorSource
from stand.data.vectors.labels import LabelSource
from stand.engine.command import start_engine
from stand.model.answers import Ranking
from stand.project import Project


@public("run")
def run(
    project: Project,
    /,
    reference: PathLike | None = None,
    test: PathLike | None = None,
    *,
    plugins: PathLike | None = None,
    only: Sequence[str] | None = None,
    config: Config = None,
    out: PathLike | None = None,
    faults: PathLike | None = None,
    pairs: Annotated[
        PathLike | None, Option("Run a 1:1 pair list instead of the databases.", "FILE", Panel.DATA)
    ] = None,
    images: Annotated[
        PathLike | None,
        Option("The same as FOLDER; also the photos for --pairs or --labels.", "DIR", Panel.DATA),
    ] = None,
    all_pairs: Annotated[bool, Option("Compare each with every other.", panel=Panel.DATA)] = False,
    embeddings: Annotated[
        VectorSource | None,
        Option(
            "Judge ready-made vectors: a file or folder.", "PATH", Panel.ALGORITHMS, typed_as=Path
        ),
    ] = None,
    labels: Annotated[
        LabelSource | None,
        Option("A row for each vector or photo: CSV, or IJB's.", "FILE", Panel.DATA, typed_as=Path),
    ] = None,
    columns: str | dict[str, str] | None = None,
    name: Annotated[
        str | None, Option("A name for the result of --embeddings.", "NAME", Panel.ALGORITHMS)
    ] = None,
    metric: Annotated[
        str | None,
        Option(
            "For --embeddings: cosine, dot, euclidean, squared-euclidean or hamming.",
            "NAME",
            Panel.ALGORITHMS,
            "cosine",
        ),
    ] = None,
    mirror: Annotated[
        bool | None, Option("Add each mirror image's vector.", panel=Panel.ALGORITHMS)
    ] = None,
    distractors: PathLike | None = None,
    crowd: PathLike | None = None,
    attempts: str | None = None,
    frames_per_second: float | None = None,
    subject_level: int | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    strangers: str | Sequence[str] | None = None,
    not_people: str | Sequence[str] | None = None,
    skip_same: str | None = None,
    attacks: PathLike | None = None,
    policy: Annotated[
        Any,
        Option("Recheck this shipped policy on new tests.", "FILE", Panel.LIMITS, typed_as=Path),
    ] = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool | None = None,
    **requirements: Unpack[RequirementOptions],
) -> Ranking:
    """Test every algorithm, write the results, the log and the report, and rank them.

    Bad input raises StandError. An algorithm that fails does not: its result says so.
    """
    request = Request(
        project,
        pairs=Path(pairs) if pairs else None,
        images=Path(images) if images else None,
        all_pairs=all_pairs,
        embeddings=embeddings,
        labels=labels,
        name=name,
        metric=metric,
        mirror=mirror,
        policy=policy,
    )
    with start_engine(project) as engine:
        if embeddings is None:
            engine.warm_up()
        from stand.api.running import carry_out  # late, so that the workers start meanwhile

        return carry_out(request, engine)
