"""Tables of quality measures, and of what to do about them."""

from stand.jobs.quality.records import DiscardCurve, Quality
from stand.reports.tables.table import Column, Table, count, share, text


def measures_table(found: Quality) -> Table:
    def area(curve: DiscardCurve) -> str:
        return f"{curve.area / curve.random:.0%}" if curve.random else "no errors"

    return Table.of(
        "Errors that remain while a measure discards up to 20% of the pairs, the poorest first. "
        "Discarding at random leaves 100%, and less is better",
        found.measures,
        text("measure", "name"),
        Column("missed matches", "fnmr", area),
        Column("false matches", "fmr", area, optional=True),
    )


def gate_costs_table(found: Quality) -> Table:
    costs = found.gate.discarded_by_group if found.gate and found.gate.worth_it else {}
    return Table.of(
        "Attempts that the gate leaves with no answer",
        costs.items(),
        text("group", 0),
        share("share", 1),
    )


def retakes_table(found: Quality) -> Table:
    return Table.of(
        "Enrolment photos to retake", found.retakes, text("photo", "image"), text("why", "reason")
    )


def sizes_table(found: Quality) -> Table:
    return Table.of(
        f"Single frames of enrolled people, by face width, at threshold {found.threshold}",
        found.sizes,
        text("pixels", lambda band: f"{band.smallest} to {band.largest}"),
        count("frames"),
        count("no face found", "no_face"),
        share("turned away", "frr"),
    )
