"""A vendor's compiled library in NIST's interfaces, and templates that differ by role."""

import shutil
import subprocess

import numpy as np
import pytest
from support import ROOT, errors, exported, png

import stand

SOURCES = ROOT / "tests/frte"
SAME_IN_PYTHON = """
import os
from stand import NoTemplate, hookimpl

class Twin:
    @hookimpl
    def build_template(self, image, role):
        level = int(image[0, 0, 2])
        if level == 104:
            os.abort()
        if level == 13:
            raise NoTemplate("nobody there")
        return bytes([level + 1] * 40 if role == "reference" else [level])

    @hookimpl
    def set_base(self, templates):
        self.base = templates

    @hookimpl
    def recognize(self, template):
        return [self.compare(each, template) for each in self.base.values()]

    @hookimpl
    def compare(self, first, second):
        return 300 - abs(first[39] - second[0])
"""


@pytest.fixture(scope="module")
def vendor(tmp_path_factory):
    if not shutil.which("c++"):
        pytest.skip("there is no C++ compiler")
    home = tmp_path_factory.mktemp("vendor")
    (home / "near.cpp").write_text(
        "double nearness(int a, int b) { return 300 - (a > b ? a - b : b - a); }"
    )
    build = ["c++", "-std=c++17", "-shared", "-fPIC", f"-I{SOURCES}"]
    subprocess.run(
        [*build, "near.cpp", "-Wl,-soname,libnear.so", "-o", "libnear.so"], cwd=home, check=True
    )
    for name, flags in (("11", []), ("1N", ["-DSEARCHES"])):
        target = ["-L.", "-lnear", "-o", f"libfrvt_{name}_us_000.so"]
        subprocess.run([*build, *flags, SOURCES / "levels.cpp", *target], cwd=home, check=True)
    return home


def set_up(folder, vendor, name, more="", include=SOURCES):
    folder.write("config/weights", "")
    library = (vendor / f"libfrvt_{name}_us_000.so").as_posix()
    folder.write(
        "stand.toml",
        f"[algorithms.frte]\nlibrary = '{library}'\nconfig = 'config'\ninclude = "
        f"'{include.as_posix()}'\n{more}",
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["11", "1N"])
def test_a_library_gives_the_figures_of_its_twin_in_python(folder, vendor, name):
    folder.people().write("plugins/twin.py", SAME_IN_PYTHON)
    folder.write("test_db/cy/red.png", png(np.full((8, 8, 3), (5, 5, 199), np.uint8)))
    folder.write(
        "pairs.txt", "ann/11.png cy/205.png 0\ncy/205.png cy/red.png 1\nann/13.png ann/11.png 1"
    )
    set_up(folder, vendor, name)
    inputs = [
        {},
        {"images": "test_db", "all_pairs": True},
        {"images": "test_db", "pairs": "pairs.txt"},
    ]
    for given in inputs if name == "11" else inputs[:1]:
        ours, theirs = stand.run(only=["frte", "twin"], far_max=0.5, workers=1, **given).results
        np.testing.assert_array_equal(exported(ours), exported(theirs))
        assert [(t.image, t.outcome) for t in ours.tests] == [
            (t.image, t.outcome) for t in theirs.tests
        ]
        assert ours.run.template_bytes - ours.run.test_template_bytes == 39
    assert {t.role for t in ours.timings if t.operation == "build_template"} == {
        "reference",
        "test",
    }
    searched = next(run for run in ours.runs if run.kind == "identification")
    assert {(f.role, f.kind) for f in searched.failures} == {
        ("test", "crash"),
        ("test", "no-template"),
    }


def test_templates_of_several_images_and_shortlists(folder, vendor):
    folder.people().levels("reference_db", ann=[30])
    set_up(folder, vendor, "1N", "multi_image = true\ncandidates = 2")
    found = stand.run(only=["frte"], threshold=292, rates="open-set", workers=1)
    # Ann's template is of the level 21, which her test of 11 misses.
    assert found.results[0].run.partial and errors(found) == (3, 5, 0, 1)


def test_wrong_headers_and_a_missing_compiler_are_named(folder, vendor):
    other = shutil.copytree(SOURCES, folder.people() / "other")
    (other / "frvt11.h").write_text((other / "frvt11.h").read_text().replace("{6}", "{5}"))
    set_up(folder, vendor, "11", include=other)
    folder.environment["CXX"] = "no-such-compiler"
    assert "C++17 compiler" in folder.run(only=["frte"], code=3).stderr
    del folder.environment["CXX"]
    assert "built for interface 6.0" in folder.run(only=["frte"], code=3).stderr
