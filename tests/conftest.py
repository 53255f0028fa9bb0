import os
import shutil
from pathlib import Path

import hypothesis
import pytest

os.environ["MPLBACKEND"] = "agg"
os.environ["HF_HUB_OFFLINE"] = "1"  # the library reads this once, when it is imported

pytest.register_assert_rewrite("support")

from support import Folder  # noqa: E402

from stand.common.machine import users_cache  # noqa: E402

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.function_scoped_fixture],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The user's is not touched, but installers keep theirs."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    for tool in ("uv", "pip"):
        os.environ.setdefault(f"{tool.upper()}_CACHE_DIR", str(usual / tool))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def no_model_is_known(own_cache):
    shutil.rmtree(users_cache() / "set-up", ignore_errors=True)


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
