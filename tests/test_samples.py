"""Laying out databases: the demo's, and a user's own with `stand split`."""

from pathlib import Path

from stand.jobs.authoring.demo import lay_out_demo


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_demo_fills_the_databases_only_when_they_hold_no_images(folder):
    folder.write("reference_db/README.md", "Your photos go here.")
    assert lay_out_demo(Path())[0] == lay_out_demo(Path())[0] == Path()
    folder.level("test_db/s1/6.pgm", 7)
    before = contents(folder / "test_db")
    assert lay_out_demo(Path())[0] == Path("stand_demo")
    assert contents(folder / "test_db") == before
    assert len(contents(folder / "stand_demo/test_db")) == 244


def test_split_is_seeded_and_leaves_the_source_alone(folder):
    folder.levels("all", **{f"p{n}": range(20 * n, 20 * n + 5) for n in range(10)})
    source = contents(folder / "all")

    def split(to, *options):
        places = ("--reference", f"{to}/reference", "--test", f"{to}/test")
        folder.stand("split", "all", "--references", 2, "--strangers", "30%", *places, *options)
        return contents(folder / to / "reference"), contents(folder / to / "test")

    references, tests = split("a")
    assert len(references) == 14 and len({path.parent for path in references}) == 7
    assert len(tests) == 36 and references | tests == source == contents(folder / "all")
    assert split("b") == (references, tests) != split("c", "--seed", 1)
    assert "never overwritten" in folder.refusal("split", "all", "--test", "a/test")
    assert "lies in" in folder.refusal("split", "all", "--test", "all/test")
    assert "a photo left to test" in folder.refusal("split", "all", "--references", 5)


def test_split_carries_labels_and_groups_along(folder):
    rows = [f"{level}.png,p{level // 50},site {level % 2}" for level in (1, 2, 3, 51, 52, 53)]
    for row in rows:
        folder.level(f"all/{row.split(',')[0]}", int(row.split(".")[0]))
    folder.write("all/labels.csv", "\n".join(["image,subject,site", *rows]))
    folder.stand("split", "all", "--strangers", 0)
    folder.plugin()
    folder.run()
    result = folder.result()
    assert result.cmc[0].rate == 1 and sum(group.images for group in result.groups) == 4
