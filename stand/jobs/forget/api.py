"""Erasing a person from a results folder."""

from typing import Annotated

from stand.api.public import Config, PathLike, public
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.common.options import Option
from stand.evaluation.evaluation import Evaluations
from stand.jobs.forget.erasure import Erasure
from stand.jobs.forget.folder import Traces
from stand.project import Project
from stand.reports.html.page import scope_of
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
        found = traces.changes or traces.removed or traces.person.images
        if not found or traces.person.is_a_word_in_others_paths:
            raise StandError(f'{project.out} holds nothing of "{person}". Check the spelling.')
        changed, removed = sorted(traces.changes), sorted(traces.removed - {page})
        had_page, scope = page in traces.removed, scope_of(page)
        if yes:
            traces.erase()
            if had_page and load_folder(project.out):
                refresh_report(project.out, project, Evaluations(), scope=scope)
            elif had_page:
                page.unlink()
        changed += [page] if had_page else []
        left = tuple(traces.left())
    return Erasure(person, len(traces.person.images), tuple(changed), tuple(removed), left, yes)
