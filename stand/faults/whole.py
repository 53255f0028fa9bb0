"""A round that needs every score, since there is a policy or the references are spoilt."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stand.common.files import digest
from stand.engine.algorithms import Loaded
from stand.engine.session import log_calls
from stand.engine.step import Step
from stand.engine.tasks import (
    BuildPerturbed,
    BuiltTemplate,
    ImageFile,
    Outcome,
    Recognize,
    Task,
)
from stand.faults.observe import Observed, require_images, units
from stand.faults.plan import ReadyTree
from stand.faults.rounds import Round
from stand.faults.tree import Event
from stand.metrics.identification import BestScores
from stand.model.dataset import Photo
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.policies.attempts import attempts_under
from stand.policies.door import applied
from stand.protocols.gallery import Recognition
from stand.protocols.products import stacked
from stand.protocols.templates import BuildTemplates, ImageSet, blind_order
from stand.scores.comparisons import Searches
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.sources import InMemory, ScoreSource
from stand.worker.messages import unpack_scores, unpack_vector

Templates = Sequence[bytes | None]


class WholeObserver:
    """One method spoils all the frames of an attempt alike and, if asked, all the references."""

    def __init__(
        self, algorithm: Loaded, ready: ReadyTree, clean: Recognition, pair_threshold: float | None
    ) -> None:
        self.algorithm, self._ready, self._clean = algorithm, ready, clean
        self._threshold, self._policy = pair_threshold, clean.run.setup.chosen or Policy()
        self._protocol = algorithm.workspace.scores.of(clean.run).protocol
        frames, starts = attempts_under(self._policy, self._protocol)
        self._frames = {clean.tests[own[0]]: own.tolist() for own in np.split(frames, starts[1:-1])}
        self.enrolled = [p for p in self._frames if p.subject in clean.gallery.subjects]
        self._strangers = [p for p in self._frames if p.subject not in clean.gallery.subjects]
        self._unspoilt: dict[str, Templates] = {}

    def observe(self, event: Event, current: Round) -> Observed:
        seed, drawn = self._ready.tree.verification.seed, dict[int, dict[Photo, int]]()
        for side, strangers in ((self.enrolled, False), (self._strangers, True)):
            for photo, numbers in units(event, current, seed, side, strangers):
                for number in numbers:
                    times = drawn.setdefault(number, {})
                    times[photo] = times.get(photo, 0) + 1
        parts, methods, pairs = [], [], np.zeros(4)
        for number, times in sorted(drawn.items()):
            searches = self._searches(event, current, number, list(times))
            best, repeats = searches.best, np.array([*times.values()])
            parts.append(
                [
                    each.repeat(repeats)
                    for each in (best.own, best.other, best.enrolled, best.answered)
                ]
            )
            methods += [number] * int(repeats.sum())
            if (level := self._threshold) is not None:
                above = (
                    searches.impostors_above(level),
                    (own := searches.genuine_cells)[own["score"] > level],
                )
                accepted = [repeats[each["test"]].sum() for each in above]
                pairs += [*accepted, *(made @ repeats for made in searches.scan.pairs_made)]
        rates = (
            pairs[0] / pairs[2] if pairs[2] else None,
            1 - pairs[1] / pairs[3] if pairs[3] else None,
        )
        best = BestScores(*map(np.concatenate, zip(*parts, strict=True)))
        return Observed(best, np.array(methods), rates)

    def _searches(
        self, event: Event, current: Round, number: int, attempts: list[Photo]
    ) -> Searches:
        frames, clean = [at for lead in attempts for at in self._frames[lead]], self._clean
        sides = (
            ("reference", clean.gallery.photos, range(len(clean.gallery.photos))),
            ("test", clean.tests, frames),
        )
        templates, entries = [], []
        for (role, photos, chosen), listed in zip(
            sides, (self._protocol.references, self._protocol.tests), strict=True
        ):
            if event.on in ("both", f"{role}s"):
                step = _BuildPerturbed(self.algorithm, self._ready, event, current, number, role)
                templates.append(step.in_order([photos[at] for at in chosen]))
            else:
                if role not in self._unspoilt:
                    side = ImageSet(photos[0].path.parent, photos)
                    self._unspoilt[role] = BuildTemplates(self.algorithm, side, role).in_order()
                templates.append([self._unspoilt[role][at] for at in chosen])
            entries.append(
                [
                    replace(listed[at], outcome="ok" if t else "no-template")
                    for at, t in zip(chosen, templates[-1], strict=True)
                ]
            )
        protocol = Protocol(self._protocol.kind, "", entries[0], entries[1])
        scan = applied(self._policy, Scan.of(protocol, self._source(event, *templates)))
        return Searches(scan.protocol, self.algorithm.description.sign, scan, scan.summarise())

    def _source(self, event: Event, references: Templates, tests: Templates) -> ScoreSource:
        description, session, gallery = (
            self.algorithm.description,
            self.algorithm.session,
            self._clean.gallery,
        )
        if description.metric and any(references) and any(tests):
            rows = np.arange(len(references) + len(tests))
            return Product(
                stacked([*references, *tests]),
                rows[len(references) :],
                rows[: len(references)],
                description.metric,
            )
        scores = np.full((len(tests), len(references)), np.nan)
        built = {p: t for p, t in zip(gallery.photos, references, strict=True) if t}
        if built and any(tests):
            own = replace(
                gallery.set_base,
                templates={p.name: t for p, t in built.items()},
                subjects={p.name: p.subject for p in built},
            )
            session.set_base(gallery.set_base if event.on == "tests" else own)
            columns = [at for at, template in enumerate(references) if template]
            for row, (outcome,) in session.map(
                (row, Recognize(t)) for row, t in enumerate(tests) if t
            ):
                log_calls(session.logger(fault=event.id), outcome)
                if outcome.value is not None:
                    scores[row, columns] = unpack_scores(outcome.value) * description.sign
        return InMemory(scores)


class _BuildPerturbed(Step[Photo, BuiltTemplate]):
    def __init__(
        self,
        algorithm: Loaded,
        ready: ReadyTree,
        event: Event,
        current: Round,
        number: int,
        role: str,
    ) -> None:
        super().__init__(algorithm)
        self.tolerance, self._event, self._role = 1e-3, event, role
        self._how, self._number = ready.perturbing(event), number
        self._prefix = digest(algorithm.description.key, ready.key(event), number, role)
        self._said = {"fault": event.id, "round": current.number, "role": role}
        self._said["method"] = " + ".join(map(str, event.methods[number]))

    def in_order(self, photos: Sequence[Photo]) -> Templates:
        order = [photos[at] for at in blind_order(photos)]
        built = {
            photo: outcome.value
            for photo, (outcome,) in self.run(order, self._event.id, len(order))
        }
        return [value[1] if (value := built[photo]) else None for photo in photos]

    def task(self, item: Photo) -> Task[BuiltTemplate]:
        return BuildPerturbed(ImageFile.of(item), self._how, [self._number], self._role)

    def key(self, item: Photo) -> str:
        return "spoiled " + digest(self._prefix, item.digest)[:40]

    def context(self, item: Photo) -> dict[str, Any]:
        return {"image": item.name, **self._said}

    def comparable(self, value: BuiltTemplate) -> Any:
        return unpack_vector(value[1]) if value[1] and self.algorithm.description.metric else value

    def record(self, item: Photo, outcomes: list[Outcome[BuiltTemplate]]) -> None:
        require_images(self._event, outcomes)
        log_calls(self.session.logger(**self.context(item)), outcomes[0])

    def record_cached(
        self, item: Photo, task: Task[BuiltTemplate], outcomes: list[Outcome[BuiltTemplate]]
    ) -> None:
        self.session.logger(**self.context(item)).info(
            task.operation, duration=0, outcome=outcomes[0].status, cached=True
        )
