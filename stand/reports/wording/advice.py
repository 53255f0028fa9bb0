"""The next step, in words."""

import re
from pathlib import Path

from stand.common.text import counted, percent
from stand.model.decision import Advice, Decision
from stand.reports.wording.checks import as_argument
from stand.store.outputs import REPORT_FILE

_LONGEST_COMMAND = 120
_FAR_OPTION = re.compile(r" --far-max \S+")


def next_line(decision: Decision) -> str | None:
    if (step := decision.next_step) is None:
        return None
    where = as_argument(decision.folder)
    # A command that names something in memory cannot be typed.
    is_typable = step.command and "<" not in step.command and len(step.command) <= _LONGEST_COMMAND
    with_crowd = f"`{step.command} --crowd lfw`" if is_typable else "`stand run ... --crowd lfw`"
    options = f" {step.options}" if step.options and "<" not in step.options else ""
    result = as_argument(step.result or str(Path(decision.folder or "", decision.algorithm or "")))
    to_ship = f"Write the threshold into a file to ship: `stand policy{result}{options}`"
    page = Path(decision.folder or "results", REPORT_FILE)
    on_strangers = "the limit on strangers"
    texts = {
        Advice.MEND_SETTING: "Mend the setting that is named above, and run it again.",
        Advice.MEND_LABELS: f"Look for wrong labels and copies: `stand audit{where}`",
        Advice.NAME_FOLDERS: "Check each folder, give it its person's name, and run it again.",
        Advice.ADD_CROWD: f"To prove {on_strangers}, add photos of some: {with_crowd}",
        Advice.ADD_CROWD_VECTORS: (
            f"To prove {on_strangers}, add the vectors of at least {step.people or 0:,}, from the "
            "same model: --crowd FILE"
        ),
        Advice.ADD_EVENTS: (
            f"To prove {on_strangers}, collect the events of at least {step.people or 0:,} "
            "different strangers. Frigate keeps only its newest crops, so raise its save_attempts."
        ),
        Advice.EVEN_OUT: (
            f"Keep at most {counted(step.photos, 'test photo')} of each person: move the rest "
            "away, or list them for --exclude."
            if step.photos
            else "Add photos of more people, or of strangers as --crowd."
        ),
        Advice.MEND_CROWD: "Give a crowd that is all of your model, and aligned as your faces are.",
        Advice.ADD_ATTACKS: "To prove the limit on attacks, add attacks on more of your people.",
        Advice.ADD_LIVENESS: "Test it together with a liveness check, in one plugin.",
        Advice.ENROL_MORE: "Enrol three photos of each person, from different days.",
        Advice.ASK_PROVABLE_FAR: (
            "Ask for a FAR that this data can prove: "
            f"`stand compare{where}{_FAR_OPTION.sub('', options)} --far-max {percent(step.far)}`"
        ),
        Advice.WRITE_REPORT: f"Write a page with the errors: `stand report{where}{options}`",
        Advice.READ_REPORT: f"Look at the errors in {page}",
        Advice.WRITE_POLICY: to_ship
        if options or step.options == ""
        else "To ship it, give `stand policy` the same results and requirements.",
    }
    return texts[step.advice]
