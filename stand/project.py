"""The project: folders and settings, resolved once from defaults, stand.toml and options."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    ValidationError,
    model_validator,
)

from stand.common.errors import StandError, suggestion
from stand.common.numbers import error_rate, share
from stand.common.validation import checked_arguments, read_toml, refusal
from stand.model.kinds import Rates

SETTINGS_FILE = Path("stand.toml")
MOST_WORKERS = 1024
MOST_GALLERY = 10**10
MOST_SEED = 2**32 - 1
_FOLDERS = ("reference", "test", "plugins", "out", "faults", "distractors")


@dataclass(frozen=True)
class Conditions:
    """What a detector is certified against."""

    beta: float = 2.0
    iou: float = 0.5
    f_target: float = 0.9
    confidence: float = 0.95
    allowed: int = 0
    min_score: float | None = None
    seed: int = 0
    label: str | None = None
    voc_origin: int = 0

    def __post_init__(self) -> None:
        if not 1 < self.beta <= 1000:
            raise StandError(
                f"beta is {self.beta:g}, but it must exceed 1 (and be at most 1000): the trial "
                "count takes a miss to cost more than a false alarm. The usual value is 2."
            )
        if not 0 <= self.iou <= 1:
            raise StandError(
                f"The IoU criterion is {self.iou:g}, but an overlap lies between 0 and 1. "
                "The usual value is 0.5."
            )
        if not 0 <= self.allowed <= 1_000_000:
            raise StandError(f"allowed is {self.allowed}; give a count from 0 to 1,000,000.")
        if self.min_score is not None and not math.isfinite(self.min_score):
            raise StandError(f"min_score is {self.min_score}; give a number, or leave it out.")
        if self.voc_origin not in (0, 1):
            raise StandError(f"voc_origin is {self.voc_origin}; pixels are counted from 0 or 1.")
        check_seed(self.seed)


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


class Project(BaseModel):
    """The settings of one command. Each field but `file` and `threshold` is a key of stand.toml."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    file: Path = SETTINGS_FILE
    reference: Path = Path("reference_db")
    test: Path = Path("test_db")
    plugins: Path = Path("plugins")
    out: Path = Path("results")
    faults: Path | None = None
    only: tuple[str, ...] = ()
    far_max: float = 0.01
    frr_max: float | None = None
    rates: Annotated[Rates, BeforeValidator(Rates.named)] = Rates.PER_TEST
    gallery: int | None = None
    distractors: Path | None = None
    references_per_person: tuple[int, ...] = ()
    fuse: Literal["best", "mean"] | None = None
    group_ratio_max: float | None = None
    threshold: float | None = None
    subject_pattern: str | None = None
    subject_level: int | None = None
    exclude: tuple[Path, ...] = ()
    seed: int = 0
    workers: int | None = None
    timeout: float = 120.0
    scheduler: str | None = None
    cache: bool = True
    cache_limit: ByteSize = ByteSize(10**10)
    install: bool = True
    environments: dict[str, Environment] = {}
    algorithms: dict[str, dict[str, Any]] = {}
    certify: dict[str, Any] = {}

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        check_seed(self.seed)
        if self.workers is not None and not 1 <= self.workers <= MOST_WORKERS:
            raise StandError(f"workers is {self.workers}; give a number from 1 to {MOST_WORKERS}.")
        if self.gallery is not None and not 1 <= self.gallery <= MOST_GALLERY:
            raise StandError(f"gallery is {self.gallery}; give from 1 to {MOST_GALLERY:,} people.")
        if min(self.references_per_person, default=1) < 1 or len(self.references_per_person) > 20:
            raise StandError("references_per_person takes up to 20 counts of 1 or more, as 1,3,5.")
        if self.group_ratio_max is not None and not self.group_ratio_max >= 1:
            raise StandError(f"group_ratio_max is {self.group_ratio_max:g}; give 1 or more.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise StandError(f"The threshold is {self.threshold}; give a number.")
        if self.subject_level is not None and self.subject_level < 1:
            raise StandError(f"subject_level is {self.subject_level}; the top folders are level 1.")
        if not self.timeout > 0:
            raise StandError(f"timeout is {self.timeout:g}; give a number of seconds above 0.")
        if self.states("plugins") and not self.plugins.is_dir():
            raise StandError(f"The plugins folder {self.plugins} does not exist. Check the path.")
        return self

    @property
    def home(self) -> Path:
        """Workers start here, so the relative paths in plugins' settings do too."""
        return self.file.parent.absolute()

    @property
    def stated_rates(self) -> Rates | None:
        return self.rates if self.states("rates") else None

    def states(self, key: str) -> bool:
        """Whether stand.toml or an option gave this setting."""
        return key in self.model_fields_set

    def conditions(self, **options: Any) -> Conditions:
        where = f"{self.file}: [certify]"
        stored = checked_arguments(Conditions, _as_typed(self.certify), where)
        return Conditions(**stored | _as_typed(options))


def load_project(config: Path | str | None, **options: Any) -> Project:
    """Defaults, overridden by the settings file, overridden by the `options` that are not None."""
    file = SETTINGS_FILE if config is None else Path(config)
    stored = _as_typed(read_toml(file)) if config is not None or file.exists() else {}
    keys = Project.model_fields.keys() - {"file", "threshold"}
    for key in stored:
        if key not in keys:
            raise StandError(f'{file} has the unknown key "{key}". {suggestion(key, keys)}')
        if key in _FOLDERS and isinstance(stored[key], str):
            stored[key] = file.parent / Path(stored[key]).expanduser()
    if isinstance(listed := stored.get("exclude"), list | tuple):
        stored["exclude"] = [
            file.parent / each if isinstance(each, str) else each for each in listed
        ]
    given = _as_typed(options)
    if given.get("rates") == Rates.PER_PAIR:
        if "gallery" in given:
            raise StandError("Per-pair rates do not depend on the gallery. Leave one option out.")
        stored.pop("gallery", None)
    try:
        return Project(file=file, **stored | given)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        where = key if key in given else f'{file}: "{key}"'
        raise refusal(where, (stored | given)[key], first["msg"]) from None


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise StandError(f"seed is {seed}; give a whole number from 0 to {MOST_SEED}.")


def _as_typed(values: dict[str, Any]) -> dict[str, Any]:
    """Read what people type: "1%" for a share, and one name for a list of names."""
    values = {key: value for key, value in values.items() if value is not None}
    for key in values.keys() & {"far_max", "frr_max"}:
        values[key] = error_rate(values[key], key)
    for key in values.keys() & {"f_target", "confidence"}:
        values[key] = share(values[key], key, zero=False, one=False)
    if isinstance(size := values.get("gallery"), str):  # such as 5,000
        values["gallery"] = re.sub(r"[, _](?=[0-9]{3}\b)", "", size)
    if isinstance(counts := values.get("references_per_person"), str | int):
        values["references_per_person"] = re.split(r"[,; ]+", str(counts).strip())
    for key in ("only", "exclude"):
        if isinstance(values.get(key), str | Path):
            values[key] = (values[key],)
    return values
