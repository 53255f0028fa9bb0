"""`stand check`: a plugin tried on a few images, with each fault explained."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stand.common.text import sentence
from stand.engine.command import Engine
from stand.engine.descriptions import Algorithm, Description
from stand.engine.session import AlgorithmFailed, Session
from stand.engine.tasks import (
    Assess,
    BuildTemplate,
    Compare,
    Detect,
    ImageFile,
    Outcome,
    Recognize,
    Render,
    SetBase,
    Task,
)
from stand.jobs.faults.perturbations.methods import Grid
from stand.jobs.faults.perturbing import Perturber
from stand.metrics.arrays import Floats
from stand.model.dataset import Photo
from stand.protocols.products import stacked
from stand.protocols.setting_up import SetUp, set_up
from stand.reports.terminal.console import marked, show
from stand.store.cache import Cache
from stand.worker.embedding import SPLIT_NOTICE
from stand.worker.metrics import row_scores
from stand.worker.packing import unpack_scores

_Scores = dict[str, Any]
"""What each hook answered, in an order that does not depend on the order of the calls."""


@dataclass(frozen=True)
class Finding:
    """One thing that `stand check` tried: "pass", "fail" or "skipped"."""

    check: str
    verdict: str
    explanation: str


class _Stop(Exception):
    """A finding after which nothing more can be tried."""

    def __init__(self, check: str, explanation: str) -> None:
        self.finding = Finding(check, "fail", explanation)


@dataclass(frozen=True)
class _Trial:
    """`engine` has one worker, and every session gets a fresh one."""

    engine: Engine
    algorithm: Algorithm
    description: Description
    photos: Sequence[Photo]

    def answers(self, shuffled: bool) -> _Scores:
        """With `shuffled`, calls come in another order, and test templates after `set_base`."""
        kinds, name = self.description.kinds, self.algorithm.name
        found: _Scores = {}
        with self.engine.session(name) as session:
            session.load(self.algorithm, None)
            if "detector" in kinds:
                boxes = _values(session, [Detect(ImageFile.of(p)) for p in self.photos], shuffled)
                found["detect"] = [[(*box, score) for _, box, score in each] for each in boxes]
            if "assessor" in kinds:
                rated = _values(session, [Assess(ImageFile.of(p)) for p in self.photos], shuffled)
                found["assess"] = [[*each.values()] if each else [] for each in rated]
            if "perturbation" in kinds:
                how = Perturber(Grid(name, name, {}), 0, {name: self.algorithm.source})
                tasks = [Render(ImageFile.of(photo), how, [0]) for photo in self.photos]
                found["perturb"] = [list(png) for png in _values(session, tasks, shuffled)]
            if {"recogniser", "matcher"} & set(kinds):
                found |= self._scores(session, shuffled)
        return found

    def _scores(self, session: Session, shuffled: bool) -> _Scores:
        built = _values(
            session, [BuildTemplate(ImageFile.of(photo)) for photo in self.photos], shuffled
        )
        templates = {p: value[0] for p, value in zip(self.photos, built, strict=True) if value}
        if len(templates) < 2:
            raise _Stop("answers", "It refused the sample images. Give --images that it takes.")
        if self.description.metric:
            return {"embed": stacked(list(templates.values()))}
        found: _Scores = {}
        enrolled = templates
        if self.description.wants_role:
            built = _values(
                session, [BuildTemplate(ImageFile.of(p), "reference") for p in templates], shuffled
            )
            enrolled = {p: value[0] for p, value in zip(templates, built, strict=True) if value}
            templates = {photo: templates[photo] for photo in enrolled}
        if "matcher" in self.description.kinds:
            pairs = [Compare(a, b) for a in enrolled.values() for b in templates.values()]
            found["compare"] = np.reshape(_values(session, pairs, shuffled), (len(templates), -1))
        if "recogniser" in self.description.kinds:
            subjects = {photo.name: photo.subject for photo in templates}
            session.set_base(SetBase({p.name: t for p, t in enrolled.items()}, subjects, 0))
            if shuffled:
                again = _values(session, [BuildTemplate(ImageFile.of(p)) for p in templates], True)
                templates = {p: new[0] for p, new in zip(templates, again, strict=True) if new}
            rows = _values(session, [Recognize(t) for t in templates.values()], shuffled)
            found["recognize"] = np.array([unpack_scores(scores) for scores in rows])
        return found


def check_plugin(
    engine: Engine,
    algorithm: Algorithm,
    photos: Sequence[Photo],
    labelled: Callable[[], Sequence[Photo]],
) -> Iterator[Finding]:
    """Each of the `photos` shows another subject. `labelled` gives all of the user's."""
    stage = "hooks"
    try:
        with engine.session(algorithm.name) as session:
            description = session.load(algorithm, None)
            if description.problem:
                raise AlgorithmFailed(description.problem)
            tried = None
            if description.pipeline:
                tried = set_up(session, algorithm, Cache(None), labelled())
                algorithm = algorithm.with_settings(tried.taken)
        kinds = "embedder" if description.metric else " and ".join(description.kinds)
        kinds = f"an {kinds}" if kinds[0] in "ae" else f"a {kinds}"
        yield Finding("hooks", "pass", f"It loads as {kinds}.")
        if tried:
            yield _preprocessing(tried)
        stage, trial = "answers", _Trial(engine, algorithm, description, photos)
        first = trial.answers(shuffled=False)
        if first.keys() & {"recognize", "compare"}:
            yield Finding("pickling", "pass", "Its templates pickle and unpickle.")
        yield Finding("answers", "pass", f"Valid answers from {' and '.join(first)}.")
        yield from _stability(trial, first)
        if description.metric:
            yield _batches(trial)
            rows = np.indices((len(first["embed"]),) * 2).reshape(2, -1)
            scores = row_scores(description.metric, *first["embed"].astype(np.float64)[rows])
            yield _distinct(scores.reshape(len(first["embed"]), -1), description)
        yield from _sense(first, description.sign)
    except _Stop as stop:
        yield stop.finding
    except AlgorithmFailed as reason:
        yield Finding(stage, "fail", str(reason))


def _preprocessing(tried: SetUp) -> Finding:
    """As a run would find it."""
    if not (tried.people or tried.needs_detector):
        if not tried.is_a_guess:
            return Finding("preprocessing", "skipped", tried.change or "Its settings are known.")
        explanation = "It takes two photos each of two people. Give --images."
        return Finding("preprocessing", "skipped", explanation)
    if tried.fault:
        is_shown = tried.advised or tried.needs_detector
        return Finding("preprocessing", "fail" if is_shown else "skipped", tried.fault)
    usual = f"No other usual settings are clearly better, on {tried.people} people."
    return Finding("preprocessing", "pass", tried.change or usual)


def _values(session: Session, tasks: Sequence[Task[Any]], backwards: bool) -> list[Any]:
    step = -1 if backwards else 1
    done = list(session.map((task, task) for task in tasks[::step]))[::step]
    return [_value(task, outcome) for task, (outcome,) in done]


def _value(task: Task[Any], outcome: Outcome[Any]) -> Any:
    if outcome.status == "ok":
        return outcome.value
    if outcome.status in ("no-template", "unreadable") and isinstance(
        task, BuildTemplate | Detect | Assess
    ):
        return ()
    check = "pickling" if "cannot be pickled" in outcome.message else "answers"
    raise _Stop(
        check, f"{outcome.calls[-1][0]} ended in {outcome.status}: {sentence(outcome.message)}"
    )


def _stability(trial: _Trial, first: _Scores) -> Iterator[Finding]:
    if hook := _differing(first, trial.answers(shuffled=False)):
        yield Finding(
            "repeatable",
            "fail",
            f"{hook} answered differently in a second worker. Seed all randomness: set_base is "
            "given `seed`, and perturb `rng`.",
        )
        yield Finding("call order", "skipped", "It cannot be told apart from the above.")
        return
    yield Finding("repeatable", "pass", "A second worker gave the same answers.")
    if hook := _differing(first, trial.answers(shuffled=True)):
        yield Finding(
            "call order",
            "fail",
            f"{hook} answered differently when the calls came in another order. Keep no state "
            "between calls, and let no template depend on set_base.",
        )
    else:
        yield Finding("call order", "pass", "Another order of calls gave the same answers.")


def _batches(trial: _Trial) -> Finding:
    tasks = [BuildTemplate(ImageFile.of(photo)) for photo in trial.photos]
    with trial.engine.session(trial.algorithm.name) as session:
        session.load(trial.algorithm, None)
        together, broken_up = _embedded(session, tasks)
        alone = [_embedded(session, [task])[0][0] for task in tasks]
    if broken_up:
        explanation = f"embed works on one image, but fails on several at once: {broken_up}."
        return Finding("batches", "fail", f"{explanation} Mend that, or set batch_size = 1.")
    if _differing({"embed": stacked(together)}, {"embed": stacked(alone)}):
        return Finding(
            "batches",
            "fail",
            "An image's vector depends on the others in its batch. Put the model in evaluation "
            "mode, normalise each image by itself, and keep the rows in the images' order.",
        )
    return Finding("batches", "pass", "Each image gets the same vector alone as in a batch.")


def _embedded(session: Session, tasks: Sequence[Task[Any]]) -> tuple[list[bytes | None], str]:
    """The vectors of one batch, and why the batch had to be split, if it had."""
    batch = session.submit(list(tasks))()
    vectors = [outcome.value[0] if outcome.value else None for outcome in batch.outcomes]
    splits = [line for line in batch.output.splitlines() if line.startswith(SPLIT_NOTICE)]
    split = splits[0].removeprefix(SPLIT_NOTICE) if splits and all(vectors) else ""
    return vectors, split


def _distinct(scores: Floats, description: Description) -> Finding:
    """A dot product need not be highest for an image itself, but the scores must differ."""
    if np.ptp(scores) > 1e-6 * np.abs(scores).max():
        return Finding("self-match", "pass", "Different images get different vectors.")
    explanation = f"By their {description.metric} metric, all images get the same vector."
    return Finding("self-match", "fail", f"{explanation} Check how the pixels are scaled.")


def _differing(first: _Scores, second: _Scores) -> str | None:
    def same(a: Any, b: Any) -> bool:
        # A network's float32 sums come out a little differently in batches of other sizes.
        slack = 1e-3 * np.abs(np.nan_to_num(a)).max() if hook == "embed" else 1e-9
        return np.shape(a) == np.shape(b) and np.allclose(a, b, 1e-6, slack, equal_nan=True)

    for hook, answers in first.items():
        if len(answers) != len(second[hook]) or not all(map(same, answers, second[hook])):
            return hook
    return None


def _sense(answers: _Scores, sign: int) -> Iterator[Finding]:
    tables = {hook: answers[hook] * sign for hook in ("recognize", "compare") if hook in answers}
    if not tables:
        return
    if inverted := [hook for hook, table in tables.items() if _leads(-table, finite=True) > 0.5]:
        wanted = "similarity" if sign < 0 else "distance"
        yield Finding(
            "direction",
            "fail",
            f"In {inverted[0]}, an image scores worst against itself. "
            f'Set scores = "{wanted}" in the plugin, or turn the scores round.',
        )
        yield Finding("self-match", "skipped", "It cannot be told apart from the above.")
        return
    yield Finding("direction", "pass", "Its scores run the way that it declares.")
    if weak := [hook for hook, table in tables.items() if _leads(table, finite=False) < 1]:
        yield Finding(
            "self-match",
            "fail",
            f"In {weak[0]}, an image does not score best against itself. Check that templates "
            "depend on the image, and that scores are in the order of set_base.",
        )
    else:
        yield Finding("self-match", "pass", "Each image matches itself best.")


def _leads(table: Floats, finite: bool) -> float:
    """The share of rows whose diagonal beats the rest; with `finite`, a rest that was scored."""
    rest = np.where(np.eye(len(table), dtype=bool) | np.isinf(table), -np.inf, table).max(axis=1)
    own = table.diagonal()
    return float(np.mean((own > rest) & np.isfinite(own) & (np.isfinite(rest) | (not finite))))


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        show(marked(finding.verdict, f"{finding.check}: {finding.explanation}"))
