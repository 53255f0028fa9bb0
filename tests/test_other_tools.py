"""Tables as other tools write them give the figures of a plain one, or name what is unclear."""

import json
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from support import errors, face, png

import stand

PEOPLE = np.repeat(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], 4)
_RNG = np.random.default_rng(1)
VECTORS = (_RNG.normal(size=(6, 8)).repeat(4, axis=0) + _RNG.normal(size=(24, 8))).round(4)
LISTS = VECTORS.tolist()


def measured(ranking):
    point = ranking.standings[0].point
    return point.false_rejects, point.genuine_trials, point.false_accepts, point.impostor_trials


@pytest.fixture
def plain(folder):
    return measured(stand.run(embeddings=VECTORS, labels=PEOPLE, far_max=0.05))


def by_person(label, descriptors, form=list):
    return [
        {label: name, descriptors: [form(row) for row in VECTORS[name == PEOPLE].tolist()]}
        for name in np.unique(PEOPLE)
    ]


TEXTS = {
    "immich": pd.DataFrame(
        {
            "id": [f"f-{n}" for n in range(26)],
            "personId": [*PEOPLE, "", ""],
            "embedding": LISTS + LISTS[:2],
        }
    ).to_csv(index=False),
    "compreface": pd.DataFrame(
        {"subject_name": PEOPLE, "embedding": [f"{{{str(row)[1:-1]}}}" for row in LISTS]}
    ).to_csv(index=False),
    "photoprism": pd.DataFrame(
        {"marker_name": PEOPLE, "embeddings_json": [[row] for row in LISTS]}
    ).to_csv(index=False, sep="\t"),
    "face-api": json.dumps(by_person("label", "descriptors")),
    "matcher": json.dumps(
        {"distanceThreshold": 0.6, "labeledDescriptors": by_person("label", "descriptors")}
    ),
    "typed": json.dumps(by_person("_label", "_descriptors", lambda row: dict(enumerate(row)))),
    "split": pd.DataFrame({"subject": PEOPLE, "embedding": LISTS}).to_json(orient="split"),
    "wide split": pd.DataFrame(VECTORS).assign(subject=PEOPLE).to_json(orient="split"),
}


@pytest.mark.parametrize("tool", TEXTS)
def test_each_export_of_vectors_gives_the_plain_figures(folder, plain, tool):
    ranking = stand.run(embeddings=folder.write("v.txt", TEXTS[tool]), far_max=0.05)
    assert measured(ranking) == plain
    assert len(ranking.results[0].left_out) == 2 * (tool == "immich")


def test_columns_names_any_header_and_a_refusal_lists_them(folder, plain):
    table = pd.DataFrame({"label": ["x", "y"] * 12, "Who Is It": PEOPLE, "numbers": LISTS})
    table.to_csv("v.csv", index=False)
    run = "run", "--embeddings", "v.csv", "--far-max", "5%"
    assert "label, Who Is It, numbers" in folder.refusal(*run)
    assert "who_is_it" in folder.refusal(*run, "--columns", "embedding=numbers,subject=who")
    folder.write("stand.toml", "columns = { subject = 'who is it', embedding = 'numbers' }")
    assert measured(stand.run(embeddings="v.csv", far_max=0.05)) == plain


def test_columns_reach_the_labels_of_photos_pairs_and_quality(folder):
    folder.people()
    rows = [f"{p.parent.name}/{p.name},{p.parent.name},x" for p in folder.path.glob("test_db/*/*")]
    folder.write("l.csv", "\n".join(["Shot,Who,Site", *rows]))
    assert "Shot, Who" in folder.refusal(
        "split", "test_db", "--labels", "l.csv", "--reference", "a", "--test", "b"
    )
    chosen = "image=Shot,subject=Who"
    assert stand.split("test_db", labels="l.csv", columns=chosen, reference="a", test="b").tests
    folder.write("p.csv", "A,B,Truth\nann/11.png,ann/13.png,1\nann/11.png,cy/205.png,0")
    folder.write("q.csv", "Shot,sharp\nann/11.png,62%")
    chosen = "first=A,second=B,same=Truth,image=Shot"
    ranking = stand.run(
        pairs="p.csv", images="test_db", quality="q.csv", columns=chosen, only="levels"
    )
    assert measured(ranking) == (0, 1, 0, 1)
    assert ranking.results[0].references[0].measure("sharp") == 0.62


def test_a_validation_split_is_tested_too(folder):
    splits = np.tile(["train", "train", "val", "test"], 6)
    roles = np.where(splits == "train", "reference", "test")
    expected = measured(stand.run(embeddings=VECTORS, labels={"subject": PEOPLE, "role": roles}))
    arrays = {
        f"{name}_{split}": values[splits == split]
        for name, values in (("X", VECTORS), ("y", PEOPLE))
        for split in set(splits)
    }
    for given in ({"embeddings": VECTORS, "subject": PEOPLE, "split": splits}, arrays):
        ranking = stand.run(embeddings=given)
        assert measured(ranking) == expected and expected[1] == 12
        assert {group.value for group in ranking.results[0].groups} == {"val", "test"}


@pytest.mark.parametrize("twin", ["north.", "ｎｏｒｔｈ"])
def test_groups_that_are_nearly_one_get_a_notice(folder, caplog, twin):
    stand.run(embeddings=VECTORS, labels={"subject": PEOPLE, "site": ["north", twin] * 12})
    assert f'"north" and "{twin}"' in caplog.text


def test_a_threshold_in_other_units_is_refused(folder):
    np.savez("v.npz", embeddings=VECTORS + 9, subject=PEOPLE)
    assert "No cosine" in folder.refusal("run", "--embeddings", "v.npz", "--threshold", 80)
    assert "--metric" in folder.refusal("run", "--embeddings", "v.npz", "--threshold", 0.6)


def test_a_matrix_of_scores_counts_each_cell_once(folder):
    names, scores = np.unique(PEOPLE), VECTORS[::4] @ VECTORS[1::4].T
    pd.DataFrame(scores, names, names).iloc[::-1].to_csv("m.csv")
    point = stand.threshold(stand.import_scores("m.csv").results[0], at=3).point
    rejects = int((scores.diagonal() <= 3).sum())
    assert (point.false_rejects, point.genuine_trials) == (rejects, 6)
    assert (point.false_accepts, point.impostor_trials) == ((scores > 3).sum() - 6 + rejects, 30)

    files = [f"{name}/{n}.jpg" for n, name in enumerate(PEOPLE)]
    pd.DataFrame((VECTORS @ VECTORS.T).round(6), files, files).to_csv("all.csv")
    assert "--subject-level" in folder.refusal("scores", "import", "all.csv")
    folder.call("scores", "import", "all.csv", "--subject-level", 1, "--far-max", "10%")
    assert errors(stand.compare("all"))[1::2] == (36, 240)


@pytest.mark.parametrize("tool", ["roboflow", "fiftyone"])
def test_labelling_tools_say_who_is_in_each_photo(folder, tool):
    for side, shot in (("train", 1), ("test", 2)):
        for person in range(3):
            folder.write(
                f"{side}/{'data/' * (tool == 'fiftyone')}{person}x.png", png(face(person + 1, shot))
            )
        if tool == "roboflow":
            folder.write(
                f"{side}/_classes.csv",
                "filename, A, B, C\n0x.png, 1, 0, 0\n1x.png, 0, 1, 0\n2x.png, 0, 0, 1",
            )
        else:
            labels = {"classes": [*"ABC"], "labels": {f"{n}x": n for n in range(3)}}
            folder.write(f"{side}/labels.json", json.dumps(labels))
    (result,) = stand.run("train", "test", only="pixels").results
    assert [t.subject for t in result.tests] == [r.subject for r in result.references] == [*"ABC"]


def test_altered_copies_of_one_photo_are_no_genuine_pair_and_stay_on_one_side(folder):
    folder.plugin()
    for level, (person, photo, copy) in enumerate(np.ndindex(3, 2, 3)):
        folder.level(f"train/p{person}/{photo}_jpg.rf.{copy:032x}.png", level)
    assert measured(stand.run(images="train", all_pairs=True, only="levels"))[1] == 3 * 3 * 3
    assert stand.split("train", references=2, strangers=0).references == 9
    for person in range(3):
        assert len({path.name[0] for path in folder.path.glob(f"test_db/p{person}/*")}) == 1


START = datetime(2026, 3, 2, 8)
TIMES = {
    "iso": lambda t: t.isoformat() + "Z",
    "serial": lambda t: f"{(t - datetime(1899, 12, 30)) / timedelta(1):.5f}",
    "seconds": lambda t: f"{(t - datetime(1970, 1, 1)).total_seconds():.0f}",
    "month": lambda t: f"{t.day} {t:%b %Y %H:%M:%S}",
    "american": lambda t: f"{t.month}/{t.day}/{t:%Y %I:%M %p}",
    "german": lambda t: f"{t:%d.%m.%Y %H:%M}",
    "compact": lambda t: f"{t:%Y%m%dT%H%M%S}",
    "ctime": datetime.ctime,
    "exif": lambda t: f"{t:%Y:%m:%d %H:%M:%S}",
    "apache": lambda t: f"{t:%d/%b/%Y:%H:%M:%S} +0000",
}


@pytest.fixture
def log(plain):
    """Sixty searches, three a day, whose numbers start again each day."""
    stand.policy(out="policy.json", as_measured=True)
    rows = [
        (n % 3, START + timedelta(n // 3, hours=n % 3), name, score)
        for n in range(60)
        for name, score in ((PEOPLE[n % 24], 0.99), ("Gus", 0.98 if n % 10 == 0 else -0.5))
    ]
    return pd.DataFrame(rows, columns=["search", "time", "person", "score"])


def monitored(log, **options):
    log.to_csv("log.csv", index=False)
    found = stand.monitor("policy.json", "log.csv", **options)
    return found.searches, found.runner_up_matches


@pytest.mark.parametrize("form", TIMES)
def test_each_spelling_of_a_time_gives_the_same_days(log, form):
    assert monitored(log.assign(time=log.time.map(TIMES[form]))) == (60, 6)


def test_a_logs_columns_are_found_or_asked_for(log):
    assert monitored(log.assign(date=log.time.dt.date, time=log.time.dt.time)) == (60, 6)
    assert monitored(log.rename(columns={"search": "id", "score": "confidence"})) == (60, 6)
    assert monitored(log[::2].drop(columns="search"))[0] == 60
    with pytest.raises(stand.StandError, match="req, time, person, score"):
        monitored(odd := log.rename(columns={"search": "req"}))
    assert monitored(odd, columns="search=req") == (60, 6)
    with pytest.raises(stand.StandError, match="has distances"):
        monitored(log.rename(columns={"score": "distance"}))
    early = log[:30].assign(time=log.time.map(TIMES["american"]))
    with pytest.raises(stand.StandError, match="--dates"):
        monitored(early)
    assert monitored(early, dates="month-first") == (15, 2)
