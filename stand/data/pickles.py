"""Pickles of plain data. A pickle may call whatever it names, so it gets harmless stand-ins."""

import math
import pickle
from pathlib import Path
from typing import IO, Any

import numpy as np

from stand.common.errors import StandError

_DICTIONARIES = (("collections", "defaultdict"), ("collections", "OrderedDict"))


def load_plain(file: IO[bytes], path: Path) -> Any:
    """Lists, dictionaries, text, numbers and arrays. A damaged file can raise nearly anything."""
    return _PlainOnly(file, path).load()


class _PlainOnly(pickle.Unpickler):
    def __init__(self, file: IO[bytes], path: Path) -> None:
        super().__init__(file, encoding="bytes")  # Python 2 kept images in its text type
        self._path = path

    def find_class(self, module: str, name: str) -> Any:
        if module in ("_codecs", "builtins", "__builtin__") and name in ("encode", "bytes"):
            return lambda text="", _encoding=None: text.encode("latin-1")
        if (module, name) in _DICTIONARIES:
            return lambda *_: {}
        if module in ("builtins", "__builtin__") and name == "list":
            return None  # only ever an argument of defaultdict
        if module.partition(".")[0] == "numpy" and name in _NUMPY:
            return _NUMPY[name]
        raise StandError(
            f"{self._path} asks to run {module}.{name}, which plain lists and arrays do not need. "
            "It was not run. If you trust the file, load it yourself and save it with numpy.savez."
        )


class _Type:
    """numpy's own would let a pickle pass bytes off as pointers."""

    def __init__(self, code: str | bytes, *_: object) -> None:
        self.dtype = np.dtype(code.decode() if isinstance(code, bytes) else code)
        if self.dtype.kind not in "buifUSO":
            raise ValueError(code)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[1] in (">", b">") and not self.dtype.hasobject:
            self.dtype = self.dtype.newbyteorder(">")


class _Array(np.ndarray[Any, Any]):
    def __setstate__(self, state: Any) -> None:
        version, shape, kind, fortran, data = state
        if len(data) != math.prod(shape) * (1 if kind.dtype.hasobject else kind.dtype.itemsize):
            raise ValueError(shape)
        super().__setstate__((version, shape, kind.dtype, fortran, data))


def _from_buffer(data: bytes, kind: _Type, shape: Any, order: Any) -> Any:
    return np.frombuffer(data, kind.dtype).reshape(shape, order=order)


_NUMPY: dict[str, Any] = {
    "ndarray": None,  # only ever an argument of _reconstruct
    "dtype": _Type,
    "_reconstruct": lambda *_: _Array(0, np.uint8),
    "scalar": lambda kind, data: np.frombuffer(data, kind.dtype).item(),
    "_frombuffer": _from_buffer,
}
