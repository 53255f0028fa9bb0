"""The text files of IJB-B and IJB-C, in the form that InsightFace gives them."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.progress import notice
from stand.common.text import printable
from stand.data.tables import TITLE_LINES
from stand.model.dataset import Labels
from stand.model.protocol import PairArray, pair_array

_ROW = re.compile(r"\s*\S+[ \t]+[0-9]{1,9}[ \t]+-?[0-9]{1,9}\s*")
_TEMPLATES_ENDING, _SCORES_ENDING = "face_tid_mid.txt", "name_5pts_score.txt"


def is_ijb_table(file: TextIO) -> bool:
    return _title_lines(file) is not None


def _title_lines(file: TextIO) -> int | None:
    """The lines before the first row of a name and two numbers, if there is one."""
    file.seek(0)
    return next((n for n in range(TITLE_LINES) if _ROW.fullmatch(file.readline())), None)


def read_templates(path: Path, file: TextIO) -> Labels:
    """Each image's template and media, with what the detector's file beside this one adds."""
    rows = _table(path, file, "O,i8,i8", "an image, a template and a media")
    images = [printable(name) for name in rows["f0"]]
    templates, media = (list(map(str, rows[column].tolist())) for column in ("f1", "f2"))
    beside = path.with_name(path.name.removesuffix(_TEMPLATES_ENDING) + _SCORES_ENDING)
    if not beside.is_file():
        notice(f"There is no *_{_SCORES_ENDING} beside {path}, so all images weigh the same.")
        return Labels(str(path), images, templates=templates, media=media)
    with open_text(beside, 2000 * MEGABYTE) as scores:
        found = _table(beside, scores, "O,(10,)f8,f8", "an image, ten coordinates and a score")
    if not np.array_equal(found["f0"], rows["f0"]):
        raise StandError(f"{beside} and {path} list other images, or in another order. Mend one.")
    if not (np.isfinite(found["f1"]).all() and (found["f2"] >= 0).all()):
        raise StandError(f"{beside} holds a negative score, or a value that is no number. Mend it.")
    notice(f"Each image is weighted by its detector score in {beside}.")
    return Labels(str(path), images, None, None, templates, media, found["f2"], found["f1"])


def read_template_pairs(path: Path, file: TextIO, templates: Sequence[str]) -> PairArray:
    rows = _table(path, file, "i4,i4,i4", "two templates and 1 or 0")
    numbered = {int(name): index for index, name in enumerate(templates) if name.isdecimal()}
    known = np.array([*sorted(numbered), np.iinfo(np.int64).max], np.float64)
    indices = np.array([*map(numbered.get, sorted(numbered)), -1], np.int32)
    sides = []
    for column in ("f0", "f1"):
        # A table by number is far quicker than a search, where the numbers are small.
        low, high = int(rows[column].min()), int(rows[column].max())
        tabled = high - low < len(rows)
        wanted = np.arange(low, high + 1) if tabled else rows[column]
        at = known.searchsorted(wanted)
        side = np.where(known[at] == wanted, indices[at], -1)
        sides.append(side[rows[column] - low] if tabled else side)
        if sides[-1].min() < 0:
            row = int(sides[-1].argmin())
            raise StandError(
                f'{path}, pair {row + 1:,}: there is no template "{rows[column][row]}". '
                "Check that --labels belongs to this list."
            )
    if (wrong := np.abs(rows["f2"]) > 1).any():
        raise StandError(f"{path}, pair {wrong.argmax() + 1:,}: the label must be 1 or 0.")
    return pair_array(sides[0], sides[1], rows["f2"] == 1)


def _table(path: Path, file: TextIO, form: str, expected: str) -> NDArray[Any]:
    # numpy reads a named file twice as fast as an open one.
    options: dict[str, Any] = {"skiprows": _title_lines(file) or 0, "encoding": file.encoding}
    try:
        with warnings.catch_warnings(action="ignore"):  # about an empty file
            return np.loadtxt(path, np.dtype(form), comments=None, ndmin=1, **options)
    except UnicodeDecodeError:
        raise
    except ValueError as error:
        cause = str(error).partition("; use `usecols`")[0].rstrip(".")
        raise StandError(f"{path}: {cause}. Each line must hold {expected}.") from None
