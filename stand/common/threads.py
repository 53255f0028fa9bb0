"""Keeping numpy's maths library from crowding the stand's own threads."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any


def one_thread_each() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _libraries().limit(limits=1)
    return limit


@cache
def _libraries() -> Any:
    """Finding them takes longer than a small product."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
