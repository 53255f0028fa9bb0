"""An upper bound on a product of unit vectors, from 8-bit copies. It takes half the time or less.

With t = t' + d and r = r' + e, where t' and r' are the copies, t·r = t'·r' + t·e + d·r'. So t·r
is at most t'·r' + |e| + |d| (1 + |e|). The errors d and e are measured, and t'·r' is exact.
"""

import os
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from stand.common.machine import NO_TELEMETRY
from stand.common.protobuf import message
from stand.metrics.arrays import Floats

Singles = NDArray[np.float32]

LENGTHS = range(96, 4097)
"""Shorter vectors gain nothing, and longer ones have too wide a bound."""
_ROUNDINGS = 1e-4  # far more than all the float32 steps around the integer product can add up to
_ROWS_AT_ONCE = 256
_ZERO, _MOST = 128, 127


@dataclass(frozen=True, eq=False)
class References:
    """Each reference is a column of `levels`, with its own step."""

    levels: NDArray[np.int8]
    steps: Singles
    errors: Singles

    @classmethod
    def of(cls, rows: Singles) -> Self:
        levels = np.empty(rows.shape[::-1], np.int8)
        steps, errors = np.empty((2, len(rows)), np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            steps[part] = _step(np.abs(rows[part]).max(axis=1), most_level())
            rounded, errors[part] = _rounded(rows[part], steps[part, None])
            levels[:, part] = rounded.astype(np.int8).T
        return cls(levels, steps, errors)


class Tests:
    """A strip's tests share one step, since the product takes no more."""

    def __init__(self, rows: Singles, references: References) -> None:
        # The few values beyond the usual range are clipped, which widens only their rows' margin.
        step = _step(1.2 * np.median(np.nan_to_num(np.abs(rows).max(axis=1))), _MOST)
        rounded, errors = _rounded(rows, step)
        self._inputs = _test_inputs((rounded + _ZERO).astype(np.uint8), step)
        self._references = references
        widest = np.fmax.reduce(references.errors, initial=0)
        self.margin: Floats = errors.astype(np.float64) * (1 + widest) + _ROUNDINGS

    def bounds(self, start: int, end: int) -> Singles:
        """No product exceeds its value here plus its row's `margin`."""
        own, part = self._references, slice(start, end)
        inputs = {"r": own.levels[:, part], "r_step": own.steps[part], "e": own.errors[part]}
        return np.asarray(_session().run(None, self._inputs | inputs)[0])


def available() -> bool:
    return bool(most_level())


@cache
def most_level() -> int:
    """The largest level of a reference that this processor multiplies exactly; 0 if there is none.

    Without VNNI, an x86 processor clips the sum of two products to 16 bits, as the extremes show.
    """
    try:
        session = _session()
    except ImportError:
        return 0
    ones, signs = np.ones(64, np.float32), np.resize(np.array([1, -1], np.int8), (512, 64))
    for level in (_MOST, 64):
        inputs = {"r": signs * np.int8(level), "r_step": ones, "e": 0 * ones}
        inputs |= _test_inputs(np.full((64, 512), 255, np.uint8), ones[0])
        if (session.run(None, inputs)[0] == 512.0 * _MOST * level * signs[0]).all():
            return level
    return 0


def _step(largest: Any, most: int) -> Any:
    return np.fmax(largest / most, 1e-12).astype(np.float32)


def _rounded(rows: Singles, steps: Singles) -> tuple[Singles, Singles]:
    """The levels, and the length of each row's error. That of a failed image is NaN."""
    levels = np.rint(rows / steps).clip(-_MOST, _MOST)
    errors = np.linalg.norm(rows - levels * steps, axis=1)
    levels[np.isnan(errors)] = 0
    return levels, errors


def _test_inputs(levels: NDArray[np.uint8], step: Any) -> dict[str, Any]:
    return {"t": levels, "t_step": np.array(step), "t_zero": np.array(_ZERO, np.uint8)}


@cache
def _session() -> Any:
    os.environ.update(NO_TELEMETRY)
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # a notebook may have imported it already
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the strips fill the cores
    return onnxruntime.InferenceSession(_model(), options, providers=["CPUExecutionProvider"])


def _model() -> bytes:
    """One node, by the field numbers of onnx.proto."""

    def tensor(name: str) -> bytes:
        kind = {"t": 2, "t_zero": 2, "r": 3}.get(name, 1)  # uint8, int8 and float
        return message((1, name), (2, message((1, message((1, kind))))))

    names, domain = ["t", "r", "t_step", "r_step", "t_zero", "", "e"], "com.microsoft"
    node = message(*((1, n) for n in names), (2, "y"), (4, "MatMulIntegerToFloat"), (7, domain))
    inputs = ((11, tensor(name)) for name in names if name)
    graph = message((1, node), (2, "bounds"), *inputs, (12, tensor("y")))
    versions = ((8, message((1, name), (2, version))) for name, version in (("", 13), (domain, 1)))
    return message((1, 8), (7, graph), *versions)
