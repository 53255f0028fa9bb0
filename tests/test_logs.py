"""Score logs that hold more than plain trials, and photo folders that hold more than people."""

import numpy as np
import pytest
from support import errors

import stand

PAIRS = [(f"p{n}/a.jpg", f"p{n if n < 6 else n + 1}/b.jpg", n < 6) for n in range(14)]
DISTANCES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.95, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3]


def table(folder, header, *columns):
    rows = [(a, b, *rest) for (a, b, _), *rest in zip(PAIRS, *columns, strict=True)]
    return folder.write("s.csv", "\n".join([header, *(",".join(map(str, row)) for row in rows)]))


def truth():
    return [int(same) for _, _, same in PAIRS]


def test_a_matchers_own_verdict_is_not_taken_for_the_truth(folder):
    file = table(folder, "img1,img2,distance,match", DISTANCES, [d < 0.65 for d in DISTANCES])
    assert "--subject-level 1" in folder.refusal("scores", "import", file)
    assert errors(stand.import_scores(file, subject_level=1)) == (1, 6, 0, 8)
    assert errors(stand.import_scores(file, columns="label=match")) == (0, 6, 0, 8)


def test_a_distance_of_minus_one_and_a_return_code_are_failures(folder):
    marked = [-1 if n in (0, 9) else d for n, d in enumerate(DISTANCES)]
    codes = [7 * (n in (0, 9)) for n in range(14)]
    for header, *more in (("distance", marked), ("distance,returnCode", DISTANCES, codes)):
        found = stand.import_scores(table(folder, f"img1,img2,label,{header}", truth(), *more))
        assert errors(found) == (2, 6, 0, 8) and found.results[0].failures[0].count == 2


def test_each_algorithm_of_a_table_gets_its_own_result(folder):
    rows = [
        f"{model},{a},{b},{int(same)},{distance + (model == 'poor net') * same}"
        for model in ("good", "poor net")
        for (a, b, same), distance in zip(PAIRS, DISTANCES, strict=True)
    ]
    file = folder.write("s.csv", "\n".join(["model,img1,img2,label,distance", *rows]))
    found = stand.import_scores(file, far_max=0.8).standings
    assert [(s.algorithm, s.point.genuine_trials) for s in found] == [
        ("s-good", 6),
        ("s-poor-net", 6),
    ]


def test_attacks_self_pairs_and_pairs_of_one_session_are_no_trials(folder):
    file = table(
        folder,
        "img1,img2,label,distance,attack_type,cam1,cam2",
        truth(),
        DISTANCES,
        ["print", *["bonafide"] * 13],
        range(14),
        [1] * 14,
    )
    folder.write("s.csv", file.read_text() + "\np0/a.jpg,p0/a.jpg,1,0.0,,1,2")
    assert errors(stand.import_scores(file)) == (1, 5, 0, 8)
    assert errors(stand.import_scores(file, skip_same="cam")) == (1, 4, 0, 8)


@pytest.mark.parametrize("seed", range(3))
def test_nists_candidates_give_the_open_set_rates_of_the_whole_search(folder, seed):
    scores = np.random.default_rng(seed).normal(size=(30, 12)) + 1.5 * np.eye(30, 12)
    rows = ["searchId candidateRank searchRetCode isAssigned templateId score"]
    for search, own in enumerate(scores):
        best = own.argsort()[::-1][:3]
        rows += [
            f"s{search} {n} 0 1 t{t} {own[t]}" if search else f"s0 {n} 8 0  0"
            for n, t in enumerate(best)
        ]
    log = folder.write("search.log", "\r\n".join(rows))
    key = folder.write("mates.txt", "\n".join(f"s{n} t{n}" for n in range(12)))
    found = stand.import_scores(log, key=key, far_max=0.5)
    level, scores[0] = found.decision.measured.threshold, -np.inf
    hits = (scores[:12].argmax(axis=1) == np.arange(12)) & (scores[:12].max(axis=1) > level)
    assert errors(found) == (12 - hits.sum(), 12, (scores[12:].max(axis=1) > level).sum(), 18)
    assert found.results[0].operating_point("per-pair").lack == "partial"


def test_a_shortlist_with_no_rank_must_be_stated(folder):
    scores = np.random.default_rng(0).normal(size=(20, 20)) + 2 * np.eye(20)
    rows = [
        f"p{t} p{s} s{s} {own[t]}" for s, own in enumerate(scores) for t in own.argsort()[:-6:-1]
    ]
    file = folder.write("s.txt", "\n".join(rows))
    assert "--rates per-pair" in folder.refusal("scores", "import", file)
    assert stand.import_scores(file, rates="per-test", far_max=0.5).results[0].run.partial


def test_a_folder_of_visitors_is_a_stranger_each_and_frigates_attempts_are_nobody(folder):
    folder.people().levels("test_db", unknown=[50, 60, 70])
    assert "--strangers=unknown" in folder.run().stderr
    folder.run("--strangers", "unknown")
    assert len({test.subject for test in folder.result().tests}) == 7
    folder.levels("test_db", train=[12, 103])
    for command in (("run",), ("split", "test_db", "--reference", "r", "--test", "t")):
        assert "--not-people" in folder.refusal(*command)
    folder.stand(
        "split",
        "test_db",
        "--reference",
        "r",
        "--test",
        "t",
        "--not-people",
        "train",
        "--strangers",
        "unknown",
        "--strangers",
        "0",
    )
    found = stand.run("r", "t", only=["levels"]).results[0]
    assert (len(found.references), len({test.subject for test in found.tests})) == (4, 5)


def test_columns_of_a_photo_database_are_used_or_refused(folder):
    folder.people().write(
        "reference_db/labels.csv", "image,site\nann/10.png,north\nbob/100.png,south"
    )
    folder.run("--far-max", "20%")
    assert [(group.value, group.images) for group in folder.result().groups] == [
        ("north", 2),
        ("south", 2),
    ]
    folder.write("test_db/labels.csv", "image,template\nann/11.png,1")
    assert "--images" in folder.refusal("run")
    assert "empty" in folder.refusal("run", "--reference", "")
    folder.write("stand.toml", 'reference = ""')
    assert "reference is empty" in folder.refusal("run")
