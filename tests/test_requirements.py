"""A tender's clauses, and attacks."""

import numpy as np
import pytest
from lxml import etree
from scipy import stats
from support import ROOT, checks, crowd, errors, facts

import stand
from stand.model.figures import NO_ESTIMATE


def listed(folder, impostors, genuine, **require):
    """Scores of unnamed pairs, whose bounds are Clopper and Pearson's."""
    np.savetxt("g.txt", genuine), np.savetxt("i.txt", impostors)
    return stand.import_scores(
        genuine="g.txt", impostor="i.txt", name="m", require=require, independent=True
    )


def test_the_threshold_is_the_laxest_that_proves_the_fmr_and_each_clause_goes_by_its_bound(folder):
    impostors, genuine = np.arange(2000) / 2000, np.linspace(0.99012, 1.2, 600)
    found = listed(folder, impostors, genuine, fmr="1%", fnmr="5%")
    allowed = max(k for k in range(30) if stats.beta.ppf(0.95, k + 1, 2000 - k) <= 0.01)
    point = found.decision.point
    rejects, accepts = point.false_rejects, point.false_accepts
    assert stand.threshold(found, at=found.decision.window[0]).point.false_accepts == allowed
    assert accepts <= allowed and checks(found) == dict.fromkeys(
        ("fmr", "fnmr", "independent"), "pass"
    )
    assert facts(found, "fnmr")["estimate"].high == pytest.approx(
        stats.beta.ppf(0.95, rejects + 1, 600 - rejects)
    )
    assert found.decision.deploy and checks(stand.compare()) == checks(found)
    # Where the proof of the FMR would break the limit on the FNMR, the FMR stays unproved.
    for limit, unproved in (("2%", ["fnmr"]), ("0.5%", ["fmr", "fnmr"])):
        folder.write("t.toml", f"[require]\nFMR = '1%'\nfnmr = '{limit}'")
        answer = folder.json("compare", "--require", "t.toml", "--junit", "j.xml", code=1)
        assert [code for code, status in checks(answer).items() if status != "pass"] == unproved
        failed = [case.getparent().get("name") for case in etree.parse("j.xml").iter("failure")]
        assert failed == unproved
    strict = stand.compare(require={"fmr": "0.1%"})
    assert checks(strict)["fmr"] == "unproved" and strict.decision.point.false_accepts == 0


def test_every_clause_of_the_example_is_judged_at_one_threshold_and_fits_a_sheet(folder):
    vectors, labels = crowd(0, 120)
    tender = ROOT / "examples/tender.toml"
    found = stand.run(
        embeddings=vectors, labels=labels.assign(site=labels.subject % 2), name="v", require=tender
    )
    names = "fmr fnmr fpir fnir fte fta attack group-excess milliseconds"
    assert set(names.split()) <= checks(found).keys() and "far" not in checks(found)
    assert checks(found)["attack"] == checks(found)["fpir"] == "unproved"
    for term in stand.terms():
        assert (facts(found, term.term.lower())["estimate"] or NO_ESTIMATE) == term.value
    page = stand.report(sheet=True).read_text("utf-8")
    assert "Signature" in page and 'id="ranking"' not in page
    size = stand.sample_size(require=tender)
    assert size.people == size.clauses["fpir"] == facts(found, "fpir")["people_needed"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rates", "excess", "ratio"),
    [((0.09, 0.04), "fail", "unproved"), ((0.065,) * 5 + (0.001,), "pass", "fail")],
)
def test_a_groups_excess_is_over_the_overall_rate_and_not_the_groups_mean(
    folder, rates, excess, ratio
):
    people = np.arange(4000 * len(rates))
    site, vectors = people % len(rates), np.random.default_rng(0).normal(size=(len(people), 24))
    wrong = people // len(rates) < 4000 * np.array(rates)[site]
    labels = {
        "image": [f"{side}{n}" for side in "ab" for n in people],
        "subject": [*people] * 2,
        "site": [*site] * 2,
    }
    pairs = [f"a{n},b{n},1" for n in people] + [f"a{n},b{n + len(rates)},0" for n in people[:3000]]
    folder.write("p.csv", "\n".join(["first,second,same", *pairs]))
    tests = np.where(wrong[:, None], -vectors, 2 * vectors)
    stand.run(embeddings=np.vstack([vectors, tests]), labels=labels, pairs="p.csv", threshold=0.9)
    found = checks(
        stand.compare(
            require={"group_excess": "25%" if rates[2:] == () else "40%"}, group_ratio_max=1.6
        )
    )
    assert (found["group-excess"], found["group-ratio"]) == (excess, ratio)


@pytest.mark.parametrize(
    "text",
    [
        "[require]",
        "fnr = 0.1",
        "fmr = 5",
        "fmr = 0",
        "group_excess = 1.25",
        "milliseconds = '1,000'",
        "require = 3",
    ],
)
def test_a_clause_that_could_be_misread_is_refused(folder, text):
    folder.write("t.toml", text)
    assert "t.toml" in folder.refusal("sample-size", "--require", "t.toml")


@pytest.mark.slow
def test_attacks_count_by_kind_and_a_refusal_is_a_rejection(folder):
    folder.people().plugin(build="if level == 12: raise NoTemplate('a screen')")
    clean = stand.run(only=["levels"], threshold=-6)
    folder.levels("attacks/print", Ann=[14, 40, 101], bob=[103])
    folder.levels("attacks/replay", ann=[12])
    found = stand.run(only=["levels"], threshold=-6, attacks="attacks")
    kinds = [
        (a.kind, a.accepted.errors, a.accepted.trials, a.refused)
        for a in found.standings[0].attacks
    ]
    assert kinds == [("print", 2, 4, 0), ("replay", 0, 1, 1)]
    assert errors(found) == errors(clean) and checks(found)["attacks"] == "doubtful"
    judged = stand.compare(require={"attack": "0.01%"})
    assert (checks(judged)["attack"], facts(judged, "attack")["of"]) == ("fail", "print")
    stand.forget("bob", yes=True)
    assert "bob" not in (folder / "results/levels.xml").read_text("utf-8")
    folder.write("attacks/mask/ann/cut.png", b"\x89PNG")
    assert 'kind "mask" can be read' in folder.refusal("run", "--only=levels", "--attacks=attacks")
    folder.levels("attacks/mask", dee=[1])
    assert "not enrolled" in folder.refusal("run", "--attacks", "attacks")


def test_attacks_meet_the_doors_rule(folder):
    vectors, labels = crowd(1, 40, attempts=True)
    for frame, vector in enumerate((vectors[0], -vectors[0], vectors[9])):
        (folder / "attacks/print/0/try").mkdir(parents=True, exist_ok=True)
        np.save(f"attacks/print/0/try/{frame}.npy", vector)
    labels["image"] = labels.subject.astype(str) + "/" + labels.attempt + "/" + labels.image
    stand.run(
        embeddings=vectors,
        labels=labels,
        attacks="attacks",
        attempts="folders",
        rule="any,2",
        far_max=0.1,
    )
    for rule, accepted in (("any", 1), ("2", 0)):
        (kind,) = stand.compare(rule=rule).standings[0].attacks
        assert (kind.accepted.errors, kind.accepted.trials) == (accepted, 1)
    assert checks(stand.compare(rule="mean", require={"attack": 0.5}))["attack"] == "unproved"


def test_imported_attacks_are_judged(folder):
    rows = ["a1,a2,1,0.1,", "a1,b1,0,0.9,", "b1,b2,1,0.2,", "a1,x,1,0.15,print", "b1,y,1,0.8,print"]
    folder.write("s.csv", "\n".join(["img1,img2,label,distance,attack", *rows]))
    (kind,) = stand.import_scores("s.csv").standings[0].attacks
    assert (kind.kind, kind.accepted.rate) == ("print", 0.5)


def test_a_sheet_never_stands_beside_a_later_result_and_an_audit_compares_like_with_like(folder):
    vectors, labels = crowd(0, 150)
    vectors[7] = vectors[-1]
    terms = {"embeddings": vectors, "labels": labels, "name": "v"}
    measured = stand.run(
        **terms, far_max=0.01, rates="per-pair"
    ).decision.measured.printed_threshold
    proved = stand.run(**terms, require={"fmr": "1%"}).decision.point.printed_threshold
    assert stand.audit().findings[0].effect.threshold == measured != proved
    page = (sheet := stand.report(sheet=True)).read_bytes()
    stand.run(**terms)
    assert not sheet.exists() and next(sheet.parent.glob("history/sheet.*")).read_bytes() == page


def test_an_attacker_stays_for_as_many_frames_as_the_rule_needs(folder):
    folder.people().levels("attacks/print", ann=[14, 40], **{"bob/monday": [101, 103, 9]})
    folder.levels("walks", **{"ann/a": [11, 12], "bob/a": [101, 102], "di/a": [150, 151]})
    found = stand.run(
        test="walks", only="levels", threshold=-6, attacks="attacks", attempts="folders", rule=2
    )
    (kind,) = found.standings[0].attacks
    assert (kind.accepted.errors, kind.accepted.trials, kind.refused) == (2, 3, 0)
