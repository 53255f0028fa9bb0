"""What `stand sort` and `stand cluster` return."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sorting:
    """`people` and `unsure` count the faces that `folder` now holds, and `added` the new ones.

    `algorithm` is None where only names from the photos' own tags were used.
    """

    folder: Path
    photos: int
    added: int
    people: dict[str, int]
    unsure: int
    algorithm: str | None
    threshold: float | None
    without_faces: tuple[str, ...]
    copies: tuple[str, ...]
    unreadable: dict[str, str]
    page: Path
    answer: str = ""


@dataclass(frozen=True)
class Clusters:
    """The clusters at one threshold. Precision and recall are BCubed's, over the faces with a name.

    `mixed` clusters hold several people, and `split` people lie in several clusters. `alone` faces
    are in none. `immich_distance` is None where Immich has no such setting.
    """

    threshold: float
    immich_distance: float | None
    precision: float
    recall: float
    clusters: int
    mixed: int
    most_people: int
    split: int
    alone: int


@dataclass(frozen=True)
class Join:
    """The match through which two people's faces meet `at` a threshold. One may have no name."""

    people: tuple[str, str]
    images: tuple[str, str]
    score: float
    at: Clusters


@dataclass(frozen=True)
class Tuning(Clusters):
    """One algorithm, at the threshold that was asked about, or else at the `advised` one.

    `laxer_joins` are those that the next laxer thresholds would add to its `joins`.
    """

    algorithm: str
    min_faces: int
    faces: int
    named_faces: int
    failed_faces: int
    people: int
    scores: str
    owners: int
    advised: Clusters
    curve: tuple[Clusters, ...]
    joins: tuple[Join, ...]
    laxer_joins: tuple[Join, ...]


@dataclass(frozen=True)
class Clustering(Tuning):
    """The best algorithm, and the `others` in their order."""

    precision_min: float
    others: tuple[Tuning, ...]
    page: Path
    answer: str = ""
