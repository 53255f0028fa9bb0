"""The user's own names for the columns of a table, as --columns gives them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from stand.common.errors import StandError, suggestion
from stand.common.text import first_few, name_key

LABEL_ROLES = ("image", "subject", "role", "attempt", "template", "media", "weight")
PAIR_ROLES = ("first", "second", "same", "fold")
VECTOR_ROLE = "embedding"
NO_COLUMN = "-"
_MOST_LISTED = 12

Chosen = Mapping[str, str]
"""For each role, the header of its column."""


def column_key(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", name_key(header))


def chosen_columns(typed: object, roles: Sequence[str]) -> dict[str, str]:
    """From "subject=Name,image=File", or from a dictionary."""
    items = (
        typed.items()
        if isinstance(typed, Mapping)
        else (item.partition("=")[::2] for item in str(typed).split(","))
    )
    chosen = {column_key(str(role)): str(header).strip() for role, header in items}
    for role, header in chosen.items():
        if not header:
            raise StandError(f'--columns has "{role}" alone. Write it like {roles[1]}=NAME.')
        if role not in roles:
            raise StandError(f'--columns has the unknown name "{role}". {suggestion(role, roles)}')
    headers = [column_key(header) for header in chosen.values() if header != NO_COLUMN]
    if len(set(headers)) < len(headers):
        raise StandError("--columns gives one column two meanings. Keep one.")
    return chosen


def with_chosen(names: Sequence[str], chosen: Chosen) -> list[str]:
    """Each chosen column takes its role's name, and one that had that name gives way."""
    roles = {column_key(header): role for role, header in chosen.items()}
    taken = {roles[name] for name in names if name in roles}
    return [roles.get(name) or (f"other_{name}" if name in taken else name) for name in names]


def require_chosen(
    source: object, headers: Sequence[str], chosen: Chosen, roles: Iterable[str]
) -> None:
    """A slip must not let another column stand in. A second table may call its images "image"."""
    names = set(map(column_key, headers))
    for role in set(roles).intersection(chosen):
        if not (column_key(chosen[role]) in names or (role == "image" and role in names)):
            raise StandError(
                f'{source} has no column "{chosen[role]}". {_listed(headers)} Check --columns.'
            )


def no_column(source: object, role: str, headers: Sequence[str], mend: str = "") -> StandError:
    return StandError(
        f'{source} has no column "{role}". {_listed(headers)} Name the right one, as in --columns '
        f"{role}=NAME. {mend}".rstrip()
    )


def _listed(headers: Sequence[str]) -> str:
    named = [header.strip()[:40] for header in headers if header.strip()]
    return f"Its columns are: {first_few(named, _MOST_LISTED)}." if named else "It has no header."
