"""Reading a fault tree from TOML. Everything that can be refused is refused here."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval

from stand.common.errors import StandError, suggestion
from stand.common.numbers import error_rate, exact, share
from stand.common.text import first_few, printable
from stand.common.validation import checked, checked_arguments, read_toml
from stand.jobs.faults.parameters import EVENT_KEYS, read_grid
from stand.jobs.faults.perturbations.methods import AllOf, AnyOf, Methods
from stand.jobs.faults.tree import Event, Input, Tree, Verification, broken_rule

MOST_EVENTS = 1000
MOST_DEPTH = 50
MOST_METHODS = 10**15
MOST_IMAGES = 100_000_000
MOST_ROUNDS = 100
MOST_ENROLMENTS = 200


@dataclass(frozen=True)
class _File:
    events: dict[str, dict[str, Any]]
    verification: dict[str, Any] = field(default_factory=dict)
    input: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Entry:
    name: str = ""
    occurrence: float | str | None = None
    max_error: float | str | None = None
    any_of: list[str] | None = None
    all_of: list[str] | None = None
    fault: str | None = None
    draws: Annotated[int, Interval(ge=1, le=10**6)] = 1
    samples: Annotated[int, Interval(ge=0, le=MOST_IMAGES)] = 0
    on: Literal["tests", "references", "both"] | None = None
    max_far: float | str | None = None

    @property
    def children(self) -> list[str]:
        return self.any_of or self.all_of or []


def read_tree(path: Path, plugins: Collection[str] = ()) -> Tree:
    file = checked(_File, read_toml(path), str(path))
    if not 0 < len(file.events) <= MOST_EVENTS:
        raise StandError(f"{path} must have from 1 to {MOST_EVENTS:,} [events.NAME] tables.")
    reader = _Events(path, file.events, plugins)
    return Tree(
        printable(path.name),
        _verification(file.verification, f"{path}: [verification]"),
        checked(Input, file.input, f"{path}: [input]"),
        reader.event(reader.top(), Fraction(1), None),
    )


def _verification(table: dict[str, Any], where: str) -> Verification:
    shares: dict[str, Any] = {
        key: exact(share(table[key], f'{where}: "{key}"', zero=key == "retest_step", one=False))
        for key in table.keys() & {"epsilon", "delta", "retest_step", "retest_tolerance"}
    }
    others = {key: value for key, value in table.items() if key not in shares}
    settings = Verification(**checked_arguments(Verification, others, where) | shares)
    for key in ("max_data", "samples"):
        if not 0 <= getattr(settings, key) <= MOST_IMAGES:
            raise StandError(f'{where}: "{key}" must be from 0 to {MOST_IMAGES:,}.')
    if settings.retest_step and settings.epsilon / settings.retest_step > MOST_ROUNDS:
        raise StandError(
            f'{where}: this "retest_step" allows more than {MOST_ROUNDS} rounds. Raise it, '
            "or set it to 0 for no retests."
        )
    return settings


class _Events:
    def __init__(
        self, path: Path, tables: dict[str, dict[str, Any]], plugins: Collection[str]
    ) -> None:
        self._path, self._tables, self._plugins = path, tables, plugins
        self._entries = {event: self._entry(event) for event in tables}

    def top(self) -> str:
        parents: dict[str, str] = {}
        for event, entry in self._entries.items():
            for child in entry.children:
                if child not in self._entries:
                    hint = suggestion(child, self._entries)
                    raise self._refusal(event, f'names the unknown event "{child}". {hint}')
            self._check_descent([event], set())
        for event, entry in self._entries.items():
            for child in entry.children:
                if child in parents:
                    raise self._refusal(
                        child,
                        f'is named twice, by "{parents[child]}" and by "{event}", so its budget '
                        "is ambiguous. Copy it under another name.",
                    )
                parents[child] = event
        tops = [event for event in self._entries if event not in parents]
        if len(tops) > 1:
            listed = first_few([f'"{event}"' for event in tops], most=6)
            raise StandError(
                f"{self._path}: no gate names the events {listed}, but a tree has one top. "
                "Put them under one event with any_of."
            )
        return tops[0]

    def event(
        self,
        event: str,
        occurrence: Fraction,
        max_error: Fraction | None,
        on: str = "tests",
        max_far: float | None = None,
    ) -> Event:
        """Build an event from what its gate hands down, unless it gives numbers of its own."""
        entry = self._entries[event]
        occurrence = self._share(event, "occurrence") or occurrence
        if (own := self._share(event, "max_error")) is not None:
            max_error = own
        if max_error is None:
            raise self._refusal(event, 'lacks "max_error". Give the error rate allowed, as 0.05.')
        handed_down = self._equal_share(event, occurrence) if entry.any_of else occurrence
        on = entry.on or on
        if entry.max_far is not None:
            max_far = error_rate(entry.max_far, f'{self._where(event)}: "max_far"')
        children = tuple(
            self.event(child, handed_down, max_error, on, max_far) for child in entry.children
        )
        built = Event(
            printable(event),
            printable(entry.name or event),
            "or" if entry.any_of else "and" if entry.all_of else None,
            occurrence,
            max_error,
            self._methods(event, children),
            children,
            entry.samples,
            on,
            max_far,
        )
        if entry.all_of and any(below.on != on for below, _ in built.walk()):
            raise self._refusal(
                event, 'joins faults on different images. Give "on" to the gate alone.'
            )
        if on != "tests" and built.tested and built.methods.count > MOST_ENROLMENTS:
            raise self._refusal(
                event,
                "enrols everyone anew for each of its methods, and the limit is "
                f"{MOST_ENROLMENTS}. Use fewer values or draws.",
            )
        if problem := broken_rule(built):
            raise self._refusal(event, problem)
        if built.methods.count > MOST_METHODS:
            raise self._refusal(event, "has more than 10^15 methods. Use fewer values or draws.")
        return built

    def _entry(self, event: str) -> _Entry:
        table = self._tables[event]
        # Beside "fault", the other keys are its parameters.
        own = {key: table[key] for key in table if key in EVENT_KEYS or "fault" not in table}
        kinds = [key for key in ("any_of", "all_of", "fault") if key in table]
        if not kinds and (near := next((k for k in table if k.lower() in EVENT_KEYS[3:6]), None)):
            raise self._refusal(event, f'has the unknown key "{near}". Write it in lower case.')
        entry = checked(_Entry, own, self._where(event))
        if len(kinds) != 1 or not (entry.fault or entry.children):
            raise self._refusal(
                event, 'needs exactly one of "any_of", "all_of" and "fault", filled.'
            )
        if entry.children and ("draws" in table or (entry.any_of and entry.samples)):
            raise self._refusal(event, 'is a gate. Move "draws" and "samples" to its basic events.')
        return entry

    def _check_descent(self, trail: list[str], cleared: set[str]) -> None:
        if len(trail) > MOST_DEPTH:
            raise self._refusal(trail[0], f"has more than {MOST_DEPTH} levels. Flatten the tree.")
        for child in self._entries[trail[-1]].children:
            if child in trail:
                cycle = " → ".join([*trail[trail.index(child) :], child])
                raise self._refusal(child, f"is part of a cycle: {cycle}. Remove one of the links.")
            if child in self._entries and child not in cleared:
                self._check_descent([*trail, child], cleared)
                cleared.add(child)

    def _equal_share(self, event: str, occurrence: Fraction) -> Fraction:
        """What is left of an OR gate's occurrence for each child that states none."""
        stated = [self._share(child, "occurrence") for child in self._entries[event].children]
        left = occurrence - sum(filter(None, stated))
        if None in stated and left <= 0:
            raise self._refusal(
                event,
                "has no occurrence left for the children that state none. Lower the others' or "
                "raise its own.",
            )
        return left / max(1, stated.count(None))

    def _share(self, event: str, key: str) -> Fraction | None:
        value, where = getattr(self._entries[event], key), f'{self._where(event)}: "{key}"'
        if value is None:
            return None
        if key == "max_error":
            return exact(error_rate(value, where))
        return exact(share(value, where, zero=False))

    def _methods(self, event: str, children: tuple[Event, ...]) -> Methods:
        entry = self._entries[event]
        if entry.fault is None:
            return (AnyOf if entry.any_of else AllOf)(tuple(child.methods for child in children))
        given = {key: value for key, value in self._tables[event].items() if key not in EVENT_KEYS}
        where = self._where(event)
        return read_grid(printable(event), entry.fault, given, entry.draws, self._plugins, where)

    def _where(self, event: str) -> str:
        return f'{self._path}: event "{event}"'

    def _refusal(self, event: str, problem: str) -> StandError:
        return StandError(f"{self._where(event)} {problem}")
