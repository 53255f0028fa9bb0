"""Lists of image pairs for 1:1 verification: LFW's format, or plain CSV."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, digest, read_text
from stand.common.text import folded
from stand.data.database import Photo, read_photo
from stand.data.folders import image_files, without_suffix
from stand.data.tables import TITLE_LINES, FileIndex, Table, find_table

DEFAULT_FOLDS = 10

_ALIASES = {
    **dict.fromkeys(("image1", "image_1", "img1", "file1", "path1", "file_x", "left"), "first"),
    **dict.fromkeys(("image2", "image_2", "img2", "file2", "path2", "file_y", "right"), "second"),
    **dict.fromkeys(("label", "match", "genuine", "issame", "is_same", "decision"), "same"),
}
_ANSWERS = {
    **dict.fromkeys(("1", "true", "yes", "y", "same", "genuine"), True),
    **dict.fromkeys(("0", "-1", "false", "no", "n", "different", "impostor"), False),
}

_Row = tuple[str, str, bool, str | None]


@dataclass(frozen=True)
class Pair:
    """`first` and `second` are places in the list's photos."""

    first: int
    second: int
    genuine: bool
    fold: int


@dataclass(frozen=True)
class PairList:
    folder: Path
    photos: tuple[Photo, ...]
    pairs: tuple[Pair, ...]

    @property
    def fingerprint(self) -> str:
        people = [(photo.subject, photo.digest) for photo in self.photos]
        return digest([(people[p.first], people[p.second], p.genuine) for p in self.pairs])[:16]


def read_pairs(path: Path, folder: Path) -> PairList:
    text = read_text(path, limit=500 * MEGABYTE)
    files = image_files(folder)
    table = find_table(path, text, ["first", "second"], _ALIASES)
    rows = list(_csv_rows(path, table, files) if table else _lfw_rows(path, text, files))
    if len({genuine for _, _, genuine, _ in rows}) < 2:
        raise StandError(f"{path} must list pairs of one person and pairs of two. Add both kinds.")
    names = list(dict.fromkeys(name for row in rows for name in row[:2]))
    place = {name: index for index, name in enumerate(names)}
    folds: dict[str, int] = {}
    dealt = Counter[bool]()
    pairs = []
    for first, second, genuine, named_fold in rows:
        if named_fold is None:  # dealt in turn, so that every fold gets both kinds
            fold = dealt[genuine] % DEFAULT_FOLDS
            dealt[genuine] += 1
        else:
            fold = folds.setdefault(named_fold, len(folds))
        pairs.append(Pair(place[first], place[second], genuine, fold))
    photos = tuple(read_photo(files[name], name, _subject(name)) for name in names)
    return PairList(folder, photos, tuple(pairs))


def _subject(name: str) -> str:
    return name.partition("/")[0]


def _csv_rows(path: Path, table: Table, files: dict[str, Path]) -> Iterator[_Row]:
    index = FileIndex(files)
    for line, row in table.rows:
        where = f"{path}, line {line}"
        first, second = (
            index.find(row[side]) or _missing(where, row[side]) for side in ("first", "second")
        )
        if "same" in row:
            genuine = _ANSWERS.get(folded(row["same"]).removesuffix(".0"))
            if genuine is None:
                raise StandError(f'{where}: "same" is "{row["same"]}". Write 1 or 0.')
        elif "/" in first and "/" in second:
            genuine = _subject(first) == _subject(second)
        else:
            raise StandError(
                f"{where}: the images are in no subjects' folders. "
                'Add a column "same" with 1 for one person and 0 for two.'
            )
        if row.get("fold") == "":
            raise StandError(f"{where}: the fold is empty. Fill it in, or remove the column.")
        yield first, second, genuine, row.get("fold")


def _lfw_rows(path: Path, text: str, files: dict[str, Path]) -> Iterator[_Row]:
    lines = [
        (
            number,
            [cell.strip() for cell in line.split("\t" if "\t" in line else None) if cell.strip()],
        )
        for number, line in enumerate(text.splitlines(), start=1)
        if line.strip()
    ]
    headers = (i for i, (_, cells) in enumerate(lines[:TITLE_LINES]) if _is_lfw_header(cells))
    if (start := next(headers, None)) is None:
        raise StandError(
            f"{path} is no pair list. Start it with LFW's line of folds and pairs per fold, "
            'such as "10 300", or with the CSV header "first,second,same".'
        )
    header, body = lines[start][1], lines[start + 1 :]
    folds, per_fold = int(header[0]) if len(header) == 2 else 1, 2 * int(header[-1])
    if len(body) != folds * per_fold:
        raise StandError(
            f"{path}, line {lines[start][0]}: the header promises {folds * per_fold:,} pairs, "
            f"but {len(body):,} lines follow. Mend the header, or copy the file again."
        )
    stems = {without_suffix(name): name for name in files}
    index = FileIndex(stems)
    for place, (number, cells) in enumerate(body):
        where = f"{path}, line {number}"
        genuine = len(cells) == 3
        cells = [*cells[:2], cells[0], cells[2]] if genuine else cells
        if len(cells) != 4 or not all(map(_is_count, cells[1::2])):
            raise StandError(f'{where}: expected "name n1 n2" or "name1 n1 name2 n2".')
        wanted = (f"{name}/{name}_{int(shot):04d}" for name, shot in (cells[:2], cells[2:]))
        first, second = (stems[index.find(s) or _missing(where, f"{s}.jpg")] for s in wanted)
        yield first, second, genuine, str(place // per_fold) if folds > 1 else None


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _is_lfw_header(cells: list[str]) -> bool:
    return len(cells) <= 2 and all(map(_is_count, cells))


def _missing(where: str, name: str) -> str:
    raise StandError(f'{where}: there is no image "{name}". Check the folder given as --images.')
