"""The project: folders and settings, resolved once from defaults, stand.toml and options."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ByteSize, ConfigDict, Field, ValidationError, model_validator

from stand.common.errors import StandError, suggestion
from stand.common.numbers import error_rate, share
from stand.common.text import printable
from stand.common.validation import checked_arguments, read_toml, refusal
from stand.project.conditions import Conditions, check_seed
from stand.project.stated import Stated
from stand.project.tender import stated_by

M = TypeVar("M", bound=BaseModel)

SETTINGS_FILE, USUAL_RESULTS = Path("stand.toml"), Path("results")
MOST_WORKERS = 1024
_NEGATED = ("cache", "install", "faces", "mirror", "histogram")
_FOLDERS = (
    "reference",
    "test",
    "plugins",
    "out",
    "faults",
    "distractors",
    "quality",
    "detector",
    "attacks",
)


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
    """The settings of one command. Each field after the first five is a key of stand.toml."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    file: Path = SETTINGS_FILE
    asked_in_file: dict[str, Any] = {}
    asked_by_options: dict[str, Any] = {}
    typed: frozenset[str] = frozenset()
    """The settings that options gave."""
    command: str | None = None

    reference: Path = Path("reference_db")
    test: Path = Path("test_db")
    plugins: Path = Path("plugins")
    out: Path = USUAL_RESULTS
    faults: Path | None = None
    only: tuple[str, ...] = ()
    distractors: Path | None = None
    attacks: Path | None = None
    subject_pattern: str | None = None
    subject_level: int | None = None
    exclude: tuple[Path, ...] = ()
    strangers: tuple[str, ...] = ()
    not_people: tuple[str, ...] = ()
    skip_same: str | None = None
    attempts: Literal["folders", "frigate", "videos"] | None = None
    frames_per_second: Annotated[float, Field(gt=0, le=60)] = 2
    quality: Path | None = None
    detector: Path | None = None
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
        if self.subject_level is not None and self.subject_level < 1:
            raise StandError(f"subject_level is {self.subject_level}; the top folders are level 1.")
        if not self.timeout > 0:
            raise StandError(f"timeout is {self.timeout:g}; give a number of seconds above 0.")
        if "plugins" in self.model_fields_set and not self.plugins.is_dir():
            raise StandError(f"The plugins folder {self.plugins} does not exist. Check the path.")
        return self

    @property
    def home(self) -> Path:
        """Workers start here, so the relative paths in plugins' settings do too."""
        return self.file.parent.absolute()

    @property
    def faces(self) -> bool:
        """Whether pictures may be written."""
        return bool((self.asked_in_file | self.asked_by_options).get("faces", True))

    def conditions(self, **options: Any) -> Conditions:
        where = f"{self.file}: [certify]"
        stored = checked_arguments(Conditions, _as_typed(self.certify), where)
        return Conditions(**stored | _as_typed(options))


_SETTINGS, _REQUIREMENTS = set(list(Project.model_fields)[5:]), set(Stated.model_fields)


def project_of(arguments: dict[str, Any], command: str | None = None) -> Project:
    """From a public function's arguments, of which it takes the settings and requirements."""
    known = arguments.keys() & (_SETTINGS | _REQUIREMENTS)
    project = load_project(arguments["config"], **{key: arguments[key] for key in known})
    return project.model_copy(update={"command": command and _as_command(command, arguments)})


def _as_command(command: str, arguments: dict[str, Any]) -> str:
    """A call as one would type it. What was given in memory is only named."""
    words = []
    for key, given in arguments.items():
        flag = key.replace("_", "-")
        for value in given if isinstance(given, list | tuple) and key != "embeddings" else [given]:
            if isinstance(value, bool):
                words += [f"--{flag}"] if value else [f"--no-{flag}"] if key in _NEGATED else []
            elif value is not None:
                text = (
                    str(value)
                    if isinstance(value, str | Path | int | float)
                    else f"<{type(value).__name__}>"
                )
                words += [text] if key == "file" else [f"--{flag}", text]
    return printable(f"stand {command} {shlex.join(words)}".strip())


def load_project(config: Path | str | None, **options: Any) -> Project:
    """Defaults, overridden by the settings file, overridden by the `options` that are not None."""
    file = SETTINGS_FILE if config is None else Path(config)
    stored = read_toml(file) if config is not None or file.exists() else {}
    stored = _as_typed(_with_tender(stored, f"{file}: [require]", file.parent))
    keys = _SETTINGS | _REQUIREMENTS - {"threshold"}
    for key in stored:
        if key not in keys:
            raise StandError(f'{file} has the unknown key "{key}". {suggestion(key, keys)}')
        if key in _FOLDERS and isinstance(stored[key], str):
            stored[key] = file.parent / Path(stored[key]).expanduser()
    if isinstance(listed := stored.get("exclude"), list | tuple):
        stored["exclude"] = [file.parent / e if isinstance(e, str) else e for e in listed]
    given = _as_typed(_with_tender(options, "require", Path()))

    def asked(values: dict[str, Any], where: Callable[[str], str]) -> dict[str, Any]:
        own = {key: values.pop(key) for key in values.keys() & _REQUIREMENTS}
        stated = _validated(Stated, own, where)
        return {key: getattr(stated, key) for key in own}

    def in_file(key: str) -> str:
        return f'{file}: "{key}"'

    derived = {
        "file": file,
        "typed": frozenset(given),
        "asked_in_file": asked(stored, in_file),
        "asked_by_options": asked(given, str),
    }
    return _validated(
        Project, derived | stored | given, lambda key: key if key in given else in_file(key)
    )


def _with_tender(values: dict[str, Any], source: str, home: Path) -> dict[str, Any]:
    if values.get("require") is None:
        return values
    others = {key: value for key, value in values.items() if value is not None and key != "require"}
    return stated_by(values["require"], source, home) | others


def _validated(model: type[M], values: dict[str, Any], where: Callable[[str], str]) -> M:
    try:
        return model(**values)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        raise refusal(where(key), values[key], first["msg"]) from None


def _as_typed(values: dict[str, Any]) -> dict[str, Any]:
    """Read what people type: "1%" for a share, and one name for a list of names."""
    values = {key: value for key, value in values.items() if value is not None}
    for key in values.keys() & {"far_max", "frr_max"}:
        values[key] = error_rate(values[key], key)
    for key in values.keys() & {"f_target", "confidence"}:
        values[key] = share(values[key], key, zero=False, one=False)
    for key in values.keys() & {"gallery", "attempts_per_day"}:
        if isinstance(values[key], str):  # such as 5,000
            values[key] = re.sub(r"[, _](?=[0-9]{3}\b)", "", values[key])
    for key in values.keys() & {"references_per_person", "fuse", "rule"}:
        listed = values[key] if isinstance(values[key], list | tuple) else [values[key]]
        values[key] = [part for each in listed for part in re.split(r"[,; ]+", str(each).strip())]
    if isinstance(floors := values.get("quality_min"), dict):
        values["quality_min"] = [
            f"{name}={str(least).strip('[]()')}" for name, least in floors.items()
        ]
    for key in values.keys() & {"only", "exclude", "strangers", "not_people", "quality_min"}:
        listed = values[key] if isinstance(values[key], list | tuple) else (values[key],)
        values[key] = [str(each) if type(each) is int else each for each in listed]
    for key in values.keys() & _FOLDERS:
        if isinstance(values[key], str) and not values[key].strip():
            raise StandError(f'{key} is empty. Name it, or write "." for this folder.')
    return values
