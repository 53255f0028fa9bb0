"""`stand verify` notices any change to a result, its scores or its sheet."""

import re

import pytest
from support import checks, facts

import stand
from stand.store.seals import BLANK, sealed


@pytest.fixture
def signed(folder):
    """A run that fails by its attacks, with its sheet."""
    folder.people().levels("attacks/print", ann=[10, 12], bob=[101])
    folder.write("tender.toml", "attack = '10%'")
    folder.run("--attacks", "attacks", "--require", "tender.toml", "--far-max", "20%", code=1)
    folder.stand("report", "--sheet")
    return folder


def edit(path, pattern, new):
    text, edits = re.subn(pattern, new, path.read_text("utf-8"), flags=re.S)
    assert edits
    path.write_text(text, "utf-8")


def test_the_sheet_bears_the_digest_that_verify_shows_whatever_the_line_endings(signed):
    for name in ("levels.xml", "sheet.html"):
        path = signed / "results" / name
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    found = stand.verify("levels")
    assert set(checks(found).values()) == {"pass"} and {"digest", "sheet"} <= checks(found).keys()
    assert f">{facts(found, 'digest')['digest']}<" in (signed / "results/sheet.html").read_text(
        "utf-8"
    )
    assert found.verdict.status == "fail"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "new"),
    [
        ("<attacks>.*</probe-set>", ""),
        (r'median="[^"]+"', 'median="0.0001"'),
        ("<run ", '<run leaked="1" '),
        (r' digest="\w{64}"', ""),
    ],
)
def test_an_edited_result_is_not_verified_and_gets_no_new_sheet_or_digest(signed, pattern, new):
    edit(signed / "results/levels.xml", pattern, new)
    assert checks(signed.json("verify", "levels", code=1))["digest"] == "fail"
    assert "has been edited" in signed.refusal("report", "--sheet")
    edited = (signed / "results/levels.xml").read_bytes()
    assert stand.forget("cy", yes=True).left[0].read_bytes() == edited
    signed.call("run", "--only", "levels", "--all-pairs", "--images", "test_db")
    assert [run.kind for run in signed.result().runs] == ["all-pairs"]


def test_an_edited_sheet_and_that_of_another_run_are_not_verified(signed):
    first = signed.write("first.html", (signed / "results/sheet.html").read_bytes())
    edit(signed / "results/sheet.html", "FAIL", "PASS")
    assert checks(signed.json("verify", "levels", code=1))["sheet"] == "fail"
    signed.run("--far-max", "20%")
    assert facts(stand.verify("levels", sheet=first), "sheet")["state"] == "of-another-result"
    assert checks(stand.verify("levels@1", sheet=first))["sheet"] == "pass"


def test_changed_scores_of_the_attacks_are_not_verified(signed):
    (path,) = signed.path.glob("results/levels.attacks.*")
    path.write_bytes(path.read_bytes()[:-1] + b"\1")
    assert checks(stand.verify("levels"))["figures"] == "fail"


def test_a_forger_who_renews_the_digest_is_caught_by_the_scores(signed):
    edit(path := signed / "results/levels.xml", r'(<attack [^>]*score=)"[^"]+"', r'\1"-99"')
    path.write_bytes(sealed(re.sub(rb"\w{64}", BLANK.encode(), path.read_bytes(), count=1)))
    found = checks(stand.verify("levels"))
    assert (found["digest"], found["figures"]) == ("pass", "fail")


def test_the_verdict_of_an_earlier_releases_result_comes_from_its_scores(folder):
    folder.people().run("--far-max", "20%")
    path = folder / "results/levels.xml"
    edit(path, r'format="5" digest="\w+"', 'format="3"')
    edit(path, r'stand="[^"]+"', 'stand="0.3.0"')
    edit(path, r'far-high="[^"]+"', 'far-high="0.1"')
    assert checks(stand.verify("levels"))["figures"] == "pass"
    assert stand.verify("levels").verdict.status == "unproved"
