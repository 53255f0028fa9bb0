"""An audit: the suspects from the pictures and from every algorithm, in one ranked list."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from stand.common.progress import progress
from stand.data.images.places import file_of, folders_of, full_name, prefixes
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.labels.effects import WhatIf
from stand.evaluation.labels.one_pair import deciding_pair
from stand.evaluation.labels.suspects import Doubt, LabelCheck, SuspectKind
from stand.evaluation.thresholds.mistakes import worst_errors
from stand.jobs.audit.inspection import Item
from stand.jobs.audit.records import Effect, Suspect
from stand.model.entries import DISTRACTOR
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements
from stand.model.result import Run
from stand.scores.parts import among_all_images

MOST_EFFECTS = 50
_FARS = [float(f"{first}e-{power}") for power in range(1, 8) for first in (3, 1)]
_STRENGTHS = {
    SuspectKind.COPY: 3,
    SuspectKind.BLANK: 2,
    SuspectKind.TINY: 1.4,
    SuspectKind.SEVERAL_FACES: 1.3,
    SuspectKind.FAILED: 1.2,
}


def items_of(run: Run) -> list[Item]:
    """The tests, and then the references."""
    folders = folders_of(run.setup, run.path)
    one_folder = folders is not None and folders[0] == folders[1]
    return [
        Item(
            full_name(prefix, entry.image),
            entry.subject,
            entries is run.references and not one_folder,
            file_of(folder, entry) if folder and not entry.image.startswith(DISTRACTOR) else None,
        )
        for entries, prefix, folder in zip(
            (list(run.tests), run.references),
            prefixes(folders),
            folders or (None, None),
            strict=True,
        )
        for entry in entries
    ]


@dataclass
class Findings:
    """Collects suspects. Those on which several algorithms agree become one."""

    silent: dict[Lack, list[str]] = field(default_factory=dict)
    """The algorithms that have no say on the labels, by the reason."""
    _found: dict[object, tuple[Suspect, float]] = field(default_factory=dict)

    def add(self, suspect: Suspect, strength: float | None = None) -> None:
        key = suspect.kind, frozenset(suspect.to_join or suspect.images)
        if strength is None:
            strength = _STRENGTHS[suspect.kind]
        if first := self._found.get(key):
            agreeing = tuple(dict.fromkeys(first[0].algorithms + suspect.algorithms))
            suspect, strength = (
                replace(first[0], algorithms=agreeing, likely=first[0].likely or suspect.likely),
                max(first[1], strength),
            )
        self._found[key] = suspect, strength

    def add_run(self, evaluation: Evaluation) -> None:
        run, comparisons, items = evaluation.run, evaluation.comparisons, items_of(evaluation.run)
        numbers = comparisons.protocol.image_numbers
        if wider := among_all_images(comparisons):
            comparisons, numbers = wider[0], wider[1:]
        else:
            by_number = dict(zip(np.append(*numbers).tolist(), items, strict=True))
            items = [by_number[number] for number in range(len(by_number))]
        try:
            check = LabelCheck(comparisons, *numbers)
        except Lacking as error:
            self.silent.setdefault(error.lack, []).append(run.algorithm)
            return
        for doubt in check.doubts():
            self.add(_suspect(doubt, items, run, check.typical), doubt.strength)

    def add_deciding_pairs(self, evaluation: Evaluation, asked: Requirements) -> None:
        """Two people who alone set the threshold at some FAR, as other commands may have said."""
        run, items = evaluation.run, items_of(evaluation.run)
        for rates, far in product(dict.fromkeys((asked.rates, Rates.PER_PAIR)), _FARS):
            point = evaluation.point_if_cheap(rates, far, asked.bound_confidence)
            pair = deciding_pair(evaluation, point) if point.threshold is not None else None
            if pair is None or (SuspectKind.SAME_PERSON, frozenset(pair.names)) in self._found:
                continue
            highest = worst_errors(evaluation, replace(point, threshold=None), False, MOST_EFFECTS)
            for test, reference, score in highest.worst:
                both = items[test], items[len(run.tests) + reference]
                if {item.subject for item in both} == set(pair.names):
                    if not self.doubted_images().isdisjoint(item.name for item in both):
                        break  # a wrong label explains it
                    facts = {"other": score, "far": far, "frr_without": pair.frr_without}
                    images, names = tuple(item.name for item in both), tuple(sorted(pair.names))
                    kind = SuspectKind.SAME_PERSON
                    self.add(Suspect(kind, images, names, facts, (), (run.algorithm,)), 1)
                    break

    def add_failures(self, runs: Sequence[Run]) -> None:
        failed = [
            {
                item.name: (item, entry.message or entry.outcome)
                for item, entry in zip(items_of(run), (*run.tests, *run.references), strict=True)
                if entry.failed
            }
            for run in runs
        ]
        algorithms = tuple(run.algorithm for run in runs)
        for name, (item, cause) in failed[0].items() if runs else ():
            if all(name in each for each in failed):
                facts = {"cause": cause}
                self.add(
                    Suspect(SuspectKind.FAILED, (name,), (item.subject,), facts, (), algorithms)
                )

    def doubted_images(self) -> set[str]:
        kinds = SuspectKind.WRONG_LABEL, SuspectKind.OUTLIER
        return {s.images[0] for s, _ in self._found.values() if s.kind in kinds}

    def ranked(self, references: set[str], algorithms: int) -> list[Suspect]:
        """What can move a threshold comes first, and within that what most algorithms agree on."""

        def place(found: tuple[Suspect, float]) -> tuple[bool, int, float]:
            suspect, strength = found
            minor = suspect.kind not in (
                SuspectKind.WRONG_LABEL,
                SuspectKind.SAME_PERSON,
                SuspectKind.BLANK,
            )
            if suspect.kind is SuspectKind.COPY:
                minor = (
                    len(suspect.subjects)
                    == len({name in references for name in suspect.images})
                    == 1
                )
            return minor, -(len(suspect.algorithms) or algorithms), -strength

        self._settle_shared_copies()
        ranked, listed_at = list[Suspect](), dict[str, int]()
        for suspect, _ in sorted(self._found.values(), key=place):
            at = None if suspect.images[1:] else listed_at.get(suspect.images[0])
            # One that is acted on at once may not vanish into a doubt about several photos.
            if at is None or (suspect.likely and not ranked[at].likely and ranked[at].images[1:]):
                listed_at |= dict.fromkeys(suspect.left_out, len(ranked))
                ranked.append(suspect)
            else:
                first = ranked[at]
                likely = first.likely or suspect.likely
                ranked[at] = replace(first, also=(*first.also, suspect), likely=likely)
        return ranked

    def _settle_shared_copies(self) -> None:
        """Of one picture under two people, the rightly filed one stays, if the scores say which.

        Nor does such a picture make the two one person.
        """
        doubted = self.doubted_images()
        for key, (copy, strength) in list(self._found.items()):
            if copy.kind is not SuspectKind.COPY or not copy.subjects[1:]:
                continue
            images = sorted(copy.images, key=doubted.__contains__)
            known = images[0] not in doubted and doubted.issuperset(images[1:])
            self._found[key] = replace(copy, images=tuple(images), likely=known), strength
            same = SuspectKind.SAME_PERSON, frozenset(copy.subjects)
            if (joining := self._found.get(same)) and set(joining[0].images) <= set(images):
                self._found[same] = replace(joining[0], likely=False), joining[1]


def _suspect(doubt: Doubt, items: Sequence[Item], run: Run, typical: float) -> Suspect:
    images, beside = ([items[number] for number in each] for each in (doubt.images, doubt.beside))
    subjects = (images[0].subject, *(item.subject for item in beside[1:]))
    if doubt.kind is SuspectKind.SAME_PERSON:
        subjects = tuple(sorted({item.subject for item in images}))
    scores = {"own": doubt.own, "other": doubt.other, "typical": typical}
    facts = {name: float(s) * run.setup.sign for name, s in scores.items() if s is not None}
    names, partners = (tuple(item.name for item in each) for each in (images, beside))
    found = Suspect(doubt.kind, names, subjects, facts, partners, (run.algorithm,))
    return replace(found, likely=bool(doubt.likely))


def with_effects(
    suspects: Sequence[Suspect], evaluation: Evaluation, asked: Requirements
) -> tuple[list[Suspect], Effect | None]:
    """Each of the first suspects with its own effect, and that of all the faults of the data."""
    run, found, what_if = evaluation.run, list(suspects), WhatIf(evaluation, asked)
    point, numbers = evaluation.point(what_if.asked), dict[str, list[int]]()
    for item, number in zip(items_of(run), np.append(*what_if.numbers).tolist(), strict=True):
        numbers.setdefault(item.name, []).append(number)

    def effect(acted_on: Sequence[Suspect]) -> Effect | None:
        gone = {n for each in acted_on for name in each.left_out for n in numbers.get(name, ())}
        joins = [each.to_join for each in acted_on if each.to_join]
        if not (gone or joins):
            return None
        new = what_if.point(gone, joins)
        return Effect(
            run.algorithm, point.printed_threshold, point.frr, new.printed_threshold, new.frr
        )

    with progress("effects", len(found[:MOST_EFFECTS])) as advance:
        for at, suspect in enumerate(found[:MOST_EFFECTS]):
            found[at] = replace(suspect, effect=effect([suspect]))
            advance(1)
    return found, effect([each for each in suspects if each.likely])
