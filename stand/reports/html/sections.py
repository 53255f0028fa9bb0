"""What the page says of each algorithm, and of each bad condition."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from stand.common.progress import in_threads
from stand.evaluation.calibration import Calibration, Meaning, calibration_of, meanings
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates import KINDS
from stand.evaluation.rates.per_test import PerTest
from stand.evaluation.thresholds.curves import CurvePoint, curve_points
from stand.evaluation.thresholds.mistakes import worst_errors
from stand.model.answers import Standing
from stand.model.decision import Span
from stand.model.entries import ATTACKS, CROWD, Entry
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates, RunKind
from stand.model.requirements import Requirements
from stand.model.result import Result, Topic
from stand.policies.attacks import images_behind
from stand.reports.html.pictures import Album, Shot
from stand.reports.html.window import Drawing, drawing_of
from stand.scores.comparisons import Searches

ERRORS_IN_SIGHT, ERRORS_OF_THE_CHOSEN = 6, 24
_GALLERIES, _MOST_TIMES_THE_TESTED = (100, 1000, 10_000, 100_000), 1000


class Judge(NamedTuple):
    """The threshold to deploy at each usual FAR, and where each limit passes. The page is handed
    these, and chooses nothing."""

    deployments: Callable[[Evaluation, Requirements], list[OperatingPoint]]
    spans: Callable[[Evaluation, Requirements, OperatingPoint], list[Span]]


class Pair(NamedTuple):
    score: float | None
    test: Shot
    reference: Shot


class Errors(NamedTuple):
    genuine: bool
    total: int
    pairs: list[Pair]


@dataclass
class Section:
    """All of it is at the ranking's terms, whatever the run's own were."""

    run: Result
    evaluation: Evaluation
    standing: Standing
    asked: Requirements
    album: Album
    most_errors: int
    judge: Judge
    is_chosen: bool

    def __post_init__(self) -> None:
        """Large scores do not all stay open, so what needs them is worked out together."""
        evaluation, asked = self.evaluation, self.asked
        self.curve: list[CurvePoint] = curve_points(evaluation, asked.rates)
        self.thresholds: list[OperatingPoint] = self.judge.deployments(evaluation, asked)
        self.by_gallery = {
            size: self.judge.deployments(evaluation, replace(asked, gallery=size))
            for size in self._other_galleries()
        } | {asked.gallery: self.thresholds}
        far, confidence = asked.far_max, asked.bound_confidence
        self.kinds = [evaluation.point_if_cheap(rates, far, confidence) for rates in KINDS]
        self.tar = [(self.run.algorithm, point) for point in self.standing.tar_table]
        self.strangers = self._strangers_let_in()
        self.errors = [self._errors(genuine) for genuine in (False, True) if self.run.tests]

    @cached_property
    def window(self) -> Drawing | None:
        point = self.standing.deployment
        if point.threshold is None or self.asked.recheck:
            return None
        spans = self.judge.spans(self.evaluation, self.asked, point)
        return drawing_of(spans, point, self.standing.window)

    @cached_property
    def calibration(self) -> Calibration | None:
        return calibration_of(self.evaluation)

    @cached_property
    def meanings(self) -> tuple[Meaning, ...]:
        return meanings(self.evaluation, self.asked)

    @property
    def warnings(self) -> list[str]:
        """Without what earlier releases said of a fault tree at their own threshold."""
        return [note.text for note in self.run.warnings if note.code is not Topic.CLEAN_IMAGES]

    @property
    def people_tested(self) -> int:
        return len({test.subject for test in self.run.tests})

    @property
    def strangers_tested(self) -> int:
        enrolled = {reference.subject for reference in self.run.references}
        return len({test.subject for test in self.run.tests} - enrolled)

    @cached_property
    def attacks_let_in(self) -> list[Pair]:
        run, threshold = self.run, self.standing.deployment.threshold
        probes, sign = run.probe_set(ATTACKS), run.setup.sign
        accepted = [
            (attack.score, attack)
            for attack in self.evaluation.attacks
            if attack.score is not None and threshold is not None
            if attack.score * sign > threshold * sign
        ]
        accepted.sort(key=lambda each: -each[0] * sign)
        shown, evaluation = accepted[: self.most_errors], self.evaluation
        behind = images_behind([a for _, a in shown], evaluation.policy, run, evaluation.frames)
        return [
            Pair(
                score,
                self.album.of_probe(run, probes, images[0])._replace(subject=attack.kind),
                self.album.of_run(run, images[1], True),
            )
            if probes and (images := behind.get(attack.image))
            else Pair(score, Shot(attack.image, attack.kind), Shot("", attack.subject))
            for score, attack in shown
        ]

    @cached_property
    def as_tested(self) -> OperatingPoint | None:
        """The counts behind rates that are for another gallery."""
        point = self.standing.deployment
        if not point.gallery or point.threshold is None:
            return None
        rates = Rates.PER_TEST if self.run.kind is RunKind.IDENTIFICATION else Rates.PER_PAIR
        return self.evaluation.point(Requirements(rates=rates, threshold=point.threshold))

    def _other_galleries(self) -> set[int | None]:
        """None is the one that was tested. They take time, so only the chosen one has more."""
        scores = self.evaluation.frames
        is_costly = isinstance(scores, Searches) and scores.scan.source.costly
        # With no threshold, the scores may all be tied, and every pair would have to be listed.
        is_usable = self.standing.deployment.threshold is not None
        has_more = self.is_chosen and is_usable and not is_costly
        most = _MOST_TIMES_THE_TESTED * self.evaluation.people if has_more else 0
        return {None, *(size for size in _GALLERIES if size <= most)} - {self.asked.gallery}

    def _strangers_let_in(self) -> list[Pair]:
        """No other face of the crowd is shown."""
        frames, probes = self.evaluation.frames, self.run.probe_set(CROWD)
        if not (probes and isinstance(frames, Searches) and frames.crowd):
            return []
        crowd, level = frames.crowd.searches, self.evaluation.level(self.standing.deployment)
        found = PerTest(crowd).errors(level, False, self.most_errors)
        return [
            Pair(
                score * crowd.sign,
                self.album.of_probe(self.run, probes, crowd.protocol.tests[test]),
                self.album.of_run(self.run, crowd.protocol.references[reference], True),
            )
            for score, test, reference in sorted(found.tolist(), reverse=True)[: self.most_errors]
        ]

    def _errors(self, genuine: bool) -> Errors:
        found = worst_errors(self.evaluation, self.standing.deployment, genuine, self.most_errors)
        shot, behind = partial(self.album.of_run, self.run), self.evaluation.images_behind
        worst = [(score, *behind(row, column)) for row, column, score in found.worst]

        def pair(error: tuple[float | None, Entry, Entry]) -> Pair:
            return Pair(error[0], shot(error[1], False), shot(error[2], True))

        return Errors(genuine, found.total, list(in_threads(pair, worst)))
