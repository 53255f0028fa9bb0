"""InsightFace's .bin files: a pickle of images, two for each pair, and of the pairs' labels."""

import hashlib
import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, filling, read_bytes
from stand.common.progress import notice
from stand.data.databases.database import read_photo
from stand.data.databases.folders import without_suffix
from stand.data.images.decoding import encode
from stand.data.pairs.files import DEFAULT_FOLDS
from stand.data.pairs.pair_list import PairList, with_people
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
        images, labels = _ArraysOnly(io.BytesIO(data), path).load()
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


class _ArraysOnly(pickle.Unpickler):
    """A pickle may call whatever it names. Here every name it may use builds plain numbers."""

    def __init__(self, file: io.BytesIO, path: Path) -> None:
        super().__init__(file, encoding="bytes")  # Python 2 kept images in its text type
        self._path = path

    def find_class(self, module: str, name: str) -> Any:
        if module in ("_codecs", "builtins", "__builtin__") and name in ("encode", "bytes"):
            return lambda text="", _encoding=None: text.encode("latin-1")
        if module.partition(".")[0] == "numpy" and name in _NUMPY:
            return _NUMPY[name]
        raise StandError(
            f"{self._path} asks to run {module}.{name}, which no pair file needs. It was not run. "
            "Get the file from a source that you trust."
        )


def _plain_type(code: str | bytes, *_: object) -> np.dtype[Any]:
    kind = np.dtype(code.decode() if isinstance(code, bytes) else code, copy=True)
    if kind.kind not in "buif":
        raise ValueError(kind)
    return kind


_NUMPY: dict[str, Any] = {
    "ndarray": None,  # only ever an argument of _reconstruct
    "dtype": _plain_type,
    "_reconstruct": lambda *_: np.empty(0, np.uint8),
    "scalar": lambda kind, data: np.frombuffer(data, kind).item(),
    "_frombuffer": lambda data, kind, shape, order: np.frombuffer(data, kind).reshape(
        shape, order=order
    ),
}
