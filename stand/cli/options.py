"""Options that several commands share. None leaves the choice to stand.toml or the default."""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand, TyperGroup

from stand.common.errors import StandError
from stand.common.progress import notice


def _without_flag_types(parameters: list[Any]) -> list[Any]:
    """A flag takes no value, but Typer's help would show it with <bool>."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_flag_types(super().get_params(ctx))


_PANELS = {
    "Data": "reference test images pairs all_pairs labels distractors subject_level exclude "
    "strangers not_people skip_same",
    "Algorithms": "only plugins embeddings name metric mirror",
    "The question": "far_max gallery rates threshold protocol",
    "The door": "attempts frames_per_second rule references_per_person fuse quality_min quality "
    "detector tries attempts_per_day",
    "Limits": (
        "require frr_max group_ratio_max faults attacks baseline policy confidence as_measured"
    ),
    "Output": "out details faces junit as_json",
    "How to run": "config seed workers timeout scheduler no_cache no_install",
}


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        parameters = _without_flag_types(super().get_params(ctx))
        for title, names in _PANELS.items() if self.name in ("run", "compare") else ():
            for parameter in (each for each in parameters if each.name in names.split()):
                parameter.rich_help_panel = title
        return parameters

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that takes one value, the last counts. Say so, since the rest are lost."""
        given = Counter(word.partition("=")[0] for word in args)
        for option in self.params:
            if given[flag := option.opts[0]] > 1 and flag.startswith("--") and not option.multiple:
                notice(f"{flag} is given {given[flag]} times, and only the last counts.")
        for flag, value in pairwise(args):  # an empty path would be the current folder
            if flag.startswith("--") and flag != "--scheduler" and not value.strip():
                raise StandError(f"{flag} is given an empty value. Fill it in.")
        return super().parse_args(ctx, args)


def forwarded(arguments: dict[str, Any]) -> dict[str, Any]:
    """A command's options as the keywords of its function. --no-cache is `cache=False`."""
    keywords = {}
    for name, value in arguments.items():
        if name.startswith("no_"):
            keywords[name.removeprefix("no_")] = False if value else None
        elif name not in ("results", "as_json", "junit", "details"):
            keywords[name] = None if value == [] else value
    return keywords


def folder(text: str, default: str = "") -> Any:
    return Option(metavar="DIR", help=text, show_default=default or False)


def file(text: str, default: str = "") -> Any:
    return Option(metavar="FILE", help=text, show_default=default or False)


def rate(text: str, default: str = "") -> Any:
    return Option(metavar="RATE", help=text, show_default=default or False)


Reference = Annotated[Path | None, folder("The enrolled people's photos.", "reference_db")]
Test = Annotated[Path | None, folder("The photos to recognise.", "test_db")]
Plugins = Annotated[Path | None, folder("Your algorithms and perturbations.", "plugins")]
Out = Annotated[Path | None, folder("Where the results go.", "results")]
Config = Annotated[Path | None, file("The settings.", "stand.toml")]
Junit = Annotated[Path | None, file("Also write the verdicts as JUnit XML.")]
Only = Annotated[list[str] | None, Option(metavar="NAME", help="Just this algorithm; repeatable.")]
FarMax = Annotated[str | None, rate("The highest FAR to accept, as 0.01 or 1%.", "0.01")]
StoredFarMax = Annotated[str | None, rate("The highest FAR to accept.", "far_max, or as last run")]
FrrMax = Annotated[str | None, rate("The highest FRR to accept.")]
Rates = Annotated[str | None, Option(metavar="KIND", help="per-test, per-pair or open-set.")]
Protocol = Annotated[
    str | None,
    Option(metavar="KIND", help="identification, pairs or all-pairs.", show_default="the newest"),
]
Gallery = Annotated[str | None, Option(metavar="N", help="Answer for this many enrolled people.")]
At = Annotated[float | None, Option(metavar="T", help="Give the rates at this threshold.")]
GroupRatioMax = Annotated[
    float | None, Option(metavar="R", help="The worst group over the groups' mean.")
]
ReferencesPerPerson = Annotated[
    str | None, Option(metavar="1,3,5", help="Enrol this many photos; a list compares.")
]
Fuse = Annotated[str | None, Option(metavar="best,mean", help="How those photos are combined.")]
Rule = Annotated[
    list[str] | None,
    Option(
        metavar="any,K,mean,best-quality",
        help="Over an attempt's frames; a list compares.",
        show_default="any",
    ),
]
QualityMin = Annotated[
    list[str] | None, Option(metavar="MEASURE=VALUE", help="Ignore poorer frames; repeatable.")
]
QualityFile = Annotated[Path | None, file("Measures of each image's quality, such as OFIQ's.")]
Detector = Annotated[
    Path | None, file("A YuNet model, for measures of the face.", "the algorithm's")
]
Tries = Annotated[
    int | None, Option(metavar="T", help="Also give the rates of a visit of T tries.")
]
AttemptsPerDay = Annotated[str | None, Option(metavar="N", help="Also give the errors of a day.")]
SubjectLevel = Annotated[
    int | None,
    Option(metavar="N", help="The level of folders that is the person.", show_default="1, the top"),
]
Exclude = Annotated[
    list[Path] | None, file("Leave out these images, and join these subjects; repeatable.")
]
Strangers = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Under this label, each image is someone else; repeatable."),
]
NotPeople = Annotated[
    list[str] | None, Option(metavar="NAME", help="Leave out this label or folder; repeatable.")
]
SkipSame = Annotated[
    str | None,
    Option(metavar="COLUMN", help="Skip genuine pairs that share this, such as a camera."),
]
Baseline = Annotated[
    Path | None, Option(metavar="RESULT", help="It must be no worse than this result.")
]
Require = Annotated[Path | None, file("It must meet this tender's clauses, in TOML.")]
Details = Annotated[bool, Option("--details", help="Show every event, FAR and group.")]
Seed = Annotated[int | None, Option(help="For all that is random.", show_default="0")]
Workers = Annotated[int | None, Option(help="Worker processes.", show_default="all cores")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="For each call of a plugin.", show_default="120")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither use nor keep finished work.")]
NoInstall = Annotated[bool, Option("--no-install", help="Build no plugin's environment.")]
Faces = Annotated[
    bool | None,
    Option("--faces/--no-faces", help="Whether the report has pictures.", show_default=False),
]
Confidence = Annotated[
    str | None, rate("How sure each bound is; 95% by default. The FAR must then be proved.")
]
AsMeasured = Annotated[
    bool | None, Option("--as-measured", help="Meet the limits on this data alone, with no proof.")
]
Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]

Results = Annotated[
    list[Path] | None,
    Argument(metavar="[RESULT]...", help="XML files, folders or names.", show_default="results"),
]
OneResult = Annotated[Path, Argument(metavar="RESULT", help="An XML file, or an algorithm's name.")]
TreeFile = Annotated[Path, Argument(metavar="FILE", help="The fault tree, in TOML.")]
PluginName = Annotated[str, Argument(metavar="NAME", help="The plugin's name.")]
