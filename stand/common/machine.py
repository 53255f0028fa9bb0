"""What this computer offers."""

import os


def cores() -> int:
    """The cores that this process may use, which a container or a job scheduler may limit."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
