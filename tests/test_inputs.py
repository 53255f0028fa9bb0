"""Files as other tools and people really write them."""

import numpy as np
import pytest
from support import errors

import stand

ROWS = [(a, b, a // 3 == b // 3) for a in range(24) for b in range(a)]
SCORES = np.random.default_rng(0).normal([0.3 + 0.3 * same for *_, same in ROWS], 0.1).round(4)


def scores_file(folder, score="{}", labels=("0", "1"), ending=""):
    rows = (
        f'p{a // 3}/{a}.jpg,p{b // 3}/{b}.jpg,{labels[same]},"{score.format(value)}"\n'
        for (a, b, same), value in zip(ROWS, SCORES, strict=True)
    )
    return folder.write("scores.csv", "reference,test,label,score\n" + "".join(rows) + ending)


@pytest.mark.parametrize(
    "form",
    [
        {"score": "tensor({})"},
        {"score": "tensor([{}], device='cuda:0', grad_fn=<SumBackward1>)"},
        {"score": "[[{}]]"},
        {"score": "np.float32({})"},
        {"labels": ("FALSCH", "WAHR")},
        {"ending": "Total,,24,90.3\n"},
    ],
)
def test_scores_as_they_are_printed_or_summed_up_are_the_same(folder, form):
    clean = stand.import_scores(scores_file(folder), far_max="5%")
    assert errors(stand.import_scores(scores_file(folder, **form), far_max="5%")) == errors(clean)


@pytest.mark.parametrize("limit", ["≤ 5%", "<=5 %", "1:20", "1/20"])
def test_a_limit_as_a_tender_writes_it(folder, limit):
    assert stand.import_scores(scores_file(folder), far_max=limit).far_max == 0.05


def test_insightfaces_threshold_is_a_squared_distance_of_unit_vectors(folder):
    rng, people = np.random.default_rng(0), np.arange(60) // 3
    vectors = 20 * (rng.normal(size=(20, 32))[people] + rng.normal(size=(60, 32)))
    given = {"embeddings": vectors, "labels": people}
    with pytest.raises(stand.StandError, match="--metric squared-euclidean"):
        stand.run(**given, threshold=1.348)
    found = stand.run(**given, threshold=1.348, metric="squared-euclidean")
    assert errors(found) == errors(stand.run(**given, threshold=1 - 1.348 / 2))


@pytest.mark.parametrize(
    ("file", "command", "mend"),
    [
        ("set.tar.gz", "run set.tar.gz", "Unpack it"),
        ("emore/lfw.bin", "run emore", "--pairs emore"),
        ("Split/FP/01/same.txt", "run --pairs Split/FP --images test_db", "cfp_fp.bin"),
        ("tender.toml", "run --require tender.toml", "in a text editor"),
    ],
)
def test_a_form_that_is_not_read_is_told_the_way_on(folder, file, command, mend):
    folder.people().write(file, b"S\xfcd")
    assert mend in folder.refusal(*command.split())


def test_flat_names_are_told_a_pattern_that_reads_them(folder):
    folder.people()
    for at, level in enumerate((10, 11, 12, 100, 101, 102)):
        folder.level(f"flat/{at}_P{at // 3}_3{at}_f.png", level)
    pattern = folder.refusal("run", "flat").split("such as ")[1].split()[0]
    folder.write("stand.toml", f"subject_pattern = {pattern}")
    assert {test.subject for test in stand.run(images="flat").runs[0].tests} == {"P0", "P1"}
