"""What `stand run` is asked to do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stand.data.vectors.contents import VectorSource
from stand.data.vectors.labels import LabelSource
from stand.model.dataset import Labels
from stand.model.kinds import RunKind
from stand.project import Project


@dataclass(frozen=True, eq=False)
class Request:
    """The project's settings, and the options that only a run has."""

    project: Project
    pairs: Path | None
    images: Path | None
    all_pairs: bool
    embeddings: VectorSource | None
    labels: LabelSource | None
    name: str | None
    metric: str | None
    mirror: bool | None
    policy: object
    """A file, or what `stand.policy` returned."""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Requirements that a job sets, whatever the settings say."""
    preprocessing: Mapping[str, Any] | None = None
    """How a model must get its input, if a job says so."""

    @property
    def has_packed_pairs(self) -> bool:
        """InsightFace's lists hold their own images."""
        is_bin = self.pairs is not None and self.pairs.suffix.lower() == ".bin"
        return is_bin and self.labels is None

    def kind(self, labels: Labels | None = None) -> RunKind:
        if self.pairs:
            return RunKind.PAIRS
        has_no_roles = labels is not None and labels.is_reference is None
        return RunKind.ALL_PAIRS if self.all_pairs or has_no_roles else RunKind.IDENTIFICATION


Adjustment = Callable[[Request], Request]
