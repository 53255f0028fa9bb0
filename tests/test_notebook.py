"""DataFrames, figures and files for a paper."""

import csv
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from support import PATIENCE, ROOT

import stand

ODD = "=50%_of_{a}"


@pytest.fixture
def ranking(folder):
    rng = np.random.default_rng(0)
    subjects = np.arange(120) // 4
    labels = {
        "subject": subjects,
        "role": ["reference", "test", "test", "test"] * 30,
        "site": np.where(subjects < 15, ODD, "b"),
    }
    for name, noise in (("rough", 1.2), ("fine", 0.7)):
        vectors = rng.normal(size=(30, 32))[subjects] + noise * rng.normal(size=(120, 32))
        vectors[5] = vectors[8]
        stand.run(embeddings=vectors, labels=labels, name=name, far_max=0.1, metric="euclidean")
    return stand.compare()


def test_the_tables_agree_with_the_scores(ranking):
    point, scores = ranking.standings[0].deployment, stand.table("scores", "fine")
    best = scores.groupby(["test", "genuine"]).score.min().unstack()
    images = (
        stand.table("images", ranking).query("algorithm == 'fine'").set_index("image").sort_index()
    )
    assert len(scores) == 90 * 30 and np.allclose(images[["other_score", "own_score"]], best)
    assert (images.false_accepts.sum(), images.false_rejects.sum()) == (
        point.false_accepts,
        point.false_rejects,
    )
    for row in stand.table("sweep", "fine", rates="per-pair").iloc[::97].itertuples():
        accepted = scores.score < row.threshold
        assert (row.far, row.frr) == pytest.approx(
            (accepted[~scores.genuine].mean(), 1 - accepted[scores.genuine].mean())
        )
    for row in stand.table("tar", "fine").dropna().itertuples():
        assert row.tar == pytest.approx((scores.score < row.threshold)[scores.genuine].mean())
    assert stand.table("ranking").algorithm.tolist() == ["fine", "rough"]
    assert stand.table("thresholds", "fine").frr[0] == point.frr
    assert stand.table("groups", "fine").images.tolist() == [45, 45]
    assert (
        stand.table("findings", stand.audit()).images[0]
        == stand.table("findings").images[0]
        == "row 6"
    )


@pytest.mark.parametrize("name", ["det", "roc", "cmc", "histogram", "sweep"])
@pytest.mark.slow
def test_a_figure_is_drawn_on_the_callers_axes_and_saved_in_each_format(folder, ranking, name):
    left, right = Figure().subplots(1, 2)
    assert stand.plot(name, "fine", ax=right) is right and right.has_data() and not left.has_data()
    if name == "det":
        point = ranking.standings[0].point
        assert right.lines[1].get_xydata().tolist() == [[point.far, point.frr]]
    for suffix, start in (
        ("svg", b"<?xml"),
        ("pdf", b"%PDF"),
        ("pdf", b"%PDF"),
        ("png", b"\x89PNG"),
    )[: 4 if name == "det" else 1]:
        folder.stand("plot", name, "fine", "--out", f"figure.{suffix}")
        assert (folder / f"figure.{suffix}").read_bytes().startswith(start)


def test_tables_are_written_with_names_as_text_and_over_nothing_else(folder, ranking):
    for _ in range(2):
        folder.stand("table", "groups", "--out", "groups.csv")
        folder.stand("table", "groups", "--out", "groups.tex")
    with (folder / "groups.csv").open() as file:
        assert next(csv.DictReader(file))["value"] == f"'{ODD}"
    assert r"fine & site & =50\%\_of\_\{a\} & 45 &" in (folder / "groups.tex").read_text()
    assert ODD in folder.stand("table", "groups").stdout
    for command, file in (
        (("table", "tar"), "labels.csv"),
        (("table", "tar"), "paper.tex"),
        (("plot", "det"), "photo.png"),
    ):
        assert "never overwritten" in folder.refusal(*command, "--out", folder.write(file, "mine"))


def test_records_show_themselves_as_tables(ranking):
    records = (
        ranking,
        ranking.results[0],
        stand.threshold("fine", far=0.1),
        stand.audit(),
        stand.diff("rough", "fine"),
        stand.history(),
        stand.terms(),
    )
    assert all("<table>" in record._repr_html_() for record in records)
    assert f"<td>{ranking.standings[0].deployment.printed_threshold}<br>" in ranking._repr_html_()


def test_pandas_and_matplotlib_are_needed_only_where_they_are_used(folder, ranking, monkeypatch):
    for module in ("pandas", "matplotlib", "matplotlib.figure"):
        monkeypatch.setitem(sys.modules, module, None)
    folder.stand("table", "ranking", "--out", "ranking.tex")
    folder.stand("report")
    assert "pip install matplotlib" in folder.refusal("plot", "det", "--out", "det.svg")
    with pytest.raises(stand.StandError, match="pip install pandas"):
        stand.table("ranking")


@pytest.mark.slow
def test_the_example_notebook_runs(folder, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
    NotebookClient(notebook, timeout=PATIENCE).execute()
    shown = [
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        for kind in output.get("data", ())
    ]
    assert shown.count("text/html") >= 5 and "image/png" in shown and (folder / "det.pdf").exists()
