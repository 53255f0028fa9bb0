"""A test stand for recognition algorithms. The names here are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stand._version import __version__
from stand.common.errors import StandError
from stand.worker.hooks import Detection, NoTemplate, TryAgain, Unavailable, hookimpl

if TYPE_CHECKING:
    from stand.api.audit import audit
    from stand.api.authoring import check, demo, list_plugins, new, split
    from stand.api.cache import cache
    from stand.api.certify import certify
    from stand.api.changes import diff, history
    from stand.api.forget import forget
    from stand.api.monitor import monitor
    from stand.api.notebook import plot, table
    from stand.api.quality import quality
    from stand.api.reporting import report
    from stand.api.run import run
    from stand.api.scores import export_scores, import_scores
    from stand.api.service import policy
    from stand.api.stored import compare, sample_size, terms, threshold
    from stand.api.trees import generate, plan
    from stand.api.verify import verify
    from stand.model.answers import Ranking
    from stand.model.result import Result
    from stand.store.results import load

__all__ = [
    "Detection",
    "NoTemplate",
    "Ranking",
    "Result",
    "StandError",
    "TryAgain",
    "Unavailable",
    "__version__",
    "audit",
    "cache",
    "certify",
    "check",
    "compare",
    "demo",
    "diff",
    "export_scores",
    "forget",
    "generate",
    "history",
    "hookimpl",
    "import_scores",
    "list_plugins",
    "load",
    "monitor",
    "new",
    "plan",
    "plot",
    "policy",
    "quality",
    "report",
    "run",
    "sample_size",
    "split",
    "table",
    "terms",
    "threshold",
    "verify",
]

# Imported on first use: every worker and `stand --help` import this module.
_HOMES = {
    "Ranking": "model.answers",
    "Result": "model.result",
    "load": "store.results",
    "check": "api.authoring",
    "demo": "api.authoring",
    "list_plugins": "api.authoring",
    "new": "api.authoring",
    "split": "api.authoring",
    "audit": "api.audit",
    "diff": "api.changes",
    "history": "api.changes",
    "plot": "api.notebook",
    "table": "api.notebook",
    "quality": "api.quality",
    "cache": "api.cache",
    "forget": "api.forget",
    "certify": "api.certify",
    "run": "api.run",
    "export_scores": "api.scores",
    "import_scores": "api.scores",
    "compare": "api.stored",
    "report": "api.reporting",
    "sample_size": "api.stored",
    "terms": "api.stored",
    "threshold": "api.stored",
    "generate": "api.trees",
    "policy": "api.service",
    "monitor": "api.monitor",
    "verify": "api.verify",
    "plan": "api.trees",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'stand' has no attribute {name!r}")
        return getattr(import_module(f"stand.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
