"""A diff in words."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from stand.common.text import counted, percent
from stand.model.changes import Change, Diff
from stand.reports.wording.checks import line_of
from stand.reports.wording.phrases import rate_names, terms_of, value_of


def worded_diff(diff: Diff) -> Diff:
    def worded(change: Change) -> Change:
        old, new = map(_FIGURES[change.what], change.figures or ())
        return replace(change, old=old, new=new)

    kinds = ("images", "people", "groups", "events")
    changes: dict[str, Any] = {kind: tuple(map(worded, getattr(diff, kind))) for kind in kinds}
    return replace(diff, answer="\n  ".join(_lines(diff)), **changes)


def _lines(diff: Diff) -> Iterator[str]:
    assert diff.decision
    point, (verdict, *doubts) = diff.new_point, map(line_of, diff.decision.checks)
    yield f"{diff.new}: {verdict}"
    yield from doubts
    if diff.threshold_given:
        yield f"That is at the given threshold {point.printed_threshold}."
    else:
        terms = terms_of(point.rates, point.far_max or 0, point.gallery)
        yield f"That is the {terms}, as measured."
    if diff.tested:
        yield "That gallery is beyond the data, so the verdict rests on the tested one."
    if overlap := list(_overlap(diff.overlap)):
        yield f"The data differ, so this compares {', and '.join(overlap)}."
    if not diff.changed:
        yield "No test has changed its outcome."
        return
    if diff.margin is not None:
        yield f"Chance explains a change of up to {diff.margin * 100:.2g} points (95% confidence)."
    if (kept := diff.at_old_threshold) and kept.threshold not in (None, point.threshold):
        far, frr = rate_names(kept.rates, kept.gallery)
        yield (
            f"At the old threshold {kept.printed_threshold} it has {far} "
            f"{value_of(kept.accepts)} and {frr} {percent(kept.frr)}."
        )


def _overlap(overlap: dict[str, Any]) -> Iterator[str]:
    for noun in ("pair", "test", "reference"):
        if counts := overlap.get(f"{noun}s"):
            shared, before, after = counts
            yield f"only the {counted(shared, noun)} that they share (of {before:,} and {after:,})"
    if count := overlap.get("relabelled"):
        yield f"both by the new labels, which differ for {counted(count, 'image')}"
    if count := overlap.get("repainted"):
        yield f"{counted(count, 'photo')} by name alone, since the files have changed"


def _image(fared: dict[str, Any]) -> str:
    errors = [counted(fared[f"{k}s"], f"false {k}") for k in ("reject", "accept") if fared[f"{k}s"]]
    score = fared["score"]
    best = "no score" if score is None else f"best {fared['whose']} score {score:.4g}"
    return f"{', '.join(errors) or 'right'} ({best})"


_FIGURES: dict[str, Callable[[Any], str]] = {
    "image": _image,
    "person": lambda errors: counted(errors, "error"),
    "group": lambda rates: f"FRR {percent(rates['frr'])}, FAR {percent(rates['far'])}",
    "event": lambda tested: f"{percent(tested[0])} recognised, {tested[1]}",
}
