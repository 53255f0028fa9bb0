"""A run of one algorithm, which is facts, and its result, which adds what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from stand._version import __version__
from stand.model.entries import Attacks, Entry, ProbeSet
from stand.model.figures import (
    Accuracy,
    Bin,
    Curve,
    Extreme,
    GroupRates,
    OperatingPoint,
    PolicyRow,
    Rank,
    Window,
)
from stand.model.kinds import RunKind
from stand.model.parts import HoldsParts, JobPart, joined
from stand.model.records import Displayed, Named, children, job_parts
from stand.model.requirements import Policy, Requirements


@dataclass(frozen=True)
class Provenance:
    """What was tested. `code` is a digest of the plugin's source, settings and model files."""

    name: str
    code: str
    version: str | None = None
    settings: tuple[Named, ...] = children("setting")
    libraries: tuple[Named, ...] = children("library")
    models: tuple[Named, ...] = children("model")
    preprocessing: tuple[Named, ...] = children("preprocessing")
    """How a model got its input, whether the user said so or the stand found it."""


class Topic(StrEnum):
    """What a warning is about, where a check or the page must know."""

    MISREAD = "misread"
    PREPROCESSING = "preprocessing"
    MODEL_LABELS = "model-labels"
    SORTED = "sorted"
    FRIGATE = "frigate"
    CLEAN_IMAGES = "clean-images"
    """Only results of earlier releases have this one."""
    UNUSED_DISTRACTORS = "unused-distractors"


@dataclass(frozen=True)
class Note:
    """A warning that was shown during the run, or a line of a user's file."""

    text: str
    code: Topic | None = None


@dataclass(frozen=True, kw_only=True)
class Setup(Requirements):
    """What was asked of a run, and on what and how its scores were made."""

    protocol: RunKind
    fingerprint: str
    scores_file: str
    scores: str = "similarity"
    seed: int | None = None
    partial: bool = False
    reference_folder: str | None = None
    test_folder: str | None = None
    template_bytes: int | None = None
    test_template_bytes: int | None = None
    """Given where templates differ by role. The other is then the references'."""
    leaked: int | None = None
    """The tests that were also references, in a run of 0.4.0 or earlier."""
    source: str | None = None
    """The digests of the score files that were imported, so that no export overwrites one."""
    metric: str | None = None
    """How vectors were compared, if the scores come from vectors."""
    results_folder: str | None = None
    """Where the result was written, so that photos that have moved with it can be found."""
    excluded: int | None = None
    joined: int | None = None
    """The images that --exclude left out, and the subjects that it joined to others."""
    suspects: int | None = None
    frr_without_suspects: float | None = None
    """Given if suspect labels move the FRR at the run's own point."""
    independent: bool | None = None
    """Whether the user has stated that each score, of nobody by name, is a trial of its own."""
    frames: int | None = None
    """The usual number in an attempt, if the tests are frames of attempts."""
    attempts: str | None = None
    """How the frames of one attempt were told from others, unless by a column."""
    divided: bool | None = None
    """Whether the stand chose the references and the tests, from one folder."""
    choices: int | None = None
    """How many policies the chosen one was picked from."""
    command: str | None = None
    """The command that made it, with the options that were given."""
    seal: str | None = None
    """A digest that ties the lists of images to the scores."""
    forgotten: int | None = None
    """How many people `stand forget` has taken out since the run."""
    settings: tuple[Named, ...] = children("setting")
    """The requirements in stand.toml at the time. Until one is edited, it is no new one."""
    exclusions: tuple[Note, ...] = children("exclusion")
    """The lines of --exclude that acted."""

    chosen: Policy | None = None
    """The policy that a result's figures are for."""

    @property
    def asked(self) -> Requirements:
        return Requirements(**self.by_name())

    @property
    def sign(self) -> int:
        """Multiplies the algorithm's scores into similarities, and back."""
        return -1 if self.scores == "distance" else 1

    @property
    def imported(self) -> bool:
        """Whether the scores or vectors came in a file, so that the pictures are unknown."""
        return self.test_folder is None


@dataclass(frozen=True)
class Failure:
    """How many of the references, tests or comparisons failed in one way."""

    role: str
    kind: str
    count: int
    of: int
    example: str | None = None


@dataclass(frozen=True)
class Timing:
    """Seconds per call, over the calls that really ran on clean images."""

    operation: str
    calls: int
    median: float
    p95: float
    role: str | None = None


@dataclass(frozen=True)
class Seal:
    """A file's digest, and whether the file states just that. Formats before 4 state none."""

    digest: str
    intact: bool | None


COMPLETE, INCOMPLETE, FAILED, UNREADABLE = "complete", "incomplete", "failed", "unreadable"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, kw_only=True)
class Run(HoldsParts):
    """What happened when an algorithm was run: its images, its failures and where its scores are.

    It is "incomplete" if a further test was cut short, and "failed" if it has no scores.
    """

    algorithm: str
    kind: RunKind = RunKind.IDENTIFICATION
    status: str = COMPLETE
    created: str = field(default_factory=now)
    stand: str = __version__
    reason: str | None = None
    plugin: Provenance | None = None
    run: Setup | None = None
    warnings: tuple[Note, ...] = children("warning")
    failures: tuple[Failure, ...] = children("failure")
    timings: tuple[Timing, ...] = children("timing")
    references: tuple[Entry, ...] = children("reference", within="references")
    tests: tuple[Entry, ...] = children("test", within="tests")
    left_out: tuple[Entry, ...] = children("image", within="left-out")
    attacks: tuple[Attacks, ...] = children("attacks")
    probe_sets: tuple[ProbeSet, ...] = children("probe-set")
    parts: tuple[JobPart, ...] = job_parts()
    path: Path | None = field(default=None, compare=False)
    """Of its XML file, beside which its scores lie."""
    seal: Seal | None = field(default=None, compare=False)
    """Of the file that it was read from, or written to."""

    def facts(self) -> "Run":
        """The run alone, without what a result adds."""
        return Run(**{each.name: getattr(self, each.name) for each in fields(Run)})

    @property
    def setup(self) -> Setup:
        """Of a run that is known to have scores."""
        assert self.run
        return self.run

    @property
    def names_references(self) -> bool:
        """Imported scores may be for people, however those were enrolled."""
        return any(entry.image != entry.subject for entry in self.references)

    def probe_set(self, name: str) -> ProbeSet | None:
        return next((each for each in self.probe_sets if each.name == name), None)

    @property
    def was_edited(self) -> bool:
        return bool(self.seal and self.seal.intact is False)

    @property
    def score_files(self) -> list[str]:
        """The names of those that lie beside its XML file."""
        own = [each.scores_file for each in (self.run, *self.probe_sets) if each]
        return own + [name for part in self.parts for name in part.score_files]

    @property
    def timings_of_a_test(self) -> list[Timing]:
        """Those of the steps that one test takes, if all were timed."""
        known = {each.operation: each for each in self.timings if each.role != "reference"}
        steps = ["build_template", "compare" if "compare" in known else "recognize"]
        steps = ["embed"] if self.setup.metric else steps  # comparing vectors takes next to nothing
        steps += ["find_face"] * ("find_face" in known)
        return [known[step] for step in steps] if known.keys() >= set(steps) else []


@dataclass(frozen=True, kw_only=True)
class Result(Run, Displayed):
    """A run with its figures and conclusions: one XML file, which is never changed once saved.

    As read from a file, it carries the algorithm's latest runs of other kinds.
    """

    shown_parts = "fault_tree", "certification"

    deployment: OperatingPoint | None = None
    """The threshold to deploy. Earlier formats have it only where it is no operating point."""
    window: Window | None = None
    measured: OperatingPoint | None = None
    """The point by which it is ranked, which meets the run's limit on the FAR as measured."""
    enrolments: tuple[PolicyRow, ...] = children("row", within="policies")
    operating_points: tuple[OperatingPoint, ...] = children("operating-point")
    tar_table: tuple[OperatingPoint, ...] = children("operating-point", within="tar-table")
    """Per-pair rates at each power of ten of the FAR that the data can hold."""
    accuracy: Accuracy | None = None
    groups: tuple[GroupRates, ...] = children("group", within="groups")
    sweeps: tuple[Curve, ...] = children("sweep")
    cmc: tuple[Rank, ...] = children("point", within="cmc")
    histogram: tuple[Bin, ...] = children("bin", within="histogram")
    extremes: tuple[Extreme, ...] = children("pair", within="extremes")
    others: tuple["Result", ...] = children("other")

    @classmethod
    def of(cls, run: Run, **figures: Any) -> Self:
        return cls(**vars(run.facts()), **figures)

    @property
    def fault_tree(self) -> Any:
        return next(iter(self.parts_tagged("fault-tree")), None)

    @property
    def certification(self) -> Any:
        return next(iter(self.parts_tagged("certification")), None)

    @property
    def runs(self) -> list["Result"]:
        """This run and the others, each on its own, the newest first."""
        alone = (
            replace(
                run,
                algorithm=self.algorithm,
                path=self.path,
                seal=self.seal,
                parts=joined(
                    (each for each in run.parts if not each.own_kind),
                    (each for each in self.parts if each.own_kind is run.kind),
                ),
                others=(),
            )
            for run in (self, *self.others)
        )
        return sorted(alone, key=lambda run: run.created, reverse=True)

    @property
    def recognition_runs(self) -> list["Result"]:
        return [run for run in self.runs if run.kind is not RunKind.CERTIFICATE]

    def among(self, runs: Iterable["Result"]) -> "Result":
        """This run, carrying those of the `runs` that are of other kinds."""
        others = tuple(run for run in runs if run.kind is not self.kind)
        in_root = (each for run in others for each in run.parts if each.own_kind)
        return replace(self, others=others, parts=joined(in_root, self.parts))

    def operating_point(self, rates: str | None = None) -> OperatingPoint | None:
        """As measured, in one kind of rates; by default, on the terms that the run asked for."""
        if not rates and (point := self.measured or self.deployment):
            return point
        rates = rates or (self.run.rates if self.run else None)
        return next((point for point in self.operating_points if point.rates == rates), None)

    @property
    def point_to_deploy(self) -> OperatingPoint | None:
        """As the run itself advised, in whichever release."""
        return self.deployment or self.operating_point()

    def sweep(self, rates: str) -> Curve | None:
        return next((curve for curve in self.sweeps if curve.rates == rates), None)
