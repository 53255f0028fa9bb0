"""Checking a result that someone else made."""

from dataclasses import replace
from pathlib import Path

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike
from stand.api.finding import Stored, find_run
from stand.common.errors import StandError
from stand.data.images.places import folders_of
from stand.decision import verifying
from stand.decision.checking import check_run
from stand.model.decision import Check, Code, Decision, Status, worst
from stand.model.service import Verification
from stand.project import load_project
from stand.reports.wording.service import answer_of_verification
from stand.store.results import results_folder, scores_path


def verify(
    result: Stored,
    *,
    reference: PathLike | None = None,
    test: PathLike | None = None,
    models: PathLike | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> Verification:
    """Work a result's figures out again from its scores, and check the files that are at hand."""
    for folder in filter(None, (reference, test, models)):
        if not Path(folder).is_dir():
            raise StandError(f"{folder} is not a folder. Check the path.")
    project, evaluations, verdict = load_project(config), Evaluations(), None
    run = find_run(result, project, protocol)
    try:
        check, comparisons = verifying.figures(run, evaluations.scores.of(run))
    except StandError as error:
        if not scores_path(run).is_file():
            raise
        check = Check(Code.FIGURES, Status.FAIL, {"error": str(error)}, limit=True)
    if check.status is Status.PASS:
        evaluations.scores.keep(run, comparisons)
        verdict = check_run(evaluations.of(run), run.setup, run.fault_tree, evaluations).decision()
    tests, references = folders_of(run.setup, run.path) or (Path(), Path())
    folders = (
        Path(test or tests),
        Path(reference or (test if tests == references else None) or references),
    )
    homes = (
        [Path(models)] if models else [project.home, results_folder(run.path or project.out).parent]
    )
    checks = [check, *verifying.images(run, folders), *verifying.models(run, homes)]
    named = {Code.IMAGES: test or reference, Code.MODELS: models}
    for each in checks:
        if named.get(each.code) and not each.facts["found"]:
            raise StandError(
                f"{named[each.code]} holds none of the result's {each.code}. Check the path."
            )
    stated = {
        "the times": run.timings,
        "the fault tree": run.fault_tree,
        "the attacks' scores": run.attacks,
    }
    if taken := [name for name, part in stated.items() if part]:
        checks.append(Check(Code.AS_STATED, Status.PASS, {"parts": taken}))
    decision = Decision(worst(checks), tuple(checks), run.algorithm)
    found = Verification(decision=decision, verdict=verdict, command=run.setup.command)
    return replace(found, answer=str(answer_of_verification(found)))
