"""The next step, in words."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from stand.common.text import percent
from stand.model.decision import Advice, Decision
from stand.model.facts import ChangedRequirements
from stand.reports.wording.checks import as_argument
from stand.store.outputs import REPORT_FILE

_LONGEST_COMMAND = 70
_OPTIONS_OF_POLICY: dict[str, Callable[[Any], str]] = {
    "far_max": percent,
    "rates": str,
    "gallery": str,
}


def next_line(decision: Decision) -> str | None:
    if (step := decision.next_step) is None:
        return None
    where = as_argument(decision.folder)
    # A command that names something in memory cannot be typed.
    is_typable = step.command and "<" not in step.command and len(step.command) <= _LONGEST_COMMAND
    with_crowd = f"`{step.command} --crowd lfw`" if is_typable else "`stand run ... --crowd lfw`"
    page = Path(decision.folder or "results", REPORT_FILE)
    texts = {
        Advice.MEND_SETTING: "Mend the setting that is named above, and run it again.",
        Advice.MEND_LABELS: f"Look for wrong labels and copies: `stand audit{where}`",
        Advice.NAME_FOLDERS: "Check each folder, give it its person's name, and run it again.",
        Advice.ADD_CROWD: f"To prove it, add photos of strangers: {with_crowd}",
        Advice.ADD_CROWD_VECTORS: (
            f"To prove it, add the vectors of at least {step.people or 0:,} strangers, from the "
            "same model: --crowd FILE"
        ),
        Advice.ENROL_MORE: "Enrol three photos of each person, from different days.",
        Advice.ASK_PROVABLE_FAR: (
            "Ask for a FAR that this data can prove: "
            f"`stand compare{where} --far-max {percent(step.far)}`"
        ),
        Advice.READ_REPORT: f"Look at the errors in {page}",
        Advice.WRITE_POLICY: _to_ship(decision),
    }
    return texts[step.advice]


def _to_ship(decision: Decision) -> str:
    """`stand policy` goes by the run's terms, so it must be given those that were asked since."""
    name = Path(decision.folder or "", decision.algorithm or "")
    facts = (check.facts for check in decision.checks)
    changes = next((each.changes for each in facts if isinstance(each, ChangedRequirements)), {})
    if any(key not in _OPTIONS_OF_POLICY or new is None for key, (_, new) in changes.items()):
        return "To ship it, run it again on these terms, and then: `stand policy`"
    options = "".join(
        f" --{key.replace('_', '-')} {_OPTIONS_OF_POLICY[key](new)}"
        for key, (_, new) in changes.items()
    )
    return (
        f"Write the threshold into a file to ship: `stand policy{as_argument(str(name))}{options}`"
    )
