import os
from pathlib import Path

import hypothesis
import pytest

os.environ["MPLBACKEND"] = "agg"
os.environ["HF_HUB_OFFLINE"] = "1"  # the library reads this once, when it is imported

pytest.register_assert_rewrite("support")

from support import Folder  # noqa: E402

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.function_scoped_fixture],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)


@pytest.fixture(scope="session")
def data():
    """Public data sets that the repository may not carry; docs/developing.md lists them."""
    if not (path := os.environ.get("STAND_TEST_DATA")):
        pytest.skip("STAND_TEST_DATA is not set")
    return Path(path).absolute()
