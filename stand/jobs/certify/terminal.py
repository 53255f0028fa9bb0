"""Certificates and their plans in the terminal."""

from collections.abc import Iterable

from stand.common.text import counted, percent, printable
from stand.jobs.certify import tables
from stand.jobs.certify.certificate import TrialPlan
from stand.jobs.certify.counts import counts_table
from stand.jobs.certify.wording import certificate_conditions, certificate_verdict, judged_score
from stand.model.result import Result
from stand.reports.terminal.console import say, show_table


def show_certificates(results: Iterable[Result]) -> None:
    verdicts = []
    for result in results:
        if (certificate := result.certification) is None:
            verdicts.append(f"{result.algorithm} could not finish. {result.reason}")
            continue
        score = f"F{certificate.beta:g} is {judged_score(certificate)}"
        say(
            f"Certificate of {result.algorithm}: {score}, and the target {certificate.f_target:g}",
            "bold",
        )
        say(f"{certificate_conditions(certificate)}\n")
        for table_of in (tables.trials_table, counts_table, tables.cuts_table):
            show_table(table_of(certificate))
        picture = next((trial.picture for trial in certificate.drawn if trial.picture), None)
        if picture and result.path:
            say(f"Pictures of the wrong answers: {(result.path.parent / picture).parent}\n")
        verdicts.append(certificate_verdict(result.algorithm, certificate))
    for verdict in verdicts:
        say(printable(verdict), "bold")


def show_trial_plan(plan: TrialPlan) -> None:
    show_table(tables.trial_plan_table(plan))
    say(
        f"F{plan.beta:g} ≥ {plan.f_target:g} needs a chance of a right answer of at least "
        f"{plan.minimum_chance:.6f}. To show it with {percent(plan.confidence)} confidence takes "
        f"{counted(plan.trials, 'trial')} with at most {counted(plan.allowed, 'wrong answer')}.",
        "bold",
    )
