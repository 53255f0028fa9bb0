"""A test stand for recognition algorithms. The names here are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stand._version import __version__

if TYPE_CHECKING:
    from stand.api.answers import compare, sample_size, terms, threshold
    from stand.api.cache import cache
    from stand.api.reporting import report
    from stand.api.run import run
    from stand.common.errors import StandError
    from stand.jobs.audit.api import audit
    from stand.jobs.authoring.api import check, demo, list_plugins, new, split
    from stand.jobs.certify.api import certify
    from stand.jobs.diff.api import diff, history
    from stand.jobs.exchange.api import export_scores, import_scores
    from stand.jobs.faults.api import generate, plan
    from stand.jobs.faults.stress.api import stress
    from stand.jobs.forget.api import forget
    from stand.jobs.library.clustering import cluster
    from stand.jobs.library.sorting import sort
    from stand.jobs.papers.api import plot, table
    from stand.jobs.quality.api import quality
    from stand.jobs.service.api import monitor, policy
    from stand.jobs.verify.api import verify
    from stand.model.answers import Ranking
    from stand.model.result import Result
    from stand.store.results import load
    from stand.worker.hooks import Detection, NoTemplate, TryAgain, Unavailable, hookimpl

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
    "cluster",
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
    "sort",
    "split",
    "stress",
    "table",
    "terms",
    "threshold",
    "verify",
]

# Imported on first use: every worker and `stand --help` import this module.
_HOMES = {
    "compare": "api.answers",
    "sample_size": "api.answers",
    "terms": "api.answers",
    "threshold": "api.answers",
    "cache": "api.cache",
    "load": "api.finding",
    "report": "api.reporting",
    "run": "api.run",
    "audit": "jobs.audit.api",
    "check": "jobs.authoring.api",
    "demo": "jobs.authoring.api",
    "list_plugins": "jobs.authoring.api",
    "new": "jobs.authoring.api",
    "split": "jobs.authoring.api",
    "certify": "jobs.certify.api",
    "diff": "jobs.diff.api",
    "history": "jobs.diff.api",
    "export_scores": "jobs.exchange.api",
    "import_scores": "jobs.exchange.api",
    "generate": "jobs.faults.api",
    "plan": "jobs.faults.api",
    "stress": "jobs.faults.stress.api",
    "forget": "jobs.forget.api",
    "cluster": "jobs.library.clustering",
    "sort": "jobs.library.sorting",
    "plot": "jobs.papers.api",
    "table": "jobs.papers.api",
    "quality": "jobs.quality.api",
    "monitor": "jobs.service.api",
    "policy": "jobs.service.api",
    "verify": "jobs.verify.api",
    "Ranking": "model.answers",
    "Result": "model.result",
    "StandError": "common.errors",
    **dict.fromkeys(
        ("Detection", "NoTemplate", "TryAgain", "Unavailable", "hookimpl"), "worker.hooks"
    ),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'stand' has no attribute {name!r}")
        return getattr(import_module(f"stand.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
