"""`stand check`: a plugin tried on a few images, with each fault explained."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stand.data.database import Photo
from stand.engine.rows import unpack_row
from stand.engine.session import AlgorithmFailed, Engine, Session
from stand.engine.tasks import (
    Algorithm,
    Compare,
    Description,
    Detect,
    Enrol,
    Identify,
    Outcome,
    Perturbing,
    Render,
    SetBase,
    Task,
)
from stand.faults.methods import Grid
from stand.jobs.templates import image_file
from stand.metrics.arrays import Floats
from stand.store.answers import Finding

_Scores = dict[str, Any]
"""What each hook answered, in an order that does not depend on the order of the calls."""


class _Stop(Exception):
    """A finding after which nothing more can be tried."""

    def __init__(self, check: str, explanation: str, verdict: str = "fail") -> None:
        self.finding = Finding(check, verdict, explanation)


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
                boxes = _values(session, [Detect(image_file(p)) for p in self.photos], shuffled)
                found["detect"] = [[(*box, score) for _, box, score in each] for each in boxes]
            if "perturbation" in kinds:
                how = Perturbing(Grid(name, name, {}), 0, {name: self.algorithm.source})
                tasks = [Render(image_file(photo), how, [0]) for photo in self.photos]
                found["perturb"] = [list(png) for png in _values(session, tasks, shuffled)]
            if {"recogniser", "matcher"} & set(kinds):
                found |= self._scores(session, shuffled)
        return found

    def _scores(self, session: Session, shuffled: bool) -> _Scores:
        built = _values(session, [Enrol(image_file(photo)) for photo in self.photos], shuffled)
        templates = {p: value[1] for p, value in zip(self.photos, built, strict=True) if value}
        if len(templates) < 2:
            raise _Stop(
                "answers", "It refused the sample images. Give --images that it takes.", "skipped"
            )
        found: _Scores = {}
        if "matcher" in self.description.kinds:
            pairs = [Compare(a, b) for a in templates.values() for b in templates.values()]
            found["compare"] = np.reshape(_values(session, pairs, shuffled), (len(templates), -1))
        if "recogniser" in self.description.kinds:
            subjects = {photo.name: photo.subject for photo in templates}
            session.set_base(SetBase({p.name: t for p, t in templates.items()}, subjects, 0))
            tests = [Identify(image_file(p), None if shuffled else t) for p, t in templates.items()]
            rows = _values(session, tests, shuffled)
            found["recognize"] = np.array([unpack_row(scores) for _, _, scores in rows])
        return found


def check_plugin(
    engine: Engine, algorithm: Algorithm, photos: Sequence[Photo]
) -> Iterator[Finding]:
    """Each of the `photos` shows another subject."""
    stage = "hooks"
    try:
        with engine.session(algorithm.name) as session:
            description = session.load(algorithm, None)
        if description.problem:
            raise AlgorithmFailed(description.problem)
        yield Finding("hooks", "pass", f"It loads as a {' and '.join(description.kinds)}.")
        stage, trial = "answers", _Trial(engine, algorithm, description, photos)
        first = trial.answers(shuffled=False)
        if first.keys() & {"recognize", "compare"}:
            yield Finding("pickling", "pass", "Its templates pickle and unpickle.")
        yield Finding("answers", "pass", f"Valid answers from {' and '.join(first)}.")
        yield from _stability(trial, first)
        yield from _sense(first, -1 if description.scores == "distance" else 1)
    except _Stop as stop:
        yield stop.finding
    except AlgorithmFailed as reason:
        yield Finding(stage, "fail", str(reason))


def _values(session: Session, tasks: Sequence[Task], backwards: bool) -> list[Any]:
    step = -1 if backwards else 1
    done = list(session.map((task, task) for task in tasks[::step]))[::step]
    return [_value(task, outcome) for task, (outcome,) in done]


def _value(task: Task, outcome: Outcome) -> Any:
    if outcome.kind == "ok":
        return outcome.value
    if outcome.kind in ("no-template", "unreadable") and isinstance(task, Enrol | Detect):
        return ()
    check = "pickling" if "cannot be pickled" in outcome.message else "answers"
    raise _Stop(check, f"{outcome.calls[-1][0]} ended in {outcome.kind}: {outcome.message}.")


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


def _differing(first: _Scores, second: _Scores) -> str | None:
    def same(a: Any, b: Any) -> bool:
        return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-6, atol=1e-9)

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
