"""An audit: the suspects from the pictures and from every algorithm, in one ranked list."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from stand.analysis.effects import WhatIf, image_numbers
from stand.analysis.inspection import Item
from stand.analysis.labels import Doubt, LabelCheck
from stand.common.progress import progress
from stand.common.text import counted, percent
from stand.data.images.places import file_of, folders_of, full_name, prefixes
from stand.model.result import DISTRACTOR
from stand.model.runs import RecognitionRun
from stand.model.suspects import Effect, Kind, Suspect
from stand.scores.comparisons import Comparisons, NoSuchRates
from stand.scores.parts import as_all_pairs
from stand.scores.stored import open_scores

MOST_EFFECTS = 50
_STRENGTHS = {
    Kind.COPY: 3,
    Kind.BLANK: 2,
    Kind.TINY: 1.4,
    Kind.SEVERAL_FACES: 1.3,
    Kind.FAILED: 1.2,
}


def items_of(run: RecognitionRun) -> list[Item]:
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

    notes: list[str] = field(default_factory=list)
    silent: dict[str, list[str]] = field(default_factory=dict)
    """The algorithms that have no say on the labels, by the reason."""
    _found: dict[object, tuple[Suspect, float]] = field(default_factory=dict)

    def add(self, suspect: Suspect, strength: float | None = None) -> None:
        key = suspect.kind, frozenset(suspect.joined or suspect.images)
        if strength is None:
            strength = _STRENGTHS[suspect.kind]
        if first := self._found.get(key):
            agreeing = tuple(dict.fromkeys(first[0].algorithms + suspect.algorithms))
            suspect, strength = (
                replace(first[0], algorithms=agreeing, likely=first[0].likely or suspect.likely),
                max(first[1], strength),
            )
        self._found[key] = suspect, strength

    def add_run(self, run: RecognitionRun) -> None:
        comparisons, items = open_scores(run), items_of(run)
        numbers = image_numbers(comparisons)
        if wider := as_all_pairs(comparisons):
            comparisons, numbers = wider[0], (wider[1], wider[1])
        else:
            by_number = dict(zip(np.append(*numbers).tolist(), items, strict=True))
            items = [by_number[number] for number in range(len(by_number))]
        try:
            check = LabelCheck(comparisons, *numbers)
        except NoSuchRates as reason:
            self.silent.setdefault(str(reason), []).append(run.algorithm)
            return
        for doubt in check.doubts():
            self.add(_suspect(doubt, items, run, check.typical), doubt.strength)

    def add_failures(self, runs: Sequence[RecognitionRun]) -> None:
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
                who = "Every algorithm" if runs[1:] else algorithms[0]
                evidence = f"{who} failed on it: {cause.rstrip('.')}."
                self.add(Suspect(Kind.FAILED, (name,), (item.subject,), evidence, (), algorithms))

    def doubted_images(self) -> set[str]:
        kinds = Kind.WRONG_LABEL, Kind.OUTLIER
        return {s.images[0] for s, _ in self._found.values() if s.kind in kinds}

    def ranked(self, references: set[str], algorithms: int) -> list[Suspect]:
        """What can move a threshold comes first, and within that what most algorithms agree on."""

        def place(found: tuple[Suspect, float]) -> tuple[bool, int, float]:
            suspect, strength = found
            minor = suspect.kind not in (Kind.WRONG_LABEL, Kind.SAME_PERSON, Kind.BLANK)
            if suspect.kind is Kind.COPY:
                minor = (
                    len(suspect.subjects)
                    == len({name in references for name in suspect.images})
                    == 1
                )
            return minor, -(len(suspect.algorithms) or algorithms), -strength

        ranked, explained = [], set[str]()
        for suspect, _ in sorted(self._found.values(), key=place):
            if (
                suspect.kind not in (Kind.OUTLIER, Kind.FAILED)
                or suspect.images[0] not in explained
            ):
                ranked.append(suspect)
                explained.update(suspect.left_out)
        return ranked


def _suspect(doubt: Doubt, items: Sequence[Item], run: RecognitionRun, typical: float) -> Suspect:
    images, beside = ([items[number] for number in each] for each in (doubt.images, doubt.beside))
    own, other, usual = (
        f"{(score or 0) * run.setup.sign:.3g}" for score in (doubt.own, doubt.other, typical)
    )
    if doubt.kind is Kind.SAME_PERSON:
        subjects = tuple(sorted({item.subject for item in images}))
        evidence = f"These two photos score {other}"
    elif doubt.kind is Kind.WRONG_LABEL:
        subjects = images[0].subject, beside[1].subject
        evidence = f"It scores {other} with {subjects[1]}, and only {own} with {subjects[0]}"
    else:
        subjects = (images[0].subject,)
        evidence = f"It scores at best {own} with {subjects[0]}"
    evidence += f"; one person's photos typically score {usual} ({run.algorithm})."
    names = (tuple(item.name for item in each) for each in (images, beside))
    return Suspect(
        doubt.kind,
        next(names),
        subjects,
        evidence,
        next(names),
        (run.algorithm,),
        likely=bool(doubt.likely),
    )


def with_effects(
    suspects: Sequence[Suspect], run: RecognitionRun, notes: list[str]
) -> tuple[list[Suspect], Effect | None]:
    """Each of the first suspects with its own effect, and that of all the faults of the data."""
    comparisons: Comparisons = open_scores(run)
    point, found = run.operating_point(), list(suspects)
    try:
        what_if = WhatIf(comparisons, run.setup, point)
        numbers: dict[str, list[int]] = {}
        for item, number in zip(items_of(run), np.append(*what_if.numbers).tolist(), strict=True):
            numbers.setdefault(item.name, []).append(number)

        def effect(acted_on: Sequence[Suspect]) -> Effect | None:
            gone = {n for each in acted_on for name in each.left_out for n in numbers.get(name, ())}
            joins = [each.joined for each in acted_on if each.joined]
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
    except NoSuchRates as reason:
        notes.append(
            f"The effects on {run.algorithm} are not worked out: {reason}. Try a stricter FAR."
        )
        return found, None


def summary(
    suspects: Sequence[Suspect], images: int, effect: Effect | None, file: Path | None, partly: bool
) -> str:
    if not suspects:
        return (
            f"No suspects among {counted(images, 'image')}."
            + " Not everything could be checked; see above." * partly
        )
    text = f"{counted(len(suspects), 'suspect')} among {counted(images, 'image')}."
    if effect:
        acted = sum(suspect.likely for suspect in suspects)
        text += (
            f" Acting on the {acted:,} that {'look' if acted > 1 else 'looks'} like faults of the "
            f"data: {in_words(effect)}."
        )
    return (
        f"{text} Look at them before you decide: twins are two people. Edit {file}, and run again "
        f"with --exclude {file}."
    )


def in_words(effect: Effect) -> str:
    if effect.new_frr is None:
        return f"{effect.algorithm} would have no usable threshold"
    if effect.frr is None:
        return (
            f"{effect.algorithm} would have a usable threshold, {effect.new_threshold}, with FRR "
            f"{percent(effect.new_frr)}"
        )
    threshold, frr = (
        f"stays {old}" if old == new else f"goes from {old} to {new}"
        for old, new in (
            (effect.threshold, effect.new_threshold),
            (percent(effect.frr), percent(effect.new_frr)),
        )
    )
    return f"the threshold of {effect.algorithm} {threshold}, and its FRR {frr}"
