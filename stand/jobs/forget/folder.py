"""Every file of a results folder that holds something of a person, and what becomes of it."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import orjson

from stand.common.errors import StandError
from stand.common.files import replacing
from stand.jobs.forget.person import Person
from stand.jobs.forget.runs import has_figures_of, pictures_of, remeasured, unnamed
from stand.model.result import DIGEST_LENGTH, UNREADABLE, Result
from stand.scores.stored import OpenScores
from stand.store import cache
from stand.store.log import LOG_FILE
from stand.store.outputs import REPORT_FILE, Output, is_export
from stand.store.results import HISTORY, load_folder, scores_path, write
from stand.store.scores import is_scores_file

_BLOCK = 1 << 20
_BINARY = (".npy", ".npz", ".sqlite", ".jpg", ".png", ".gz")


class Traces:
    """Finding them changes nothing."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self._results = {
            r.path: r for home in (folder, folder / HISTORY) for r in load_folder(home)
        }
        runs = [run for result in self._results.values() for run in result.runs]
        self.person = person = Person(name, runs)
        self.changes: dict[Path, Callable[[], None]] = {}
        self.removed: set[Path] = set()
        for result in self._results.values():
            self._find_in(result)
        self._kept_photos = {
            entry.digest
            for run in runs
            for entry in (*run.references, *run.tests)
            if entry.digest and not person.is_on(entry)
        } - {e.digest for run in runs for e in (*run.references, *run.tests) if person.is_on(e)}
        for path in (folder / LOG_FILE, *(folder / cache.CACHE_FOLDER).glob(cache.OLD_LOGS)):
            own = path.is_file() and (path.suffix == ".gz" or Output.LOG.marks(path))
            if own and any(line != self._logged(line) for line in _lines(path)):
                self.changes[path] = partial(_rewrite, path, self._logged)
        for path in filter(Path.is_file, sorted(folder.rglob("*"))):
            self._find_among_outputs(path)

    def erase(self) -> None:
        for change in self.changes.values():
            change()
        for path in self.removed - {page := self.folder / REPORT_FILE}:
            path.unlink(missing_ok=True)
        if page in self.removed:  # emptied, so that the next one takes over its mode
            page.write_bytes(b"")
        self._drop_unused_scores()
        if cache.size_of(home := self.folder / cache.CACHE_FOLDER):
            for draft in home.glob(cache.UNFINISHED):
                draft.unlink()
            with cache.open_cache(self.folder, enabled=True) as opened:
                opened.keep_only(self._is_of_others)

    def left(self) -> Iterator[Path]:
        """The user's own files that name the person."""
        own = {*self._results, *self.changes, *self.removed, self.folder / LOG_FILE}
        for path in filter(Path.is_file, sorted(self.folder.rglob("*"))):
            if path in own or (path.suffix in (".npy", ".npz") and is_scores_file(path)):
                continue
            readable = path.suffix not in _BINARY and not Output.REPORT.marks(path)
            if self.person.is_named(path.name) or (readable and self._names(path)):
                yield path

    def _find_in(self, result: Result) -> None:
        assert result.path
        person = self.person
        if result.status == UNREADABLE:
            self.removed.update([result.path] if self._names(result.path) else ())
            return
        for run in result.runs:
            new = unnamed(person, run)
            if new != run or has_figures_of(person, run):
                self.changes[result.path] = partial(self._rewrite_result, result)
            gone = set(pictures_of(run)) - set(pictures_of(new))
            files = (self.folder.joinpath("pictures", *Path(name).parts[-2:]) for name in gone)
            self.removed.update(filter(Path.exists, files))
            if has_figures_of(person, run):
                OpenScores().of(run)  # damage must show before anything is changed
            # The photos of a packed pair list are copies that the stand has made.
            copies = (
                self.folder / "images" / (run.setup.test_folder or "?").rpartition("/")[2]
                if run.run
                else None
            )
            if copies and copies.is_dir():
                self.removed.update(path for path in copies.iterdir() if path.name in person.images)

    def _rewrite_result(self, result: Result) -> None:
        assert result.path
        person, home = self.person, result.path.parent
        runs = [unnamed(person, run) for run in result.runs]
        runs = [remeasured(person, r, home) if has_figures_of(person, r) else r for r in runs]
        write(next(run for run in runs if run.kind is result.kind).among(runs), result.path)

    def _find_among_outputs(self, path: Path) -> None:
        if path.name.startswith("suspects") and Output.SUSPECTS.marks(path) and self._names(path):
            self.changes[path] = partial(_rewrite, path, self._listed)
        elif path.suffix not in _BINARY and not path.name.startswith("."):
            made = (Output.AUDIT, Output.QUALITY, Output.REPORT, Output.JUNIT)
            own = any(kind.marks(path) for kind in made) or is_export(path, self.folder)
            # A page may show their face without their name.
            # The indices in a finding on quality shift when anyone goes.
            unsafe = Output.REPORT.marks(path) or Output.QUALITY.marks(path)
            if own and (self._names(path) or (self.person.images and unsafe)):
                self.removed.add(path)

    def _drop_unused_scores(self) -> None:
        homes = self.folder, self.folder / HISTORY
        results = [result for home in homes for result in load_folder(home)]
        used = {
            scores_path(run, name)
            for each in results
            for run in each.runs
            for name in run.score_files
        }
        for path in (path for home in homes for path in home.glob("*.np[yz]")):
            if path not in used and is_scores_file(path):
                path.unlink()

    def _is_of_others(self, key: str, value: bytes) -> bool:
        """Templates are what is costly to make again. All else in the cache mixes people."""
        kind, *parts = key.split()
        if kind == "files":
            return not self.person.is_named(value.decode(errors="replace"))
        return kind == "built" and parts[1][:DIGEST_LENGTH] in self._kept_photos

    def _logged(self, line: bytes) -> bytes:
        try:
            entry = orjson.loads(line)
        except orjson.JSONDecodeError:  # cut by a kill
            return b""
        images = [entry[key] for key in ("image", "reference") if key in entry]
        if any(map(self.person.is_logged, images)):
            return b""
        said = {k: self.person.blanked(entry[k]) for k in ("text", "message") if k in entry}
        return line if entry | said == entry else orjson.dumps(entry | said) + b"\n"

    def _listed(self, line: bytes) -> bytes:
        return b"" if self.person.is_named(line.decode(errors="replace")) else line

    def _names(self, path: Path) -> bool:
        with path.open(encoding="utf-8", errors="replace") as file:
            return any(map(self.person.is_named, iter(partial(file.readline, _BLOCK), "")))


def _opened(path: Path, mode: str, like: Path) -> IO[Any] | gzip.GzipFile:
    return gzip.GzipFile(path, mode) if like.suffix == ".gz" else path.open(mode)


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with _opened(path, "rb", path) as file:
            yield from file
    except (EOFError, gzip.BadGzipFile):
        raise StandError(f"{path} is damaged. Delete it, and run this again.") from None


def _rewrite(path: Path, edit: Callable[[bytes], bytes]) -> None:
    with replacing(path) as draft, _opened(draft, "wb", path) as file:
        file.writelines(map(edit, _lines(path)))
