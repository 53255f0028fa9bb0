"""Reading a file that lists pairs: as a table if it has a header, and else by its lines."""

from itertools import chain
from pathlib import Path

import numpy as np

from stand.common.columns import PAIR_ROLES, Chosen, require_chosen
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.progress import notice
from stand.common.text import name_key, printable
from stand.data.databases.subjects import Groups
from stand.data.pairs.lines import from_lines
from stand.data.pairs.listing import Cells, Listable, Listing
from stand.data.tables import (
    PAIR_ALIASES,
    CsvTable,
    find_table,
    header_of,
    parse_label,
)
from stand.data.vectors.ijb import is_ijb_table, read_template_pairs

MOST_BYTES = 10_000 * MEGABYTE

_MOST_GROUPS = 50
_CFP_FILES = "same.txt", "Pair_list_F.txt", "Pair_list_P.txt"
_SUBJECT_COLUMNS = ("id", "subject", "subject_id", "person", "identity", "name")
_GROUP_COLUMNS = ("group", "race", "ethnicity", "gender", "sex", "age_group", "condition")


def read_pair_file(path: Path, listable: Listable, chosen: Chosen) -> Listing:
    if path.name in _CFP_FILES or (path.is_dir() and any(path.glob(f"**/{_CFP_FILES[0]}"))):
        raise StandError(
            f"{path} looks like CFP's protocol, whose folds are indices into two lists. Give "
            "--pairs InsightFace's cfp_fp.bin or cfp_ff.bin, or a list of pairs of files."
        )
    if chosen.keys() & PAIR_ROLES:
        require_chosen(path, header_of(path), chosen, PAIR_ROLES)
    with open_text(path, MOST_BYTES) as file:
        if table := find_table(
            path, file, ["first", "second"], PAIR_ALIASES, spaces=True, chosen=chosen
        ):
            listing = _from_table(table, listable)
        elif listable.noun == "template" and is_ijb_table(file):
            listing = Listing(read_template_pairs(path, file, listable.names), {}, {})
        else:
            listing = Listing(from_lines(path, file, listable), {}, {})
    if listing.pairs["genuine"].all() or not listing.pairs["genuine"].any():
        raise StandError(f"{path} must list pairs of one person and pairs of two. Add both kinds.")
    return listing


def _from_table(table: CsvTable, listable: Listable) -> Listing:
    # A column that describes images stands twice, as id1 and id2, or once for both of them.
    about = {name: (name, name) for name in table.columns if name in _GROUP_COLUMNS}
    for name in table.columns:
        if name.endswith("1") and (twin := f"{name[:-1]}2") in table.columns:
            about[name[:-1].rstrip("_")] = name, twin
    columns = [name for name in ("first", "second", "same", "fold") if name in table.columns]
    cells = Cells(listable, [*columns, *dict.fromkeys(chain(*about.values()))])
    places, width = [table.names.index(name) for name in cells.columns], len(table.names)
    known = list(zip(places, cells.known, strict=True))
    with table.reading():
        for record in table.records:
            if len(record) == width:
                found = [cells_of.get(record[at], -1) for at, cells_of in known]
                if -1 not in found:
                    cells.values.fromlist(found)
                    continue
            if row := table.row(record):
                if "same" not in columns and not cells.values:
                    _notice_unread_label(
                        table.path, {n: row[n] for n in table.columns if n not in cells.columns}
                    )
                raw = [record[at] if at < len(record) else "" for at in places]
                cells.add(raw, [row[n] for n in cells.columns], f"{table.path}, line {table.line}")
    return Listing(cells.pairs(), *_descriptions(table.path, cells, about))


def _notice_unread_label(path: Path, unread: dict[str, str]) -> None:
    for name in (name for name, cell in unread.items() if parse_label(cell) is not None):
        notice(
            f'{path} has no column "same", so the images\' subjects say which pairs are one '
            f'person. If "{name}" says that, give --columns same={name}.'
        )


def _descriptions(
    path: Path, cells: Cells, about: dict[str, tuple[str, str]]
) -> tuple[dict[int, str], dict[int, Groups]]:
    read, texts = cells.read(), [printable(text) for _, text in cells.texts]
    spellings: dict[str, str] = {}
    texts = [spellings.setdefault(name_key(text), text) for text in texts]
    subjects: dict[int, str] = {}
    groups: dict[int, Groups] = {}
    for name, (first, second) in about.items():
        images = np.append(read["first"], read["second"]).astype(np.int64)
        keys = np.unique(images * len(texts) + np.append(read[first], read[second])).tolist()
        said = {(key // len(texts), texts[key % len(texts)]) for key in keys}
        values = dict(filled := sorted(each for each in said if each[1]))
        if len(values) < len(filled):
            notice(
                f'{path}: the column "{name}" gives one image several values, so it is not read.'
            )
        elif name in _SUBJECT_COLUMNS:
            subjects = values
        elif len(set(values.values())) <= _MOST_GROUPS:
            for image, value in values.items():
                groups[image] = (*groups.get(image, ()), (printable(name), value))
    return subjects, groups
