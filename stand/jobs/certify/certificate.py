"""From true boxes and detections to a certificate."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from stand.common.errors import StandError, suggestion
from stand.common.files import digest
from stand.common.numbers import rounded_down
from stand.common.progress import notice
from stand.common.text import counted, first_few, percent
from stand.jobs.certify.boxes.model import Box, Scene, Truth, check_box_count
from stand.jobs.certify.conditions import Conditions
from stand.jobs.certify.diagnosis import diagnose
from stand.jobs.certify.records import Certification, Counts, Trial
from stand.metrics.boxes import NOBODY, Matching, match
from stand.metrics.sampling import MOST_TRIALS, certification_trials, f_beta, minimum_chance

FOUND, BADLY_PLACED, MISSED, STRAY = "found", "badly-placed", "missed", "stray"
_MOST_CUTS = 100


@dataclass(frozen=True)
class TrialPlan:
    """The trials that a certificate takes."""

    beta: float
    f_target: float
    confidence: float
    allowed: int
    minimum_chance: float
    trials: int
    alternatives: tuple["TrialPlan", ...] = ()


@dataclass(frozen=True)
class Answer:
    """An object and what the detector made of it, or a stray box, which has no object."""

    scene: Scene
    outcome: str
    truth: Box | None
    detection: Box | None
    iou: float | None = None

    @property
    def box(self) -> Box:
        box = self.truth or self.detection
        assert box
        return box


@dataclass
class Judged:
    """In an order that does not depend on the files' format, since the seeded draw uses it."""

    objects: list[Answer] = field(default_factory=list)
    strays: list[Answer] = field(default_factory=list)


def plan_trials(conditions: Conditions) -> TrialPlan:
    def plan(confidence: float, allowed: int) -> TrialPlan:
        trials = certification_trials(chance, confidence, allowed)
        return TrialPlan(conditions.beta, conditions.f_target, confidence, allowed, chance, trials)

    chance = minimum_chance(conditions.beta, conditions.f_target)
    chosen = plan(conditions.confidence, conditions.allowed)
    if chosen.trials >= MOST_TRIALS:
        raise StandError(f"These conditions take over {MOST_TRIALS:,} trials. Lower the Fβ target.")
    alternatives = (
        plan(confidence, allowed)
        for confidence in sorted({0.9, 0.95, 0.99, conditions.confidence})
        for allowed in sorted({0, 1, 2, 3, conditions.allowed})
    )
    return replace(chosen, alternatives=tuple(alternatives))


def certified_label(truth: Truth, conditions: Conditions) -> str | None:
    label = None if conditions.label is None else truth.label(conditions.label)
    if label is not None and label not in truth.labels:
        raise StandError(f'The truth has no class "{label}". {suggestion(label, truth.labels)}')
    return label


def certify(
    truth: Truth, detections: Mapping[str, Sequence[Box]], conditions: Conditions, failed: int = 0
) -> tuple[Certification, list[Answer]]:
    """The certificate, and the answer behind each of its `drawn` records."""
    label, plan = certified_label(truth, conditions), plan_trials(conditions)
    _warn_of_unknown_labels(truth, detections, label)
    if conditions.min_score is not None and {
        b.score for own in detections.values() for b in own
    } == {1}:
        notice("Every detection has the score 1, or none, so --min-score tells none from another.")
    judged = _judge(truth.scenes, detections, conditions.iou, conditions.min_score, label)
    everything, beta = judged.objects + judged.strays, conditions.beta
    classes = sorted({answer.box.label for answer in everything})
    uncut = _judge(truth.scenes, detections, conditions.iou, None, label)
    every_class = _judge(truth.scenes, detections, conditions.iou, None, None) if label else uncut
    boxes = [(a.scene.name, a.box.label, [round(v) for v in a.box.xywh]) for a in judged.objects]
    certificate = Certification(
        "not enough data",
        plan.trials,
        conditions.allowed,
        beta,
        conditions.iou,
        conditions.f_target,
        conditions.confidence,
        plan.minimum_chance,
        conditions.seed,
        len(judged.objects),
        len(truth.scenes),
        failed,
        digest(boxes)[:16],
        f"The {percent(conditions.confidence)} confidence covers the "
        f"{counted(len(judged.objects), 'object')} of this set, not other images.",
        _usual(everything, beta),
        *_before_and_after(everything, beta),
        min_score=conditions.min_score,
        label=label,
        classes=tuple(
            replace(_usual([a for a in everything if a.box.label == name], beta), label=name)
            for name in classes
        ),
        cuts=tuple(_cuts(uncut, beta)),
        diagnosis=diagnose(truth, detections, _usual(every_class.objects, beta).tp),
    )
    if len(judged.objects) < plan.trials:
        return replace(certificate, missing=plan.trials - len(judged.objects)), []
    drawn = _draw(judged, plan.trials, conditions.seed)
    answers = [answer for _, answer in drawn]
    wrong = sum(answer.outcome != FOUND for answer in answers)
    before, after = _before_and_after(answers, beta)
    certificate = replace(
        certificate,
        verdict="pass" if wrong <= conditions.allowed else "fail",
        wrong=wrong,
        trials_before=before,
        trials_after=after,
        drawn=tuple(_trial(number, answer) for number, answer in drawn),
    )
    return certificate, answers


def _draw(judged: Judged, trials: int, seed: int) -> list[tuple[int, Answer]]:
    """Objects drawn before a detection is looked at, each followed by the strays it was dealt."""
    rng = np.random.default_rng(seed)
    chosen = rng.permutation(len(judged.objects))[:trials].tolist()
    dealt: dict[int, list[Answer]] = {}
    for owner, stray in zip(
        rng.integers(len(judged.objects), size=len(judged.strays)).tolist(),
        judged.strays,
        strict=True,
    ):
        dealt.setdefault(owner, []).append(stray)
    return [
        (number, answer)
        for number, index in enumerate(chosen, start=1)
        for answer in (judged.objects[index], *dealt.get(index, ()))
    ]


def _judge(
    scenes: Sequence[Scene],
    detections: Mapping[str, Sequence[Box]],
    criterion: float,
    min_score: float | None,
    label: str | None,
) -> Judged:
    judged = Judged()
    for scene in scenes:
        found = [
            b for b in detections.get(scene.name, ()) if min_score is None or b.score >= min_score
        ]
        check_box_count(found, f'The detector\'s answer for "{scene.name}"')
        answers: list[Answer] = []
        for name in {label} if label else {box.label for box in (*scene.boxes, *found)}:
            true, seen = ([b for b in boxes if b.label == name] for boxes in (scene.boxes, found))
            matching = match(
                np.array([box.xywh for box in seen], float),
                np.array([box.score for box in seen], float),
                np.array([box.xywh for box in true], float),
                np.array([box.ignored for box in true], bool),
                np.array([box.crowd for box in true], bool),
                criterion,
            )
            answers += _answers(scene, true, seen, matching)
        for answer in sorted(answers, key=lambda a: (a.box.xywh, a.box.label)):
            (judged.objects if answer.truth else judged.strays).append(answer)
    return judged


def _answers(
    scene: Scene, true: list[Box], seen: list[Box], matching: Matching
) -> Iterator[Answer]:
    for box, hit, near, iou in zip(true, matching.found, matching.near, matching.iou, strict=True):
        if hit != NOBODY or near != NOBODY:
            outcome = FOUND if hit != NOBODY else BADLY_PLACED
            yield Answer(scene, outcome, box, seen[max(hit, near)], float(iou))
        elif not box.ignored:
            yield Answer(scene, MISSED, box, None)
    for stray in matching.strays:
        yield Answer(scene, STRAY, None, seen[stray])


def _counts(tp: int, fp: int, fn: int, beta: float) -> Counts:
    precision, recall = (tp / (tp + wrong) if tp + wrong else None for wrong in (fp, fn))
    return Counts(tp, fp, fn, precision, recall, f_beta(beta, tp, fp, fn))


def _usual(answers: Sequence[Answer], beta: float) -> Counts:
    """A badly placed box counts twice: as a false alarm and as a miss."""
    n = Counter(answer.outcome for answer in answers)
    return _counts(n[FOUND], n[STRAY] + n[BADLY_PLACED], n[MISSED] + n[BADLY_PLACED], beta)


def _before_and_after(answers: Sequence[Answer], beta: float) -> tuple[Counts, Counts]:
    n = Counter(answer.outcome for answer in answers)
    return (
        _counts(n[FOUND] + n[BADLY_PLACED], n[STRAY], n[MISSED], beta),
        _counts(n[FOUND], n[STRAY], n[MISSED] + n[BADLY_PLACED], beta),
    )


def _cuts(uncut: Judged, beta: float) -> Iterator[Counts]:
    """Matching goes from the most confident down, so one matching serves every cut."""
    scored = [(a.detection.score, a.outcome) for a in uncut.objects + uncut.strays if a.detection]
    scores = np.sort([score for score, _ in scored])
    hits = np.sort([score for score, outcome in scored if outcome == FOUND])
    levels = np.unique(scores)
    indices = np.linspace(0, len(levels) - 1, min(len(levels), _MOST_CUTS)).round().astype(int)
    for index in indices.tolist():
        cut = rounded_down(float(levels[index]), float(levels[index - 1]) if index else -np.inf)
        kept, tp = (len(side) - int(side.searchsorted(cut)) for side in (scores, hits))
        yield replace(_counts(tp, kept - tp, len(uncut.objects) - tp, beta), min_score=cut)


def _trial(number: int, answer: Answer) -> Trial:
    def written(box: Box) -> str:
        return " ".join(f"{round(value, 2) + 0:g}" for value in box.xywh)

    detection = written(answer.detection) if answer.truth and answer.detection else None
    box = answer.box
    return Trial(
        number, answer.scene.name, box.label, written(box), answer.outcome, detection, answer.iou
    )


def _warn_of_unknown_labels(
    truth: Truth, detections: Mapping[str, Sequence[Box]], label: str | None
) -> None:
    labels = {box.label for boxes in detections.values() for box in boxes}
    if (unknown := sorted(labels - set(truth.labels))) and (label is None or label not in labels):
        notice(
            f"The detector's classes {first_few([repr(name) for name in unknown])} are not "
            "among the "
            f"truth's ({first_few(truth.labels)}), so their boxes can match nothing."
        )
