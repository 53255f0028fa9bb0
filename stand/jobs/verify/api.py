"""Checking a result that someone else made."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from stand.api.finding import find_run
from stand.api.public import Config, OneResult, PathLike, ProtocolName, public
from stand.common.errors import StandError
from stand.common.options import Option
from stand.data.images.clips import is_frame
from stand.data.images.places import folders_of
from stand.jobs.verify import checks as verifying
from stand.jobs.verify.wording import (
    AsStated,
    Files,
    NoScores,
    Verification,
    VerifyCode,
    answer_of_verification,
)
from stand.model.decision import Check, Decision, Status, worst
from stand.model.entries import ATTACKS
from stand.project import Project
from stand.scores.stored import OpenScores
from stand.store.results import results_folder, scores_path
from stand.store.scores import verify as verify_scores


@public("verify")
def verify(
    project: Project,
    /,
    result: OneResult,
    *,
    reference: Annotated[
        PathLike | None, Option("Your copy of the references.", "DIR", default="the run's")
    ] = None,
    test: Annotated[
        PathLike | None, Option("Your copy of the tests.", "DIR", default="the run's")
    ] = None,
    models: Annotated[PathLike | None, Option("Your copies of the model files.", "DIR")] = None,
    sheet: Annotated[
        PathLike | None, Option("Its sheet to sign.", "FILE", default="sheet.html beside it")
    ] = None,
    protocol: ProtocolName = None,
    config: Config = None,
) -> Verification:
    """Work a result's figures out again from its scores, and check the files that are at hand."""
    for folder in filter(None, (reference, test, models)):
        if not Path(folder).is_dir():
            raise StandError(f"{folder} is not a folder. Check the path.")
    verdict = None
    run = find_run(result, project, protocol)
    try:
        for name in run.score_files:
            verify_scores(scores_path(run, name))
        check, verdict = verifying.figures(run, OpenScores().of(run))
    except StandError as error:
        if not scores_path(run).is_file():
            raise
        check = Check(VerifyCode.FIGURES, Status.FAIL, NoScores(str(error)), limit=True)
    if check.status is not Status.PASS or run.was_edited:
        verdict = None
    tests, references = folders_of(run.setup, run.path) or (Path(), Path())
    folders = (
        Path(test or tests),
        Path(reference or (test if tests == references else None) or references),
    )
    homes = (
        [Path(models)] if models else [project.home, results_folder(run.path or project.out).parent]
    )
    checks = [verifying.digest(run), *verifying.sheet(run, Path(sheet) if sheet else None)]
    checks += [check, *verifying.images(run, folders), *verifying.models(run, homes)]
    named: dict[str, PathLike | None] = {
        VerifyCode.IMAGES: test or reference,
        VerifyCode.MODELS: models,
    }
    for each in checks:
        if named.get(each.code) and isinstance(each.facts, Files) and not each.facts.found:
            raise StandError(
                f"{named[each.code]} holds none of the result's {each.code}. Check the path."
            )
    stated = {
        "the times": run.timings,
        "the fault tree's scores": run.fault_tree,
        "the attacks' scores": run.attacks and not run.probe_set(ATTACKS),
        "the clips": any(is_frame(Path(test.image)) and not test.clip for test in run.tests),
    }
    if taken := [name for name, part in stated.items() if part]:
        checks.append(Check(VerifyCode.AS_STATED, Status.PASS, AsStated(taken)))
    decision = Decision(worst(checks), tuple(checks), run.algorithm)
    found = Verification(decision=decision, verdict=verdict, command=run.setup.command)
    return replace(found, answer=str(answer_of_verification(found)))
