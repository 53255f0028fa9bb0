"""What stand 0.1.0 offered and stored still works. tests/release.py recorded it."""

import json
import shutil

import pytest
from release import MAKING, READING, RESULT_FOLDERS, answers, interface, lay_out
from support import ROOT

RELEASE = ROOT / "tests/stored/0.1.0"

# These differ from run to run, or are sentences for people, which may be worded better.
UNCOMPARED = {
    *("created", "stand", "seconds", "timings", "libraries", "code", "picture", "path"),
    *("reference_folder", "test_folder", "answer", "caution", "explanation", "covers", "reason"),
}


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


def assert_holds(new, old, where):
    """Later versions may add keys, but every earlier one keeps its value."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        # A tree's fingerprint takes in the perturbations' code.
        for key in old.keys() - UNCOMPARED - ({"fingerprint"} if "events" in old else set()):
            assert_holds(new[key], old[key], f"{where} > {key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where} > {index}")
    else:
        assert new == (pytest.approx(old, rel=1e-9) if isinstance(old, float) else old), where


def test_every_released_name_keyword_field_and_flag_is_still_there():
    new, old = interface(), recorded("interface")
    assert set(old["names"]) <= set(new["names"])
    for name, parameters in old["functions"].items():
        positional = [p for p in parameters if not p.startswith("KEYWORD_ONLY")]
        assert new["functions"][name][: len(positional)] == positional, name
        assert set(parameters) <= set(new["functions"][name]), name
    for name, fields in old["records"].items():
        assert any(now[: len(fields)] == fields for now in new["records"].values()), name
    for command, flags in old["flags"].items():
        assert set(flags) <= set(new["flags"][command]), command


def test_released_plugins_and_commands_give_the_released_figures(folder):
    lay_out(folder, RELEASE)
    printed = recorded("printed")
    for command, answer in (answers(folder, MAKING) | answers(folder, READING)).items():
        assert_holds(answer, printed[command], command)


def test_released_results_of_every_kind_give_the_released_answers(folder):
    lay_out(folder, RELEASE)
    for name in RESULT_FOLDERS:
        shutil.copytree(RELEASE / name, folder / name)
    printed = recorded("printed")
    for command, answer in answers(folder, READING).items():
        assert_holds(answer, printed[command], command)
