"""`stand new` and `stand check`."""

import pytest

import stand

NOISE = "scores = scores + np.random.random(len(scores))"
SORTED = "templates = dict(sorted(templates.items(), reverse={}))"
DRIFT = "self.calls = getattr(self, 'calls', 0) + 1; scores = scores + self.calls / 100"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("check", "cause", "hooks"),
    [
        ("hooks", 'Did you mean "recognize"', {"more": "@hookimpl\ndef recognise(self): pass"}),
        ("pickling", "cannot be pickled", {"build": "level = lambda: 0"}),
        ("answers", "NaN or infinity", {"recognize": "scores = scores * np.nan"}),
        ("answers", "ended in crash", {"build": "ctypes.string_at(0)"}),
        ("repeatable", "Seed all randomness", {"recognize": NOISE}),
        ("call order", "Keep no state", {"recognize": DRIFT}),
        ("call order", "depend on set_base", {"build": "level += hasattr(self, 'base')"}),
        ("direction", 'scores = "distance"', {"recognize": "scores = -scores"}),
        ("direction", 'scores = "similarity"', {"more": "scores = 'distance'"}),
        ("self-match", "order of set_base", {"recognize": "scores = np.roll(scores, 1)"}),
        ("self-match", "order of set_base", {"base": SORTED.format(False)}),
        ("self-match", "order of set_base", {"base": SORTED.format(True)}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_names_each_fault_and_no_other(folder, check, cause, hooks):
    folder.levels("reference_db", a=[10], b=[40], c=[90], d=[120], e=[200])
    folder.plugin(**hooks)
    (failed,) = [finding for finding in stand.check("levels") if finding.verdict == "fail"]
    assert failed.check == check and cause in failed.explanation


def test_check_sets_the_exit_code(folder):
    folder.people()
    assert "✗" not in folder.stand("check", "levels").stdout
    folder.plugin(recognize=NOISE)
    assert "✗ repeatable" in folder.stand("check", "levels", code=1).stdout


@pytest.mark.parametrize("name", ["cascade", "eigenfaces", "lbp", "pixels"])
@pytest.mark.slow
def test_the_bundled_plugins_keep_the_contract(folder, name):
    assert {finding.verdict for finding in stand.check(name)} == {"pass"}


@pytest.mark.slow
def test_a_new_package_installs_and_passes_its_own_test(folder):
    folder.stand("new", "my-net", "--package")
    folder.install(folder / "my-net")
    assert "1 passed" in folder.python("-m", "pytest", "my-net", "--import-mode=importlib")
    assert "is taken" in folder.refusal("new", "my-net", "--package")
    assert "cannot name a plugin" in folder.refusal("new", "../up")
