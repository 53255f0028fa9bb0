"""A test stand for recognition algorithms. The names here are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stand._version import __version__
from stand.api import Detection, NoTemplate, Unavailable, hookimpl
from stand.common.errors import StandError

if TYPE_CHECKING:
    from stand.store.answers import Ranking
    from stand.store.records import Result
    from stand.store.results import load
    from stand.workflows.authoring import check
    from stand.workflows.certifying import certify
    from stand.workflows.running import run
    from stand.workflows.stored import compare, report, threshold
    from stand.workflows.trees import plan

__all__ = [
    "Detection",
    "NoTemplate",
    "Ranking",
    "Result",
    "StandError",
    "Unavailable",
    "__version__",
    "certify",
    "check",
    "compare",
    "hookimpl",
    "load",
    "plan",
    "report",
    "run",
    "threshold",
]

# Imported on first use: every worker and `stand --help` import this module.
_HOMES = {
    "Ranking": "store.answers",
    "Result": "store.records",
    "load": "store.results",
    "check": "workflows.authoring",
    "certify": "workflows.certifying",
    "run": "workflows.running",
    "compare": "workflows.stored",
    "report": "workflows.stored",
    "threshold": "workflows.stored",
    "plan": "workflows.trees",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'stand' has no attribute {name!r}")
        return getattr(import_module(f"stand.{_HOMES[name]}"), name)
