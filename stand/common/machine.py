"""What this computer offers."""

import os
from pathlib import Path

import platformdirs

NO_TELEMETRY = dict.fromkeys(
    (
        "DO_NOT_TRACK",
        "ORT_DISABLE_TELEMETRY",
        "HF_HUB_DISABLE_TELEMETRY",
        "NO_ALBUMENTATIONS_UPDATE",
    ),
    "1",
)
"""For every process that the stand starts. Libraries read these when they are imported."""


def cores() -> int:
    """The cores that this process may use, which a container or a job scheduler may limit."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def users_cache() -> Path:
    """For what all of a user's projects share."""
    return platformdirs.user_cache_path("stand")
