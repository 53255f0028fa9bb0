"""A diff and the history, in words and tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from stand.common.text import counted, first_few, moment, percent
from stand.jobs.diff.records import Change, Diff, DiffCode, Trend
from stand.model.answers import PastRun
from stand.model.decision import Status
from stand.model.facts import Facts
from stand.model.result import COMPLETE
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.notebook import parts_shown, rows_shown
from stand.reports.tables.points import points_table
from stand.reports.tables.table import Column, Table, exact, share, text, verdict
from stand.reports.wording.checks import describe, line_of
from stand.reports.wording.limits import NAMES
from stand.reports.wording.phrases import kind_of, rate_names, terms_of, value_of

NAMES[DiffCode.BASELINE] = "the baseline"
_AS_TESTED = "Both with the tested gallery, on which the verdict rests"


@dataclass(frozen=True)
class AgainstBaseline(Facts):
    """`old` and `new` are FRRs. `broken` are the events of the fault tree that it now fails."""

    earns_a_tick = False  # a loss that may be chance is no good news

    verdict: Trend
    baseline: str
    old: float | None
    new: float | None
    old_far: float | None
    new_far: float | None
    at_tested_gallery: bool
    broken: Sequence[str]


@dataclass(frozen=True)
class NoBaseline(Facts):
    error: str


@dataclass(frozen=True)
class OldThreshold(Facts):
    threshold: str
    far: float
    frr: float | None
    old_frr: float | None
    lets_in: bool


@describe.register
def _baseline(facts: AgainstBaseline, *_: object) -> str:
    old, new = ("no threshold" if frr is None else percent(frr) for frr in (facts.old, facts.new))
    moved = f"the FRR stays at {old}" if old == new else f"the FRR goes from {old} to {new}"
    if facts.old is None and facts.new is None:
        moved = "neither has a threshold within the limit"
    if facts.new_far is not None:
        moved += f", and the FAR from {percent(facts.old_far)} to {percent(facts.new_far)}"
    if facts.broken:
        broken = first_few([f'"{event}"' for event in facts.broken])
        moved = f"it no longer passes {broken} in the fault tree"
    lead = {
        Trend.TOO_CLOSE: f"Against {facts.baseline} it is too close to call",
        Trend.UNTESTABLE: f"There are too few people to test it against {facts.baseline}",
    }.get(facts.verdict, f"It is {facts.verdict} than {facts.baseline}")
    if facts.broken or facts.new_far is not None:
        return f"{lead}: {moved}."
    gallery = " with the tested gallery" if facts.at_tested_gallery else ""
    return f"{lead}: at one measured FAR{gallery}, {moved}."


@describe.register
def _no_baseline(facts: NoBaseline, *_: object) -> str:
    return f"It cannot be held to its baseline. {facts.error}"


@describe.register
def _old_threshold(facts: OldThreshold, *_: object) -> str:
    effect = f"turn away {percent(facts.frr)}, up from {percent(facts.old_frr)}"
    if facts.lets_in:
        effect = f"let in {percent(facts.far)}"
    return f"Do not keep the old threshold {facts.threshold}: it would {effect}."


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
        judged = diff.tested[1] if diff.tested else point
        terms = terms_of(judged.rates, judged.far_max or 0, judged.gallery)
        yield f"That is the {terms}, as measured."
    if (today := diff.in_service) and (same := diff.at_same_far) and same.threshold is not None:
        far, frr = rate_names(same.rates, same.gallery)
        if diff.changed or same.threshold != today.threshold:
            yield (
                f"In the place of the old one at {today.printed_threshold}, with its {far} of "
                f"{value_of(today.accepts)}, use the threshold {same.printed_threshold}. The {frr} "
                f"is then {percent(same.frr)}, and today {percent(today.frr)}."
            )
        if diff.old_point.far_max == today.far and diff.old_point.cost < today.cost:
            yield (
                f"The old one would get {percent(diff.old_point.frr)} by itself, at the threshold "
                f"{diff.old_point.printed_threshold}."
            )
    if diff.tested:
        yield f"A gallery of {point.gallery:,} is beyond the data, so the tested one decides."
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
            f"At the old threshold, {kept.printed_threshold}, it has {far} "
            f"{value_of(kept.accepts)} and {frr} {percent(kept.frr)}."
        )


def _overlap(overlap: dict[str, Any]) -> Iterator[str]:
    for noun in ("pair", "test", "reference"):
        if counts := overlap.get(f"{noun}s"):
            shared, before, after = counts
            yield f"only the {counted(shared, noun)} that they share (of {before:,} and {after:,})"
    if overlap.get("crowd"):
        yield "both without the crowd that only one has"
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


def diff_tables(diff: Diff) -> list[Table]:
    points = [(diff.old, diff.old_point), (diff.new, diff.new_point)]
    if diff.at_old_threshold:
        points.append((f"{diff.new} at the old threshold", diff.at_old_threshold))
    names, size = (diff.old, diff.new), diff.new_point.gallery
    title = f"Both with {size:,} enrolled" if size else "Both on the same tests"
    images = f"Tests that changed most: {diff.lost:,} got worse and {diff.gained:,} better"
    what = text("what", lambda change: f"{change.what}: {change.name}")
    return [
        _changes("What else differs", what, diff.differences),
        _changes(images, text("test", "name"), diff.images),
        _changes("People who changed most", text("person", "name"), diff.people),
        _changes("Groups, the largest loss first", text("group", "name"), diff.groups),
        _changes("Conditions, the largest loss first", text("event", "name"), diff.events),
        points_table(f"{title}, each at its measured threshold", points, "run"),
        *(
            [points_table(_AS_TESTED, [*zip(names, diff.tested, strict=True)], "run")]
            if diff.tested
            else ()
        ),
    ]


def history_table(runs: Sequence[PastRun]) -> Table:
    def kind(run: PastRun) -> str:
        return run.kind if run.status == COMPLETE else f"{run.kind}, {run.status}"

    return Table.of(
        counted(len(runs), "run"),
        runs,
        text("run", "name"),
        Column("made (UTC)", "created", moment, left=True),
        text("kind", kind),
        text("rates", lambda run: run.point and kind_of(run.point)),
        exact("threshold", lambda run: run.point and run.point.printed_threshold, optional=True),
        share("FAR", lambda run: run.point and run.point.far, optional=True),
        share("FRR", lambda run: run.point and run.point.frr, optional=True),
        verdict("tree or\ncertificate", "verdict", optional=True),
        *(Column(name, show=lambda digest: digest[:8], optional=True) for name in ("code", "data")),
    )


def _changes(title: str, first: Column, changes: Sequence[Change]) -> Table:
    return Table.of(title, changes, first, text("old"), text("new"))


def parts_of_page(page: Page) -> list[PagePart]:
    """Those that fail or have changed come first."""

    def interest(diff: Diff) -> tuple[bool, bool]:
        return bool(diff.decision and diff.decision.status is Status.PASS), not diff.changed

    context = {"diffs": sorted(page.ranking.diffs, key=interest), "diff_tables": diff_tables}
    return [
        PagePart(Place.AFTER_GROUPS, "diff/diff.html", context, ("diff", "Against the baseline"))
    ]


@parts_shown.register
def _diff_in_a_notebook(diff: Diff) -> Sequence[str | Table]:
    return [diff.answer, *reversed(diff_tables(diff))]


@rows_shown.register
def _history_in_a_notebook(_: PastRun, runs: Sequence[PastRun]) -> Sequence[Table]:
    return [history_table(runs)]
