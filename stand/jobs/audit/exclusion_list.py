"""What an audit leaves in the results folder: its findings, and a list for the user to edit."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from stand.data.databases.exclusions import JOIN
from stand.jobs.audit.records import Suspect
from stand.store.outputs import Output

_HEADING = """\
# Suspects, for `stand run --exclude`. A path leaves an image out, and "ann = anne" joins two
# subjects. Put # before each line that you do not agree with. Lines that start with it already may
# be an algorithm's own errors, or look-alikes, and acting on those would flatter it.
"""


def lines_for(suspect: Suspect) -> list[str]:
    """What acts on it in a list. Those of an unlikely one start with #."""
    if suspect.to_join:
        actions = [JOIN.join(suspect.subjects if suspect.subjects[1:] else suspect.images)]
    else:
        actions = [f"./{name}" if name.startswith("#") else name for name in suspect.left_out]
    return actions if suspect.likely else [f"# {action}" for action in actions]


def write_suspects(suspects: Sequence[Suspect], in_force: Sequence[str], folder: Path) -> Path:
    """An earlier list may be edited or in use, so one that differs gets a new name.

    The lines `in_force` hid their suspects from this audit, so the new list keeps them.
    """
    lines = [_HEADING]
    if in_force:
        lines += ["# Already in force in the audited run:", *in_force, ""]
    for number, suspect in enumerate(suspects, start=1):
        about = "" if suspect.left_out == suspect.images else f" ({', '.join(suspect.images)})"
        lines += [f"# {number}. {suspect.kind}{about}: {suspect.evidence}", *lines_for(suspect), ""]
    content = "\n".join(lines).encode()
    paths = (folder / (f"suspects-{n}.txt" if n > 1 else "suspects.txt") for n in count(1))
    path = next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == content))
    with Output.SUSPECTS.writing(path, folder) as draft:
        draft.write_bytes(content)
    return path
