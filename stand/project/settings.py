"""Every setting, declared once: its name, type, default and help, and how it is read.

Each is a key of stand.toml. It is also an option of each command whose function names it.
"""

import math
import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from stand.common.columns import LABEL_ROLES, PAIR_ROLES, VECTOR_ROLE, chosen_columns
from stand.common.errors import StandError
from stand.common.numbers import error_rate, share
from stand.common.options import Option, Panel
from stand.model.kinds import Rates
from stand.model.records import Named
from stand.model.requirements import Tender
from stand.project.policies import rule_named
from stand.project.tender import sheet_lines

USUAL_RESULTS = Path("results")
LFW_PEOPLE = 5749
LFW = Path("lfw")
"""As a crowd it means the public set. A folder of that name is given by its whole path."""
MOST_WORKERS, MOST_GALLERY, MOST_SEED = 1024, 10**10, 2**32 - 1


def _filled(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, str) and not value.strip():
        raise StandError(f'{info.field_name} is empty. Name it, or write "." for this folder.')
    return value


def _as_list(value: Any) -> list[Any]:
    """One name stands for a list of it, and a name may be a number."""
    listed = value if isinstance(value, list | tuple) else [value]
    return [str(each) if type(each) is int else each for each in listed]


def _split(value: Any) -> list[str]:
    return [part for each in _as_list(value) for part in re.split(r"[,; ]+", str(each).strip())]


def _floors(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [f"{name}={str(least).strip('[]()')}" for name, least in value.items()]
    return _as_list(value)


def _ungrouped(value: Any) -> Any:
    """Such as 5,000."""
    return re.sub(r"[, _](?=[0-9]{3}\b)", "", value) if isinstance(value, str) else value


def _error_rate(value: Any, info: ValidationInfo) -> float:
    return error_rate(value, str(info.field_name))


def _confidence(value: Any) -> float:
    return share(value, "confidence", zero=False, one=False)


_Path = Annotated[Path, BeforeValidator(_filled)]
_Names = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
_Count = Annotated[int, BeforeValidator(_ungrouped)]
_ErrorRate = Annotated[float, BeforeValidator(_error_rate)]


class Environment(BaseModel):
    """A plugin's own Python: one that exists, or one to build with these requirements."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    python: str | None = None
    requires: tuple[str, ...] | None = None

    @model_validator(mode="after")
    def _check_one(self) -> Self:
        if (self.python is None) == (self.requires is None):
            raise ValueError('give either python = "PATH" or requires = [...]')
        return self


class Settings(BaseModel):
    """Where the data is, and how to run."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    reference: Annotated[_Path, Option("The enrolled people's photos.", "DIR", Panel.DATA)] = Path(
        "reference_db"
    )
    test: Annotated[_Path, Option("The photos to recognise.", "DIR", Panel.DATA)] = Path("test_db")
    distractors: Annotated[
        _Path | None,
        Option("Also enrol these absent people: photos, or vectors.", "PATH", Panel.DATA),
    ] = None
    crowd: Annotated[
        _Path | None,
        Option("Strangers who try the door: lfw, photos, or vectors.", "lfw|PATH", Panel.DATA),
    ] = None
    columns: Annotated[
        dict[str, str],
        BeforeValidator(partial(chosen_columns, roles=(*LABEL_ROLES, VECTOR_ROLE, *PAIR_ROLES))),
        Option(
            "Your tables' own headers, as subject=Name.", "ROLE=NAME,…", Panel.DATA, typed_as=str
        ),
    ] = {}
    subject_pattern: str | None = None
    subject_level: Annotated[
        int | None,
        Option("The level of folders that is the person.", "N", Panel.DATA, "1, the top"),
    ] = None
    exclude: Annotated[
        tuple[Path, ...],
        BeforeValidator(_as_list),
        Option("Leave out these images, and join these subjects; repeatable.", "FILE", Panel.DATA),
    ] = ()
    strangers: Annotated[
        _Names,
        Option("Under this label, each image is someone else; repeatable.", "NAME", Panel.DATA),
    ] = ()
    not_people: Annotated[
        _Names, Option("Leave out this label or folder; repeatable.", "NAME", Panel.DATA)
    ] = ()
    skip_same: Annotated[
        str | None,
        Option("Skip genuine pairs that share this, such as a camera.", "COLUMN", Panel.DATA),
    ] = None

    plugins: Annotated[
        _Path, Option("Your algorithms and perturbations.", "DIR", Panel.ALGORITHMS)
    ] = Path("plugins")
    only: Annotated[
        _Names, Option("Just this algorithm; repeatable.", "NAME", Panel.ALGORITHMS)
    ] = ()
    environments: dict[str, Environment] = {}
    algorithms: dict[str, dict[str, Any]] = {}

    attempts: Annotated[
        Literal["folders", "frigate", "videos"] | None,
        Option("Which tests are one approach.", "folders|frigate|videos", Panel.DOOR),
    ] = None
    frames_per_second: Annotated[
        float, Field(gt=0, le=60), Option("To take from videos.", "N", Panel.DOOR)
    ] = 2
    quality: Annotated[
        _Path | None,
        Option("Measures of each image's quality, such as OFIQ's.", "FILE", Panel.DOOR),
    ] = None
    detector: Annotated[
        _Path | None,
        Option("A YuNet or SCRFD model, for finding faces.", "FILE", Panel.DOOR, "the algorithm's"),
    ] = None

    faults: Annotated[
        _Path | None, Option("A fault tree to pass, or its generated folder.", "FILE", Panel.LIMITS)
    ] = None
    attacks: Annotated[
        _Path | None, Option("Prints, replays or masks: KIND/PERSON/image.", "DIR", Panel.LIMITS)
    ] = None
    certify: dict[str, Any] = {}

    out: Annotated[_Path, Option("Where the results go.", "DIR", Panel.OUTPUT)] = USUAL_RESULTS
    seed: Annotated[int, Option("For all that is random.", "N", Panel.RUNNING)] = 0
    workers: Annotated[int | None, Option("Worker processes.", "N", Panel.RUNNING, "all cores")] = (
        None
    )
    timeout: Annotated[
        float, Option("For each call of a plugin.", "SECONDS", Panel.RUNNING, "120")
    ] = 120.0
    scheduler: Annotated[
        str | None, Option("Run on this Dask cluster.", "ADDRESS", Panel.RUNNING)
    ] = None
    cache: Annotated[
        bool, Option("Neither use nor keep finished work.", panel=Panel.RUNNING, flag="--no-cache")
    ] = True
    cache_limit: ByteSize = ByteSize(10**10)
    install: Annotated[
        bool, Option("Build no plugin's environment.", panel=Panel.RUNNING, flag="--no-install")
    ] = True

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        check_seed(self.seed)
        if self.workers is not None and not 1 <= self.workers <= MOST_WORKERS:
            raise StandError(f"workers is {self.workers}; give a number from 1 to {MOST_WORKERS}.")
        if self.subject_level is not None and self.subject_level < 1:
            raise StandError(f"subject_level is {self.subject_level}; the top folders are level 1.")
        if not self.timeout > 0:
            raise StandError(f"timeout is {self.timeout:g}; give a number of seconds above 0.")
        if "plugins" in self.model_fields_set and not self.plugins.is_dir():
            raise StandError(f"The plugins folder {self.plugins} does not exist. Check the path.")
        return self


class StatedRequirements(BaseModel):
    """What is asked of an algorithm. What the user leaves open comes from the stored run."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    far_max: Annotated[
        _ErrorRate | None,
        Option(
            "The highest FAR to accept, as 0.01 or 1%.",
            "RATE",
            Panel.QUESTION,
            "1%, or as the stored run had it",
        ),
    ] = None
    gallery: Annotated[
        _Count | None, Option("Answer for this many enrolled people.", "N", Panel.QUESTION)
    ] = None
    rates: Annotated[
        Annotated[Rates, BeforeValidator(Rates.named)] | None,
        Option("per-test, per-pair or open-set.", "KIND", Panel.QUESTION),
    ] = None
    # It is in one algorithm's units, so stand.toml has no such key.
    threshold: Annotated[
        float | None, Option("Test one algorithm at this threshold.", "T", Panel.QUESTION)
    ] = None

    references_per_person: Annotated[
        tuple[int, ...],
        BeforeValidator(_split),
        Option("Enrol this many photos; a list compares.", "1,3,5", Panel.DOOR),
    ] = ()
    fuse: Annotated[
        tuple[Literal["best", "mean"], ...],
        BeforeValidator(_split),
        Option("How those photos are combined.", "best,mean", Panel.DOOR),
    ] = ()
    rule: Annotated[
        tuple[Annotated[str, BeforeValidator(rule_named)], ...],
        BeforeValidator(_split),
        Option(
            "Over an attempt's frames; a list compares.",
            "any,K,mean,best-quality",
            Panel.DOOR,
            "any",
        ),
    ] = ()
    quality_min: Annotated[
        tuple[str, ...],
        BeforeValidator(_floors),
        Option("Ignore poorer frames; repeatable.", "MEASURE=VALUE", Panel.DOOR),
    ] = ()
    tries: Annotated[
        Annotated[int, Field(ge=1, le=100)] | None,
        Option("Also give the rates of a visit of T tries.", "T", Panel.DOOR),
    ] = None
    attempts_per_day: Annotated[
        Annotated[int, Field(ge=1), BeforeValidator(_ungrouped)] | None,
        Option("Also give the errors of a day.", "N", Panel.DOOR),
    ] = None

    frr_max: Annotated[
        _ErrorRate | None, Option("The highest FRR to accept.", "RATE", Panel.LIMITS)
    ] = None
    group_ratio_max: Annotated[
        float | None, Option("The worst group over the groups' mean.", "R", Panel.LIMITS)
    ] = None
    require: Annotated[
        Tender | None,
        Option("It must meet this tender's clauses, in TOML.", "FILE", Panel.LIMITS, typed_as=Path),
    ] = None
    confidence: Annotated[
        Annotated[float, BeforeValidator(_confidence)] | None,
        Option(
            "How sure each bound is; 95% by default. The FAR must then be proved.",
            "RATE",
            Panel.LIMITS,
        ),
    ] = None
    as_measured: Annotated[
        bool | None,
        Option(
            "Meet the limits on this data alone, with no proof.",
            panel=Panel.LIMITS,
            flag="--as-measured",
        ),
    ] = None

    sheet: Annotated[tuple[Named, ...], BeforeValidator(sheet_lines)] = ()
    faces: Annotated[
        bool | None, Option("Whether the report has pictures.", panel=Panel.OUTPUT)
    ] = None

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        counts = self.references_per_person
        if self.gallery is not None and not 1 <= self.gallery <= MOST_GALLERY:
            raise StandError(f"gallery is {self.gallery}; give from 1 to {MOST_GALLERY:,} people.")
        if min(counts, default=1) < 1:
            raise StandError("references_per_person takes counts of 1 or more, as in 1,3,5.")
        if self.group_ratio_max is not None and not self.group_ratio_max >= 1:
            raise StandError(f"group_ratio_max is {self.group_ratio_max:g}; give 1 or more.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise StandError(
                f"The threshold is {self.threshold}. Give a number in the algorithm's own units."
            )
        if self.confidence is not None and self.confidence < 0.5:
            raise StandError(f"confidence is {self.confidence:g}. Give 0.5 or more, as in 0.95.")
        if self.confidence and self.as_measured:
            raise StandError(
                "confidence judges limits on their bounds, and as_measured on the measured rates. "
                "Leave one out."
            )
        return self


DECLARED = Settings.model_fields | StatedRequirements.model_fields


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise StandError(f"seed is {seed}; give a whole number from 0 to {MOST_SEED}.")
