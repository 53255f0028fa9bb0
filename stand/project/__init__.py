"""The project: the settings of one command, from defaults, stand.toml and options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, Field, ValidationError

from stand.common.errors import StandError, suggestion
from stand.common.options import types_in
from stand.common.validation import read_toml, refusal
from stand.project.settings import DECLARED, LFW, Settings, StatedRequirements
from stand.project.tender import stated_by

M = TypeVar("M", bound=BaseModel)

SETTINGS_FILE = Path("stand.toml")


class Project(Settings):
    config: Path | None = None
    """The settings file, if an option named one."""
    options: dict[str, Any] = Field(default_factory=dict)
    """The settings that options gave, as they were given."""
    asked_in_file: dict[str, Any] = Field(default_factory=dict)
    asked_by_options: dict[str, Any] = Field(default_factory=dict)
    command: str | None = None
    """The call that the project is for, as one would type it."""
    typed_requirements: str = ""
    """Those of its options that state requirements."""
    baseline: Any = None
    """The result to be no worse than, as it was given."""
    earlier: tuple[Any, ...] = ()
    """The requirements of the rankings and choices that were given in place of stored results."""
    is_demo: bool = False
    conditions: tuple[str, ...] = ()
    """The bad conditions under which breaking points are wanted."""

    @property
    def file(self) -> Path:
        return self.config or SETTINGS_FILE

    @property
    def home(self) -> Path:
        """Workers start here, so the relative paths in plugins' settings do too."""
        return self.file.parent.absolute()

    @property
    def stated(self) -> dict[str, Any]:
        """The requirements that the file or an option states."""
        return self.asked_in_file | self.asked_by_options

    @property
    def faces(self) -> bool:
        """Whether pictures may be written."""
        return bool(self.stated.get("faces", True))

    def with_options(self, **options: Any) -> "Project":
        """As if the user had given these too."""
        project = load_project(self.config, **self.options | options)
        return project.changed(command=self.command)

    def changed(self, **values: Any) -> Self:
        """With values that the stand itself sets, and so need no check."""
        return self.model_copy(update=values)


def load_project(config: Path | str | None, **options: Any) -> Project:
    """Defaults, overridden by the settings file, overridden by the `options` that are not None."""
    file = SETTINGS_FILE if config is None else Path(config)
    stored = _read_settings(file) if config is not None or file.exists() else {}
    options = {key: value for key, value in options.items() if value is not None}
    given = _with_tender(dict(options), "require", Path())

    def in_file(key: str) -> str:
        return f'{file}: "{key}"'

    def take_requirements(values: dict[str, Any], where: Callable[[str], str]) -> dict[str, Any]:
        own = {key: values.pop(key) for key in values.keys() & StatedRequirements.model_fields}
        stated = _validated(StatedRequirements, own, where)
        return {key: getattr(stated, key) for key in own}

    about = {
        "config": None if config is None else file,
        "options": options,
        "asked_in_file": take_requirements(stored, in_file),
        "asked_by_options": take_requirements(given, str),
    }
    return _validated(
        Project, about | stored | given, lambda key: key if key in given else in_file(key)
    )


def _read_settings(file: Path) -> dict[str, Any]:
    """Its paths start from its own folder."""

    def placed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(placed, value))
        is_path = isinstance(value, str) and value.strip()
        return file.parent / Path(value).expanduser() if is_path else value

    stored = _with_tender(read_toml(file), f"{file}: [require]", file.parent)
    keys = DECLARED.keys() - {"threshold"}
    for key, value in stored.items():
        if key not in keys:
            raise StandError(f'{file} has the unknown key "{key}". {suggestion(key, keys)}')
        if Path in types_in(DECLARED[key].annotation) and (key, value) != ("crowd", str(LFW)):
            stored[key] = placed(value)
    return stored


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
