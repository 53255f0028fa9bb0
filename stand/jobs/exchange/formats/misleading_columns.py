"""Rows of a score file that are not what they seem: failures, self-comparisons, and verdicts."""

from dataclasses import replace

import numpy as np

from stand.common.errors import StandError
from stand.common.text import counted
from stand.data.databases.folders import without_suffix
from stand.jobs.exchange.formats.columns import DECISIONS
from stand.jobs.exchange.formats.rows import ScoreFile, folder_at


def cleaned(file: ScoreFile, sign: int) -> ScoreFile:
    if sign < 0:
        file = _with_failures(file)
    file = _without_self_comparisons(file, sign)
    if file.verdicts:
        _require_true_labels(file, sign)
    return file


def _with_failures(file: ScoreFile) -> ScoreFile:
    """No distance is negative, so one such value, as in -1, is a script's word for "no face"."""
    marks = np.unique(file.scores[file.scores < -1e-3])
    if len(marks) != 1 or marks[0] > -1 or np.isinf(marks[0]):
        return file
    failed = file.scores == marks[0]
    doubt = f"{counted(int(failed.sum()), 'distance')} of {marks[0]:g} count as failures."
    return replace(file, scores=np.where(failed, np.nan, file.scores), doubts=[*file.doubts, doubt])


def _without_self_comparisons(file: ScoreFile, sign: int) -> ScoreFile:
    """Two databases may each have an ann/1.jpg. An image and itself outscore all other pairs."""
    pairs = zip(file.probes, file.references, strict=True)
    same = np.array([a == b and a[0] != a[1] for a, b in pairs], np.bool_)
    if file.listed is not None or not same.any():
        return file
    scores, name = np.fmax(file.scores * sign, -np.inf), file.probes[int(same.argmax())][1]
    own, others = scores[same & (scores > -np.inf)], (file.genuine & ~same).any()
    best = len(own) and own.min() >= scores[~same].max(initial=-np.inf)
    if best and not others and np.ptp(own) <= 1e-4:
        raise StandError(
            f"Each genuine row of {file.path} compares an image with itself. Test other images."
        )
    if not (others and (best or (file.trials and without_suffix(name) != name))):
        return file
    doubt = f"left out {counted(int(same.sum()), 'comparison')} of an image with itself."
    return replace(file.rows(~same), doubts=[*file.doubts, doubt])


def _require_true_labels(file: ScoreFile, sign: int) -> None:
    """A matcher's own verdict is a cut on its score, and would show no errors at all."""
    scores = file.scores * sign
    genuine, impostors = (
        scores[side & ~np.isnan(scores)] for side in (file.genuine, ~file.genuine)
    )
    if genuine.min(initial=np.inf) < impostors.max(initial=-np.inf):
        return
    paths = [
        (a[1].replace("\\", "/"), b[1].replace("\\", "/"))
        for a, b in zip(file.probes, file.references, strict=True)
    ]
    level = min((name.count("/") for pair in paths for name in pair), default=0)
    by_folder = np.array([folder_at(a, level) == folder_at(b, level) for a, b in paths], np.bool_)
    speak = level and by_folder.any() and not by_folder.all()
    if (
        (by_folder != file.genuine)[~np.isnan(scores)].any()
        if speak
        else file.verdicts in DECISIONS
    ):
        truth = (
            f"To go by the folders, which disagree, give --subject-level {level}"
            if speak
            else "Name the truth with --key"
        )
        raise StandError(
            f'{file.path}: "{file.verdicts}" is exactly a cut on the score, as a matcher\'s own '
            f"verdict is. {truth}. If it is the truth, give --columns label={file.verdicts}."
        )
