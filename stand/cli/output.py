"""What commands print, and the codes with which they end."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar, cast

import typer

from stand.common.text import printable
from stand.model.parts import HoldsParts
from stand.store.outputs import Output

if TYPE_CHECKING:
    from stand.model.answers import Entrant, Ranking
    from stand.model.decision import Decision
    from stand.model.result import Result

T = TypeVar("T")


def print_json(value: object) -> None:
    from pydantic_core import to_json

    text = to_json(_with_named_parts(value), indent=2, inf_nan_mode="null", fallback=printable)
    sys.stdout.buffer.write(text + b"\n")


def _with_named_parts(value: object) -> object:
    """The jobs' parts of a result or a ranking stand under their own names."""
    if isinstance(value, HoldsParts):
        names = *(name for name in vars(value) if name != "parts"), *value.shown_parts
        return {name: _with_named_parts(getattr(value, name)) for name in names}
    is_of_holders = isinstance(value, tuple | list) and value and isinstance(value[0], HoldsParts)
    return list(map(_with_named_parts, cast(Sequence[object], value))) if is_of_holders else value


def show(value: T, as_text: Callable[[T], None], as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        as_text(value)


def print_done(value: object, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        print(printable(sentence))


def print_ranking(ranking: "Ranking", as_json: bool, details: bool = False) -> None:
    from stand.reports.terminal.ranking import show_ranking

    show(ranking, partial(show_ranking, details=details), as_json)


def check_junit(path: Path | None) -> None:
    """Before the work, so that none is done for a file that would then be refused."""
    if path:
        Output.JUNIT.require_place(path)


def print_location(results: Sequence["Result"]) -> None:
    if results[0].path:
        folder = results[0].path.parent
        print_aside(f"Report: {folder / 'report.html'}")


def print_aside(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr)


def finish_ranking(ranking: "Ranking", junit: Path | None, must_finish: bool) -> NoReturn:
    from stand.decision.outcome import entrants_of

    finish(entrants_of(ranking), junit, must_finish, ranking.decision)


def finish_decision(decision: "Decision") -> NoReturn:
    finish((), None, decision=decision)


def finish(
    entrants: Sequence["Entrant"],
    junit: Path | None,
    must_finish: bool = True,
    decision: "Decision | None" = None,
    home: Path = Path("results"),
) -> NoReturn:
    """`home` is the results folder, where the entrants lie in none."""
    from stand.decision.outcome import exit_code

    if junit:
        from stand.reports.junit import write_junit
        from stand.store.results import results_folder

        stored = (results_folder(each.run.path) for each in entrants if each.run.path)
        write_junit(junit, next(stored, home), entrants, decision)
    raise typer.Exit(exit_code(decision, entrants, must_finish))
