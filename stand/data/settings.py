"""stand.toml, and the options that override it."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from stand.common.errors import StandError, suggestion
from stand.common.numbers import error_rate, share
from stand.common.validation import checked_arguments, read_toml

Rates = Literal["per-test", "per-pair", "open-set"]
RATES: tuple[Rates, ...] = get_args(Rates)

SETTINGS_FILE = Path("stand.toml")
MOST_WORKERS = 1024
MOST_SEED = 2**32 - 1
_FOLDERS = ("reference", "test", "plugins", "out", "faults")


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


@dataclass(frozen=True)
class Settings:
    reference: Path = Path("reference_db")
    test: Path = Path("test_db")
    plugins: Path = Path("plugins")
    out: Path = Path("results")
    faults: Path | None = None
    only: tuple[str, ...] = ()
    far_max: float = 0.01
    frr_max: float | None = None
    rates: str = "per-test"
    subject_pattern: str | None = None
    seed: int = 0
    workers: int | None = None
    timeout: float = 120.0
    scheduler: str | None = None
    cache: bool = True
    algorithms: dict[str, dict[str, Any]] = field(default_factory=dict)
    certify: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_rates(self.rates)
        check_seed(self.seed)
        if self.workers is not None and not 1 <= self.workers <= MOST_WORKERS:
            raise StandError(f"workers is {self.workers}; give a number from 1 to {MOST_WORKERS}.")
        if not self.timeout > 0:
            raise StandError(f"timeout is {self.timeout:g}; give a number of seconds above 0.")


@dataclass(frozen=True)
class Project:
    """Settings, and the folder from which the relative paths in plugins' settings start."""

    settings: Settings
    home: Path
    file: Path
    stated: frozenset[str]
    """The settings that the file or an option gave."""

    def conditions(self, **options: Any) -> Conditions:
        where = f"{self.file}: [certify]"
        stored = checked_arguments(Conditions, _with_shares(self.settings.certify), where)
        return Conditions(**stored | _with_shares(options))


def load_project(config: Path | str | None, **options: Any) -> Project:
    """Defaults, overridden by the settings file, overridden by the `options` that are not None."""
    file = SETTINGS_FILE if config is None else Path(config)
    stored: dict[str, Any] = {}
    if config is not None or file.exists():
        stored = checked_arguments(Settings, _with_shares(read_toml(file)), str(file))
        stored |= {key: file.parent / stored[key].expanduser() for key in _FOLDERS if key in stored}
    given = _with_shares(options)
    given |= {key: Path(given[key]) for key in _FOLDERS if key in given}
    stated = stored | given
    if "plugins" in stated and not (folder := stated["plugins"]).is_dir():
        raise StandError(f"The plugins folder {folder} does not exist. Check the path.")
    settings = Settings(**stated)
    settings = replace(settings, only=tuple(settings.only))
    return Project(settings, file.parent.absolute(), file, frozenset(stated))


def check_rates(rates: str) -> None:
    if rates not in RATES:
        raise StandError(f'There are no "{rates}" rates. {suggestion(rates, RATES)}')


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise StandError(f"seed is {seed}; give a whole number from 0 to {MOST_SEED}.")


def _with_shares(values: dict[str, Any]) -> dict[str, Any]:
    values = {key: value for key, value in values.items() if value is not None}
    for key in values.keys() & {"far_max", "frr_max"}:
        values[key] = error_rate(values[key], key)
    for key in values.keys() & {"f_target", "confidence"}:
        values[key] = share(values[key], key, zero=False, one=False)
    if isinstance(values.get("only"), str):
        values["only"] = (values["only"],)
    return values
