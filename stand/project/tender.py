"""A tender's clauses, from the table [require] of stand.toml or of a file of their own."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from stand.common.errors import StandError, suggestion
from stand.common.numbers import error_rate, number_in, share
from stand.common.progress import notice
from stand.common.text import first_few, printable
from stand.common.validation import read_toml
from stand.model.records import Named
from stand.model.requirements import Tender

_KEYS = [field.name for field in fields(Tender)]
_BESIDE_CLAUSES = {"gallery", "sheet"}


def stated_by(given: Any, source: str, home: Path) -> dict[str, Any]:
    """The requirements `require` and, if the tender has them, `gallery` and `sheet`."""
    if isinstance(given, str | Path):
        whole = read_toml(path := home / given)
        given, source = whole.pop("require", whole), str(path)
        if given is not whole and isinstance(given, dict):
            given |= {key: whole.pop(key) for key in whole.keys() & _BESIDE_CLAUSES}
            if whole:
                notice(f"{path}: {first_few(list(whole))} is not read, only the tender itself.")
    if not isinstance(given, dict):
        raise StandError(f'{source}: write the clauses under [require], as in fmr = "0.01%".')
    typed = {key.lower().replace("-", "_"): value for key, value in given.items()}
    beside = {key: typed.pop(key) for key in typed.keys() & _BESIDE_CLAUSES}
    tender = Tender(**{key: _limit(key, value, source) for key, value in typed.items()})
    if not tender.clauses:
        raise StandError(f'{source} requires nothing. Add a clause, such as fmr = "0.01%".')
    return {"require": tender} | beside


def sheet_lines(table: Any) -> tuple[Named, ...]:
    if not isinstance(table, dict) or any(isinstance(v, dict | list) for v in table.values()):
        raise StandError('[sheet] takes a text for each line, as in Client = "Acme".')
    return tuple(Named(printable(name), printable(value)) for name, value in table.items())


def _limit(key: str, value: Any, source: str) -> float:
    name, text = f"{source}: {key}", str(value).strip()
    if key not in _KEYS:
        raise StandError(f'{source} has the unknown clause "{key}". {suggestion(key, _KEYS)}')
    if key == "confidence":
        if (confidence := share(value, name, zero=False, one=False)) < 0.5:
            raise StandError(f"{name} is {text}. Give 0.5 or more, as in 0.95.")
        return confidence
    if key == "milliseconds":
        if not text.replace(".", "", 1).isdecimal() or not float(text):
            raise StandError(f'{name} is "{text}". Give a plain number above 0, as in 200.')
        return float(text)
    if key == "group_excess" and (number := number_in(text.removesuffix("%"))) >= 1:
        if not text.endswith("%"):
            raise StandError(
                f'{name} is {text}. Write it as a percentage: "25%" allows 1.25 times.'
            )
        return number / 100
    if not (rate := error_rate(value, name)):
        raise StandError(f"{name} is 0, which no amount of data can prove. Give a rate above it.")
    return rate
