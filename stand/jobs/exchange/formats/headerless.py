"""What the columns of a score file mean when no header says, judged by what they hold."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from stand.common.errors import StandError
from stand.common.numbers import cell_value
from stand.common.text import name_key
from stand.data.tables import (
    is_labels,
    parse_label,
)
from stand.jobs.exchange.formats.lines import has_fractions

ASK = "Name them with --columns, as in --columns reference,test,label,score (- passes over one)."
_BOB = {
    4: ("reference_subject", "test_subject", "test", "score"),
    5: ("reference_subject", "reference", "test_subject", "test", "score"),
}


def infer_column_roles(
    path: Path, line: int, columns: list[Sequence[str]], keyed: bool
) -> list[str]:
    """Each column's role, where only one reading makes sense."""
    width = len(columns)
    if keyed and width in (1, 3):
        if found := _around_score(columns, None):
            return found
    elif width == 1:
        raise StandError(
            f"{path}, line {line} has a score and no label. Give files of bare scores as "
            "--genuine and --impostor, or name the file of labels with --key."
        )
    elif width == 2:
        labels = [mostly_labels(column) for column in columns]
        return ["score", "label"] if labels == [False, True] else ["label", "score"]
    else:
        labelled = [at for at, column in enumerate(columns) if is_labels(column)]
        trials = [(at, roles) for at in labelled if (roles := _around_score(columns, at))]
        trials = [(at, roles) for at, roles in trials if _agrees(columns, roles)]
        bob = width in _BOB and _is_bobs(columns)
        # bob's third column names tests, and a name is never only a label's two words.
        if len(trials) == 1 and (not bob or trials[0][0] >= 2):
            return trials[0][1]
        if bob and not trials:
            return list(_BOB[width])
        if width == 3 and not labelled:
            raise StandError(
                f"{path}, line {line} has two names and a score, but no label. Name the file that "
                "says which pairs are genuine with --key. If the names are people's, give "
                "--columns reference-subject,test-subject,score."
            )
        # A mistyped label is best named by its line.
        for at in (at for at, column in enumerate(columns) if mostly_labels(column)):
            if at not in labelled and (roles := _around_score(columns, at)):
                return roles
    raise StandError(f"The {width} columns of {path} cannot be told apart. {ASK}")


def _around_score(columns: list[Sequence[str]], label: int | None) -> list[str] | None:
    """The score is the one other column of numbers, or of fractions. The rest are names."""
    samples = {at: [*map(cell_value, c[:1000])] for at, c in enumerate(columns) if at != label}
    numeric = [at for at, values in samples.items() if 2 * values.count(None) < len(values)]
    if len(numeric) > 1:
        numeric = [at for at in numeric if has_fractions(columns[at])]
    if len(numeric) != 1 or len(samples) > 3:
        return None
    names = iter(("reference", "test") if len(samples) == 3 else ("",))
    return [
        "label" if at == label else "score" if at in numeric else next(names)
        for at in range(len(columns))
    ]


def _agrees(columns: list[Sequence[str]], roles: list[str]) -> bool:
    """Whether no pair of names has both labels, and nothing is an impostor of itself."""
    if "test" not in roles:
        return True
    first, second, labels = (columns[roles.index(role)] for role in ("reference", "test", "label"))
    meaning = {cell: parse_label(cell) for cell in set(labels)}
    said = set(zip(first, second, map(meaning.get, labels), strict=True))
    return not any(a == b or (a, b, True) in said for a, b, genuine in said if not genuine)


def _is_bobs(columns: list[Sequence[str]]) -> bool:
    """A trial list with a few self-pairs would pass for one in which few people have a test."""
    claimed, real = columns[0], columns[-3]
    tested = {
        name
        for name, other in set(zip(claimed, real, strict=True))
        if name_key(name) == name_key(other)
    }
    two_words = any(1 < len(set(column)) <= 3 < len(column) / 2 for column in columns[-2:])
    if len(set(columns[-1])) == 1 and has_fractions(columns[-2]):
        return False
    return bool(tested) and not (two_words and 2 * len(tested) < len(set(claimed)))


def mostly_labels(column: Sequence[str]) -> bool:
    counts = Counter(column).most_common(20)
    return sum(count for cell, count in counts if parse_label(cell) is not None) > 0.8 * len(column)
