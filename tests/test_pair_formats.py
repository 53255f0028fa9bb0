"""Pair lists in each usual form."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import mangled

import stand
from stand.data.pairs.pair_list import read_pairs

PEOPLE = {"ann": "north", "bob": "north", "cy": "south", "di": "south"}
# Two folds, each of two genuine pairs and then two impostor pairs.
PAIRS = [
    *(
        (("ann", 1), ("ann", 2)),
        (("bob", 1), ("bob", 2)),
        (("ann", 1), ("bob", 2)),
        (("cy", 1), ("di", 1)),
    ),
    *(
        (("cy", 1), ("cy", 2)),
        (("di", 1), ("di", 2)),
        (("cy", 2), ("di", 2)),
        (("bob", 1), ("ann", 2)),
    ),
]
FOLDS, DEALT = [0] * 4 + [1] * 4, [0, 1, 0, 1, 2, 3, 2, 3]


def path(name, shot):
    return f"{PEOPLE[name]}/{name}/{name}_{shot:04d}.jpg"


def rows(form):
    for place, (a, b) in enumerate(PAIRS):
        same, fold, paths = a[0] == b[0], place // 4 + 1, [path(*a), path(*b)]
        if form.endswith("-lfw") or form == "lfw":
            yield [*a, *b[same:]]
        elif form in ("calfw", "cplfw"):
            mark = same * (fold if form == "calfw" else 1)
            yield from ([each.rpartition("/")[2], mark] for each in paths)
        elif form == "bfw":
            yield [fold, *paths, int(same), a[0], b[0], PEOPLE[a[0]], PEOPLE[b[0]]]
        else:
            yield {"label-last": [*paths, int(same)], "label-first": [same, *paths]}[form]


HEADERS = {
    "lfw": [[2, 2]],
    "kaggle-lfw": [["name", "imagenum1", "imagenum2", ""]],
    "bfw": [["fold", "p1", "p2", "label", "id1", "id2", "att1", "att2"]],
}
FORMS = ["lfw", "kaggle-lfw", "bare-lfw", "calfw", "cplfw", "bfw", "label-last", "label-first"]


def written(form, separator=" "):
    lines = [*HEADERS.get(form, []), *rows(form)]
    return "\n".join(separator.join(map(str, line)) for line in lines)


@pytest.fixture
def images(folder):
    for level, (name, shot) in enumerate((name, shot) for name in PEOPLE for shot in (1, 2)):
        folder.level(f"images/{path(name, shot)}", level)
    return folder / "images"


@given(
    st.sampled_from(FORMS),
    st.sampled_from([" ", "\t", ",", ";"]),
    st.sampled_from(["", "Pairs of the gate\n\n"]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_every_form_gives_the_same_pairs_people_and_groups(
    folder, images, form, separator, title, end
):
    text = (title + written(form, separator)).replace("\n", end)
    listed = read_pairs(folder.write("pairs.txt", text.encode()), images)
    photos, pairs = listed.photos, listed.pairs
    read = [(photos[p["reference"]].name, photos[p["test"]].name, p["genuine"]) for p in pairs]
    assert read == [(path(*a), path(*b), a[0] == b[0]) for a, b in PAIRS]
    assert pairs["fold"].tolist() == (DEALT if form.startswith("label") else FOLDS)
    assert len({photo.subject for photo in photos}) == 4
    assert [value for photo in photos for _, value in photo.groups] == [p.name[:5] for p in photos]


def test_people_come_from_the_pairs_and_not_from_the_top_folder(folder):
    for name in ("a/x/1", "a/x/2", "a/y/1", "a/y/2", "b/z/1", "b/z/2"):
        folder.level(f"images/{name}.png", 1)

    def people(*lines):
        listed = read_pairs(folder.write("pairs.txt", "\n".join(lines)), folder / "images")
        return len({photo.subject for photo in listed.photos})

    across = "a/x/1.png b/z/1.png 0", "a/y/1.png b/z/2.png 0"
    assert people("a/x/1.png a/x/2.png 1", *across) == 3
    assert people("a/x/2.png a/y/2.png 1", *across) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (written("calfw").partition("\n")[2], "line 4: a pair takes two lines"),
        (written("label-last").replace("ann_0001", "ann_0009", 1), "line 1: there is no image"),
        (written("label-last").replace("jpg 0", "jpg 2", 1), 'line 3: "same" is "2"'),
        (written("label-last").replace("jpg 0", "jpg", 1), "line 3 has 2 values"),
        (written("bfw", ",").replace("\n2,", "\n#REF!,", 1), 'line 6: the fold is "#REF!"'),
    ],
)
def test_a_bad_line_is_named(folder, images, text, cause):
    with pytest.raises(stand.StandError, match=cause):
        read_pairs(folder.write("pairs.txt", text), images)


@given(st.one_of(*(mangled(written(form, ",")) for form in FORMS)))
def test_a_mangled_list_is_read_or_refused_in_words(folder, images, text):
    try:
        assert 1 < len(read_pairs(folder.write("pairs.txt", text), images).pairs) <= len(PAIRS)
    except stand.StandError as error:
        assert "pairs.txt" in str(error)
