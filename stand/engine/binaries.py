"""The native libraries and weights that a plugin uses without declaring them."""

import mmap
import os
import re
from collections.abc import Collection
from pathlib import Path

INSTALLED = ("site-packages", "dist-packages", os.path.dirname(os.__file__), "libpython3")  # noqa: PTH120
_LIBRARY = re.compile(r".*\.(so(\.\d+)*|dll|dylib|pyd)", re.IGNORECASE)
_WEIGHTS = (
    ".onnx",
    ".pt",
    ".pth",
    ".ckpt",
    ".safetensors",
    ".h5",
    ".pb",
    ".tflite",
    ".npy",
    ".npz",
)
_SYSTEM = re.compile(r"(/usr)?/lib(64)?/|[a-z]:\\windows\\", re.IGNORECASE)
# An ONNX tensor's entry "location", as protobuf writes it: the name's length, then the name.
_EXTERNAL = re.compile(rb"\n\x08location\x12([\x01-\x7f]|[\x80-\xff][\x01-\x07])")


def is_installed(path: str) -> bool:
    return any(mark in path for mark in INSTALLED)


def is_own_library(path: str) -> bool:
    """An installed package is known by its version instead."""
    return bool(_LIBRARY.fullmatch(path)) and not is_installed(path)


def is_binary(path: str) -> bool:
    return is_own_library(path) or (path.lower().endswith(_WEIGHTS) and not is_installed(path))


def mapped_libraries(pid: int, loaded: Collection[str]) -> list[str]:
    """Where the system found those that were `loaded` by name, and what they brought along."""
    import psutil

    try:
        process = psutil.Process(pid)
        paths, python = [each.path for each in process.memory_maps()], Path(process.exe())
    except (AttributeError, psutil.Error):  # macOS does not tell
        return []
    # An interpreter from conda brings its own copies of the system's libraries.
    interpreters = python.parents[1] / "lib" if python.parent.name == "bin" else python.parent
    return [
        path
        for path in filter(is_own_library, paths)
        if Path(path).name.startswith(tuple(loaded))
        or not (_SYSTEM.match(path) or Path(path).is_relative_to(interpreters))
    ]


def external_weights(model: Path) -> list[str]:
    """The files beside an ONNX model in which it keeps its tensors."""
    if model.suffix.lower() != ".onnx" or not model.stat().st_size:
        return []
    with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        spans = [(found.end(), found[1]) for found in _EXTERNAL.finditer(data)]
        names = {data[at : at + (size[0] & 127) + 128 * sum(size[1:])] for at, size in spans}
    return [name for name in sorted(map(os.fsdecode, names)) if (model.parent / name).is_file()]
