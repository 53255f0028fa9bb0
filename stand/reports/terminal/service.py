"""A policy, a monitored log and a verified result."""

from stand.common.text import percent
from stand.model.decision import Decision
from stand.model.deployment import Deployment
from stand.model.service import Monitoring, Verification
from stand.reports.tables import service as tables
from stand.reports.terminal.console import say, show_answer, show_table
from stand.reports.wording import service as words
from stand.reports.wording.answer import answer_of


def show_policy(policy: Deployment, decision: Decision) -> None:
    enrolled = policy.gallery if policy.basis or not policy.rates.by_pair else None
    show_table(tables.meanings_table(policy.scores, enrolled, policy.likelihood_ratio))
    say(f"{words.calibration_note(policy.likelihood_ratio)}\n", "dim")
    among = f", in a search of {policy.gallery:,} enrolled people" if policy.gallery else ""
    limit = f"The monitor fails only once the FPIR is over {percent(policy.fpir_max)}{among}."
    show_answer(answer_of(decision, [limit] if policy.fpir_max else []))


def show_monitoring(found: Monitoring) -> None:
    show_table(tables.traffic_table(found))
    show_table(tables.twice_table(found))
    show_answer(words.answer_of_monitoring(found))


def show_verification(found: Verification) -> None:
    if found.verdict:
        say("The result says:", "dim")
        show_answer(answer_of(found.verdict))
        say()
    show_answer(words.answer_of_verification(found))
