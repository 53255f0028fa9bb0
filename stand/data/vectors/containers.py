"""The files that hold vectors. Each is a row of `FORMATS`, and opens as arrays or lists."""

import json
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy

from stand.common.columns import Chosen
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, binary_kind, open_text, read_start
from stand.common.progress import notice
from stand.common.text import first_few, printable
from stand.data.databases.folders import files
from stand.data.pickles import load_plain
from stand.data.vectors.text import read_vector_table

MOST_BYTES = 50_000 * MEGABYTE
_MOST_PACKING = 200  # no real vectors shrink so much


class Format(NamedTuple):
    """It is known by its `start`. In place of a reader, it may have a line that converts it."""

    name: str
    start: bytes
    read: Callable[[Path], Any] | str
    extra: str = ""


def open_container(path: Path, chosen: Chosen | None = None) -> Any:
    if path.is_dir():
        return _folder(path)
    form = _format_of(start := read_start(path))
    if form is None and (kind := binary_kind(start)):
        raise StandError(f"{path} is {kind}. Save its vectors as CSV, or with numpy.save.")
    if form is None:
        return read_vector_table(path, MOST_BYTES, chosen or {})
    if isinstance(form.read, str):
        raise StandError(
            f"{path} is {form.name}, which the stand does not read. Convert it in Python: "
            + form.read.replace("FILE", repr(path.as_posix()))
        )
    try:
        return form.read(path)
    except StandError:
        raise
    except ImportError:
        raise StandError(
            f"{path} is {form.name}. Install its reader: pip install {form.extra}"
        ) from None
    except (MemoryError, OverflowError):
        raise StandError(f"{path} holds an array that is too large for the memory.") from None
    except Exception as error:  # each library has its own
        raise StandError(
            f"{path} is {form.name}, but is cut short or damaged ({str(error)[:100]}). Save it "
            "again, with the vectors as float32."
        ) from None


def is_container(path: Path) -> bool:
    return _format_of(read_start(path)) is not None


def _format_of(start: bytes) -> Format | None:
    return next((each for each in FORMATS if re.match(each.start, start, re.S)), None)


def _array(file: IO[bytes], path: Path) -> Any:
    """numpy would hand an array of objects to the ordinary unpickler."""
    old = npy.read_magic(file) == (1, 0)
    header = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(file)
    if not header[2].hasobject:
        file.seek(0)
        return npy.read_array(file)
    objects = load_plain(file, path)
    return objects if objects.ndim else objects.item()


def _npy(path: Path) -> Any:
    with path.open("rb") as file:
        return _array(file, path)


def _npz(path: Path) -> dict[str, Any]:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > min(MOST_BYTES, 100 * MEGABYTE + _MOST_PACKING * path.stat().st_size):
            raise StandError(
                f"{path} would unpack to {size // MEGABYTE:,} MB, which is too large. The limit is "
                f"{_MOST_PACKING} times its size, and {MOST_BYTES // MEGABYTE:,} MB."
            )
        return {n.removesuffix(".npy"): _array(archive.open(n), path) for n in archive.namelist()}


def _folder(folder: Path) -> dict[str, Any]:
    found = files(folder)
    names = [name for name in found if name.lower().endswith(".npy")]
    if not names:
        raise StandError(f"{folder} holds no .npy file. For photos, give it as --images.")
    if others := sorted(found.keys() - set(names)):
        notice(f"Only the .npy files of {folder} are read, not {printable(first_few(others))}.")
    return {name[:-4]: open_container(found[name]) for name in names}


def _pickle(path: Path) -> Any:
    with path.open("rb") as file:
        return load_plain(file, path)


def _json(path: Path) -> Any:
    with open_text(path, MOST_BYTES, in_lines=False) as file:
        return json.load(file)


def _json_lines(path: Path) -> list[Any]:
    with open_text(path, MOST_BYTES, in_lines=False) as file:
        return [json.loads(line, object_hook=_compact) for line in file if line.strip()]


def _compact(record: dict[str, Any]) -> dict[str, Any]:
    """Lists of floats take four times the memory."""
    return {
        k: np.array(v) if isinstance(v, list) and v and isinstance(v[0], float) else v
        for k, v in record.items()
    }


def _parquet(path: Path) -> dict[str, Any]:
    from pyarrow import parquet

    table = parquet.read_table(path)
    return {name: table[name].to_numpy() for name in table.column_names}


def _safetensors(path: Path) -> Any:
    from safetensors.numpy import load_file

    return load_file(path)


def _matlab(path: Path) -> dict[str, Any]:
    from scipy.io import loadmat

    return {k: v for k, v in loadmat(path, squeeze_me=True).items() if not k.startswith("__")}


_TEXT = rb"(?:\xef\xbb\xbf)?\s*"
FORMATS = (
    Format("a NumPy array", rb"\x93NUMPY", _npy),
    Format(
        "a PyTorch file",
        rb"PK\x03\x04.{26}[^\0]*/data\.pkl|\x80\x02\x8a\x0al\xfc\x9c",
        "numpy.save('v.npy', torch.load(FILE, map_location='cpu').float().numpy())",
    ),
    Format("a NumPy archive", rb"PK\x03\x04.{26}[^\0]*\.npy", _npz),
    Format("a pickle", rb"\x80[\x02-\x05]|\([dl]p[01]\n", _pickle),
    Format("a safetensors file", rb'.{4}\0{4}\{"', _safetensors, "safetensors"),
    Format("a Parquet table", rb"PAR1[\x00-\x1f]", _parquet),
    Format("a MATLAB file", rb"MATLAB 5", _matlab),
    Format(
        "an HDF5 file",
        rb"\x89HDF|MATLAB 7",
        "numpy.savez('v.npz', **{k: v[()] for k, v in h5py.File(FILE).items()})",
    ),
    Format(
        "a Kaldi archive",
        rb"\S+ \0B[FDC][VM]",
        "numpy.savez('v.npz', **dict(kaldiio.load_ark(FILE)))",
    ),
    Format(
        "a Kaldi script file",
        rb"\S+ \S+\.ark:\d+",
        "numpy.savez('v.npz', **dict(kaldiio.load_scp(FILE)))",
    ),
    Format(
        "a FAISS index",
        rb"I(?:xF[2Il]|xM[p2]|wFl|HNf)",
        "index = faiss.read_index(FILE); numpy.save('v.npy', index.reconstruct_n(0, index.ntotal))",
    ),
    Format(
        "an Arrow table",
        rb"ARROW1\0|\xff{4}.{2}\0\0",
        "pyarrow.parquet.write_table(pyarrow.feather.read_table(FILE), 'v.parquet')",
    ),
    Format("a JSON Lines file", _TEXT + rb'\{ *"', _json_lines),
    Format("a JSON file", _TEXT + rb'\{\s+"|' + _TEXT + rb"\[\s*[\[{]", _json),
)
