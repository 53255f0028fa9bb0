"""A model's settings, once clear, hold for every project of this user."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from stand._version import __version__
from stand.common.files import digest, private_folder, replacing
from stand.common.machine import users_cache
from stand.engine.descriptions import Description
from stand.protocols.trial import Settings


def recalled(description: Description, given: Collection[str]) -> Settings | None:
    with suppress(OSError, ValueError):
        return dict(json.loads(_file(description, given).read_bytes()))
    return None


def remember(description: Description, given: Collection[str], taken: Settings) -> None:
    with suppress(OSError):  # a home may be read-only
        private_folder((file := _file(description, given)).parent)
        with replacing(file) as draft:
            draft.write_text(json.dumps(taken), "utf-8")


def _file(description: Description, given: Collection[str]) -> Path:
    """By the content of its files, wherever they lie."""
    pipeline = description.pipeline | {"detector": None}
    fixed = [key for options in description.alternatives for key in options[0] if key in given]
    models = sorted(description.models.values())
    key = digest(__version__, description.version, models, pipeline, fixed)
    return users_cache() / "set-up" / f"{key[:32]}.json"
