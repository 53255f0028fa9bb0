"""What a verification finds, and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from stand.common.text import counted, first_few
from stand.model.decision import Check, Decision, Status
from stand.model.facts import Facts
from stand.reports.terminal.console import show_answer
from stand.reports.wording.answer import Answer, Line, lines_of, status_line
from stand.reports.wording.checks import describe

_LIMITS_OF_A_DIGEST = (
    "A digest is no signature: whoever forges a result can give it a new one, and a new sheet."
)


class VerifyCode(StrEnum):
    DIGEST = "digest"
    SHEET = "sheet"
    FIGURES = "figures"
    IMAGES = "images"
    MODELS = "models"
    AS_STATED = "as-stated"


@dataclass(frozen=True, kw_only=True)
class Verification:
    """The `decision` says whether the result is what it claims, and `verdict` what that is."""

    answer: str = ""
    decision: Decision
    verdict: Decision | None
    command: str | None


@dataclass(frozen=True)
class Digest(Facts):
    digest: str
    intact: bool | None


class SheetState(StrEnum):
    MATCHES = "matches"
    EDITED = "edited"
    OF_ANOTHER_RESULT = "of-another-result"
    UNSEALED = "unsealed"


@dataclass(frozen=True)
class Sheet(Facts):
    path: Path
    state: SheetState


@dataclass(frozen=True)
class Figures(Facts):
    """The first of `count` that differ. `version` is that of the result, if it is not this one."""

    differing: Sequence[str]
    count: int
    version: str | None


@dataclass(frozen=True)
class NoScores(Facts):
    error: str


@dataclass(frozen=True)
class Files(Facts):
    """The first of `count` that differ, among those that were `found` `of` all."""

    differing: Sequence[str]
    count: int
    found: int
    of: int


@dataclass(frozen=True)
class AsStated(Facts):
    parts: Sequence[str]


def show_verification(found: Verification) -> None:
    if found.verdict:
        status = status_line(found.verdict)
        show_answer(status._replace(word=f"Its finding is {status.label}."))
    show_answer(answer_of_verification(found))


def answer_of_verification(found: Verification) -> Answer:
    status, lines = found.decision.status, lines_of(found.decision)
    if found.command:
        lines.append(Line(None, f"It was made by: {found.command}"))
    if status is Status.PASS:
        lines.append(Line(None, _LIMITS_OF_A_DIGEST))
    what = "agrees with its scores" if status is Status.PASS else "is not what it claims to be"
    word = "VERIFIED" if status is Status.PASS else "NOT VERIFIED"
    return Answer(status, f"The result of {found.decision.algorithm} {what}", (), lines, word)


@describe.register
def _digest(facts: Digest, *_: object) -> str:
    if facts.intact is None:
        return f"Its release stored no digest, so an edit may not show. Today it is {facts.digest}."
    if facts.intact:
        return f"It is as it was written. Compare its digest with the signed sheet: {facts.digest}"
    return "The XML file has been changed since it was written."


@describe.register
def _sheet(facts: Sheet, *_: object) -> str:
    return (
        f"{facts.path} "
        + {
            SheetState.MATCHES: "is as it was written, and is of this result.",
            SheetState.EDITED: "has been changed since it was written.",
            SheetState.OF_ANOTHER_RESULT: "was written for another result than this.",
            SheetState.UNSEALED: "has no digest, and cannot be checked.",
        }[facts.state]
    )


@describe.register
def _figures(facts: Figures, *_: object) -> str:
    if facts.count:
        return (
            f"{counted(facts.count, 'figure does', 'figures do')} not follow from the scores: "
            f"{first_few(facts.differing, 2, facts.count)}."
        )
    if facts.version:
        return (
            "Its thresholds and error counts follow from the scores. Its other figures are stand "
            f"{facts.version}'s."
        )
    return "Every figure of the scores comes out the same again."


@describe.register
def _no_scores(facts: NoScores, *_: object) -> str:
    return facts.error


@describe.register
def _files(facts: Files, check: Check, _: str) -> str:
    noun, options = (
        ("image", "--reference and --test")
        if check.code is VerifyCode.IMAGES
        else ("model file", "--models")
    )
    if facts.count:
        return (
            f"{counted(facts.count, f'{noun} differs', f'{noun}s differ')} from what was tested: "
            f"{first_few(facts.differing, of=facts.count)}."
        )
    if not facts.found:
        return f"None of its {counted(facts.of, noun)} is at hand. To check them, give {options}."
    missing = f"; {facts.of - facts.found:,} more are not at hand" if facts.found < facts.of else ""
    return f"{counted(facts.found, f'{noun} is', f'{noun}s are')} as tested{missing}."


@describe.register
def _as_stated(facts: AsStated, *_: object) -> str:
    return f"Only a new run can check {' and '.join(facts.parts)}."
