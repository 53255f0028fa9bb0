"""Loading a vendor's library, and building the bridge to it."""

import ctypes
import hashlib
import mmap
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from stand import Unavailable

_SOURCE = Path(__file__).with_name("bridge.cpp")
_VERSIONS = (
    *(f"_ZN7FRVT_{{}}17API_{part}_VERSIONE" for part in ("MAJOR", "MINOR")),
    *(f"_ZN4FRVT26FRVT_STRUCTS_{part}_VERSIONE" for part in ("MAJOR", "MINOR")),
)


def open_bridge(
    library: Path, includes: list[Path], interface: str | None
) -> tuple[Any, bool, str]:
    """The bridge, whether it is to the 1:N interface, and that interface's version."""
    vendor = _load(library)
    offered = [
        name
        for name in ("11", "1N")
        if hasattr(vendor, f"_ZN7FRVT_{name}9Interface17getImplementationEv")
    ]
    name = interface.replace(":", "") if interface else next(iter(offered), None)
    if name not in offered:
        raise Unavailable(
            f"{library} has no getImplementation of NIST's {interface or '1:1 or 1:N'} interface. "
            "Name the core library."
        )
    try:
        own = [ctypes.c_uint16.in_dll(vendor, symbol.format(name)).value for symbol in _VERSIONS]
    except ValueError:
        raise Unavailable(
            f"{library} lacks NIST's version symbols. Ask its maker for a build that has them."
        ) from None
    headers = [_header(includes, each) for each in (f"frvt{name}.h", "frvt_structs.h")]
    bridge, stated = ctypes.CDLL(str(_built(library, headers, name == "1N"))), (ctypes.c_int * 4)()
    bridge.stand_versions(stated)
    needed, found = ("interface {}.{} and structures {}.{}".format(*each) for each in (own, stated))
    if needed != found:
        raise Unavailable(
            f"{library} was built for {needed}, but the headers have {found}. Set include to the "
            "headers of its version."
        )
    bridge.stand_said.restype = ctypes.c_char_p
    return bridge, name == "1N", needed


def _load(library: Path) -> ctypes.CDLL:
    """What it depends on lies beside it, where the system does not look, in an unknown order."""
    beside = [
        path
        for path in library.parent.glob("*.so*")
        if path != library and not path.name.startswith("libfrvt_")
    ]
    while True:
        try:
            return ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)
        except OSError as error:
            count = len(beside)
            for path in list(beside):
                with suppress(OSError):
                    ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)
                    beside.remove(path)
            if len(beside) == count:
                raise Unavailable(
                    f"{library} cannot be loaded: {error}. Check that it is a library for this "
                    "system, with what it needs beside it."
                ) from None


def _header(includes: list[Path], name: str) -> Path:
    for folder in includes:
        if found := sorted(folder.rglob(name), key=lambda path: len(path.parts)):
            return found[0]
    raise Unavailable(
        f"There is no {name} under include. Set it to a copy of github.com/usnistgov/frvt."
    )


def _built(library: Path, headers: list[Path], searches: bool) -> Path:
    with (
        library.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        # Libraries from older compilers lay out a string in another way.
        flags = [f"-D_GLIBCXX_USE_CXX11_ABI={int(content.find(b'__cxx11') >= 0)}"]
    flags += ["-DSEARCHES"] if searches else []
    flags += ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    key = hashlib.sha256(
        b"".join(path.read_bytes() for path in (_SOURCE, *headers)) + str(flags).encode()
    )
    home = Path(".stand", "frte").absolute()
    if (target := home / f"{key.hexdigest()[:16]}.so").exists():
        return target
    if not (compiler := shutil.which(os.environ.get("CXX") or "c++")):
        raise Unavailable(
            "It needs a C++17 compiler, once. Install g++ or clang, or name one in CXX."
        )
    home.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}.part")
    command = [compiler, "-std=c++17", "-O1", "-shared", "-fPIC", "-fvisibility=hidden", *flags]
    command += [*(f"-I{header.parent}" for header in headers), str(_SOURCE), "-o", str(draft)]
    if (
        done := subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
    ).returncode:
        cause = next((line for line in done.stderr.splitlines() if "error" in line), done.stderr)
        raise Unavailable(
            f"The bridge did not compile against these headers: {cause[:300]}. Check include."
        )
    return draft.replace(target)
