"""Whether a model tells the user's people apart better with another order or scale of pixels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from stand.engine.session import AlgorithmFailed, Engine
from stand.engine.tasks import Algorithm, BuildTemplate
from stand.metrics.arrays import Floats
from stand.metrics.pooling import unit_rows
from stand.model.answers import Finding
from stand.model.dataset import Photo
from stand.protocols.products import stacked
from stand.protocols.templates import image_file

_SCALES = ((127.5, 127.5), (0, 1), (0, 255), ([123.675, 116.28, 103.53], [58.395, 57.12, 57.375]))
_USUAL = [
    {"channels": c, "mean": mean, "std": std} for c in ("rgb", "bgr") for mean, std in _SCALES
]
_FEWEST_PEOPLE, _MOST_PEOPLE, _PHOTOS_EACH = 5, 20, 3
_CHANCE, _LEAST_GAIN, _SOME_GAIN = 0.01, 1.05, 1.01


def check_preprocessing(
    engine: Engine, algorithm: Algorithm, channels: str, photos: Sequence[Photo]
) -> Finding:
    by_subject: dict[str, dict[str, Photo]] = {}
    for photo in photos:
        by_subject.setdefault(photo.subject, {})[photo.digest] = photo
    people = [[*own.values()][:_PHOTOS_EACH] for own in by_subject.values() if len(own) > 1][
        :_MOST_PEOPLE
    ]
    own = _margins(engine, algorithm, people) if len(people) >= _FEWEST_PEOPLE else None
    if own is None or np.isfinite(own).sum() < _FEWEST_PEOPLE:
        return Finding(
            "preprocessing",
            "skipped",
            f"It takes two photos each of {_FEWEST_PEOPLE} people. Give --images.",
        )
    options = [o | {"channels": "grey"} for o in _USUAL[:3]] if channels == "grey" else _USUAL
    tried: list[tuple[float, dict[str, Any]]] = []
    better: list[tuple[float, dict[str, Any]]] = []
    for option in options:
        other = _margins(engine, replace(algorithm, overrides=algorithm.overrides | option), people)
        if other is not None:
            tried.append((float(np.nanmean(other)), option))
            better += tried[-1:] if _is_clearly_better(other, own, len(options)) else []
    margin, option = max(better or tried, key=lambda each: each[0], default=(0, options[0]))
    settings = (
        f'channels = "{option["channels"]}", mean = {option["mean"]} and std = {option["std"]}'
    )
    if not better and margin > _SOME_GAIN * np.nanmean(own):
        return Finding(
            "preprocessing",
            "skipped",
            f"These photos cannot settle it, but {settings} did better. Compare the two in a run.",
        )
    if not better:
        return Finding(
            "preprocessing",
            "pass",
            f"No usual order or scale of pixels is clearly better, on {len(people)} people.",
        )
    return Finding(
        "preprocessing",
        "fail",
        f"Set {settings}. A person's own photos then score {margin:.1f} standard deviations above "
        f"other people's, and now only {np.nanmean(own):.1f}.",
    )


def _margins(
    engine: Engine, algorithm: Algorithm, people: Sequence[Sequence[Photo]]
) -> Floats | None:
    """For each person, how far their genuine scores lie above the impostors'."""
    with engine.session(algorithm.name) as session:
        try:
            if session.load(algorithm, None).problem:
                return None
            tasks = ((n, BuildTemplate(image_file(p))) for n, own in enumerate(people) for p in own)
            built = [(n, o.value[1]) for n, (o,) in session.map(tasks) if o.value and o.value[1]]
        except AlgorithmFailed:
            return None
    owners = np.array([n for n, _ in built])
    if len(set(owners)) < 2:
        return None
    vectors = unit_rows(stacked([template for _, template in built]).astype(np.float64))
    scores, same = vectors @ vectors.T, np.equal.outer(owners, owners)
    scores = (scores - scores[~same].mean()) / max(scores[~same].std(), 1e-12)
    genuine = same & ~np.eye(len(same), dtype=np.bool_)
    sums, pairs = (
        np.bincount(owners, each.sum(axis=1), len(people)) for each in (scores * genuine, genuine)
    )
    return np.asarray(sums / np.where(pairs, pairs, np.nan))


def _is_clearly_better(other: Floats, own: Floats, tried: int) -> bool:
    gains = (other - own)[np.isfinite(other - own)]
    if len(gains) < _FEWEST_PEOPLE or np.nanmean(other) < _LEAST_GAIN * np.nanmean(own):
        return False
    chance = (
        special.stdtrit(len(gains) - 1, 1 - _CHANCE / tried) * gains.std(ddof=1) / len(gains) ** 0.5
    )
    return bool(gains.mean() > chance)
