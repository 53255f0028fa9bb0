"""Overlap of grey-level histograms in horizontal bands.

A plugin without settings needs no class: its hooks can be plain functions.
"""

import cv2
import numpy as np

from stand import hookimpl

BANDS, LEVELS = 6, 16

base: dict[str, np.ndarray] = {}


@hookimpl
def build_template(image: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    bands = np.array_split(grey // (256 // LEVELS), BANDS)
    return np.concatenate([np.bincount(b.ravel(), minlength=LEVELS) for b in bands]) / grey.size


@hookimpl
def set_base(templates: dict[str, np.ndarray]) -> None:
    base.update(templates)


@hookimpl
def recognize(template: np.ndarray) -> dict[str, float]:
    return {name: compare(template, reference) for name, reference in base.items()}


@hookimpl
def compare(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.minimum(first, second).sum())
