"""Who is on an image, as far as its path and the pairs that it is in can tell."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import printable
from stand.data.databases.folders import without_suffix
from stand.metrics.arrays import Bools, Ints
from stand.metrics.people import linked_people, numbered
from stand.model.dataset import Photo
from stand.model.entries import Entry
from stand.model.protocol import PairArray

T = TypeVar("T", Photo, Entry)
Groups = tuple[tuple[str, str], ...]
_NUMBERED = r"(.+)_\d+$"


def subject_by_pattern(pattern: str | None) -> Callable[[str], str | None]:
    """A function that finds the subject in a file's name, if the pattern matches it."""
    if pattern is None:
        return lambda _: None
    try:
        expression = re.compile(pattern)
    except re.error as error:
        raise StandError(
            f"subject_pattern '{pattern}' is no regular expression: {error}."
        ) from None
    if not expression.groups:
        raise StandError(
            f"subject_pattern '{pattern}' has no group. "
            "Put the subject's part in parentheses, as in '(.+)_\\d+'."
        )
    group = "subject" if "subject" in expression.groupindex else 1

    def subject(name: str) -> str | None:
        found = expression.search(without_suffix(name)) or expression.search(name)
        return found.group(group) if found else None

    return subject


def subjects_by_pattern(
    names: Iterable[str], pattern: str | None, level: int | None
) -> dict[str, str]:
    """For each path that the pattern names a person in.

    Folders are the people where their level is stated, or it reads one name in all, as IMG.
    """
    by_pattern = subject_by_pattern(pattern)
    found = {n: subject for n in names if (subject := by_pattern(n.rpartition("/")[2]))}
    inside = {name: subject for name, subject in found.items() if "/" in name}
    homes = {name.partition("/")[0] for name in inside}
    if level or len(set(inside.values())) == 1 < len(homes):
        return {name: subject for name, subject in found.items() if name not in inside}
    if other := next((n for n in inside if n.partition("/")[0] != inside[n]), None):
        notice(
            f'By subject_pattern, {printable(other)} shows "{printable(inside[other])}". If the '
            "folders are the people, give --subject-level 1."
        )
    return found


def folder_groups(names: Iterable[str], depths: Mapping[str, int]) -> dict[str, Groups]:
    """The folders above each person's, as groups. One that holds everybody is only a wrapper."""
    above = {name: name.split("/")[:-1][: depths[name]] for name in names if depths[name]}
    levels = range(max(map(len, above.values()), default=0))
    varied = [n for n in levels if len({tuple(each[n : n + 1]) for each in above.values()}) > 1]
    columns = {level: f"group {n}" if n > 1 else "group" for n, level in enumerate(varied, start=1)}
    return {
        name: tuple((columns[n], printable(folders[n])) for n in varied if n < len(folders))
        for name, folders in above.items()
    }


def subjects_in_pairs(
    names: Sequence[str], pairs: PairArray, pattern: str | None = None, level: int | None = None
) -> list[str]:
    """The widest folder, or part of the file's name, that the pairs do not show to hold two people.

    A folder of folders is a person only if genuine pairs cross between the inner ones.
    """
    paths = [name.replace("\\", "/").split("/") for name in names]
    genuine, impostors = pairs[pairs["genuine"]], pairs[~pairs["genuine"]]

    def parts_genuine(labels: list[str]) -> bool:
        numbers = numbered(labels)
        return bool((numbers[genuine["reference"]] != numbers[genuine["test"]]).any())

    by_pattern = subject_by_pattern(pattern or _NUMBERED)
    in_name = [by_pattern(parts[-1]) or "" for parts in paths]
    steps = [in_name] if pattern or not parts_genuine(in_name) else []
    finer: list[str] = []
    for depth in [level] if level else range(max(map(len, paths)) - 1, 0, -1):
        folders = ["/".join(parts[:-1][:depth]) for parts in paths]
        if not finer or parts_genuine(finer):
            steps.append(folders)
        finer = folders
    subjects = [without_suffix(name) for name in names]
    for step in steps:
        numbers = numbered(step)
        first, second = numbers[impostors["reference"]], numbers[impostors["test"]]
        mixed = np.isin(numbers, first[first == second]).tolist()
        subjects = [
            narrower if is_mixed or not wider else wider
            for narrower, wider, is_mixed in zip(subjects, step, mixed, strict=True)
        ]
    return subjects


def people_by_pairs(subjects: Sequence[str], pairs: PairArray) -> list[str]:
    """Subjects that a genuine pair joins are one person, who gets the first of their names."""
    number = {name: index for index, name in enumerate(dict.fromkeys(subjects))}
    numbers, genuine = np.array([number[name] for name in subjects]), pairs[pairs["genuine"]]
    names = _first_names(list(number), numbers[genuine["test"]], numbers[genuine["reference"]])
    return [names[subject] for subject in subjects]


def _first_names(names: Sequence[str], first: Ints, second: Ints) -> dict[str, str]:
    people = linked_people(len(names), first, second).tolist()
    leaders = dict(zip(people[::-1], names[::-1], strict=True))
    return {name: leaders[person] for name, person in zip(names, people, strict=True)}


def merged(joins: Iterable[Sequence[str]]) -> dict[str, str]:
    """The one name that each of the joined subjects gets: the first of its circle."""
    links = [(names[0], other) for names in joins for other in names[1:]]
    number = {
        name: n for n, name in enumerate(dict.fromkeys(name for link in links for name in link))
    }
    first, second = (
        np.array([[number[name] for name in link] for link in links], np.int64).reshape(-1, 2).T
    )
    return _first_names(list(number), first, second)


def renamed(images: Iterable[T], names: Mapping[str, str]) -> list[T]:
    return [replace(i, subject=names[i.subject]) if i.subject in names else i for i in images]


def within_joined(
    pairs: PairArray, tests: Sequence[str], references: Sequence[str], names: Mapping[str, str]
) -> Bools:
    """The pairs that a join makes genuine. Each side's subjects have their new `names` already."""
    number = {name: n for n, name in enumerate(names)}
    first, second = (
        np.array([number.get(subject, -1) for subject in side]) for side in (tests, references)
    )
    own = first[pairs["test"]]
    return np.asarray((own >= 0) & (own == second[pairs["reference"]]))
