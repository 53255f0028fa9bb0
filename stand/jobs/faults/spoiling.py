"""One round of an event: its images are made, scored and forgotten, a part at a time.

Each part is a probe set, and goes through the run's policy as the clean tests did.
"""

import math
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stand.common.progress import progress
from stand.engine.algorithms import Loaded
from stand.engine.discovery import detector_at_hand
from stand.engine.tasks import ImageFile
from stand.jobs.faults.plan import ReadyTree
from stand.jobs.faults.round_scores import PairScores, Tried, best_scores
from stand.jobs.faults.rounds import Round, draw_for
from stand.jobs.faults.steps import Fault, best_of_each, built_under
from stand.jobs.faults.tree import Event
from stand.metrics.identification import BestScores
from stand.model.entries import ATTEMPT, Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.records import Named
from stand.model.requirements import Policy
from stand.policies.attempts import attempts_under
from stand.policies.door import apply_policy, protocol_under
from stand.policies.measures import measures_used
from stand.protocols.measuring import from_pixels
from stand.protocols.probes import CleanRun, Scorer, Side, Templates
from stand.protocols.searches import Gallery
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.scan import Scan

_IMAGES_AT_ONCE, _CELLS_AT_ONCE = 1024, 1 << 23
_FEWEST_PAIRS_KEPT, _MOST_PAIRS_KEPT = 1 << 18, 1 << 23
"""Of a round's impostor scores, for its per-pair FAR."""

_Spoilt = tuple[int, int]
"""The index of a reference or a test, and the number of a method."""
_Work = Sequence[tuple[int, Sequence[int]]]
"""The indices of trials, each with numbers of methods."""


class Trials:
    """What a tree tries again under its faults: each attempt of a clean run, or each listed pair.

    One method spoils all the images of a trial alike and, if the event says so, the references.
    """

    def __init__(
        self, algorithm: Loaded, clean: CleanRun, ready: ReadyTree, policy: Policy | None
    ) -> None:
        self._algorithm, self._clean, self._ready, self._policy = algorithm, clean, ready, policy
        frames = algorithm.workspace.scores.of(clean.run)
        self._protocol = protocol = frames.protocol
        self._counts_pairs = clean.run.setup.rates.by_pair and protocol.pairs is None
        if protocol.pairs is None:
            order, starts = attempts_under(self._policy or Policy(), protocol)
            self._tests = [own.tolist() for own in np.split(order, starts[1:-1])]
            self.is_genuine = protocol_under(self._policy, frames).enrolled
            self.photos = [clean.tests.photos[own[0]] for own in self._tests]
        else:
            self._tests = protocol.pairs["test"][:, None].tolist()
            self.is_genuine = protocol.pairs["genuine"]
            self.photos = [
                [*clean.tests.photos[test], *clean.references.photos[reference]]
                for test, reference in protocol.pairs[["test", "reference"]].tolist()
            ]

    def tried(self, event: Event, current: Round, keeps_templates: bool = False) -> Tried:
        """One that `keeps_templates` can be tried again against other references at no cost."""
        work: list[tuple[int, Sequence[int]]] = []
        for strangers in (False, True):
            own = np.flatnonzero(self.is_genuine != strangers).tolist()
            photos, seed = [self.photos[at] for at in own], self._ready.tree.verification.seed
            work += [(own[at], n) for at, n in draw_for(photos, event, current, seed, strangers)]
        # By content, so that not even the order of the calls reveals who is enrolled.
        work.sort(key=lambda each: [photo.digest for photo in self.photos[each[0]]])
        fault = Fault(self._algorithm, self._ready, event, current.number)
        if (
            (gallery := self._clean.gallery)
            and not keeps_templates
            and self._needs_only_best_scores(event)
        ):
            trials = {self.photos[at][0]: at for at, _ in work}
            return best_of_each(fault, gallery, [(self.photos[at][0], n) for at, n in work], trials)
        return self._in_parts(fault, work)

    def _needs_only_best_scores(self, event: Event) -> bool:
        """Workers can then keep the rest of each answer to themselves, which is far quicker."""
        is_plain = self._protocol.kind is RunKind.IDENTIFICATION and not self._protocol.sessions
        return is_plain and event.on == "tests" and self._policy is None and not self._counts_pairs

    def _in_parts(self, fault: Fault, work: _Work) -> Tried:
        trials = np.repeat([at for at, _ in work], [len(numbers) for _, numbers in work])
        methods = np.concatenate([numbers for _, numbers in work])
        groups = [np.arange(len(trials))]
        if fault.event.on != "tests":  # everyone is enrolled anew for each method
            groups = [np.flatnonzero(methods == method) for method in np.unique(methods)]
        width = 1 if self._protocol.pairs is not None else len(self._protocol.references)
        images = _IMAGES_AT_ONCE if self._algorithm.description.metric else _CELLS_AT_ONCE // width
        size = max(1, min(images, _IMAGES_AT_ONCE) // max(map(len, self._tests)))
        bests: list[BestScores] = []
        pairs, limit = [], max(self._clean.run.setup.far_max, fault.event.max_far or 0)
        with progress(fault.label, len(trials)) as advance:
            for group in groups:
                references = self._references(fault, int(methods[group[0]]))
                for part in (group[start : start + size] for start in range(0, len(group), size)):
                    scored = self._scored(
                        fault, trials[part].tolist(), methods[part].tolist(), references
                    )
                    if self._counts_pairs:
                        first = sum(len(best.own) for best in bests)
                        pairs.append(pair_scores(scored, first, len(part) / len(trials), limit))
                    bests.append(best_scores(scored))
                    advance(len(part))
        columns = (
            np.concatenate([getattr(best, each.name) for best in bests])
            for each in fields(BestScores)
        )
        return Tried(
            BestScores(*columns),
            methods[np.concatenate(groups)],
            trials[np.concatenate(groups)],
            PairScores.joined(pairs) if pairs else None,
        )

    def _references(self, fault: Fault, method: int) -> "_References":
        clean, entries = self._clean, self._protocol.references
        templates, gallery = clean.references.templates(), clean.gallery
        if fault.event.on != "tests":
            spoilt = [(at, method) for at in range(len(entries))]
            templates = _templates(fault, clean.references, spoilt, "reference")
            if gallery:
                gallery = Gallery.of(
                    self._algorithm, gallery.photos, templates, f"{fault.key} {method}"
                )
        return _References(
            [
                self._entry(*each)
                for each in zip(entries, templates, range(len(entries)), strict=True)
            ],
            templates,
            gallery,
        )

    def _scored(
        self, fault: Fault, trials: list[int], methods: list[int], references: "_References"
    ) -> Comparisons:
        clean, protocol, sign = self._clean, self._protocol, self._algorithm.description.sign
        spoilt = [
            (test, method)
            for at, method in zip(trials, methods, strict=True)
            for test in self._tests[at]
        ]
        if fault.event.on == "references":
            templates: Templates = [clean.tests.templates()[test] for test, _ in spoilt]
        else:
            templates = _templates(fault, clean.tests, spoilt, "test")
        scorer, names = (
            Scorer(self._algorithm, fault.context),
            [protocol.tests[at].image for at, _ in spoilt],
        )
        if protocol.pairs is not None:
            pairs = protocol.pairs[trials]
            firsts = [references.templates[at] for at in pairs["reference"].tolist()]
            pairs["score"] = scorer.pairs(templates, names, firsts) * sign
            return ListedPairs(Protocol(RunKind.PAIRS, "", (), (), pairs), sign, pairs)
        # The same attempt may be drawn twice, or with two methods, so each gets a name of its own.
        attempts = [str(number) for number, at in enumerate(trials) for _ in self._tests[at]]
        entries = [
            self._entry(protocol.tests[at], template, at, attempt)
            for (at, _), template, attempt in zip(spoilt, templates, attempts, strict=True)
        ]
        if fault.event.on != "references":
            entries = self._measured_anew(fault, entries, spoilt)
        source = scorer.searches(templates, names, references.templates, references.gallery)
        scan = Scan.of(Protocol(RunKind.IDENTIFICATION, "", references.entries, entries), source)
        scan = apply_policy(self._policy, scan) if self._policy else scan
        return Searches(scan.protocol, sign, scan, scan.summarise())

    def _entry(self, entry: Entry, template: bytes | None, at: int, attempt: str = "") -> Entry:
        """With all pairs, an image shares a session with itself, so that the two do not meet."""
        is_both = self._protocol.kind is RunKind.ALL_PAIRS
        return Entry(
            entry.image,
            entry.subject,
            "ok" if template else "no-template",
            groups=(Named(ATTEMPT, attempt),) if attempt else (),
            session=entry.session or (f"image {at}" if is_both else None),
            measures=entry.measures,
        )

    def _measured_anew(
        self, fault: Fault, entries: list[Entry], spoilt: Sequence[_Spoilt]
    ) -> list[Entry]:
        """A fault changes the quality by which a policy gates or picks frames."""
        if not (wanted := self._measures):
            return entries
        engine, photos = self._algorithm.workspace.engine, self._clean.tests.photos
        files = {
            at: ImageFile.of(photo, (fault.perturber, method))
            for at, (test, method) in enumerate(spoilt)
            for photo in photos[test]
        }
        blank = [replace(entry, measures=()) for entry in entries]
        measured = from_pixels(engine, blank, files, detector_at_hand(engine.project), wanted)
        return [
            replace(e, measures=tuple(m for m in e.measures if m.name in wanted)) for e in measured
        ]

    @cached_property
    def _measures(self) -> set[str]:
        return measures_used(self._policy, self._protocol.tests) if self._policy else set()


class _References(NamedTuple):
    entries: Sequence[Entry]
    templates: Templates
    gallery: Gallery | None


def _templates(fault: Fault, side: Side, spoilt: Sequence[_Spoilt], role: str) -> Templates:
    built = built_under(
        fault, ((photo, method) for at, method in spoilt for photo in side.photos[at]), role
    )
    return [
        side.template_from(at, [built[photo, method] for photo in side.photos[at]])
        for at, method in spoilt
    ]


def pair_scores(scored: Comparisons, first: int, share_of_round: float, far: float) -> PairScores:
    """Of a part that starts at this image of the round. It has thrice the pairs of this FAR."""
    sweep = scored.pair_trials.sweep
    wanted = max(3 * far * sweep.impostor_total, _FEWEST_PAIRS_KEPT * share_of_round)
    cut = scored.level_of(math.ceil(min(wanted, _MOST_PAIRS_KEPT * share_of_round)))
    highest, every = scored.impostors_above(cut), np.ones(len(scored.protocol.references), np.bool_)
    return PairScores(
        scored.genuine_cells["score"].copy(),
        highest["score"].copy(),
        cut,
        sweep.genuine_total,
        sweep.impostor_total,
        highest["test"] + first,
        highest["reference"].copy(),
        scored.pairs_made(every)[0],
    )
