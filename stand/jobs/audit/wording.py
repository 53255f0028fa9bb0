"""An audit in words."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.common.text import counted, percent, printable
from stand.evaluation.labels.suspects import SuspectKind
from stand.jobs.audit.records import Audit, Effect, Suspect
from stand.reports.notebook import parts_shown, rows_shown
from stand.reports.tables.table import Table, text
from stand.reports.terminal.console import say, show_answer
from stand.reports.wording.answer import status_line
from stand.reports.wording.checks import as_argument

_MOST_SUSPECTS_SHOWN = 10
_HEADINGS = {
    SuspectKind.COPY: "Copies",
    SuspectKind.WRONG_LABEL: "Filed under {0}, but looks like {1}",
    SuspectKind.SAME_PERSON: "{0} and {1} look like one person",
    SuspectKind.BLANK: "A blank image",
    SuspectKind.TINY: "A tiny image",
    SuspectKind.SEVERAL_FACES: "Several faces",
    SuspectKind.FAILED: "No algorithm can use it",
    SuspectKind.OUTLIER: "Unlike the other photos of {0}",
}
_TYPICAL = "; one person's photos typically score {typical:.3g} ({who})."
_EVIDENCE = {
    SuspectKind.WRONG_LABEL: "It scores {other:.3g} with {1}, and only {own:.3g} with {0}"
    + _TYPICAL,
    SuspectKind.SAME_PERSON: "These two photos score {other:.3g}" + _TYPICAL,
    SuspectKind.OUTLIER: "It scores at best {own:.3g} with {0}" + _TYPICAL,
    SuspectKind.BLANK: "It is all one colour, or nearly so.",
    SuspectKind.TINY: "It has {size[0]} × {size[1]} pixels; the usual shorter side is {usual}.",
}


def with_evidence(suspect: Suspect) -> Suspect:
    return replace(suspect, evidence=_evidence(suspect))


def _evidence(suspect: Suspect) -> str:
    facts, who = suspect.facts, next(iter(suspect.algorithms), "")
    if "frr_without" in facts:
        return (
            f"These two photos score {facts['other']:.3g} ({who}), and would alone set the "
            f"threshold for a FAR of {percent(facts['far'])} or less."
        )
    if suspect.kind is SuspectKind.FAILED:
        who = "Every algorithm" if suspect.algorithms[1:] else who
        return f"{who} failed on it: {facts['cause'].rstrip('.')}."
    if suspect.kind is SuspectKind.SEVERAL_FACES:
        why = "none is plainly the main one" if facts["unclear"] else "the wrong one may be taken"
        return f"It shows {counted(facts['faces'], 'face')}, and {why}."
    if suspect.kind is not SuspectKind.COPY:
        return _EVIDENCE[suspect.kind].format(*suspect.subjects, who=who, **facts)
    picture = (
        "The same picture" if facts["equal"] else "The same picture, resaved, mirrored or cropped,"
    )
    if suspect.subjects[1:]:
        mend = "The first is rightly filed." if suspect.likely else "Check whom it shows."
        return f"{picture} stands under {len(suspect.subjects)} subjects. {mend}"
    if facts["leaked"]:
        return f"{picture} is both a reference and a test, which flatters every algorithm."
    return f"{picture} counts {len(suspect.images)} times."


def heading(suspect: Suspect) -> str:
    if suspect.to_join and not suspect.subjects[1:]:
        return "Listed as two people, but other pairs and the score say one"
    return _HEADINGS[suspect.kind].format(*suspect.subjects)


def particulars(suspect: Suspect, with_effect: bool = True) -> list[str]:
    lines = [suspect.evidence]
    if len(suspect.algorithms) > 1:
        lines[0] += f" {len(suspect.algorithms)} algorithms agree: {', '.join(suspect.algorithms)}."
    lines += (f"Also: {_evidence(other)}" for other in suspect.also)
    if suspect.effect and with_effect:
        lines.append(
            f"If {'joined' if suspect.to_join else 'left out'}, {_effect(suspect.effect)}."
        )
    return lines


def listing(suspect: Suspect) -> str:
    return "The list acts on it" if suspect.likely else "To act on it, remove its # in the list"


def summary(
    suspects: Sequence[Suspect],
    images: int,
    effect: Effect | None,
    file: Path | None,
    partly: bool,
    command: str,
) -> str:
    among = f"among {counted(images, 'image')}"
    if not suspects:
        return f"No suspects {among}{', but not everything could be checked' if partly else ''}."
    text = f"{counted(len(suspects), 'suspect')} {among}."
    if effect:
        acted = counted(sum(suspect.likely for suspect in suspects), "likely one")
        text += f" If you act on the {acted}, {_effect(effect)}."
    return (
        f"{text} Look at them before you decide: twins are two people. Edit {file}, then run: "
        f"`{command} --exclude{as_argument(str(file))}`"
    )


def _effect(effect: Effect) -> str:
    if effect.new_frr is None:
        return f"{effect.algorithm} has no usable threshold"
    if effect.frr is None:
        return (
            f"{effect.algorithm} has a usable threshold, {effect.new_threshold}, with FRR "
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


def show_audit(audit: Audit, details: bool) -> None:
    listed = audit.findings[: None if details else _MOST_SUSPECTS_SHOWN]
    for number, suspect in enumerate(listed, start=1):
        say(
            printable(f"{number}. {heading(suspect)}: {', '.join(suspect.images)}"),
            "bold",
        )
        for line in (*particulars(suspect), f"{listing(suspect)}."):
            say(f"   {printable(line)}")
    if rest := len(audit.findings) - len(listed):
        say(f"--details shows {rest:,} more.", "dim")
    for note in audit.notes:
        say(note, "yellow")
    if listed or audit.notes:
        say()
    if audit.decision:
        show_answer(status_line(audit.decision))
    say(audit.answer, "bold")


@parts_shown.register
def _audit_in_a_notebook(audit: Audit) -> Sequence[str | Table]:
    return [audit.answer, *parts_shown(list(audit.findings)), *audit.notes]


@rows_shown.register
def _suspects_in_a_notebook(_: Suspect, suspects: Sequence[Suspect]) -> Sequence[Table]:
    images = text("images", lambda suspect: ", ".join(suspect.images))
    return [Table.of("", suspects, text("kind"), images, text("evidence"))]
