"""The Python interface: each function joins settings, a job and its reports.

An argument left as None takes its value from stand.toml, or else the default.
"""

from pathlib import Path

Place = Path | str
Share = float | str
"""A number such as 0.01, or text such as "1%"."""
