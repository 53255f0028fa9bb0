"""Plugins in a Python of their own."""

import hashlib
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy._core import _multiarray_tests
from support import EMBEDDER, figures

import stand

needs_index = pytest.mark.slow
USES_VENDOR = "import standtestsdk\nscores += standtestsdk.BONUS"


def wheel(folder, bonus, version=None):
    """A library whose version is its bonus. Gives a requirement for it."""
    version = version or bonus
    path, info = (
        folder / f"standtestsdk-{version}-py3-none-any.whl",
        f"standtestsdk-{version}.dist-info",
    )
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("standtestsdk.py", f"BONUS = {bonus}\n__version__ = '{bonus}'")
        file.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: standtestsdk\nVersion: {version}"
        )
        file.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"
        )
        file.writestr(f"{info}/RECORD", "")
    return f"standtestsdk @ {path.as_uri()}"


def declare(plugin, *requirements):
    block = f"# /// script\n# dependencies = {list(requirements)}\n# ///\n"
    plugin.write_text(block + plugin.read_text(encoding="utf-8"), encoding="utf-8")


def libraries(result):
    return {library.name: library.value for library in result.plugin.libraries}


@needs_index
def test_each_way_to_declare_builds_an_environment_once_and_again_after_a_change(folder):
    folder.people()
    source, first = folder.plugin("script", recognize=USES_VENDOR).read_text(), wheel(folder, 1)
    declare(folder / "plugins/script.py", first)
    for name in ("listed/__init__.py", "project/__init__.py", "toml.py"):
        folder.write(f"plugins/{name}", source)
    folder.write("plugins/listed/requirements.txt", f"# Ours\r\n\r\n{first}  # pinned\r\nstand\r\n")
    folder.write("plugins/project/pyproject.toml", f"[project]\ndependencies = ['{first}']")
    folder.write("stand.toml", f"[environments.toml]\nrequires = ['{first}']")
    names = ["listed", "project", "script", "toml"]
    assert "not built yet" in folder.run("--no-install", only=names, code=3).stderr
    listed = folder.stand("list").stdout
    assert "· script" in listed and "not built yet" in listed and "✗" not in listed
    assert not (folder / ".stand").exists()
    assert folder.run(only=names).stderr.count("installing standtestsdk @") == 2
    assert {folder.result(name).operating_point().threshold for name in names} == {-26.5}
    assert "installing" not in folder.run("--no-install", only=names).stderr
    folder.write("stand.toml", f"[environments.toml]\nrequires = ['{wheel(folder, 2)}']")
    assert "installing" in folder.run(only=["toml"]).stderr
    assert folder.result("toml").operating_point().threshold == -25.5
    assert libraries(folder.result("toml"))["standtestsdk"] == "2"


@needs_index
def test_an_environment_that_cannot_be_built_costs_that_plugin_alone(folder):
    declare(folder.people().plugin("impossible"), "numpy<1.22", "numpy>2")
    folder.run(only=["impossible", "levels"], code=3)
    assert "unsatisfiable" in folder.result("impossible").reason
    assert folder.result().status == "complete"


def test_needs_that_the_stand_already_meets_build_nothing(folder):
    declare(folder.people().plugin(), "numpy>=1", "stand>=0.1", "absent; python_version < '3'")
    folder.run("--no-install")
    assert libraries(folder.result())["python"] == sys.version.split()[0]


def test_faults_of_a_declaration_are_named(folder):
    folder.people()
    for table, cause in (
        ("[environments.level]\npython = 'x'", "names no algorithm"),
        ("[environments.levels]\npython = 'x'\nrequires = []", "give either python"),
    ):
        folder.write("stand.toml", table)
        assert cause in folder.refusal("run")
    folder.write("stand.toml", "[environments.levels]\npython = 'nowhere/python'")
    assert "there is no Python at nowhere" in folder.run(code=3).stderr
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "bare"], check=True)
    folder.write("stand.toml", "[environments.levels]\npython = 'bare'")
    assert "No module named 'numpy'" in folder.run(code=3).stderr


@pytest.fixture(params=["numpy alone", "old"])
def interpreter(request, tmp_path_factory):
    if request.param == "old":
        return os.environ.get("STAND_TEST_PYTHON") or pytest.skip("STAND_TEST_PYTHON is not set")
    home = tmp_path_factory.mktemp("python")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    site = next(home.rglob("site-packages"))
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (site / path.name).symlink_to(path)
    return str(home)


@pytest.mark.slow
def test_an_existing_python_with_numpy_alone_gives_the_same_figures(folder, interpreter):
    more = """
    def __init__(self, bonus: float = 0.0, shape: tuple = ()):
        assert (type(bonus), shape) == (float, (1, 2))
    """
    folder.people().plugin(build="assert level != 13", more=more)
    folder.write("tree.toml", "[events.dim]\nmax_error = 0.5\nfault = 'brightness'\nfactor = 0.9")
    folder.write("plugins/grid.py", EMBEDDER.format(more="    metric = 'euclidean'"))
    settings = "[algorithms.levels]\nbonus = 1\nshape = [1, 2]\n"
    names, options = ["grid", "levels"], ("--faults", "tree.toml")
    folder.write("stand.toml", settings)
    folder.run(*options, "--out", "shared", only=names)
    own = "".join(f"[environments.{name}]\npython = '{interpreter}'\n" for name in names)
    folder.write("stand.toml", settings + own)
    folder.run(*options, only=names)
    for name in names:
        assert figures(folder.result(name)) == figures(folder.result(name, "shared"))
    used = libraries(folder.result())
    assert interpreter in used["python"]
    assert {finding.verdict for finding in stand.check("grid")} == {"pass"}
    folder.write("stand.toml", own + "[algorithms.levels]\nbonus = 'much'")
    assert "must be of the type float" in folder.run(code=3).stderr


@pytest.mark.parametrize("library", ["deepface", "facenet-pytorch", "insightface"])
def test_a_ready_plugin_declares_its_library_and_names_its_licence(folder, library):
    folder.stand("new", "theirs", "--from", library)
    source = (folder / "plugins/theirs.py").read_text(encoding="utf-8")
    compile(source, "theirs.py", "exec")
    assert "licence" in source
    (problem,) = [
        f.explanation for f in stand.check("theirs", install=False) if f.verdict == "fail"
    ]
    assert f"asks for {library}" in problem


def sdk(folder, name, bonus):
    """A project with a build backend of its own, so that no index is needed to build it."""
    backend = """
        import shutil, pathlib
        def build_wheel(target, config_settings=None, metadata_directory=None):
            (built,) = pathlib.Path("built").glob("*.whl")
            return pathlib.Path(shutil.copy(built, target)).name
    """
    if not (folder / name).exists():
        folder.write(f"{name}/backend.py", backend)
        system = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']"
        folder.write(f"{name}/pyproject.toml", system)
        (folder / name / "built").mkdir()
    wheel(folder / name / "built", bonus, version=1)


@needs_index
def test_a_new_build_of_a_local_sdk_is_installed(folder):
    folder.people()
    source = folder.plugin("by-url", recognize=USES_VENDOR).read_text()
    folder.write("plugins/by-path/__init__.py", source)
    folder.write("plugins/by-path/requirements.txt", "./../../sdk")
    declare(
        folder / "plugins/by-url.py",
        f"standtestsdk @ {(folder / 'standtestsdk-1-py3-none-any.whl').as_uri()}",
    )
    for bonus in (1, 2):
        sdk(folder, "sdk", bonus)
        wheel(folder, bonus, version=1)
        folder.run(only=["by-path", "by-url"])
        for name in ("by-path", "by-url"):
            assert folder.result(name).operating_point().threshold == -27.5 + bonus


@needs_index
def test_a_plugins_own_sources_and_indexes_beat_those_of_pip(folder):
    source = folder.people().plugin(recognize=USES_VENDOR).read_text()
    for name, bonus in (("private", 1), ("public", 9)):
        (home := folder / name / "standtestsdk").mkdir(parents=True)
        wheel(home, bonus)
        folder.write(home / "index.html", f'<a href="standtestsdk-{bonus}-py3-none-any.whl">v</a>')
    private, built = (
        (folder / "private").as_uri(),
        folder / "private/standtestsdk/standtestsdk-1-py3-none-any.whl",
    )
    folder.environment["PIP_EXTRA_INDEX_URL"] = (folder / "public").as_uri()
    needs = "dependencies = ['standtestsdk', 'stand']\n"
    index = f"{needs}[[tool.uv.index]]\nname = 'ours'\nurl = '{private}'"
    block = "".join(f"# {line}\n" for line in f"/// script\n{index}\n///".splitlines())
    folder.write("plugins/script.py", f"\ufeff{block}{source}")
    sha = hashlib.sha256(built.read_bytes()).hexdigest()
    hashed = f"standtestsdk @ {built.as_uri()} --hash=sha256:{sha}"
    sources = f"[tool.uv.sources]\nstandtestsdk.path = '../../{built.relative_to(folder.path)}'"
    declared = {
        "listed/requirements.txt": f"--index-url {private}\nstandtestsdk",
        "hashed/requirements.txt": f"--require-hashes\n{hashed}",
        "sourced/pyproject.toml": f"[project]\nname = 'a'\nversion = '1'\n{needs}{sources}",
    }
    for name, text in declared.items():
        folder.write(f"plugins/{name}", text).with_name("__init__.py").write_text(source)
    declare(folder.plugin("plain", recognize=USES_VENDOR), "standtestsdk")
    names = ["script", "listed", "hashed", "sourced", "plain"]
    folder.run(only=names)
    assert [libraries(folder.result(name))["standtestsdk"] for name in names] == [*"11119"]


def test_a_result_identifies_the_weights_and_libraries_that_were_loaded(folder):
    onnx, codes = pytest.importorskip("onnx"), set()
    library = folder.write("libvendor.so", Path(_multiarray_tests.__file__).read_bytes())
    folder.people().plugin(build=f"ctypes.CDLL({str(library)!r})", more="model_files = ['m.onnx']")
    for value, more in ((1, b""), (2, b""), (2, b"\0")):
        weights = onnx.numpy_helper.from_array(np.full(999, value, np.float32), "w")
        model = onnx.helper.make_model(onnx.helper.make_graph([], "g", [], [], [weights]))
        (folder / "m.data").unlink(missing_ok=True)
        onnx.save(model, "m.onnx", save_as_external_data=True, location="m.data")
        library.write_bytes(library.read_bytes() + more)
        folder.run()
        codes.add((plugin := folder.result().plugin).code)
        assert {Path(each.name).name for each in plugin.models} == {
            "m.onnx",
            "m.data",
            library.name,
        }
    assert len(codes) == 3
