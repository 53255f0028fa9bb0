"""Testing algorithms, or ready-made vectors, under one of the protocols."""

from collections.abc import Sequence
from typing import Any

from stand.api import PathLike, Share
from stand.api.finding import Stored
from stand.data.vectors.contents import VectorSource
from stand.data.vectors.labels import LabelSource
from stand.engine.session import start_engine
from stand.model.answers import Ranking
from stand.project import project_of


def run(
    reference: PathLike | None = None,
    test: PathLike | None = None,
    *,
    plugins: PathLike | None = None,
    only: Sequence[str] | None = None,
    config: PathLike | None = None,
    out: PathLike | None = None,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    faults: PathLike | None = None,
    pairs: PathLike | None = None,
    images: PathLike | None = None,
    all_pairs: bool = False,
    embeddings: VectorSource | None = None,
    labels: LabelSource | None = None,
    name: str | None = None,
    metric: str | None = None,
    mirror: bool | None = None,
    gallery: int | str | None = None,
    distractors: PathLike | None = None,
    threshold: float | None = None,
    group_ratio_max: float | None = None,
    confidence: Share | None = None,
    as_measured: bool | None = None,
    references_per_person: Sequence[int] | str | None = None,
    fuse: str | Sequence[str] | None = None,
    rule: str | int | Sequence[str | int] | None = None,
    quality_min: str | Sequence[str] | dict[str, float] | None = None,
    quality: PathLike | None = None,
    detector: PathLike | None = None,
    tries: int | None = None,
    attempts_per_day: int | str | None = None,
    attempts: str | None = None,
    frames_per_second: float | None = None,
    subject_level: int | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    strangers: str | Sequence[str] | None = None,
    not_people: str | Sequence[str] | None = None,
    skip_same: str | None = None,
    baseline: Stored | None = None,
    require: PathLike | dict[str, Any] | None = None,
    attacks: PathLike | None = None,
    policy: PathLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool | None = None,
) -> Ranking:
    """Test every algorithm, write the results, the log and the report, and rank them.

    Bad input raises StandError. An algorithm that fails does not: its result says so.
    """
    options = locals() | {"only": only or None}
    with start_engine(project_of(options, "run")) as engine:
        if embeddings is None:
            engine.warm_up(one=True)
        from stand.api.running import run_with  # late, so that the workers start meanwhile

        return run_with(engine, options)
