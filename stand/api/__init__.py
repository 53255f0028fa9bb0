"""The Python interface: each function is one command.

An argument left as None takes its value from stand.toml, or else the default.
"""

from pathlib import Path

from stand.worker.hooks import Detection, NoTemplate, Unavailable, hookimpl

# Plugins may import these from here as well as from `stand`.
__all__ = ["Detection", "NoTemplate", "PathLike", "Share", "Unavailable", "hookimpl"]

PathLike = Path | str
Share = float | str
"""A number such as 0.01, or text such as "1%"."""
