"""A block of a log's rows, reduced to the little that the monitor keeps of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc
from pyarrow import csv

from stand.common.errors import StandError
from stand.common.numbers import cell_value
from stand.common.text import name_key, printable
from stand.data.tables import TOTALS, CsvTable
from stand.jobs.service.logs.header import PLACES

LONGEST_SEARCH = 256
_NO_GROUPS = ("rank", "result", "decision", "outcome", "status", "accepted", "granted", "match")
_EPOCH = re.compile(r"[0-9]{10}([0-9]{3})*([.,][0-9]*)?")
_SERIAL_OF_1970 = 25_569  # as spreadsheets count days
_ISO_DATE = re.compile(rb"([0-9]{4}-[0-9]{2}-[0-9]{2})?")
_HOURS = (
    r"^(\d{5})[.,]\d*$",  # a spreadsheet's count of days
    r"^(\d{8})[T_ ]?\d{4,6}.*",
    r"^(\d{4}):(\d{2}):(\d{2}).*",  # EXIF
    r"(/\d{4}):.*",  # a web server's log
    r"(?i)(?:^|[T, ]+)\d{1,2}:\d{2}(?::\d{2}(?:[.,]\d+)?)?(?:\s?[ap]m)?(?:Z|\s?[+-]\d{2}:?\d*)?",
)
"""Ways to write the time of day. Their groups are what belongs to the date."""
_TOTAL = re.compile(rf'(?i)\n[ ,;\t|"]*({"|".join(TOTALS)}):?"?\s*[,;\t|]'.encode())
_BYTES_AT_ONCE, _LAST_BYTES = 1 << 23, 500
_MIXERS = np.random.default_rng(0).integers(0, 2**63, LONGEST_SEARCH, np.uint64) * 2 + 1


class Coded(NamedTuple):
    """A column's distinct texts, and each row's place among them."""

    values: list[str]
    places: NDArray[Any]


@dataclass(frozen=True, eq=False)
class Block:
    """A *run* is the neighbouring rows of one search. The first three fields are by run.

    `starts` marks each run's first row, and the scores are similarities.
    """

    searches: NDArray[np.uint64]
    moments: NDArray[np.uint32]
    columns: dict[str, Coded]
    starts: NDArray[np.bool_]
    people: Coded
    scores: NDArray[np.float64]


def raw_blocks(table: CsvTable) -> Iterator[bytes]:
    with table.path.open(encoding="latin-1", newline="") as text:  # which has a byte for a letter
        above = sum(map(len, islice(text, table.line)))
    with table.path.open("rb") as file:
        file.seek(above)
        while block := file.read(_BYTES_AT_ONCE) + file.readline():
            start = max(block.rfind(b"\n", 0, -_LAST_BYTES), 0)
            total = _TOTAL.search(block, start) if not file.peek(1) else None
            yield block[: total.start() + 1] if total else block


def parsed(table: CsvTable, sign: int, number: int, raw: bytes) -> Block | None:
    """`number` is the block's place in the file."""
    rows = _rows(table, raw)
    heading = table.header[table.names.index("score")]
    has_searches = "search" in table.columns
    blank, repeated = (
        pc.equal(rows["search" if has_searches else "score"], ""),
        pc.equal(rows["score"], heading),
    )
    if not has_searches:  # a row with no score may still be a search, in which no face was found
        for column in rows.columns:
            blank = pc.and_(blank, pc.equal(column, ""))
    if pc.any(skipped := pc.or_(blank, repeated)).as_py():
        if pc.any(pc.not_equal(rows["score"].filter(blank), "")).as_py():
            raise StandError(f"{table.path} has a score with no search. Name each row's search.")
        rows = rows.filter(pc.invert(skipped))
    if not len(rows):
        return None
    cells = {name: rows[name].combine_chunks() for name in rows.column_names}
    people, scores = cells.pop("person"), cells.pop("score")
    searches = (
        cells.pop("search")
        if has_searches
        else pa.array(np.arange(len(rows)) + (number << 32)).cast(pa.string())
    )
    starts = np.append(True, pc.not_equal(searches[1:], searches[:-1]).to_numpy(False))
    coded = {name: _coded(own) for name, own in cells.items() if name in PLACES}
    for _, places in coded.values():
        starts[1:] |= places[1:] != places[:-1]
    firsts = np.flatnonzero(starts)
    hashes, columns = _hashed(table, searches.take(firsts)), {}
    for name, own in cells.items():
        if name in coded:
            values, places = columns[name] = Coded(coded[name].values, coded[name].places[firsts])
            marks = [hash((name, name_key(value))) for value in values]
            hashes += np.array(marks, np.int64).view(np.uint64).take(places)
        else:
            columns[name] = (_days if name == "time" else _coded)(own.take(firsts))
    moments = _hashed(table, cells["time"].take(firsts)) if "time" in cells else 0 * hashes
    return Block(
        hashes,
        moments.astype(np.uint32),
        columns,
        starts,
        _coded(people),
        _scores(table, scores) * sign,
    )


def _rows(table: CsvTable, raw: bytes) -> Any:
    short: list[str] = []

    def unusual(row: Any) -> str:
        short.extend([row.text] if row.text.strip(" \t,;|") else [])
        return "error" if short else "skip"

    names = [name or f" {at}" for at, name in enumerate(table.names)]
    used = [
        name for name in table.columns if name not in _NO_GROUPS and not name.startswith("other_")
    ]
    try:
        return csv.read_csv(
            pa.py_buffer(raw),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(raw) + 1),
            csv.ParseOptions(
                delimiter=table.records.dialect.delimiter, invalid_row_handler=unusual
            ),
            csv.ConvertOptions(include_columns=used, column_types=dict.fromkeys(used, pa.string())),
        )
    except pa.ArrowInvalid:
        if not short:
            raise StandError(f"{table.path} is not all UTF-8 text. Save it as UTF-8.") from None
        raise StandError(
            f'{table.path}: the row "{printable(short[0][:100])}" has not as many cells as the '
            "header. Mend it, or remove it."
        ) from None


def _coded(cells: Any) -> Coded:
    coded = cells.dictionary_encode()
    return Coded(coded.dictionary.to_pylist(), coded.indices.to_numpy())


def _scores(table: CsvTable, cells: Any) -> NDArray[np.float64]:
    for cleaned in (False, True):
        if cleaned:
            cells = pc.replace_substring(pc.utf8_trim_whitespace(cells), ",", ".")
            cells = pc.if_else(pc.equal(cells, ""), "nan", cells)
        try:
            return np.asarray(cells.cast(pa.float64()))
        except pa.ArrowInvalid:
            continue
    texts, places = _coded(cells)
    if None in (scores := list(map(cell_value, texts))):
        raise StandError(
            f'{table.path}: the score "{texts[scores.index(None)][:40]}" is not a number. Mend it.'
        )
    return np.asarray(np.array(scores)[places])


def _days(times: Any) -> Coded:
    """Each one's date without its hour, which leaves few enough to be read one by one."""
    times = pc.ascii_trim_whitespace(times)
    starts = pc.binary_slice(times.cast(pa.binary()), 0, 10)
    if (
        _EPOCH.fullmatch(times[0].as_py())
        and pc.all(pc.ascii_is_decimal(text := starts.view(pa.string()))).as_py()
    ):
        return _coded(
            pc.add(pc.divide(text.cast(pa.int64()), 86_400), _SERIAL_OF_1970).cast(pa.string())
        )
    # The usual form needs no search for the hour, which takes many times as long.
    coded = starts.dictionary_encode()
    if all(map(_ISO_DATE.fullmatch, coded.dictionary.to_pylist())):
        return Coded(
            [each.decode() for each in coded.dictionary.to_pylist()], coded.indices.to_numpy()
        )
    return _coded(
        pc.ascii_trim_whitespace(
            pc.replace_substring_regex(times, "|".join(_HOURS), r"\1\2\3\4\5\6")
        )
    )


def _hashed(table: CsvTable, cells: Any) -> NDArray[np.uint64]:
    """64 bits for each text, whatever the others' lengths."""
    if (width := -(-pc.max(pc.binary_length(cells)).as_py() // 8)) * 8 > LONGEST_SEARCH:
        raise StandError(
            f"{table.path} names a search by over {LONGEST_SEARCH} characters. Shorten it."
        )
    padded = pc.ascii_rpad(cells, 8 * width, "\0").buffers()[2]
    words = np.frombuffer(padded, np.uint64, len(cells) * width).reshape(-1, width)
    words = words * _MIXERS[: 2 * width : 2]
    words ^= words >> np.uint64(29)
    words *= _MIXERS[1 : 2 * width : 2]
    return np.asarray((words ^ (words >> np.uint64(32))) @ np.ones(width, np.uint64))
