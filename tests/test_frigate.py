"""Frigate's crops are judged by its own rule, in its own units."""

import cv2
import numpy as np
import pytest

import stand
from stand.jobs.exchange.formats.frigate import read_events

PEOPLE = "Ann-Marie", "Bob", "Cy"


def names_given(frames, threshold, unknown_score=0.8):
    """Frigate as it runs, a frame at a time."""
    seen, given = [], set()
    for frame in frames:
        if len(seen) >= (6 if given else 12):
            break
        seen.append(frame)
        votes = {}
        for name, score, area in (each for each in seen if each[0] != "unknown"):
            weight = min(area, 4000) * ((score - unknown_score) * 10)
            votes.setdefault(name, []).append((score * weight, weight))
        totals = {name: np.cumsum(own, axis=0)[-1] for name, own in votes.items()}
        best = max(totals, key=lambda name: totals[name][0], default=None)
        if best and [len(own) for own in votes.values()].count(len(votes[best])) == 1:
            given |= {best} if totals[best][0] / totals[best][1] >= threshold else set()
    return given


def saved(folder, home, number, frames):
    for at, (name, score, area) in enumerate(frames):
        crop = cv2.imencode(".webp", np.zeros((area // 50, 50, 3), np.uint8))[1].tobytes()
        file = f"1700{number}.5-ab0xyz-{1700100009 + at}.25-{name.replace('-', '_')}-{score}.webp"
        folder.write(f"events/{home}/{file}", crop)


def visits(folder, strangers, most_frames, unknown_score=0.8):
    rng, events = np.random.default_rng(0), []
    for number, home in enumerate([*PEOPLE * 20, *["strangers"] * strangers]):
        frames = []
        for _ in range(rng.integers(1, most_frames + 1)):
            is_right = home in PEOPLE and rng.random() < 0.85
            score = round(rng.uniform(0.78, 1) if is_right else rng.triangular(0.3, 0.5, 0.93), 2)
            name = home if is_right else rng.choice(PEOPLE)
            name = name if score > unknown_score else "unknown"
            frames.append((name, score, 50 * int(rng.integers(20, 120))))
        saved(folder, home, number, frames)
        events.append((home, frames))
    return events


@pytest.mark.parametrize("unknown_score", [0.8, 0.7])
def test_each_event_gets_the_names_that_frigate_gives(folder, unknown_score):
    events = dict(enumerate(visits(folder, 60, 12, unknown_score)))
    read = read_events(folder / "events", None)
    for threshold in np.arange(81, 101).round() / 100:
        ours = {number: set() for number in events}
        for probe, (name, _), score in zip(read.probes, read.references, read.scores, strict=True):
            number = int(probe[1].rpartition("/1700")[2].partition(".")[0])
            ours[number] |= {name} if score > threshold else set()
        assert ours == {n: names_given(e[1], threshold, unknown_score) for n, e in events.items()}


def test_the_advised_threshold_does_in_frigate_what_the_answer_says(folder):
    events = visits(folder, 150, 4)
    unsorted = folder.write("events/train/1.5-a-2.5-Bob-0.9.webp", "")
    assert "is not sorted" in folder.refusal("scores", "import", "events")
    unsorted.unlink()
    found = stand.import_scores("events", far_max="5%")
    point = found.decision.point
    given = [(home, names_given(frames, point.threshold)) for home, frames in events]
    assert point.false_accepts == sum(bool(names) for home, names in given if home not in PEOPLE)
    assert point.false_rejects >= sum(home not in names for home, names in given[:60])
    assert (found.decision.status, point.impostor_trials, point.genuine_trials) == ("pass", 150, 60)
    assert found.decision.window[0] >= 0.8 and "recognition_threshold" in found.answer
    step = stand.compare(far_max="1%").decision.next_step
    assert (step.advice, step.people) == ("add-events", 299)
    assert "unknown_score of 0.8" in folder.refusal(
        "scores", "import", "events", "--threshold", 0.22
    )


def test_folders_that_cannot_be_judged_are_refused_with_the_mend(folder):
    saved(folder, "", 2, [("unknown", 0.5, 1000)])
    assert "Give each person a folder" in folder.refusal("scores", "import", "events")
    saved(folder, "Robert", 1, [("Bob", 0.9, 1000)])
    assert "as Frigate does" in folder.refusal("scores", "import", "events")
    saved(folder, "Ann", 3, [("Ann", 0.9, 1000)])
    assert "name the folder so" in folder.refusal("scores", "import", "events")
    saved(folder, "Bob", 1, [("Bob", 0.9, 1000)])
    assert "Keep them in one folder" in folder.refusal("scores", "import", "events")


def test_a_join_is_not_taken_for_the_name_of_a_reference(folder):
    visits(folder, 20, 2)
    folder.write("joins.txt", "Bob = strangers/170060.5-ab0xyz")
    point = stand.import_scores("events", exclude="joins.txt", far_max="50%").decision.point
    assert (point.genuine_trials, point.impostor_trials) == (61, 19)


def test_a_threshold_below_the_unknown_score_is_refused_on_a_stored_result_too(folder):
    visits(folder, 60, 4)
    folder.either("scores", "import", "events", "--name", "events")  # as the folder is called
    for command in (("threshold", "events", "--at"), ("compare", "--threshold"), ("terms", "--at")):
        assert "these scores start at 0.8" in folder.refusal(*command, 0.5)
    assert folder.either("threshold", "events", "--at", 0.8)["point"]["far"] < 0.5
