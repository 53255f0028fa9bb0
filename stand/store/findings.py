"""What a job found, kept as JSON so that the page still shows it when it is written anew."""

from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from stand.store.outputs import Output

F = TypeVar("F")


def finding_path(output: Output, folder: Path) -> Path:
    return folder / f"{output.name.lower()}.json"


def save_finding(found: object, output: Output, folder: Path) -> None:
    content = TypeAdapter(type(found)).dump_json(found, indent=2, exclude={"decision"})
    opening = f'{{\n  "stand": "{output.name.lower()}",'.encode()
    with output.writing(finding_path(output, folder), folder) as draft:
        draft.write_bytes(opening + content.removeprefix(b"{"))


def load_finding(kind: type[F], output: Output, folder: Path) -> F | None:
    """The latest one. It can be made again, so one that cannot be read counts as none."""
    try:
        return TypeAdapter(kind).validate_json(finding_path(output, folder).read_bytes())
    except (OSError, ValidationError):
        return None
