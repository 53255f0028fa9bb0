"""Lists of trials, keys and histograms, as other tools write them."""

import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import mangled, read_scores

import stand
from stand.jobs.exchange.formats.pyeer import read_genuine_and_impostor

SPELLINGS = [
    *(("1", "0"), ("1", "-1"), ("1.0", "0.0"), ("True", "False"), ("Yes", "No")),
    *(("target", "nontarget"), ("TARGET", "non-target"), ("genuine", "impostor"), ("tgt", "imp")),
]
HEADERS = [
    {"a": "file_x", "b": "file_y", "label": "decision", "score": "score"},
    {"a": "Enrol", "b": "Test", "label": "Label", "score": "Similarity"},
    {"a": "modelid", "b": "segmentid", "label": "targettype", "score": "LLR"},
]


def trials(seed):
    """Each of four people's first file against everyone's second."""
    rng = np.random.default_rng(seed)
    people = [(a, b) for a in range(4) for b in range(4)]
    return [
        {"a": f"p{a}/1.wav", "b": f"p{b}/2.wav", "label": a == b, "score": round(rng.normal(), 4)}
        for a, b in rng.permutation(people).tolist()
    ]


def written(rows, order, words=("1", "0"), separator=" ", header=None):
    cells = [[words[not r[n]] if n == "label" else str(r[n]) for n in order] for r in rows]
    if header:
        cells.insert(0, [header[name] for name in order])
    return "\n".join(map(separator.join, cells))


def assert_reads_back(read, rows):
    expected = sorted((row["score"], row["label"]) for row in rows)
    assert sorted(zip(read.scores.tolist(), read.genuine.tolist(), strict=True)) == expected


@given(
    st.integers(0, 99),
    st.permutations(["a", "b", "label", "score"]) | st.permutations(["label", "score"]),
    st.sampled_from(SPELLINGS),
    st.sampled_from([" ", "\t", ",", ";", ", ", "  "]),
    st.sampled_from([None, *HEADERS]),
    st.sampled_from(["", "Scores of the gate\n\n", "\ufeff"]),
)
def test_trials_read_back_in_any_order_and_spelling(
    folder, seed, order, words, separator, header, title
):
    rows = trials(seed)
    read = read_scores(
        folder.write("s.txt", title + written(rows, order, words, separator, header))
    )
    assert_reads_back(read, rows)
    assert len({subject for subject, _ in read.probes}) == 4 * ("a" in order)


@given(st.integers(0, 99), st.permutations(["a", "b", "label"]), st.sampled_from([None, *HEADERS]))
def test_a_key_is_joined_by_name_and_not_by_line(folder, seed, order, header):
    rows = trials(seed)
    scores = folder.write("s.txt", written(rows, ["a", "b", "score"], header=header))
    key = folder.write("key.txt", written(rows[::-1], order, SPELLINGS[5], header=header))
    assert_reads_back(read_scores(scores, key=key), rows)
    with pytest.raises(stand.StandError, match="--key"):
        read_scores(scores)


def test_a_key_and_its_scores_must_cover_each_other(folder):
    rows = trials(0)
    folder.write("all.txt", written(rows, ["a", "b", "score"]))
    folder.write("fewer.txt", written(rows[1:], ["a", "b", "score"]))
    folder.write("key.txt", written(rows, ["label", "a", "b"]))
    assert "no score for 1 trial" in folder.refusal(
        "scores", "import", "fewer.txt", "--key", "key.txt"
    )
    folder.write("key.txt", written(rows[2:], ["label", "a", "b"]))
    assert (
        "left out 2 scores"
        in folder.stand("scores", "import", "all.txt", "--key", "key.txt", code=1).stderr
    )


def test_a_self_pair_does_not_turn_trials_into_bobs_columns(folder):
    rows = [*trials(0), {"a": "p0/1.wav", "b": "p0/1.wav", "label": True, "score": 9}]
    text = written(rows, ["a", "b", "label", "score"])
    printed = folder.stand("scores", "import", folder.write("s.txt", text), code=1).stderr
    point = folder.result("s").operating_point()
    assert (point.genuine_trials, point.impostor_trials) == (4, 12) and "with itself" in printed
    for words, cause in ((("a", "b"), "--columns"), (("1", "2"), "--columns")):
        with pytest.raises(stand.StandError, match=cause):
            read_scores(folder.write("s.txt", written(rows, ["a", "b", "label", "score"], words)))
    with pytest.raises(stand.StandError, match='the label is "O"'):
        read_scores(folder.write("s.txt", text.replace(" 0 ", " O ", 1)))


def test_bobs_columns_stay_bobs_where_names_look_like_labels(folder):
    lines = [f"{a} {b} {n} {a == b:d}.{n}5" for a in (0, 1) for b in (0, 1) for n in (0, 1)]
    read = read_scores(folder.write("s.txt", "\n".join(lines)))
    assert read.genuine.tolist() == (read.scores > 1).tolist()


def test_columns_that_cannot_be_told_apart_can_be_named(folder):
    rows = [row | {"other": 0.5} for row in trials(0)]
    order = ["a", "b", "label", "other", "score"]
    path = folder.write("s.txt", written(rows, order))
    assert "--columns" in folder.refusal("scores", "import", path)
    assert_reads_back(read_scores(path, "reference,test,label,-,score"), rows)
    header = {"a": "p1", "b": "p2", "label": "label", "other": "vgg", "score": "ResNet 50"}
    path = folder.write("s.txt", written(rows, order, separator=",", header=header))
    assert "--columns" in folder.refusal("scores", "import", path)
    assert_reads_back(read_scores(path, "score=resnet 50"), rows)


def test_a_column_called_distance_needs_no_flag(folder):
    folder.write("d.csv", "file_x,file_y,actual,distance\na,b,True,0.2\na,c,False,0.6")
    assert folder.json("scores", "import", "d.csv")["threshold"] == 0.4


def test_a_histogram_is_noticed_and_can_be_stated(folder):
    counts = [400, 300, 150, 80, 40, 20, 6, 3, 1, 0]
    files = folder.write("g.txt", "4\n7\n9\n12"), folder.write("i.txt", "\n".join(map(str, counts)))
    command = ("scores", "import", "--genuine", files[0], "--impostor", files[1])
    assert "--histogram" in folder.refusal(*command)
    assert (
        folder.json(*command, "--no-histogram", code=1)["decision"]["point"]["impostor_trials"]
        == 10
    )
    point = folder.json(*command, "--histogram")["standings"][0]["point"]
    assert (point["threshold"], point["far"], point["frr"]) == (6.5, 4 / 1000, 1 / 4)
    scores = np.random.default_rng(0).integers(40, size=50)
    folder.write("i.txt", "\n".join(map(str, scores)))
    assert len(read_genuine_and_impostor(*files).scores) == 54


def test_a_binary_file_is_called_what_it_is(folder):
    np.save(folder / "a.npy", np.arange(9.0))
    folder.write("b.txt", pickle.dumps([0.5, 0.25]))
    assert "is a NumPy array" in folder.refusal("scores", "import", "a.npy")
    assert "is a Python pickle" in folder.refusal("scores", "import", "b.txt")


FILES = [
    written(trials(0)[:9], order, separator=separator, header=header)
    for order in (["a", "b", "label", "score"], ["score", "label"], ["a", "b", "score"])
    for separator, header in ((" ", None), (",", HEADERS[0]))
]


@given(st.one_of(*map(mangled, FILES)), mangled(written(trials(0)[:9], ["a", "b", "label"])))
def test_mangled_files_are_read_or_refused_in_words(folder, scores, key):
    path, key = folder.write("s.txt", scores), folder.write("key.txt", key)
    for read in (
        lambda: read_scores(path),
        lambda: read_scores(path, key=key),
        lambda: read_genuine_and_impostor(path, path),
    ):
        try:
            assert len((found := read()).scores) == len(found.genuine)
        except stand.StandError as error:
            assert re.search(r"(s|key)\.txt", str(error))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("file1,file2,score,match,real\na,b,0.9,1,1\nc,d,0.3,0,1\na,c,0.6,1,0", "label=real"),
        ("file1,file2,score,decision,gt\na,b,0.9,1,1", "decision and gt"),
        ("subject1,subject2,score,match\na,a,0.9,1\nb,b,0.3,0", "line 3: the label and the two"),
        ("0,1\n0.9,1\n0.25,0\n0.5,0", "a heading or a score"),
        (",0,1\n0,1,0.9\n1,0,0.25\n2,0,0.5", "a heading or a score"),
        ("Run 2024\n1 0.9\n0 0.25", "a heading or a score"),
        ("is_impostor,score\n0,0.9\n1,0.1", "marks impostors"),
    ],
)
def test_a_column_that_may_not_be_what_it_seems_stops_the_import(folder, text, cause):
    with pytest.raises(stand.StandError, match=cause):
        read_scores(folder.write("s.csv", text))


@pytest.mark.parametrize(
    "text",
    [
        "Scores of 2024\n1 0.9\n0 0.25\n0 0.5",
        "# label score\n1 0.9\n0 0.25\n0 0.5",
        "# the score and the label of each test\n1 0.9\n0 0.25\n0 0.5",
    ],
)
def test_what_stands_above_a_table_is_no_score(folder, text):
    read = read_scores(folder.write("s.csv", text))
    assert (read.scores.tolist(), read.genuine.tolist()) == ([0.9, 0.25, 0.5], [True, False, False])


@pytest.mark.parametrize(
    "text",
    ["0.9 1\n0.25 1\n0.5 1", "0.9 0.25 0.5"],
)
def test_a_file_of_one_kind_gives_its_scores_and_nothing_else(folder, text):
    files = folder.write("g.txt", text), folder.write("i.txt", "0.1")
    assert read_genuine_and_impostor(*files).scores.tolist() == [0.9, 0.25, 0.5, 0.1]


def test_a_slip_among_numbered_folds_makes_no_fold_of_its_own(folder):
    text = "fold,label,score\n1,1,0.9\n1.0,0,0.1\n2,1,0.8\n{},0,0.2"
    assert len({*read_scores(folder.write("scores.csv", text.format(2))).folds}) == 2
    for slip in ("n/a", "#REF!", ""):
        with pytest.raises(stand.StandError, match=f'line 5: the fold is "{slip}"'):
            read_scores(folder.write("scores.csv", text.format(slip)))
