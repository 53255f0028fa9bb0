"""Breaking points in words, tables and charts."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from stand.common.text import percent
from stand.jobs.faults.perturbations.conditions import CONDITIONS
from stand.jobs.faults.stress.records import (
    BreakingPoint,
    Ladder,
    Stress,
    breaking_points,
    stressed,
)
from stand.model.answers import Ranking
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.tables.table import Column, Table, number, text

_FACE_METRES, _WALKING_SPEED = 0.15, 1.4
_OF_THE_CAMERA = {
    "small-face": "faces at least {:g} pixels wide",
    "motion-blur": "motion blur of at most {:g}% of a face's width",
    "defocus": "a circle of blur of at most {:g}% of a face's width",
    "dark": "at most {:g} stops less light than in these photos",
    "backlight": "faces underexposed by at most {:g} stops",
    "noise": "noise of at most {:g} grey levels",
    "compression": "a JPEG quality of at least {:g}",
}


def stress_table(ranking: Ranking) -> Table:
    """Conditions down, and algorithms across."""
    points = list(breaking_points(ranking))
    cells = {(each.algorithm, each.condition): each for each in points}

    def column(name: str) -> Column:
        return Column(name, lambda condition: cells.get((name, condition)), _cell)

    return Table.of(
        "The strength that each holds to / fails from",
        dict.fromkeys(each.condition for each in points),
        text("condition", str),
        text("unit", lambda condition: CONDITIONS[condition].unit),
        *map(column, stressed(ranking)),
    )


def _cell(point: BreakingPoint) -> str:
    ends = ("–" if end is None else f"{end:g}" for end in (point.holds_to, point.fails_from))
    return " / ".join(ends)


def stress_frame(ranking: Ranking) -> Table:
    return Table.of(
        "stress",
        breaking_points(ranking),
        *map(text, ("algorithm", "condition", "unit")),
        *map(number, ("holds_to", "fails_from")),
        text("gives_way"),
        number("lets_in_at"),
    )


def stress_lines(ranking: Ranking) -> Iterator[str]:
    parts, points = stressed(ranking), list(breaking_points(ranking))
    sure = "is measured to" if ranking.requirements.as_measured else "is proved to"
    for name, part in parts.items():
        yield (
            f"{name} holds while it {sure} turn away at most {percent(part.frr_max)} at the "
            f"threshold {part.threshold}. On clean photos it turns away {percent(part.clean_frr)}."
        )
    yield from _sturdier(parts)
    for name in parts:
        own = [each for each in points if each.algorithm == name]
        if lost := [each.condition for each in own if each.gives_way == "detector"]:
            others = ", and elsewhere the match" * any(each.gives_way == "match" for each in own)
            yield f"For {name}, the detector gives way first under {', '.join(lost)}{others}."
        elif any(each.gives_way for each in own):
            yield f"For {name}, the match gives way first: the detector still finds the faces."
        if mixed_up := [each.condition for each in own if each.gives_way == "false matches"]:
            yield f"Warning: {name} fails under {', '.join(mixed_up)} by taking people for others."
        both = (p for p in own if p.lets_in_at and p.condition not in mixed_up)
        if open_doors := [f"{p.condition} {p.lets_in_at:g}" for p in both]:
            yield (
                f"Warning: {name} takes people for others more often than its limit allows, if "
                f"they enrol and try under {', '.join(open_doors)}. Enrol from good photos."
            )
    if ranking.winner in parts:
        yield from _advice(ranking.winner, parts[ranking.winner])


def _sturdier(parts: Mapping[str, Stress]) -> Iterator[str]:
    """One is where it holds at a strength at which the other fails."""
    for (first, ours), (second, theirs) in permutations(parts.items(), 2):
        others = {each.condition: each for each in theirs.ladders}
        where = [
            each.condition
            for each in ours.ladders
            if each.holds_to is not None and (other := others.get(each.condition))
            if other.fails_from is not None
            and _place(each, each.holds_to) >= _place(other, other.fails_from)
        ]
        if where:
            yield f"{first} is sturdier than {second} under {', '.join(where)}."


def _place(ladder: Ladder, strength: float) -> float:
    """It grows with the harshness."""
    rungs = CONDITIONS[ladder.condition].ladder
    return strength if rungs[0] < rungs[-1] else -strength


def _advice(name: str, part: Stress) -> Iterator[str]:
    held = {each.condition: each.holds_to for each in part.ladders if each.holds_to is not None}
    asks = {key: text.format(held[key]) for key, text in _OF_THE_CAMERA.items() if key in held}
    if blur := held.get("motion-blur"):
        shutter = _WALKING_SPEED / (_FACE_METRES * blur / 100)
        asks["motion-blur"] += f" (1/{shutter:.0f} s for someone who walks past)"
    if asks:
        yield f"For {name}, ask of the camera: {'; '.join(asks.values())}."
        yield "Each was tested alone, so leave a margin where they come together."
    if unproved := [
        e.condition for e in part.ladders if e.holds_to is None and e.rungs[0].status == "unproved"
    ]:
        yield (
            f"Nothing is proved under {', '.join(unproved)}, not even at the mildest. Test more "
            "people, or add --as-measured for what these photos show."
        )


def stress_charts(ranking: Ranking) -> dict[str, Chart]:
    """One for each condition, with a line for each algorithm in the style of its rank."""
    parts, charts = stressed(ranking), {}
    limits = {part.frr_max for part in parts.values()}
    for condition, kind in CONDITIONS.items():
        tried = [
            (style, name, part, each)
            for style, (name, part) in enumerate(parts.items())
            for each in part.ladders
            if each.condition == condition
        ]
        strengths = {rung.strength for *_, each in tried for rung in each.rungs} | {*kind.ladder}
        ladder = sorted(strengths, reverse=kind.ladder[0] > kind.ladder[-1])
        series = [
            Series(
                name,
                [0, *(ladder.index(rung.strength) + 1 for rung in each.rungs)],
                [part.clean_frr, *(rung.rejected / rung.tests for rung in each.rungs)],
                ["clean"]
                + [
                    f"{r.rejected:,} of {r.tests:,} at {r.strength:g}, {r.no_face:,} with no face"
                    for r in each.rungs
                ],
                style,
            )
            for style, name, part, each in tried
        ]
        if series:
            names = ["clean", *(f"{strength:g}" for strength in ladder)]
            x = Axis(f"{condition} ({kind.unit})", -0.3, len(names) - 0.7, names=names)
            y = Axis("turned away", -0.03, 1.03, shares=True)
            charts[condition] = Chart(
                series, x, y, y_rule=min(limits) if len(limits) == 1 else None
            )
    return charts


def parts_of_page(page: Page) -> list[PagePart]:
    samples: dict[str, list[tuple[str, str]]] = {}
    for run in page.ranking.runs:
        for each in part.ladders if (part := run.part(Stress)) else ():
            for verb, rung in (
                ("holds", each.at(each.holds_to)),
                ("fails", each.at(each.fails_from)),
            ):
                if rung and (picture := page.album.stored(run.path, rung.picture)):
                    caption = f"{run.algorithm} {verb} at {rung.strength:g}"
                    samples.setdefault(each.condition, []).append((caption, picture))
    context = {
        "stress_table": stress_table(page.ranking),
        "stress_lines": list(stress_lines(page.ranking)),
        "stress_charts": stress_charts(page.ranking),
        "samples": samples,
    }
    link = "breaking-points", "Breaking points"
    return [
        PagePart(Place.FIGURES, "faults/stress/tested.html", context),
        PagePart(Place.BEFORE_GROUPS, "faults/stress/stress.html", context, link),
    ]
