"""A run's scores file, written from and opened as comparisons."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.text import printable
from stand.model.entries import CROWD, Entry, ProbeSet
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.result import Run, Setup
from stand.scores.comparisons import Comparisons, Crowd, ListedPairs, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.sources import InMemory, MatrixFile
from stand.scores.summary import Summary
from stand.store.results import scores_path
from stand.store.scores import is_scores_file, verify, write_arrays

_PRODUCT = ("vectors", "test_rows", "reference_rows")
_FEWEST_OPEN, _MOST_BYTES_OPEN = 2, 200_000_000


class OpenScores:
    """A run, its ranking and its report ask for the same scores. Of large ones, few stay open."""

    def __init__(self) -> None:
        self._open: dict[tuple[str, str], Comparisons] = {}

    def of(self, run: Run) -> Comparisons:
        found = self._open.pop((run.setup.scores_file, run.created), None)
        return self.keep(run, found or with_crowd(run, _read(run)))

    def describe(self, run: Run) -> None:
        """Its images have gained measures since its scores were opened."""
        found = self.of(run)
        self.keep(
            run,
            found.with_protocol(
                replace(found.protocol, tests=run.tests, references=run.references)
            ),
        )

    def keep(self, run: Run, comparisons: Comparisons) -> Comparisons:
        kept = self._open
        kept[run.setup.scores_file, run.created] = comparisons
        while len(kept) > _FEWEST_OPEN and sum(c.bytes for c in kept.values()) > _MOST_BYTES_OPEN:
            del kept[next(iter(kept))]
        return comparisons


def seal_of(setup: Setup, references: Sequence[Entry], tests: Sequence[Entry]) -> str:
    names = "/".join([f"{entry.subject}/{entry.image}" for entry in (*references, *tests)])
    scores = Path(setup.scores_file).suffixes[-2:], setup.scores, setup.protocol.value
    return digest(scores, len(references), printable(names))[:16]


def _read(run: Run) -> Comparisons:
    verify(path := scores_path(run))
    setup = run.setup

    def require_lists_of(tests: int, references: int) -> None:
        """Results of earlier releases have no seal, so the sizes must tell."""
        sealed = setup.seal in (None, seal_of(setup, run.references, run.tests))
        if not sealed or (tests, references) != (len(run.tests), len(run.references)):
            raise StandError(
                f"{run.path} does not list the images that its scores are of. Restore it from "
                "history/, or run the algorithm again."
            )

    pairs = np.load(path) if run.kind is RunKind.PAIRS else None
    protocol = Protocol(run.kind, setup.fingerprint, run.references, run.tests, pairs)
    protocol = replace(protocol, independent=bool(setup.independent))
    if pairs is not None:
        require_lists_of(pairs["test"].max() + 1, pairs["reference"].max() + 1)
        return ListedPairs(protocol, setup.sign, pairs)
    if path.suffix == ".npy":
        require_lists_of(*np.load(path, mmap_mode="r").shape)
        return open_matrix(protocol, path, setup.sign)
    with np.load(path) as stored:
        vectors, test_rows, reference_rows = (stored[name] for name in _PRODUCT)
        require_lists_of(len(test_rows), len(reference_rows))
        product = Product(vectors, test_rows, reference_rows, str(stored["metric"]))
        summary = Summary.from_arrays(stored)
    return Searches(protocol, setup.sign, Scan.of(protocol, product), summary)


def open_matrix(protocol: Protocol, path: Path, sign: int) -> Searches:
    """Its summary takes one reading of the file, so it is not stored."""
    scan = Scan.of(protocol, MatrixFile(path, len(protocol.references), sign))
    return Searches.of(scan, sign)


def write_product(folder: Path, algorithm: str, product: Product, summary: Summary) -> Path:
    """The vectors stand in for all of their scores."""
    arrays = {name: np.asarray(getattr(product, name)) for name in (*_PRODUCT, "metric")}
    return write_arrays(folder, algorithm, (arrays | summary.arrays()).items())


def stored_summary(path: Path) -> Summary | None:
    """That of `write_product`, if its file is still there and whole."""
    if not (path.is_file() and is_scores_file(path)):
        return None
    with np.load(path) as stored:
        return Summary.from_arrays(stored)


def probe_scan(run: Run, probes: ProbeSet, clean: Searches) -> Scan:
    """A probe set of a run, against the references of its `clean` tests."""
    verify(path := scores_path(run, probes.scores_file))
    protocol = Protocol(RunKind.IDENTIFICATION, "", clean.protocol.references, probes.tests)
    if len(np.load(path, mmap_mode="r")) != len(probes.tests):
        raise StandError(f"{run.path} does not list the images of {path.name}. Run it again.")
    if isinstance(source := clean.scan.source, Product):
        return Scan.of(protocol, source.with_vectors(tests=np.load(path)))
    return Scan.of(protocol, MatrixFile(path, len(protocol.references), clean.sign))


def scan_of_answers(tests: Sequence[Entry], answers: NDArray[Any], clean: Searches) -> Scan:
    """Further tests against the references of `clean`, each as a vector or a row of scores."""
    protocol = Protocol(RunKind.IDENTIFICATION, "", clean.protocol.references, tests)
    if isinstance(source := clean.scan.source, Product):
        return Scan.of(protocol, source.with_vectors(tests=answers))
    return Scan.of(protocol, InMemory(answers * clean.sign))


def with_crowd(run: Run, clean: Comparisons) -> Comparisons:
    """A stranger's photo that got no answer is no trial."""
    if not (probes := run.probe_set(CROWD)):
        return clean
    assert isinstance(clean, Searches)
    scan = probe_scan(run, probes, clean)
    kept = np.flatnonzero([not test.failed for test in probes.tests])
    protocol = replace(scan.protocol, tests=[probes.tests[at] for at in kept.tolist()])
    source = scan.source.part(kept, np.arange(len(protocol.references)))
    return replace(clean, crowd=Crowd(Searches.of(Scan.of(protocol, source), clean.sign)))
