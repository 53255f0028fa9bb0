"""Labels that are no person, such as "unknown". Taken for one, they make false genuine pairs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from stand.common.errors import StandError, suggestion
from stand.common.progress import notice
from stand.common.text import counted, name_key
from stand.project import Project

STRANGERS = frozenset(
    word + ending
    for word in ("unknown", "stranger", "impostor", "imposter", "visitor", "other", "distractor")
    for ending in ("", "s", "_faces", "_person")
)
ANYONE = frozenset(
    {"-1", "-1.0", "none", "null", "nan", "n/a", "#n/a", "?", "junk", "noise", "misc", "train"}
    | {"unlabeled", "unlabelled", "unidentified", "unsorted", "unsure"}
)

Image = tuple[str, str]
"""Its subject and its name."""


def under(labels: Sequence[str], images: Sequence[Image]) -> dict[int, str]:
    """The images whose subject, or one of whose folders, is among the `labels`, with that label."""
    keys = {name_key(label).strip("/\\"): label for label in labels}
    return {
        at: keys[key]
        for at, (subject, name) in enumerate(images if keys else ())
        for key in map(name_key, (*name.split("/")[:-1], subject))
        if key in keys
    }


def require_known(project: Project, found: Iterable[str], subjects: Iterable[str]) -> None:
    """stand.toml may name labels of the project's other data."""
    for option in project.options.keys() & {"strangers", "not_people"}:
        for label in set(getattr(project, option)).difference(found):
            hint = suggestion(label, set(subjects))
            raise StandError(
                f'--{option.replace("_", "-")} names "{label}", which is no label or folder here. '
                f"{hint if len(hint) < 200 else 'Check it.'}"
            )


def require_people(enrolled: Iterable[str], tested: Iterable[str]) -> None:
    """Strangers who are only tested make no genuine pair, and so no wrong rate."""
    references, tests = Counter(enrolled), Counter(tested)
    for subject, count in (references + tests).items():
        if count < 2 or ((key := name_key(subject)) not in STRANGERS and key not in ANYONE):
            continue
        if key in ANYONE or subject in references:
            raise StandError(
                f'"{subject}" would count as one person, with {counted(count, "image")}. If each '
                f"shows someone else who has no other image, give --strangers={subject}. If they "
                f"could show anyone, give --not-people={subject} to leave them out. If it is a "
                "person, rename it."
            )
        notice(
            f'The {count:,} images of "{subject}" count as one stranger\'s, which widens the '
            f"intervals. If each shows someone else, give --strangers={subject}."
        )
