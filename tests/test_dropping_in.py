"""Whatever a Python developer puts into the plugins folder."""

import os
import shutil
import sys
import zipfile
from textwrap import dedent

import numpy as np
import pytest
from support import errors, exported, named

import stand

PLUGIN = """
import numpy as np
import pluggy

hookimpl = pluggy.HookimplMarker("stand")
{imports}

class Near:
    metric = "euclidean"

    @hookimpl
    def embed(self, images):
        return [[1.0, level(image)] for image in images]
"""
CORE = "def level(image):\n    return float(image[0, 0, 0])\n"
FAR = """
class Far(Near):
    @hookimpl
    def embed(self, images):
        return [[1.0, 2 * level(image)] for image in images]
"""
REFERENCES = {"ann": 10, "bob": 100, "cy": 200}
TESTS = {"ann": [11, 60], "bob": [102, 104], "cy": [205, 240], "stranger": [150]}


def lay_out(folder):
    folder.levels("reference_db", **{name: [level] for name, level in REFERENCES.items()})
    folder.levels("test_db", **TESTS)
    return folder


def package(folder, home, name, imports=None):
    imports = imports or f"from {name}.core import level"
    folder.write(f"{home}/{name}/__init__.py", PLUGIN.format(imports=imports))
    folder.write(f"{home}/{name}/core.py", CORE)


def project(folder, home, name, root="src", entries=None, more=""):
    package(folder, f"{home}/{root}", name)
    lines = "\n".join(f'{key} = "{value}"' for key, value in (entries or {name: name}).items())
    about = f'[project]\nname = "{name}"\nversion = "1.2"\n{more}\n'
    folder.write(
        f"{home}/pyproject.toml", f'{about}[project.entry-points."stand.algorithms"]\n{lines}'
    )


def wheel(path, name, files, entries="", requires=()):
    needs = "".join(f"Requires-Dist: {line}\n" for line in requires)
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": f"[stand.algorithms]\n{entries}" if entries else "",
        "RECORD": "",
    }
    path.mkdir(exist_ok=True)
    with zipfile.ZipFile(file := path / f"{name}-1.0-py3-none-any.whl", "w") as archive:
        for member, text in (
            files | {f"{name}-1.0.dist-info/{k}": v for k, v in about.items()}
        ).items():
            archive.writestr(member, text)
    return file


def wheel_of(folder, name, core=CORE, **more):
    files = {
        f"{name}/__init__.py": PLUGIN.format(imports=f"from {name}.core import level"),
        f"{name}/core.py": core,
    }
    return wheel(folder / "plugins", name, files, **more)


def drop_in_every_shape(folder):
    folder.write("plugins/single.py", PLUGIN.format(imports=CORE))
    package(folder, "plugins", "relative", "from .core import level")
    package(folder, "plugins", "absolute")
    project(folder, "plugins/flat-1.2", "flat", root=".")
    project(
        folder, "plugins/Acme Faces", "acme", entries={"near": "acme:Near", "far": "acme.far:Far"}
    )
    folder.write("plugins/Acme Faces/src/acme/far.py", "from acme import *\n" + FAR)
    wheel_of(folder, "built", entries="wheeled = built:Near [fast]")
    return ["absolute", "far", "flat", "near", "relative", "single", "wheeled"]


def check_every_shape(folder):
    names = drop_in_every_shape(lay_out(folder))
    folder.stand("run", *named(names), "--far-max", "20%")
    owners, levels = zip(*((n, x) for n, own in TESTS.items() for x in own), strict=True)
    gaps = np.abs(np.subtract.outer(levels, list(REFERENCES.values())))
    own = np.equal.outer(owners, list(REFERENCES))
    for name in names:
        point = folder.result(name).operating_point()
        accepted = gaps * (2 if name == "far" else 1) < point.threshold
        counted = (own & ~accepted).sum(), (accepted & ~own).any(axis=1).sum()
        assert (point.false_rejects, point.false_accepts) == counted == (1, 1), name


@pytest.mark.slow
def test_every_shape_of_plugin_gives_the_counts_of_brute_force(folder):
    check_every_shape(folder)
    assert not {"acme", "absolute", "built", "flat"} & sys.modules.keys()


@pytest.mark.slow
def test_an_edit_counts_at_the_next_run(folder):
    project(lay_out(folder), "plugins/acme", "acme")
    folder.write("plugins/acme/src/acme/core.py", "from beside import level")
    folder.write("plugins/acme/src/beside.py", CORE)
    wheel_of(folder, "built")
    folder.run(only=["acme", "built"])
    before = {name: folder.result(name) for name in ("acme", "built")}
    scores = exported(before["acme"])
    folder.write("plugins/acme/src/beside.py", tripled := CORE.replace("return", "return 3 *"))
    wheel_of(folder, "built", tripled)
    folder.run(only=["acme", "built"])
    for name, old in before.items():
        assert exported(folder.result(name)) == pytest.approx(3 * scores)
        assert folder.result(name).plugin.code != old.plugin.code


def test_a_project_needs_no_entry_point_and_may_ask_for_its_own_version(folder):
    lay_out(folder).write("plugins/old/setup.py", "raise SystemExit")
    folder.write("plugins/old/legacy/__init__.py", "")
    folder.write("plugins/old/legacy/hooks.py", PLUGIN.format(imports=CORE))
    folder.write("plugins/old/tests/__init__.py", "hookimpl")
    project(folder, "plugins/acme", "acme")
    asks = "from importlib.metadata import version\nassert version('Acme') == '1.2'\n"
    folder.write("plugins/acme/src/acme/core.py", asks + CORE)
    ranking = stand.run(only=["acme", "old"], far_max=0.2, as_measured=True)
    assert len(ranking.standings) == 2 and errors(ranking) == (1, 6, 1, 7)


@pytest.mark.slow
def test_a_package_that_is_also_installed_runs_from_the_folder(folder):
    lay_out(folder)
    package(folder, "site", "acme")
    folder.write("site/acme/core.py", "raise ImportError('the installed copy')")
    folder.write("site/acme-1.dist-info/METADATA", "Name: acme\nVersion: 1")
    folder.write("site/acme-1.dist-info/entry_points.txt", "[stand.algorithms]\nacme = acme")
    folder.environment["PYTHONPATH"] = str(folder / "site")
    project(folder, "plugins/acme-project", "acme")
    folder.run(only=["acme"])
    shutil.rmtree(folder / "plugins")
    shutil.rmtree(folder / "site/acme-1.dist-info")
    package(folder, "plugins", "acme")
    folder.run(only=["acme"])


def test_a_package_named_after_a_library_still_gets_the_library(folder):
    package(
        lay_out(folder), "plugins", "yaml", "import yaml\nfrom .core import level\nyaml.safe_load"
    )
    folder.run(only=["yaml"])


@pytest.mark.slow
def test_all_that_is_not_used_is_listed_with_the_reason(folder):
    lay_out(folder).plugin()
    folder.write("plugins/acme-1.0.tar.gz", "")
    folder.write("plugins/notes.docx", "")
    folder.write("plugins/README.md", "")
    folder.write("plugins/test_net.py", "")
    folder.write("plugins/library/pyproject.toml", "[project]\nname = 'library'")
    project(folder, "plugins/download/acme-main", "acme")
    wheel(folder / "plugins", "helper", {"helper.py": ""})
    folder.write("plugins/cut-1.0-py3-none-any.whl", b"PK\3\4")
    folder.write("plugins/typo/pyproject.toml", "[project")
    project(folder, "plugins/astray", "astray", entries={"astray": "elsewhere:Near"})
    reasons = {each.name: each.problem for each in stand.list_plugins()}
    for name, reason in {
        "acme-1.0.tar.gz": "Unpack it",
        "notes.docx": "no Python file",
        "README.md": "text for people",
        "test_net.py": "rename it",
        "library": "no entry point",
        "download": "Move acme-main up",
        "helper-1.0-py3-none-any.whl": "no entry point",
        "cut": "no whole wheel",
        "typo": "not valid TOML",
        "astray": 'names "elsewhere"',
    }.items():
        assert reason in reasons[name]
    said = folder.stand("run", code=3).stderr
    assert "Not used in plugins: acme-1.0.tar.gz, download," in said and "README" not in said
    assert folder.result("levels").status == "complete"


@pytest.mark.slow
def test_the_needs_of_a_project_and_of_a_wheel_get_an_environment(folder):
    sdk = wheel(lay_out(folder) / "vendor", "sdk", {"sdk.py": CORE}).as_uri()
    project(folder, "plugins/acme", "acme", more=f"dependencies = ['sdk @ {sdk}']")
    folder.write("plugins/acme/src/acme/core.py", "from sdk import level")
    needs = [f"sdk @ {sdk}", "no-such-package; extra == 'gpu'"]
    wheel_of(folder, "built", "from sdk import level", requires=needs)
    assert "installing sdk" in folder.run("--far-max", "20%", only=["acme", "built"]).stderr
    assert [folder.result(n).operating_point().false_rejects for n in ("acme", "built")] == [1, 1]


def test_a_new_package_works_when_it_is_dropped_in(folder):
    folder.faces().stand("new", "my-net", "--package")
    (folder / "plugins").mkdir()
    shutil.move(folder / "my-net", folder / "plugins")
    folder.write("plugins/my-net/stand_my_net/config.toml", "grid = 4")
    assert "installing" not in folder.run(only=["my-net"]).stderr
    result = folder.result("my-net")
    assert result.cmc[0].rate > 0.8 and result.plugin.settings[0].value == "4"


def test_a_wheel_may_bring_a_perturbation(folder):
    code = "from stand import hookimpl\n@hookimpl\ndef perturb(image):\n    return image + 1"
    wheel(folder.people() / "plugins", "faults", {"lift.py": code}, "[stand.faults]\nlift = lift")
    folder.write("tree.toml", "[events.lifted]\nmax_error = 0.3\nfault = 'lift'")
    folder.run("--faults", "tree.toml")
    assert folder.result().fault_tree.verdict == "pass"


ORDERED = """
from stand import hookimpl

class Ordered:
    metric = "euclidean"

    @property
    def model(self):
        raise RuntimeError("nobody should read this")

    @hookimpl(specname="embed", trylast=True)
    def z_fallback(self, images):
        return [[1.0, 1000.0 * image[0, 0, 0]] for image in images]

    @hookimpl(specname="embed", tryfirst=True)
    def a_declines(self):
        return None

    @hookimpl
    def embed(self, images, role="unset"):
        assert role != "unset"
        return [[1.0, float(image[0, 0, 0])] for image in images]

    @hookimpl(optionalhook=True)
    def of_a_later_version(self):
        pass

@hookimpl(wrapper=True)
def embed():
    return [[a, 2 * b] for a, b in (yield)]
"""


@pytest.mark.parametrize("python", [None, "STAND_TEST_PYTHON"])
def test_the_options_of_a_hook_mean_what_they_mean_in_pytest(folder, python):
    if python:
        path = os.environ.get(python) or pytest.skip(f"{python} is not set")
        folder.write("stand.toml", f"[environments.ordered]\npython = '{path}'")
    lay_out(folder).write("plugins/ordered.py", ORDERED)
    folder.run(only=["ordered"])
    assert exported(folder.result("ordered"))[:3].tolist() == [-2, -178, -378]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("@hookimpl(tryfrist=True)\ndef embed(images): pass", "'tryfrist'"),
        ("@hookimpl\ndef embed(imagse): pass", 'Did you mean "images"'),
        ("@hookimpl(specname='embedd')\ndef mine(images): pass", 'Did you mean "embed"'),
        ("@hookimpl(wrapper=True)\ndef embed(images): pass", "not a generator"),
        ("@hookimpl(wrapper=True)\ndef embed(images): yield", "only wraps embed"),
    ],
)
def test_pluggy_refuses_what_is_wrong_with_a_hook(folder, code, cause):
    lay_out(folder).write("plugins/wrong.py", "from stand import hookimpl\n" + dedent(code))
    (finding,) = stand.check("wrong")
    assert finding.verdict == "fail" and cause in finding.explanation


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "setup.cfg",
            "[options.entry_points]\nstand.algorithms =\n  a = acme:Near\n  b = acme:Near",
        ),
        ("setup.py", "setup(entry_points={'stand.algorithms': ['a = acme:Near', 'b=acme:Near']})"),
    ],
)
def test_the_entry_points_of_setuptools_are_read_without_a_build(folder, file, text):
    package(lay_out(folder), "plugins/old", "acme")
    folder.write(f"plugins/old/{file}", text)
    assert len(stand.run(only=["a", "b"], far_max=0.2).standings) == 2


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("setup.py", "setup(entry_points={'stand.algorithms': found()})", "only a build"),
        ("pyproject.toml", "[project]\ndynamic = ['entry-points']", "only a build"),
        ("pyproject.toml", "[project.entry-points.'stand.algorithm']\na = 'acme'", "is no group"),
    ],
)
def test_entry_points_that_cannot_be_read_are_not_passed_over(folder, file, text, cause):
    package(folder, "plugins/old", "acme")
    folder.write(f"plugins/old/{file}", text)
    assert cause in stand.check("old")[0].explanation


def test_a_package_may_ask_for_itself_with_no_import_statement(folder):
    asks = "import importlib\nlevel = importlib.import_module('lazy.core').level"
    package(lay_out(folder), "plugins", "lazy", asks)
    folder.run(only=["lazy"])
