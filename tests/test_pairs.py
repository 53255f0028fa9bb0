"""1:1 pair lists."""

import re
import statistics

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from support import named

import stand
from stand.data.pairs.pair_list import read_pairs
from stand.metrics.people import linked_people, numbered
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol, pair_array
from stand.scores.comparisons import ListedPairs

LFW = "2\t1\nann\t1\t2\nann\t1\tbob\t1\nbob\t1\t2\nann\t2\tbob\t2\n"


def shots(folder, levels):
    for name, own in levels.items():
        for shot, level in enumerate(own, start=1):
            folder.level(f"lfw/{name}/{name}_{shot:04d}.jpg", level)


def test_ten_fold_accuracy_is_what_a_plain_script_finds(folder):
    rng = np.random.default_rng(0)
    levels = {f"p{n}": (5 * n + rng.integers(30, size=3)).tolist() for n in range(40)}
    shots(folder, levels)
    lines, gaps = ["10\t6"], []
    for same in ([True] * 6 + [False] * 6) * 10:
        a, b = (f"p{n}" for n in rng.choice(40, 2, replace=False))
        i, j = rng.choice(3, 2, replace=False)
        lines.append(f"{a}\t{i + 1}\t{j + 1}" if same else f"{a}\t{i + 1}\t{b}\t{j + 1}")
        gaps.append((abs(levels[a][i] - levels[a if same else b][j]), same))
    folder.write("pairs.txt", "\n".join(lines))
    folder.plugin()
    command = ("run", "--pairs", "pairs.txt", "--images", "lfw", "--far-max", "10%")
    printed = folder.stand(*command, *named(["eigenfaces", "levels"]))
    assert "Passed over eigenfaces: it has no compare hook" in printed.stderr

    def accuracy(pairs, limit):
        return statistics.mean((gap < limit) == same for gap, same in pairs)

    expected = []
    for start in range(0, 120, 12):
        held, rest = gaps[start : start + 12], gaps[:start] + gaps[start + 12 :]
        seen = sorted({gap for gap, _ in rest})
        limits = np.convolve(seen, [0.5, 0.5], "valid").tolist()
        expected.append(accuracy(held, max(limits, key=lambda t, rest=rest: accuracy(rest, t))))
    result = folder.result()
    assert [fold.accuracy for fold in result.accuracy.folds] == pytest.approx(expected)
    assert result.accuracy.standard_error == pytest.approx(statistics.stdev(expected) / 10**0.5)
    assert f"{statistics.mean(expected):.2%}" in printed.stdout

    point = result.operating_point()
    assert point.far == sum(gap < -point.threshold for gap, same in gaps if not same) / 60
    built = [line["image"] for line in folder.log() if line["event"] == "build_template"]
    assert len(built) == len(set(built))

    folder.stand("scores", "export", "levels", "--out", "scores.csv")
    folder.stand("scores", "import", "scores.csv", "--far-max", "10%")
    imported = folder.result("scores")
    assert (imported.accuracy, imported.operating_point()) == (result.accuracy, point)


def test_a_pair_with_a_refused_image_is_a_rejection(folder):
    shots(folder, {"ann": [10, 12], "bob": [100, 103]})
    folder.plugin(build="if level == 103: raise NoTemplate('no face')")
    ranking = stand.run(pairs=folder.write("pairs.txt", LFW), images="lfw", only=["levels"])
    point = ranking.standings[0].point
    assert (point.far, point.frr, point.fnmr, point.impostor_trials) == (0, 0.5, 0, 2)


def test_a_csv_list_reads_like_lfws(folder):
    shots(folder, {"ann": [10, 12], "bob": [100, 103]})
    a1, a2, b1, b2 = (f"{n}\\{n}_000{shot}.jpg" for n in ("ann", "bob") for shot in (1, 2))
    table = f"Pairs\nImage1;Image2;Fold\n{a1};{a2};x\n{a1};{b1};x\n\n{b1};{b2};y\n{a2};{b2};y"
    lists = [folder.write(*file) for file in (("a.txt", LFW), ("b.csv", table))]
    first, second = (read_pairs(file, folder / "lfw") for file in lists)
    assert (first.photos, first.pairs.tobytes()) == (second.photos, second.pairs.tobytes())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LFW.replace("2\t1", "10\t300", 1), "promises 6,000 pairs, but 4 lines follow"),
        (LFW.replace("bob\t1\t2", "bob\t1\t9"), 'line 4: there is no image "bob/bob_0009.jpg"'),
        (LFW.replace("ann\t1\t2", "ann\t1"), 'line 2: expected "name n1 n2"'),
        ("a list of people", "is no pair list"),
        ("first,second\nann/ann_0001.jpg,ann/ann_0002.jpg", "Add both kinds"),
    ],
)
def test_a_bad_list_is_refused_with_the_line(folder, text, cause):
    shots(folder, {"ann": [10, 12], "bob": [100, 103]})
    with pytest.raises(stand.StandError, match=re.escape(cause)):
        read_pairs(folder.write("pairs.txt", text), folder / "lfw")


@pytest.mark.parametrize("seed", range(20))
def test_people_are_linked_as_scipy_links_them(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(1, 300))
    first, second = rng.integers(count, size=(2, rng.integers(count + 1)))
    if seed % 2:  # one long chain, in any order
        first, second = (order := rng.permutation(count))[1:], order[:-1]
    links = coo_array((np.ones(len(first)), (first, second)), shape=(count, count))
    labels = connected_components(links, directed=False)[1]
    assert linked_people(count, first, second).tolist() == numbered(labels.tolist()).tolist()


def test_the_repeats_of_a_list_count_each_pair_in_either_order():
    first, second = np.random.default_rng(0).integers(6, size=(2, 80))
    images = [Entry(f"{n}.jpg", f"p{n // 2}") for n in range(6)]
    pairs = pair_array(first, second, same := first // 2 == second // 2)
    pairs["score"] = same
    listed = ListedPairs(Protocol(RunKind.PAIRS, "", images, images, pairs), 1, pairs)
    for side, found in zip((~same, same), listed.pair_trials.repeats, strict=True):
        keys = [frozenset(pair) for pair in zip(first[side], second[side], strict=True)]
        assert found == pytest.approx(np.mean([keys.count(key) for key in keys]))
