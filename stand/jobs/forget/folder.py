"""Every file of a results folder that holds something of a person, and what becomes of it."""

import gzip
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pydantic_core import from_json, to_json

from stand.common.errors import StandError
from stand.common.files import DRAFTS, digest, private, remove_draft, replacing
from stand.jobs.forget.person import Person
from stand.jobs.forget.runs import has_figures_of, pictures_of, remeasured, unnamed
from stand.model.entries import DIGEST_LENGTH
from stand.model.result import UNREADABLE, Result
from stand.registry import jobs
from stand.scores.stored import OpenScores
from stand.store import cache
from stand.store.log import LOG_FILE, OLD_LOGS
from stand.store.outputs import REPORT_FILE, Output, is_kept_copy, is_own
from stand.store.results import HISTORY, load_folder, scores_path, write
from stand.store.scores import is_scores_file

_BLOCK = 1 << 20
_BINARY = (".npy", ".npz", ".sqlite", ".jpg", ".png", ".gz")


class Traces:
    """Finding them changes nothing."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self._results = {result.path: result for result in _results_in(folder)}
        runs = [run for result in self._results.values() for run in result.runs]
        self.person = person = Person(name, runs)
        self._elsewhere = list(chain(*jobs().traces(person=person, results=folder)))
        person.add_images({image for each in self._elsewhere for image in each.images}, runs)
        self._edits = {path: e for each in self._elsewhere for path, e in each.edits.items()}
        self._unfinished = folder / f".stand-forgetting-{digest(person.key)[:DIGEST_LENGTH]}"
        self.was_begun = self._unfinished.exists()
        self.removed: set[Path] = set()
        self._to_rewrite: list[Result] = []
        self._line_edits: dict[Path, Callable[[bytes], bytes]] = {}
        for result in self._results.values():
            self._find_in(result)
        photos = [entry for run in runs for entry in (*run.references, *run.tests) if entry.digest]
        self._kept_photos = {entry.digest for entry in photos} - {
            entry.digest for entry in photos if person.is_on(entry)
        }
        for path in (folder / LOG_FILE, *folder.glob(OLD_LOGS)):
            is_log = path.is_file() and (path.suffix == ".gz" or Output.LOG.began(path))
            if is_log and any(line != self._logged(line) for line in _lines(path)):
                self._line_edits[path] = self._logged
        for path in self._other_files():
            self._find_among_outputs(path)

    @property
    def changed(self) -> list[Path]:
        results = (result.path for result in self._to_rewrite if result.path)
        return [*self._line_edits, *self._edits, *results]

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """All but the report, which the caller writes anew meanwhile.

        It may be stopped at any step. The results say which photos are the person's, so they change
        late, and a marker says that there is more to do even when they no longer name the person.
        """
        private(self._unfinished)
        for draft in list(self.folder.rglob(DRAFTS)):
            remove_draft(draft)
        for path in self.removed - {self.folder / REPORT_FILE}:
            path.unlink(missing_ok=True)
        self._clean_cache()
        for path, edit in self._line_edits.items():
            self._rewrite_lines(path, edit)
        # A file's name counts as theirs only while some result has them as a subject.
        for result in sorted(
            self._to_rewrite, key=lambda r: any(map(self.person.is_subject_of, r.runs))
        ):
            self._rewrite_result(result)
        self._drop_unused_scores()
        for erase in self._edits.values():
            erase()
        yield
        self._unfinished.unlink()

    def left(self) -> Iterator[Path]:
        """The user's files that name the person, or are pages that may show their face."""
        yield from (path for each in self._elsewhere for path in each.files)
        for path in self._other_files():
            if path in self.removed or path in self._line_edits or is_scores_file(path):
                continue
            if self.person.is_named(path.name) or (
                path.suffix not in _BINARY and self._holds(path)
            ):
                yield path

    def _other_files(self) -> Iterator[Path]:
        """Neither results that can be read, nor the log, nor what the stand keeps for itself."""
        known = {path for path, result in self._results.items() if not _is_users(result)}
        for path in filter(Path.is_file, sorted(self.folder.rglob("*"))):
            is_hidden = any(
                part.startswith(".stand-") for part in path.relative_to(self.folder).parts
            )
            is_log = path == self.folder / LOG_FILE and Output.LOG.began(path)
            if not (path in known or is_hidden or is_log):
                yield path

    def _find_in(self, result: Result) -> None:
        person, is_changed = self.person, False
        for run in result.runs:
            new = unnamed(person, run)
            is_changed = is_changed or new != run or has_figures_of(person, run)
            gone = set(pictures_of(run)) - set(pictures_of(new))
            files = (self.folder.joinpath("pictures", *Path(name).parts[-2:]) for name in gone)
            self.removed.update(filter(Path.exists, files))
            if has_figures_of(person, run) and not _is_users(result):
                OpenScores().of(run)  # damage must show before anything is changed
            # The photos of a packed pair list are copies that the stand has made.
            copies = (
                self.folder / "images" / (run.setup.test_folder or "?").rpartition("/")[2]
                if run.run
                else None
            )
            if copies and copies.is_dir():
                self.removed.update(path for path in copies.iterdir() if path.name in person.images)
        if is_changed and not _is_users(result):
            self._to_rewrite.append(result)

    def _rewrite_result(self, result: Result) -> None:
        assert result.path
        person, home = self.person, result.path.parent
        runs = [unnamed(person, run) for run in result.runs]
        runs = [remeasured(person, r, home) if has_figures_of(person, r) else r for r in runs]
        write(next(run for run in runs if run.kind is result.kind).among(runs), result.path)

    def _find_among_outputs(self, path: Path) -> None:
        is_ours = is_kept_copy(path) or (path.suffix not in _BINARY and is_own(path, self.folder))
        if not (is_ours and self._holds(path)):
            return
        if Output.SUSPECTS.began(path) and not is_kept_copy(path):
            self._line_edits[path] = self._listed
        else:
            self.removed.add(path)

    def _holds(self, path: Path) -> bool:
        """A page may show their face, and the indices in a finding on quality shift as they go."""
        is_unsafe = Output.REPORT.began(path) or Output.QUALITY.began(path)
        return (is_unsafe and bool(self.person.image_count or self.was_begun)) or self._names(path)

    def _drop_unused_scores(self) -> None:
        results = _results_in(self.folder)
        runs = (run for result in results if not _is_users(result) for run in result.runs)
        used = {scores_path(run, name) for run in runs for name in run.score_files}
        # The user's results keep their scores too, unless those may be the person's.
        users = (result.path for result in results if _is_users(result) and result.path)
        texts = [path.read_bytes() for path in users if not self._names(path)]
        for home in (self.folder, self.folder / HISTORY):
            for path in set(home.glob("*.np[yz]")) - used:
                if is_scores_file(path) and not any(
                    os.fsencode(path.name) in text for text in texts
                ):
                    path.unlink()

    def _clean_cache(self) -> None:
        if cache.size_of(home := self.folder / cache.CACHE_FOLDER):
            for draft in home.glob(cache.UNFINISHED):
                draft.unlink()
            with cache.open_cache(self.folder, enabled=True) as opened:
                opened.keep_only(self._is_of_others)

    def _is_of_others(self, key: str, value: bytes) -> bool:
        """Templates are what is costly to make again. All else in the cache mixes people."""
        kind, *parts = key.split()
        if kind == "files":
            return not self.person.is_named(value.decode(errors="replace"))
        return kind in ("built", "faces") and parts[1][:DIGEST_LENGTH] in self._kept_photos

    def _rewrite_lines(self, path: Path, edit: Callable[[bytes], bytes]) -> None:
        is_list = Output.SUSPECTS.began(path)
        writing = Output.SUSPECTS.writing(path, self.folder) if is_list else replacing(path)
        with writing as draft, _opened(draft, "wb", path) as file:
            file.writelines(map(edit, _lines(path)))

    def _logged(self, line: bytes) -> bytes:
        try:
            entry = from_json(line)
        except ValueError:  # cut by a kill
            return b""
        images = [entry[key] for key in ("image", "reference") if key in entry]
        if any(map(self.person.is_logged, images)):
            return b""
        said = {k: self.person.blanked(entry[k]) for k in ("text", "message") if k in entry}
        return line if entry | said == entry else to_json(entry | said) + b"\n"

    def _listed(self, line: bytes) -> bytes:
        return b"" if self.person.is_named(line.decode(errors="replace")) else line

    def _names(self, path: Path) -> bool:
        with path.open(encoding="utf-8", errors="replace") as file:
            blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), "")
            return any(map(self.person.is_named, blocks))


def _is_users(result: Result) -> bool:
    """One that is damaged or edited may hold their notes."""
    return result.status == UNREADABLE or result.was_edited


def _results_in(folder: Path) -> list[Result]:
    return [*load_folder(folder), *load_folder(folder / HISTORY)]


def _opened(path: Path, mode: str, like: Path) -> IO[Any] | gzip.GzipFile:
    return gzip.GzipFile(path, mode) if like.suffix == ".gz" else path.open(mode)


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with _opened(path, "rb", path) as file:
            yield from file
    except (EOFError, gzip.BadGzipFile):
        raise StandError(f"{path} is damaged. Delete it, and run this again.") from None
