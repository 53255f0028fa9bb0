"""Vectors as floats, from encodings that a cosine would misread."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.data.vectors.contents import Contents
from stand.metrics.pooling import unit_rows

_SAMPLE = 1000
_SPREAD_OF_PACKED_BITS = 68  # random bytes have 74, and quantised values far less
_SHORTEST_WITH_MIRROR = 16


def as_floats(contents: Contents, metric: str | None, mirror: bool | None) -> NDArray[Any]:
    """With the very values given. `metric` and `mirror` are None unless the user stated them."""
    source, vectors, _ = contents
    sample = vectors[:: max(1, len(vectors) // _SAMPLE)].astype(np.float64)
    sample = sample[np.isfinite(sample).all(axis=1) & sample.any(axis=1)]
    if metric == "hamming":
        vectors = _bits(source, vectors)
    elif metric is None and len(sample) and _are_raw_bytes(vectors.dtype, sample):
        raise StandError(
            f"{source} holds bytes or bits, which a cosine misreads. If they are bits, give "
            "--metric "
            "hamming. If they are a quantised model's, subtract its zero point first (often 128), "
            "or give --metric euclidean. If they are plain counts, give --metric cosine."
        )
    kind = np.float32 if np.can_cast(vectors.dtype, np.float32) else np.float64
    vectors, (half, odd) = (
        np.array(vectors, kind, order="C", copy=None),
        divmod(vectors.shape[1], 2),
    )
    if mirror and (odd or metric == "hamming"):
        raise StandError(f"The rows of {source} have no two halves to add. Leave out --mirror.")
    if mirror:
        return np.asarray(vectors[:, :half] + vectors[:, half:])
    if mirror is None and metric != "hamming" and not odd and _halves_are_alike(sample):
        raise StandError(
            f"The two halves of each row of {source} are alike, as an image's vector and "
            "its mirror "
            "image's are. Give --mirror to add them, or --no-mirror to compare the rows whole."
        )
    return vectors


def _are_raw_bytes(kind: np.dtype[Any], sample: NDArray[Any]) -> bool:
    if kind == np.int8:
        return bool(sample.std() > _SPREAD_OF_PACKED_BITS)
    bytes_as_text = np.isin(sample, range(256)).all() and 96 < sample.mean() < 160
    return bool(bytes_as_text or kind.kind in "ub")


def _halves_are_alike(sample: NDArray[Any]) -> bool:
    if sample.shape[1] < _SHORTEST_WITH_MIRROR or len(sample) < 10:
        return False
    first, second = map(unit_rows, np.hsplit(sample - sample.mean(axis=0), 2))
    # Among few distinct rows, half of them may be alike by chance.
    return bool(np.quantile(np.nan_to_num(np.vecdot(first, second)), 0.25) > 0.6)


def _bits(source: str, vectors: NDArray[Any]) -> NDArray[np.float32]:
    failed = np.isnan(vectors).any(axis=1)
    values = np.nan_to_num(vectors)
    if np.isin(values, (-1, 0, 1)).all():
        bits = values > 0
    elif np.isin(values, range(-128, 256)).all():
        bits = np.unpackbits(values.astype(np.int16).astype(np.uint8), axis=1)
    elif values.dtype.kind in "iu":
        bits = np.unpackbits(np.ascontiguousarray(values).view(np.uint8), axis=1)
    else:
        raise StandError(f"{source} holds fractions, and --metric hamming takes bits or bytes.")
    return np.where(failed[:, None], np.float32("nan"), bits)


def require_cosine(threshold: float, vectors: NDArray[Any] | None) -> None:
    """It must be one, and part some pairs of the `vectors`, if the cosine was only assumed."""
    if abs(threshold) > 1:
        ways = [f"If it is a percentage, give {threshold / 100:g}."] * (1 < threshold <= 100)
        if 1 < threshold < 4:
            ways.append("If it is from InsightFace's scripts, give --metric squared-euclidean.")
        if 1 < threshold < 2:
            ways.append("If it is a distance of unit vectors, give --metric euclidean-l2.")
        raise StandError(
            f"No cosine reaches {threshold:g}: they lie between -1 and 1. {' '.join(ways)} If it "
            "is a distance of the vectors as they are, give --metric euclidean."
        )
    if vectors is not None:
        sample = unit_rows(vectors[:: max(1, len(vectors) // _SAMPLE)].astype(np.float64))
        if (lowest := np.fmin.reduce(sample @ sample.T, axis=None)) > threshold:
            raise StandError(
                f"Every cosine of these vectors is beyond {threshold:g}, from {lowest:.2f} up, so "
                "everyone would match. If the threshold is a distance, as dlib's 0.6 is, give "
                "--metric euclidean. Otherwise give --metric cosine."
            )
