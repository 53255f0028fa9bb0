"""InsightFace's .bin files: a pickle of images, two for each pair, and of the pairs' labels."""

import hashlib
import io
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, filling, read_bytes
from stand.common.progress import notice
from stand.data.databases.database import read_photo
from stand.data.databases.folders import without_suffix
from stand.data.images.decoding import encode
from stand.data.pairs.listing import DEFAULT_FOLDS
from stand.data.pairs.pair_list import PairList, with_people
from stand.data.pickles import load_plain
from stand.model.protocol import pair_array


def read_bin(path: Path, home: Path) -> PairList:
    """Workers and the report need files, so the images are unpacked into a folder in `home`."""
    data = read_bytes(path, limit=4000 * MEGABYTE)
    images, same = _contents(path, data)
    numbers: dict[bytes, int] = {}
    indices = np.array([numbers.setdefault(image, len(numbers)) for image in images])
    first_places = np.unique(indices, return_index=True)[1].tolist()
    names = [
        f"pair-{at // 2 + 1:05d}-{'ab'[at % 2]}.{'png' if image[1:4] == b'PNG' else 'jpg'}"
        for at, image in zip(first_places, numbers, strict=True)
    ]
    folder = home / f"{path.stem}.{hashlib.sha256(data).hexdigest()[:8]}"
    with filling(folder) as draft:
        for name, image in zip(names, numbers, strict=True):
            if not (folder / name).exists():
                (draft / name).write_bytes(image)
    pairs = pair_array(indices[0::2], indices[1::2], same)
    # Contiguous folds, the first ones longer by one, as in InsightFace's evaluation.
    for fold, members in enumerate(np.array_split(np.arange(len(pairs)), DEFAULT_FOLDS)):
        pairs["fold"][members] = fold
    return with_people(folder, [read_photo(folder / n, n, without_suffix(n)) for n in names], pairs)


def _contents(path: Path, data: bytes) -> tuple[list[bytes], Any]:
    try:
        images, labels = load_plain(io.BytesIO(data), path)
        same = np.array(labels).ravel()
        if len(images) != 2 * len(same):
            raise StandError(
                f"{path} holds {len(images):,} images for {len(same):,} pairs; each needs two."
            )
        if any(getattr(image, "ndim", 0) == 3 for image in images):
            notice(f"{path} holds bare pixels, which are taken to be in RGB order.")
        files = [_as_file(image) for image in images]
    except StandError:
        raise
    except Exception:  # a damaged pickle can raise nearly anything
        raise StandError(
            f"{path} is cut short, or is no InsightFace pair file: a pickle of (images, same)."
        ) from None
    if set(same.tolist()) != {True, False}:
        raise StandError(f"{path} must label its pairs True or False, and have some of each.")
    return files, same


def _as_file(image: Any) -> bytes:
    if isinstance(image, bytes | bytearray):
        return bytes(image)
    pixels = image.astype(np.uint8, casting="no")
    return encode(pixels[..., ::-1]) if pixels.ndim == 3 else bytes(pixels.tobytes())
