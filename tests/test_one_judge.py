"""One estimate for each rate, one meaning for each limit, and the wrong answers that this ends."""

import json
import re
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from lxml import etree, html
from support import ROOT, checks, crowd, facts, png

import stand
from stand.common.text import percent
from stand.jobs.service.policy_file import load_policy
from stand.reports.wording.phrases import at_least, at_most

TREE = "[events.dim]\nmax_error = 0.6\nfault = 'brightness'\nfactor = [0.99, 0.97]"
# A photo holds its vector, so that a tree and attacks can be drawn with all the rest.
PLUGIN = """
from stand import hookimpl

@hookimpl
def embed(images):
    return [image[:, :, 0].ravel() - image.mean() for image in images]
"""


def saved(folder, seed=0, people=300, name="v", noise=0.75, **options):
    vectors, labels = crowd(seed, people, noise, **options)
    np.save(folder / f"{name}.npy", vectors)
    labels.to_csv(folder / "labels.csv", index=False)
    return "run", "--embeddings", f"{name}.npy", "--labels", "labels.csv"


def door(folder, rng):
    """Photos of people at two sites, with attacks, and a command with limits drawn at random."""
    people, noise = int(rng.choice([25, 70])), rng.choice([0.4, 0.6])
    names = ["reference_db/{}/1", "reference_db/{}/2", *(f"test_db/{{}}/{n}" for n in "345")]
    for person, face in enumerate(rng.normal(size=(people, 6, 6))):
        for name in (*names, "attacks/print/{}/1"):
            spread = 1.5 if name.startswith("attacks") else noise
            pixels = 128 + 25 * (face + spread * rng.normal(size=face.shape))
            folder.write(f"{name.format(f'p{person}')}.png", png(pixels.clip(0, 255).astype("u1")))
    sites = (f"p{p}/{n}.png,{'ab'[p % 2]}" for p in range(people) for n in "345")
    folder.write("test_db/labels.csv", "\n".join(["image,site", *sites]))
    folder.write("plugins/v.py", PLUGIN)

    def drawn(*choices):
        return choices[rng.integers(len(choices))]

    clauses = {
        "fmr": drawn(None, 0.01, 0.001),
        "fpir": drawn(None, 0.3, 0.05),
        "fnmr": drawn(0.3, 0.05),
        "fnir": drawn(None, 0.2),
        "attack": drawn(None, 0.5),
        "fta": drawn(None, 0.1),
    }
    folder.write("t.toml", "\n".join(f"{k} = {v}" for k, v in clauses.items() if v))
    options = {
        "--far-max": drawn(None, 0.25, 0.02),
        "--frr-max": drawn(None, 0.2),
        "--gallery": drawn(None, 10, people, 3 * people, 20_000),
        "--references-per-person": drawn(None, "1,2"),
        "--confidence": drawn(None, None, 0.9),
        "--faults": drawn(None, folder.write("tree.toml", TREE)),
        "--tries": drawn(None, 2),
    }
    given = [word for flag, value in options.items() if value for word in (flag, value)]
    return "run", "--only", "v", "--require", "t.toml", "--attacks", "attacks", *given


def rows_of(page, title):
    table = next(t for t in page.iter("table") if (t.findtext("caption") or "").startswith(title))
    return [
        {c.get("data-name"): "\n".join(c.itertext()) for c in r} for r in table.iterfind("tbody/tr")
    ]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 14))]
)
def test_each_rate_has_one_value_and_one_pair_of_bounds_in_every_output(folder, seed):
    command = door(folder, np.random.default_rng(seed))
    code, terminal, _ = folder.call(
        *command, "--workers", 1, "--no-faces", "--junit", "j.xml", "--details"
    )
    decision = json.loads(folder.call("compare", "--json")[1])["decision"]
    junit, point = etree.parse(folder / "j.xml"), decision["point"]
    assert code == bool(junit.findall(".//failure")) and (code or decision["status"] != "fail")
    if point["threshold"] is None:
        return
    assert folder.result("v").deployment.threshold == point["threshold"]
    page, sheet = html.parse(folder / "results/report.html"), html.parse(stand.report(sheet=True))
    policy, (ranked,) = stand.policy(), rows_of(page, "Ranked by")
    assert policy.threshold == point["threshold"]

    for side, column in (("far", "FPIR"), ("frr", "FNIR")):
        low, value, high = (point[f"{side}{end}"] for end in ("_low", "", "_high"))
        expected = getattr(policy, side)
        assert low <= value <= high and (low, value, high) == (
            expected.low,
            expected.rate,
            expected.high,
        )
        printed, bounds = ranked[column if point["gallery"] else side.upper()].split("\n")
        assert printed in (percent(value), "none seen")
        assert bounds == f"{at_least(low)[:-1]}–{at_most(high)}" and bounds in terminal
        for text in (terminal, page.getroot().text_content()):
            assert f"{printed}, at most {at_most(high)}" in text

    limits = [check for check in decision["checks"] if check["limit"] and "limit" in check["facts"]]
    rows = rows_of(sheet, "The requirements")
    assert rows == rows_of(page, "The requirements")
    terms = {term.term.lower(): term.value for term in stand.terms()}
    for check in limits:
        estimate, most = check["facts"]["estimate"], check["facts"]["limit"]
        low, value, high = estimate["low"], estimate["rate"], estimate["high"]
        assert low <= value <= high
        assert check["status"] == (
            "fail" if value > most else "pass" if high <= most else "unproved"
        )
        assert check["code"] not in terms or vars(terms[check["code"]]) == estimate
        if point["gallery"] and check["code"] in ("far", "fpir"):
            assert (low, value, high) == (point["far_low"], point["far"], point["far_high"])
        cells = percent(most), at_least(low), at_most(high)
        row = next(r for r in rows if (r["limit"], r["at least"], r["at most"]) == cells)
        assert re.search(" +".join(map(re.escape, (row["value"], *cells[1:]))), terminal)
        line = "".join(junit.find(f".//testcase[@name='{check['code']}']").itertext()).strip()
        assert line in terminal
        stated = set(re.findall(r"[\d.]+%", line.partition("proved.")[0]))
        assert stated <= {row["value"], cells[0], cells[2], percent(check["facts"]["confidence"])}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_limit_means_the_same_as_an_option_and_as_a_clause(folder, seed):
    rng = np.random.default_rng(seed)
    vectors, labels = crowd(seed, int(rng.choice([40, 200])))
    stand.run(embeddings=vectors, labels=labels)
    if seed % 2:
        terms, names, far = {"gallery": int(rng.choice([20, 200, 600]))}, ("fpir", "fnir"), 0.2
    else:
        terms, names, far = {"rates": "per-pair"}, ("fmr", "fnmr"), 0.002
    for frr in (0.02, 0.1, 0.15, 0.3, 0.45):
        options = stand.compare(**terms, far_max=far, frr_max=frr)
        clauses = stand.compare(**terms, require=dict(zip(names, (far, frr), strict=True)))
        assert options.threshold == clauses.threshold
        for option, clause in zip(("far", "frr"), names, strict=True):
            assert checks(options)[option] == checks(clauses)[clause]
            ours, theirs = facts(options, option)["estimate"], facts(clauses, clause)["estimate"]
            assert (ours.low, ours.rate, ours.high) == (theirs.low, theirs.rate, theirs.high)


def test_the_default_threshold_is_proved_and_the_measured_one_stands_beside_it(folder):
    printed = folder.stand(*saved(folder), "--far-max", "10%", "--details").stdout
    result, choice = folder.result("v"), stand.threshold("v", far=0.1)
    assert choice.point == result.deployment and choice.measured == result.operating_point()
    assert choice.point.far_high <= 0.1 < choice.measured.far_high
    assert (choice.point.origin, choice.measured.origin) == ("proved", "measured")
    assert (
        printed.count(f" {choice.measured.printed_threshold} ") == 1
        and "points fewer, but meets the FAR only as measured" in printed
    )
    assert stand.threshold("v", far=0.1, as_measured=True).point == choice.measured


def test_a_proof_that_would_fail_another_limit_goes_as_far_as_that_limit_allows(folder):
    folder.stand(*saved(folder), "--far-max", "10%")
    decision = stand.compare().decision
    between = stand.compare(frr_max=(decision.point.frr + decision.measured.frr) / 2)
    assert decision.measured.frr < between.decision.point.frr <= between.requirements.frr_max
    assert between.decision.status == "unproved" and between.decision.window is None
    assert f"The threshold {decision.point.threshold} would prove it" in between.answer


def test_a_fail_exits_with_1_and_a_red_junit_file_and_so_does_its_policy(folder):
    folder.stand(*saved(folder, people=60, noise=2), "--far-max", "10%", "--junit", "j.xml", code=1)
    assert etree.parse(folder / "j.xml").find(".//failure/..").get("name") == "decision"
    assert folder.json("policy", code=1)["status"] == "fail"


@pytest.mark.slow
@pytest.mark.parametrize("lax", [("--far-max", "20%"), ("--rates", "per-pair", "--far-max", "1%")])
def test_a_lax_run_into_the_folder_lifts_no_limit(folder, lax):
    folder.stand(*saved(folder, name="a"), "--far-max", "5%", "--frr-max", "2%", code=1)
    folder.call(*saved(folder, name="scratch", noise=0.9), *lax, "--frr-max", "99%")
    ranking = folder.json("compare", code=1)
    assert (ranking["far_max"], ranking["decision"]["status"]) == (0.05, "fail")
    assert folder.json("policy", code=1)["far"]["limit"] == 0.05


def test_unnamed_scores_prove_nothing_until_they_are_stated_to_be_independent(folder):
    rng = np.random.default_rng(0)
    for name, lead in (("g.txt", 6), ("i.txt", 0)):
        np.savetxt(name, np.tile(lead + rng.normal(size=60), 100))
    files = {"genuine": "g.txt", "impostor": "i.txt", "require": {"fmr": "1%"}}
    unnamed = stand.import_scores(**files)
    assert checks(unnamed) == {"fmr": "unproved"} and "--independent" in unnamed.answer
    assert not stand.policy().proved
    assert checks(stand.import_scores(**files, independent=True))["fmr"] == "pass"
    assert stand.policy().independent
    assert "stated to be an independent trial" in stand.report(sheet=True).read_text("utf-8")


def test_a_repeated_pair_narrows_no_bound(folder):
    vectors, labels = crowd(0, 60)
    pairs = [f"{8 * p}.jpg,{8 * p + step}.jpg" for p in range(59) for step in (1, 9)]
    swapped = [",".join(pair.split(",")[::-1]) for pair in pairs]
    highs = []
    for listed in (pairs, (pairs + swapped) * 50):
        file = folder.write("pairs.csv", "\n".join(["first,second", *listed]))
        point = stand.run(embeddings=vectors, labels=labels, pairs=file).standings[0].point
        highs.append(np.array([point.far_high, point.frr_high]))
        rows = stand.export_scores("embeddings", f"{len(listed)}.csv")[0]
        point = stand.import_scores(rows, out="imported").standings[0].point
        highs.append(np.array([point.far_high, point.frr_high]))
    assert (np.array(highs[2:]) >= np.array(highs[:2]) - 1e-9).all()


@pytest.mark.parametrize("far", [0.02, 0.05, 0.2])
def test_naming_the_gallery_that_was_tested_changes_nothing(folder, far):
    vectors, labels = crowd(0, 300, 0.55)
    plain = stand.run(embeddings=vectors, labels=labels, far_max=far).decision
    named = stand.compare(gallery=300).decision
    assert plain.status == named.status == "pass"
    assert plain.point.printed_threshold == named.point.printed_threshold
    rates = [(p.far_low, p.far, p.far_high) for p in (plain.point, named.point)]
    assert rates[0] == pytest.approx(rates[1])


def test_the_chosen_policy_is_the_best_that_fails_no_limit(folder):
    vectors, labels = crowd(0, 80, 0.7)
    for person in range(80):  # a print of the second photo, which the first does not let in
        vectors[8 * person + 1] += 0.8 * np.random.default_rng(person).normal(size=32)
        own, first = vectors[8 * person + 1], vectors[8 * person]
        (home := folder / f"attacks/print/{person}").mkdir(parents=True)
        np.save(home / "1.npy", own - first * (own @ first) / (first @ first))
    terms = {"embeddings": vectors, "labels": labels, "attacks": "attacks", "far_max": 0.3}
    assert stand.run(**terms, references_per_person="1,2").decision.policy.references is None
    ranking = stand.run(**terms, references_per_person="1,2", require={"attack": "50%"})
    assert ranking.decision.policy.references == 1 and checks(ranking)["attack"] == "pass"
    assert [row.fails for row in ranking.standings[0].enrolments] == [None, "most-rejected"]
    assert stand.compare().decision == ranking.decision
    assert checks(stand.verify("embeddings"))["figures"] == "pass"


def test_too_little_data_is_unproved_and_no_failure(folder):
    scores = np.random.default_rng(0).normal(size=(8, 8)) + 3 * np.eye(8)
    rows = (f"p{a} p{b} t{b} {scores[a, b]}" for a in range(8) for b in range(8))
    folder.write("t.toml", 'fmr = "10%"\nfnmr = "40%"\nfpir = "25%"\ngallery = 20')
    command = ("scores", "import", folder.write("s.txt", "\n".join(rows)), "--require", "t.toml")
    found = checks(folder.json(*command, code=1))
    assert found["fpir"] == "unproved" and "fail" not in found.values()


def test_another_algorithm_that_is_only_unproved_is_not_said_to_fail(folder):
    for name, noise in (("a", 0.4), ("b", 0.7)):
        folder.call(*saved(folder, people=100, name=name, noise=noise), "--far-max", "20%")
    frr = stand.compare().standings[1].deployment.frr
    printed = folder.stand("compare", "--frr-max", frr + 0.001, code=1).stdout
    assert "not proved for b" in printed and "✗" not in printed


def test_a_ranking_beyond_the_data_has_its_verdict_from_the_tested_gallery(folder):
    for name, noise in (("good", 0.4), ("poor", 1)):
        folder.call(*saved(folder, people=80, name=name, noise=noise), "--gallery", 5000)
    assert "good beats poor with the tested gallery" in folder.call("compare", "--details")[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"), [({"references_per_person": 1}, {}), ({"fuse": "best"}, {"fuse": "mean"})]
)
def test_a_diff_keeps_each_runs_own_references(folder, old, new):
    vectors, labels = crowd(0, 300)
    terms = {"embeddings": vectors, "labels": labels, "far_max": 0.1}
    before = stand.run(**terms, **old, out="old")
    after = stand.run(**terms, **new, baseline="old")
    (diff,) = after.diffs
    assert (diff.old_point.frr, diff.new_point.frr) == tuple(
        r.standings[0].point.frr for r in (before, after)
    )
    kept = stand.threshold("embeddings", at=float(before.decision.point.printed_threshold)).point
    assert diff.at_old_threshold.far == kept.far and diff.verdict == "better"
    assert ("old-threshold" in checks(after)) == (kept.far > 0.1)


def test_a_diff_between_two_sets_of_enrolled_people_has_a_verdict(folder):
    vectors, labels = crowd(0, 100)
    fewer = (labels.role == "test") | (labels.subject < 60)
    stand.run(embeddings=vectors[fewer], labels=labels[fewer], far_max=0.1, out="old")
    (diff,) = stand.run(embeddings=vectors, labels=labels, far_max=0.1, baseline="old").diffs
    assert (diff.old_point.genuine_trials, diff.new_point.genuine_trials) == (360, 600)
    assert diff.margin is not None


def test_a_recheck_fails_over_its_limit_and_names_the_photos_of_the_sign_off(folder):
    folder.stand(*saved(folder, people=40, noise=0.5), "--far-max", "1%")
    folder.stand("policy")
    again = folder.json(
        *saved(folder, people=40, noise=0.5), "--policy", "policy.json", "--out", "a", code=1
    )
    assert checks(again)["reused-tests"] == "unproved"
    vectors, labels = crowd(1, 40, 0.5)
    vectors[2:8], vectors[10:16] = vectors[16], vectors[24]
    new = stand.run(embeddings=vectors, labels=labels, policy="policy.json", out="b")
    assert new.decision.point.far > 0.01 and new.decision.point.far_low < 0.02
    assert checks(new)["recheck-far"] == "fail" and "reused-tests" not in checks(new)


def monitored(folder, share, seed=0):
    """Twelve weeks at three sites. `share` gives the share accepted, by week and site."""
    if not (folder / "policy.json").exists():
        folder.stand(*saved(folder, people=100, noise=0.4), "--far-max", "10%")
        folder.stand("policy")
    rng, rows = np.random.default_rng(seed), ["search,person,score,time,site"]
    for search in range(12 * 900):
        week, site = search // 900, "abc"[search % 3]
        score = 0.95 if rng.random() < share(week, site) else 0.1
        rest = f"{date(2026, 1, 5) + timedelta(7 * week + search % 5)},{site}"
        rows += [f"{search},p{rng.integers(99)},{score},{rest}", f"{search},other,0,{rest}"]
    return "monitor", "policy.json", folder.write("log.csv", "\n".join(rows))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("share", "code", "words"),
    [
        (lambda week, _: 0.92 if week >= 7 else 0.985, 1, "Since 2026-02-23"),
        (lambda w, s: 0.8 if w >= 7 and s == "b" else 0.985, 1, "2026-02-23, 80.* site = b are"),
        (lambda week, _: 0.9 if 3 <= week < 6 else 0.985, 0, "3 weeks from 2026-01-26"),
        (lambda _, site: 0.9 if site == "c" else 0.985, 0, "site = c, .* are refused"),
        (lambda *_: 0.985, 0, "PASS"),
    ],
)
def test_the_monitor_says_when_and_where_fewer_were_accepted(folder, share, code, words):
    assert re.search(words, folder.stand(*monitored(folder, share), code=code).stdout)


@pytest.mark.parametrize(("model", "known"), [("embeddings", 250), ("edgeface", 8400)])
@pytest.mark.slow
def test_the_likelihood_ratio_is_near_the_counted_one_in_every_band(folder, data, model, known):
    labels = pd.read_csv(data / "embeddings/lfw.csv")[["image", "subject"]]
    kept = (labels.groupby("subject").cumcount() < 5).to_numpy()
    vectors, people = np.load(data / model / "lfw.npy")[kept].astype("f4"), labels.subject[kept]
    stand.run(embeddings=vectors, labels=labels[kept], all_pairs=True, far_max=1e-4)
    fit, owners = stand.policy().likelihood_ratio, pd.factorize(people)[0]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    once, same = np.tri(len(vectors), k=-1, dtype=bool), np.equal.outer(owners, owners)
    scores, edges = vectors @ vectors.T, np.arange(-20, 21) / 20
    genuine, impostors = (np.histogram(scores[once & side], edges)[0] for side in (same, ~same))
    bands = np.flatnonzero(np.minimum(genuine, impostors) >= 30)
    counted = {b: genuine[b] / genuine.sum() / (impostors[b] / impostors.sum()) for b in bands}
    assert counted[28] == pytest.approx(known, rel=0.01)
    for band, ratio in counted.items():
        assert 0.5 < fit.ratio(edges[band] + 0.025) / ratio < 2


def test_the_table_of_thresholds_is_that_of_the_command_at_the_runs_confidence(folder):
    folder.stand(*saved(folder, people=200, noise=0.6), "--far-max", "10%", "--confidence", 0.99)
    for row in stand.table("thresholds").itertuples():
        point = stand.threshold("v", far=row.far_max).point
        assert (row.threshold, row.far_high) == (float(point.printed_threshold), point.far_high)
    assert point.confidence == 0.99


def test_counts_give_the_rate_beside_them_and_no_rate_is_absurdly_small(folder):
    folder.call(*saved(folder, people=100, noise=0.3), "--gallery", 5000)
    for term in stand.terms():
        assert term.value.errors is None or term.value.errors / term.value.trials == term.value.rate
    printed = folder.call("threshold", "v", "--at", 0.9)[1]
    assert "none seen, at most" in printed and not re.search(r"\de-\d", printed)
    assert not 0 < stand.threshold("v", at=0.9).point.far < 1e-12


@pytest.mark.parametrize("gallery", [None, 100])
def test_a_visit_is_measured_where_people_have_enough_attempts(folder, gallery):
    vectors, labels = crowd(0, 100)
    decision = stand.run(
        embeddings=vectors, labels=labels, far_max=0.2, tries=3, gallery=gallery
    ).decision
    units = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).reshape(100, 8, -1)
    best = np.einsum("ptd,qrd->ptqr", units[:, 2:], units[:, :2]).max(axis=3)
    others = np.where(np.eye(100, dtype=bool)[:, None], -1, best).max(axis=2)
    let_in = (others > decision.point.threshold).reshape(200, 3).any(axis=1).mean()
    assert (decision.visit.measured, decision.visit.far) == (200, pytest.approx(let_in))


def test_ready_made_vectors_show_failures_to_enrol_only_if_they_record_some(folder):
    vectors, labels = crowd(0, 120)
    tested = (labels.role == "reference") | (labels.subject < 100)
    terms = {"labels": labels[tested], "require": {"fte": "10%", "fta": "10%"}, "far_max": 0.2}
    assert {checks(stand.run(embeddings=vectors[tested], **terms))[c] for c in ("fte", "fta")} == {
        "unproved"
    }
    assert "120 people enrolled; 100 people tested, in 600 tests" in stand.report(
        sheet=True
    ).read_text("utf-8")
    vectors[5] = np.nan
    assert {checks(stand.run(embeddings=vectors[tested], **terms))[c] for c in ("fte", "fta")} == {
        "pass"
    }


def test_a_policy_of_the_first_format_opens_whole():
    for path in (ROOT / "tests/stored/0.3.0").glob("*/policy.json"):
        stored, policy = json.loads(path.read_text()), load_policy(path)
        assert (policy.threshold, policy.far.high) == (stored["threshold"], stored["far"]["high"])
        assert len(policy.larger_galleries) == len(stored["larger_galleries"])
        if line := stored["likelihood_ratio"]:
            score = (line["lowest"] + line["highest"]) / 2
            expected = np.exp(line["slope"] * score + line["intercept"])
            assert policy.likelihood_ratio.ratio(score) == pytest.approx(expected)


def test_the_proved_threshold_turns_away_the_fewest_pairs_under_an_fnmr_clause(folder):
    vectors, labels = crowd(0, 300, 0.75)
    require = {"fpir": "20%", "fnmr": "90%", "gallery": 100}
    ranking = stand.run(embeddings=vectors, labels=labels, name="v", require=require)
    deployed, rejected = ranking.decision.point.threshold, facts(ranking, "fnmr")["estimate"].errors
    for laxer in np.linspace(ranking.decision.measured.threshold, deployed, 12):
        found = stand.threshold("v", at=float(laxer))
        assert (
            checks(found)["fpir"] != "pass" or facts(found, "fnmr")["estimate"].errors == rejected
        )


def test_one_person_with_most_of_the_pairs_is_doubted_under_an_fnmr_clause_with_a_gallery(folder):
    rng, people = np.random.default_rng(0), np.r_[np.arange(200).repeat(2), np.zeros(40, int)]
    vectors = rng.normal(size=(200, 64))[people] + 0.3 * rng.normal(size=(len(people), 64))
    labels = pd.DataFrame({"image": range(len(people)), "subject": people})
    require = {"fpir": "20%", "fnmr": "50%", "gallery": 100}
    ranking = stand.run(embeddings=vectors, labels=labels, require=require)
    assert checks(ranking)["one-person"] == "doubtful"
