"""A policy and a monitored log in the terminal."""

from stand.common.text import percent
from stand.jobs.service.policy_record import Deployment
from stand.jobs.service.records import Monitoring
from stand.jobs.service.wording import answer_of_monitoring
from stand.model.decision import Decision
from stand.model.requirements import CONFIDENCE
from stand.reports.tables.limits import calibration_note, meanings_table
from stand.reports.tables.table import Column, Table, count, exact, rate, text
from stand.reports.terminal.console import say, show_answer, show_table
from stand.reports.wording.answer import answer_of
from stand.reports.wording.phrases import bounds_note

_LATEST_WEEKS = 26


def show_policy(policy: Deployment, decision: Decision) -> None:
    enrolled = policy.gallery if policy.basis or not policy.rates.by_pair else None
    show_table(meanings_table(policy.scores, enrolled, policy.likelihood_ratio))
    say(f"{calibration_note(policy.likelihood_ratio)}\n", "dim")
    among = f", in a search of {policy.gallery:,} enrolled people" if policy.gallery else ""
    limit = f"The monitor fails only once the FPIR is over {percent(policy.fpir_max)}{among}."
    show_answer(answer_of(decision, [limit] if policy.fpir_max else []))


def show_monitoring(found: Monitoring) -> None:
    show_table(traffic_table(found))
    show_table(twice_table(found))
    show_answer(answer_of_monitoring(found))


def traffic_table(found: Monitoring) -> Table:
    old = [part for part in found.parts if part.column == "week"][:-_LATEST_WEEKS]
    latest = f", of the latest {_LATEST_WEEKS} weeks" if old else ""
    return Table.of(
        f"Searches{latest}; {bounds_note(CONFIDENCE)}",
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
