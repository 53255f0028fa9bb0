"""Runs: what testing an algorithm once has shown. A run is never changed after it is saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from stand._version import __version__
from stand.model.figures import Accuracy, Bin, Curve, Extreme, GroupRates, OperatingPoint, Rank
from stand.model.kinds import Rates, RunKind
from stand.model.result import DISTRACTOR, Entry, Failure, Note, Provenance, Result, Setup, Timing
from stand.model.verdicts import Certification, FaultTree

R = TypeVar("R")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, kw_only=True)
class _Common:
    algorithm: str
    created: str = field(default_factory=now)
    stand: str = __version__
    plugin: Provenance | None = None
    warnings: tuple[Note, ...] = ()
    failures: tuple[Failure, ...] = ()
    timings: tuple[Timing, ...] = ()
    left_out: tuple[Entry, ...] = ()
    path: Path | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class RecognitionRun(_Common):
    """Scores under one protocol, and their figures. A `reason` says why a tree was cut short."""

    setup: Setup
    references: tuple[Entry, ...]
    tests: tuple[Entry, ...]
    operating_points: tuple[OperatingPoint, ...]
    sweeps: tuple[Curve, ...]
    histogram: tuple[Bin, ...]
    extremes: tuple[Extreme, ...]
    groups: tuple[GroupRates, ...]
    cmc: tuple[Rank, ...]
    accuracy: Accuracy | None
    tar_table: tuple[OperatingPoint, ...]
    deployment: OperatingPoint | None = None
    fault_tree: FaultTree | None = None
    reason: str | None = None

    @property
    def kind(self) -> RunKind:
        return self.setup.protocol

    @property
    def status(self) -> str:
        return "incomplete" if self.reason else "complete"

    @property
    def enrolled(self) -> int:
        """The people who have a usable reference."""
        return len({entry.subject for entry in self.references if entry.outcome == "ok"})

    @property
    def distractors(self) -> int:
        """Those of the `enrolled` who are no part of the tested people."""
        return sum(e.outcome == "ok" and e.subject.startswith(DISTRACTOR) for e in self.references)

    def operating_point(self, rates: Rates | None = None) -> OperatingPoint:
        """The point of one kind of rates; by default, the one that the run asked for."""
        if self.deployment and not rates:
            return self.deployment
        return next(p for p in self.operating_points if p.rates == (rates or self.setup.rates))

    def sweep(self, rates: Rates) -> Curve | None:
        return next((curve for curve in self.sweeps if curve.rates == rates), None)


@dataclass(frozen=True, kw_only=True)
class CertificateRun(_Common):
    certification: Certification

    kind = RunKind.CERTIFICATE
    status = "complete"


@dataclass(frozen=True, kw_only=True)
class FailedRun(_Common):
    """An attempt at a run of this `kind` that gave no figures."""

    kind: RunKind
    reason: str

    status = "failed"


Run = RecognitionRun | CertificateRun | FailedRun


def as_result(runs: Iterable[Run], first: Run | None = None) -> Result:
    """One algorithm's runs in their public form, led by `first` or else by the newest.

    A result has room for a recognition run and a certificate, so one of the same code keeps the
    lead, and takes in the certificate's timings and failures.
    """
    ordered = sorted(runs, key=lambda run: run.created, reverse=True)
    certificate = next((run for run in ordered if isinstance(run, CertificateRun)), None)
    if first is None:
        first = ordered[0]
        if first is certificate and ordered[1:] and _same_code(ordered[1], certificate):
            first = ordered[1]
    result = replace(_alone(first), others=tuple(_alone(r) for r in ordered if r is not first))
    if certificate and _same_code(first, certificate):
        timings = tuple(timing for timing in certificate.timings if timing.operation == "detect")
        failures = first.failures + certificate.failures
        result = replace(result, timings=first.timings + timings, failures=failures)
    return replace(result, certification=certificate.certification if certificate else None)


def runs_of(result: Result) -> list[Run]:
    """The runs in a result, with its leading run first."""
    name, path = result.algorithm, result.path
    parts = [result, *(replace(other, algorithm=name, path=path) for other in result.others)]
    return [_typed(part) for part in parts]


def recognition_runs(result: Result) -> list[RecognitionRun | FailedRun]:
    """A result's attempts at recognition, one for each protocol, the newest first."""
    found = [run for run in runs_of(result) if not isinstance(run, CertificateRun)]
    found.sort(key=lambda run: run.created, reverse=True)
    return [run for run in found if run.kind is not RunKind.CERTIFICATE]


def _same_code(run: Run, certificate: CertificateRun) -> bool:
    if not (isinstance(run, RecognitionRun) and run.status == "complete"):
        return False
    return bool(run.plugin and certificate.plugin and run.plugin.code == certificate.plugin.code)


def _alone(run: Run) -> Result:
    setup = run.setup if isinstance(run, RecognitionRun) else None
    return _copied(Result, run, run=setup, kind=run.kind, status=run.status)


def _typed(result: Result) -> Run:
    if result.run:
        timings = tuple(timing for timing in result.timings if timing.operation != "detect")
        failures = tuple(failure for failure in result.failures if failure.role != "detection")
        return _copied(RecognitionRun, result, setup=result.run, timings=timings, failures=failures)
    if result.status == "complete" and result.certification:
        return _copied(CertificateRun, result)
    return _copied(FailedRun, result, reason=result.reason or "It has no scores.")


def _copied(record: type[R], source: Any, **given: Any) -> R:
    """A `record` with the `given` fields, and with those that it has in common with `source`."""
    shared = {f.name for f in fields(record)} & {f.name for f in fields(source)}  # type: ignore[arg-type]
    return record(**{name: getattr(source, name) for name in shared} | given)
