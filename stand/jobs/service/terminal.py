"""A policy and a monitored log in the terminal."""

from stand.common.text import percent
from stand.jobs.service.policy_record import Deployment
from stand.jobs.service.records import Monitoring
from stand.jobs.service.traffic import ALARM_CONFIDENCE
from stand.jobs.service.wording import answer_of_monitoring
from stand.model.decision import Decision
from stand.model.requirements import CONFIDENCE
from stand.reports.tables.table import Column, Table, count, exact, rate, text
from stand.reports.terminal.console import say, show_answer, show_table
from stand.reports.wording.answer import status_line
from stand.reports.wording.door import door_rules

_LATEST_WEEKS = 26


def show_policy(policy: Deployment, decision: Decision) -> None:
    for rule in door_rules(decision):
        say(f"  {rule}")
    if policy.fpir_max:
        say(f"  The limit for `stand monitor` is an FPIR of {percent(policy.fpir_max)}.")
    show_answer(status_line(decision))


def show_monitoring(found: Monitoring) -> None:
    show_table(traffic_table(found))
    show_table(twice_table(found))
    show_answer(answer_of_monitoring(found))


def traffic_table(found: Monitoring) -> Table:
    old = [part for part in found.parts if part.column == "week"][:-_LATEST_WEEKS]
    latest = f", of the latest {_LATEST_WEEKS} weeks" if old else ""
    return Table.of(
        f"Searches{latest}; upper bounds at {percent(CONFIDENCE)} confidence, lower "
        f"ones at {percent(ALARM_CONFIDENCE)}",
        [part for part in found.parts if part not in old],
        text("in", lambda part: f"{part.column} {part.value}"),
        count("searches"),
        exact("accepted", lambda part: percent(part.accepted / part.searches)),
        count("refused", lambda part: part.searches - part.accepted),
        Column("mean score", "score", "{:.4g}".format),
        rate("false matches, at least", "floor", optional=True),
        rate("estimated FPIR", "estimate", optional=True),
    )


def twice_table(found: Monitoring) -> Table:
    names = text("names", lambda each: " and ".join(each.people))
    columns = names, count("both match", "matches"), count("either is accepted", "searches")
    return Table.of("Perhaps enrolled twice", found.enrolled_twice, *columns)
