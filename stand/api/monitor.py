"""Holding a live system's log to its policy."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from stand.api import PathLike
from stand.common.errors import StandError
from stand.common.text import printable
from stand.data.searches.log import read_log
from stand.decision.monitoring import watch
from stand.model.service import Monitoring
from stand.reports.wording.service import answer_of_monitoring
from stand.store.policies import load_policy

_MOST_COSINE = 1.01


def monitor(policy: PathLike, log: PathLike) -> Monitoring:
    """What a live system's log, with no labels, shows of its false matches and its drift."""
    shipped = load_policy(Path(policy))
    shipped = replace(shipped, algorithm=printable(shipped.algorithm))
    searches = read_log(Path(log), shipped.threshold, shipped.sign)
    highest = float(np.max(searches.scores * shipped.sign))
    if highest == np.inf or (shipped.metric == "cosine" and highest > _MOST_COSINE):
        raise StandError(
            f"{log} has the score {highest * shipped.sign:g}, which the policy's algorithm cannot "
            "give. Log its own scores."
        )
    found = watch(shipped, searches)
    return replace(found, answer=str(answer_of_monitoring(found)))
