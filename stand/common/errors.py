"""The error that users see."""

import difflib
from collections.abc import Iterable


class StandError(Exception):
    """Bad input or usage. The message names the thing, the cause and the mend."""


class Unreadable(Exception):
    """The file gives no picture. The message is the cause and, where there is one, the mend."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them all."""
    choices = sorted(known)
    if close := difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0.7):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "There are none to choose from."
