"""What a command found, kept as JSON so that the page still shows it when it is written anew."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from stand.common.files import replacing
from stand.model.quality import Quality
from stand.model.suspects import Audit
from stand.store.outputs import Output

F = TypeVar("F", Audit, Quality)

_OUTPUTS = {Audit: Output.AUDIT, Quality: Output.QUALITY}


def save_finding(found: Audit | Quality, folder: Path) -> None:
    output = _OUTPUTS[type(found)]
    output.check(path := folder / f"{output.name.lower()}.json")
    adapter: TypeAdapter[Any] = TypeAdapter(type(found))
    with replacing(path) as draft:
        content = adapter.dump_json(found, indent=2, exclude={"decision"})
        draft.write_bytes(output.value[2] + content.removeprefix(b"{"))


def load_finding(kind: type[F], folder: Path) -> F | None:
    """The latest one. It can be made again, so one that cannot be read counts as none."""
    try:
        content = (folder / f"{_OUTPUTS[kind].name.lower()}.json").read_bytes()
        return TypeAdapter(kind).validate_json(content)
    except (OSError, ValidationError):
        return None
