"""Erasing a person from a results folder."""

from pathlib import Path
from typing import Annotated

from stand.api.public import Config, PathLike, public
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.common.options import Option
from stand.evaluation.evaluation import Evaluations
from stand.jobs.forget.erasure import Erasure
from stand.jobs.forget.folder import Traces
from stand.model.result import UNREADABLE
from stand.project import Project
from stand.store.outputs import REPORT_FILE
from stand.store.results import load_folder, writing_to


@public("forget")
def forget(
    project: Project,
    /,
    person: Annotated[str, Option("As the results name them.", "PERSON", is_argument=True)],
    *,
    yes: Annotated[bool, Option("Do not ask first.")] = False,
    out: PathLike | None = None,
    config: Config = None,
) -> Erasure:
    """Say what the results folder holds of a person and, with `yes`, erase it. No input changes."""
    if not (project.out.is_dir() and person.strip()):
        raise StandError(f'{project.out} holds nothing of "{person}". Check the name and --out.')
    with writing_to(project.out, ()):
        traces, page = Traces(project.out, person), project.out / REPORT_FILE
        found = traces.changed or traces.removed or traces.person.image_count
        if not traces.was_begun and (not found or traces.person.is_a_word_in_others_paths):
            raise StandError(f'{project.out} holds nothing of "{person}". Check the spelling.')
        # A page that may have been edited is the user's, and stays as it is.
        has_page, left = page in traces.removed, tuple(traces.left())
        changed = sorted(traces.changed) + ([page] if has_page else [])
        removed = sorted(traces.removed - {page})
        if yes:
            with traces.erasing():
                if has_page:
                    _renew(page, project)
    return Erasure(person, traces.person.image_count, tuple(changed), tuple(removed), left, yes)


def _renew(page: Path, project: Project) -> None:
    results = load_folder(project.out)
    if any(result.status != UNREADABLE for result in results):
        refresh_report(project.out, project, Evaluations())
    else:
        page.unlink()
