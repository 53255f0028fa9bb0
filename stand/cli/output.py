"""What commands print, and the codes with which they end."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

from stand.common.text import printable
from stand.store.outputs import Output

if TYPE_CHECKING:
    from stand.model.answers import Ranking
    from stand.model.result import Result

DONE, NOT_A_PASS, BAD_INPUT, UNFINISHED, INTERRUPTED = 0, 1, 2, 3, 130


def print_json(value: object) -> None:
    import orjson

    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    sys.stdout.buffer.write(orjson.dumps(value, default=printable, option=options))


def print_done(value: object, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        print(printable(sentence))


def print_ranking(ranking: "Ranking", as_json: bool, junit: Path | None, details: bool) -> None:
    from stand.reports.junit import write_junit
    from stand.reports.terminal import show_ranking

    if as_json:
        print_json(ranking)
    else:
        show_ranking(ranking, details)
    if junit:
        write_junit(junit, ranking.results, ranking)


def check_junit(path: Path | None) -> None:
    """Before the work, so that none is done for a file that would then be refused."""
    if path:
        Output.JUNIT.check(path)


def print_location(results: Sequence["Result"]) -> None:
    if results[0].path:
        folder = results[0].path.parent
        print_aside(f"Results are in {folder}; open {folder / 'report.html'}.")


def print_aside(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr)


def finish_by_cases(results: Sequence["Result"], ranking: "Ranking | None") -> NoReturn:
    from stand.reports.gates import cases

    finish((problem for result in results for _, problem, _ in cases(result, ranking)), results)


def finish(verdicts: Iterable[str | None], results: Sequence["Result"] = ()) -> NoReturn:
    if any(result.status != "complete" for result in results):
        raise typer.Exit(UNFINISHED)
    raise typer.Exit(DONE if set(verdicts) <= {"pass", None} else NOT_A_PASS)
