"""Writing the page, and reading back what an earlier one was about."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from lxml import etree
from markupsafe import Markup, escape

from stand._version import __version__
from stand.analysis.evaluation import Evaluations
from stand.common.files import replacing
from stand.common.text import counted, moment, percent
from stand.data.images.places import folders_of, path_of
from stand.model.answers import Ranking
from stand.model.decision import Decision, Status
from stand.model.quality import Quality
from stand.model.result import EXCLUDED, now
from stand.model.suspects import Audit
from stand.reports.charts import contents
from stand.reports.html import sections, svg
from stand.reports.html.explorer import explorer
from stand.reports.html.glossary import Glossary
from stand.reports.html.pictures import Album
from stand.reports.tables import certificates, changes, points, service
from stand.reports.tables import quality as quality_tables
from stand.reports.tables import ranking as tables
from stand.reports.wording import answer, audit, groups, trees
from stand.reports.wording import certificates as certificate_words
from stand.reports.wording.checks import as_argument
from stand.reports.wording.service import calibration_note
from stand.store.audits import lines_for
from stand.store.findings import load_finding
from stand.store.results import results_folder

_TEMPLATES = Path(__file__).with_name("templates")
_FOLDERS = r"(?:[A-Za-z]:\\+|/)(?:[^\s/\\<>]+[/\\]+)+"
_HEAD_BYTES = 1 << 16


class Scope(NamedTuple):
    """The algorithms that a page's decision is among, if not all, and whether it shows faces."""

    algorithms: tuple[str, ...] = ()
    faces: bool = True


def scope_of(path: Path) -> Scope:
    """A command that only adds to the page keeps these."""
    if not path.is_file():
        return Scope()
    with path.open("rb") as file:
        head = etree.HTML(b"<html>" + file.read(_HEAD_BYTES), etree.HTMLParser(encoding="utf-8"))
    named = head.iterfind(".//meta[@name='stand-algorithm']")
    faces = head.find(".//meta[@name='stand-no-faces']") is None
    return Scope(tuple(each.get("content", "") for each in named), faces)


def write_page(
    path: Path,
    ranking: Ranking,
    decision: Decision,
    scope: Scope,
    evaluations: Evaluations,
    deployments: sections.Deployments,
    found: Audit | None = None,
    errors: int | None = None,
    sheet: bool = False,
) -> None:
    """`errors` is how many of each algorithm's worst errors of each kind the page holds."""
    album, parts, chosen = Album(scope.faces), [], None
    for run, standing in zip(ranking.runs, ranking.standings, strict=True):
        is_chosen = run.algorithm == decision.algorithm
        usual = sections.ERRORS_OF_THE_CHOSEN if is_chosen else sections.ERRORS_IN_SIGHT
        most = usual if errors is None else errors
        parts.append(
            sections.Section(
                evaluations.of(run),
                standing,
                ranking.requirements,
                album,
                most,
                deployments,
                is_chosen,
            )
        )
        chosen = parts[-1] if is_chosen else chosen
    quality = (
        load_finding(Quality, results_folder(ranking.results[0].path or path))
        if ranking.results
        else None
    )
    judged = next(
        (
            run
            for run in ranking.runs
            if quality and (run.algorithm, run.created) == (quality.algorithm, quality.created)
        ),
        None,
    )
    earlier = [s.algorithm for s in ranking.standings if s.algorithm not in scope.algorithms]
    remarks = []
    if scope.algorithms and earlier:
        command = f"`stand report{as_argument(decision.folder)}`"
        remarks = [f"This is about the latest run. To decide among all below: {command}"]
    page = (
        _environment(album, _without_paths(ranking, found, path))
        .get_template("report.html")
        .stream(
            ranking=ranking,
            answer=answer.answer_of(decision, remarks)
            if ranking.standings or ranking.unranked
            else None,
            scope=scope,
            decision=decision,
            sheet=sheet,
            sections=parts,
            chosen=chosen,
            explorer=explorer(ranking, parts),
            conditions=sections.conditions_of(parts, album),
            certified=[run for each in ranking.results for run in each.runs if run.certification],
            diffs=sorted(
                ranking.diffs,
                key=lambda d: (d.decision and d.decision.status is Status.PASS, not d.changed),
            ),
            audit=found,
            quality=quality if judged else None,
            quality_run=judged,
            excluded=[e.image for e in chosen.run.left_out if e.outcome == EXCLUDED]
            if chosen
            else [],
            made=now(),
        )
    )
    with replacing(path) as draft:
        page.dump(str(draft), encoding="utf-8")


def _without_paths(ranking: Ranking, found: Audit | None, page: Path) -> Callable[[Any], Any]:
    """A page is passed on, and should not say where things lie on this machine."""
    places = [page, *(run.path for run in ranking.results if run.path)]
    folders = [path.absolute().parent for path in places]
    folders += [each for run in ranking.runs for each in folders_of(run.setup, run.path) or ()]
    folders += map(path_of, found.folders if found else ())
    # Named one by one, since they may hold spaces.
    homes = {Path.cwd(), Path.home(), *(folder.parent for folder in folders)}
    known = sorted((f"{home}{os.sep}" for home in homes if home.name), key=len, reverse=True)
    pattern = re.compile(rf"""(?<![^\s"'(\[=])(?:{"|".join([*map(re.escape, known), _FOLDERS])})""")

    def shortened(value: Any) -> Any:
        plain = type(value) is str and not value.startswith("data:image/")
        return pattern.sub("", value) if plain else value

    return shortened


def _environment(album: Album, shortened: Callable[[Any], Any]) -> jinja2.Environment:
    def prose(text: str) -> Markup:
        """Messages put commands in backquotes."""
        return Markup(re.sub(r"`(stand [^`]+)`", r"<code>\1</code>", str(escape(shortened(text)))))

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern="stand-%s.cache"),
        autoescape=True,
        finalize=shortened,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {"percent": percent, "counted": counted, "day": _day, "prose": prose}
    environment.globals |= {
        "charts": contents,
        "svg": svg,
        "tables": tables,
        "points": points,
        "service": service,
        "calibration_note": calibration_note,
        "quality_tables": quality_tables,
        "changes": changes,
        "certificates": certificates,
        "words": answer,
        "audit_words": audit,
        "certificate_words": certificate_words,
        "group_words": groups,
        "trees": trees,
        "lines_for": lines_for,
        "glossary": Glossary(),
        "album": album,
        "in_sight": sections.ERRORS_IN_SIGHT,
        "version": __version__,
    }
    return environment


def _day(stamp: str) -> str:
    return f"{moment(stamp)} UTC"
