"""A table of quality measures by image, such as OFIQ's."""

import math
from collections.abc import Sequence
from pathlib import Path

from stand.common.columns import Chosen, no_column
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.numbers import cell_value
from stand.common.progress import notice
from stand.common.text import counted, first_few, printable
from stand.data.databases.labels import ALIASES
from stand.data.tables import FileIndex, find_table, header_of

_OFIQ_SCALED, _OFIQ_FAILED = ".scalar", -1


def read_quality(path: Path, images: Sequence[str], chosen: Chosen) -> dict[str, dict[str, float]]:
    """By those of the `images` that it lists."""
    found: dict[str, dict[str, float]] = {}
    with open_text(path, 2000 * MEGABYTE) as file:
        if (table := find_table(path, file, ["image"], ALIASES, chosen=chosen)) is None:
            raise no_column(path, "image", header_of(path), 'Or start it with "image,quality".')
        # OFIQ's raw measures are not all better when higher, but their scaled twins are.
        scaled = [name for name in table.columns if name.endswith(_OFIQ_SCALED)]
        columns = scaled or [name for name in table.columns if name not in ("image", "subject")]
        index = FileIndex(images)
        for line, row in table.rows:
            values = {name: cell_value(row[name]) for name in columns}
            if (image := index.find(row["image"])) is None:
                continue
            own = {
                printable(name.removesuffix(_OFIQ_SCALED)): value
                for name, value in values.items()
                if value is not None
                and math.isfinite(value)
                and not (scaled and value == _OFIQ_FAILED)
            }
            if found.setdefault(image, own) != own:
                raise StandError(
                    f"{path}, line {line}: {image} is listed twice. Keep one row, and give "
                    "whole paths."
                )
    if not any(found.values()):
        raise StandError(
            f'{path} has no number for any image here, such as "{images[0]}". Check its names.'
        )
    if lacking := [image for image in images if image not in found]:
        notice(f"{path} lacks {counted(len(lacking), 'image')}: {first_few(lacking)}.")
    return found
