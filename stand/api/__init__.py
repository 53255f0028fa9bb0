"""The Python interface: each function is one command.

An argument left as None takes its value from stand.toml, or else the stored run or the default.
"""

from pathlib import Path

PathLike = Path | str
Share = float | str
"""A number such as 0.01, or text such as "1%"."""
