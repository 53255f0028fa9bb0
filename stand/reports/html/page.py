"""Writing the page, and reading back what an earlier one was about."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from lxml import etree
from markupsafe import Markup, escape

from stand._version import __version__
from stand.common.text import counted, moment, percent
from stand.data.images.places import folders_of
from stand.evaluation.evaluation import Evaluations
from stand.model.answers import Ranking
from stand.model.decision import Decision
from stand.model.entries import EXCLUDED
from stand.model.result import now
from stand.registry import jobs
from stand.reports.charts import contents
from stand.reports.html import sections, svg
from stand.reports.html.explorer import explorer
from stand.reports.html.glossary import Glossary
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.html.pictures import Album
from stand.reports.tables import limits as service
from stand.reports.tables import points
from stand.reports.tables import ranking as tables
from stand.reports.tables.limits import calibration_note
from stand.reports.wording import answer, groups
from stand.reports.wording.checks import as_argument
from stand.reports.wording.door import door_rules, pipeline_of
from stand.store.outputs import Output
from stand.store.results import results_folder
from stand.store.seals import BLANK, sealed

_TEMPLATES = Path(__file__).with_name("templates"), Path(__file__).parents[2] / "jobs"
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
    judge: sections.Judge,
    errors: int | None = None,
    sheet: bool = False,
    finding: object = None,
) -> None:
    """`errors` is how many of each algorithm's worst errors of each kind the page holds."""
    album, asked, shown = Album(scope.faces), ranking.requirements, []
    for run, standing in zip(ranking.runs, ranking.standings, strict=True):
        is_chosen = run.algorithm == decision.algorithm
        usual = sections.ERRORS_OF_THE_CHOSEN if is_chosen else sections.ERRORS_IN_SIGHT
        most = usual if errors is None else errors
        shown.append(
            sections.Section(
                run, evaluations.of(run), standing, asked, album, most, judge, is_chosen
            )
        )
    chosen = next((section for section in shown if section.is_chosen), None)
    home = results_folder(next((run.path for run in ranking.results if run.path), path))
    parts = list(chain(*jobs().page_parts(page=Page(ranking, shown, album, home, finding))))
    remarks = []
    if scope.algorithms and any(s.algorithm not in scope.algorithms for s in ranking.standings):
        command = f"`stand report{as_argument(decision.folder)}`"
        remarks = [f"This is about the latest run. To decide among all below: {command}"]
    left_out = chosen.run.left_out if chosen else ()
    context = {
        "ranking": ranking,
        "answer": (
            answer.answer_to_sign(decision) if sheet else answer.answer_of(decision, remarks)
        )
        if ranking.standings or ranking.unranked
        else None,
        "scope": scope,
        "decision": decision,
        "sheet": sheet,
        "sections": shown,
        "chosen": chosen,
        "warnings": _warnings_of(chosen, shown) if chosen else [],
        "explorer": explorer(ranking, shown),
        "excluded": [entry.image for entry in left_out if entry.outcome == EXCLUDED],
        "made": now(),
    }
    environment = _environment(album, _without_paths(ranking, parts, path))

    def of_jobs(place: Place) -> Markup:
        own = (part for part in parts if part.place == place)
        return Markup(
            "".join(environment.get_template(p.template).render(context, **p.context) for p in own)
        )

    def links_of_jobs(place: Place) -> list[tuple[str, str, bool]]:
        return [(*part.link, True) for part in parts if part.link and part.place == place]

    template = environment.get_template("report.html")
    text = template.render(context, of_jobs=of_jobs, links_of_jobs=links_of_jobs).encode()
    with Output.REPORT.writing(path, home) as draft:
        draft.write_bytes(sealed(text))


def write_own_page(path: Path, template: str, context: Mapping[str, Any], album: Album) -> None:
    """A job's page that stands beside the report. Its `template` extends frame.html."""
    environment = _environment(album, _shortening([path.absolute().parent]))
    text = environment.get_template(template).render(context, made=now())
    with Output.REPORT.writing(path, path.parent) as draft:
        draft.write_bytes(text.encode())


def _without_paths(ranking: Ranking, parts: Sequence[PagePart], page: Path) -> Callable[[Any], Any]:
    places = [page, *(run.path for run in ranking.results if run.path)]
    folders = [path.absolute().parent for path in places]
    folders += [each for run in ranking.runs for each in folders_of(run.setup, run.path) or ()]
    return _shortening(folders + [folder for part in parts for folder in part.folders])


def _shortening(folders: Sequence[Path]) -> Callable[[Any], Any]:
    """A page is passed on, and should not say where things lie on this machine."""
    # Named one by one, since they may hold spaces.
    homes = {Path.cwd(), Path.home(), *(folder.parent for folder in folders)}
    known = sorted((f"{home}{os.sep}" for home in homes if home.name), key=len, reverse=True)
    pattern = re.compile(rf"""(?<![^\s"'(\[=])(?:{"|".join([*map(re.escape, known), _FOLDERS])})""")

    def shortened(value: Any) -> Any:
        plain = type(value) is str and not value.startswith("data:image/")
        return pattern.sub("", value) if plain else value

    return shortened


def _warnings_of(chosen: sections.Section, shown: list[sections.Section]) -> list[str]:
    """One that does not hold for every algorithm says whose it is."""
    shared = set(chosen.warnings).intersection(*(section.warnings for section in shown))
    return [
        text if text in shared else f"{chosen.run.algorithm}: {text}" for text in chosen.warnings
    ]


def _environment(album: Album, shortened: Callable[[Any], Any]) -> jinja2.Environment:
    def prose(text: str) -> Markup:
        """Messages put commands in backquotes. No line may break inside an option."""
        whole = re.sub(
            r"(?<![^\s`(])--[a-z-]+",
            r'<span class="option">\g<0></span>',
            str(escape(shortened(text))),
        )
        return Markup(re.sub(r"`(stand [^`]+)`", r"<code>\1</code>", whole))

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
    environment.filters["quoted"] = lambda name: as_argument(name).strip()
    environment.globals |= {
        "charts": contents,
        "svg": svg,
        "tables": tables,
        "points": points,
        "service": service,
        "calibration_note": calibration_note,
        "words": answer,
        "door_rules": door_rules,
        "pipeline_of": pipeline_of,
        "group_words": groups,
        "glossary": Glossary(),
        "album": album,
        "in_sight": sections.ERRORS_IN_SIGHT,
        "version": __version__,
        "blank_digest": BLANK,
    }
    return environment


def _day(stamp: str) -> str:
    return f"{moment(stamp)} UTC"
