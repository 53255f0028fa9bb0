"""What `stand quality` says."""

from collections.abc import Iterator

from stand.common.text import counted, first_few, percent
from stand.jobs.quality.curves import best_predictor
from stand.jobs.quality.records import Gate, Quality
from stand.reports.wording.checks import as_argument
from stand.reports.wording.door import gate_of


def summary(found: Quality) -> str:
    lines = list(_of_sizes(found))
    if best := best_predictor(found.measures):
        lines.append(
            f"Where a face is found, {best.name} predicts the errors of {found.algorithm} best."
        )
    elif not found.least_size:
        lines.append(
            f"No measure predicts the errors of {found.algorithm} better than chance could."
        )
    if found.gate:
        lines += _of_gate(
            found.gate, as_argument(found.decision.folder if found.decision else None)
        )
    elif not found.least_size:
        lines.append("No gate can be tried: that takes references, and tests of more people.")
    if found.retakes:
        photos = [each.image for each in found.retakes]
        lines.append(f"Retake {counted(len(photos), 'enrolment photo')}: {first_few(photos)}.")
    return "\n  ".join(lines)


def _of_sizes(found: Quality) -> Iterator[str]:
    if not (least := found.least_size):
        return
    small, large = (
        sum(band.rejected for band in bands) / sum(band.frames for band in bands)
        for bands in (
            [b for b in found.sizes if (b.smallest < least) is side] for side in (True, False)
        )
    )
    yield (
        f"Faces under {least} pixels wide are turned away {percent(small)} of the time, and "
        f"larger ones {percent(large)}."
    )
    frames = sum(band.frames for band in found.sizes)
    under = sum(band.frames for band in found.sizes if band.smallest < least) / frames
    yield (
        f"Bring the camera nearer, or zoom in, until faces are that wide. To ignore the smaller "
        f"ones is no mend: they are {percent(under)} of the frames."
    )


def _of_gate(gate: Gate, there: str) -> list[str]:
    moved = (
        f"the FRR, on people who had no say in this choice, from {percent(gate.without.cost)} to "
        f"{percent(gate.gated.cost)}"
    )
    if not gate.worth_it:
        return [
            "Ignoring poor frames is not shown to help. The most promising gate, to "
            f"{gate_of(gate.floor)}, takes {moved}."
        ]
    cost = f"It leaves {percent(gate.discarded)} of attempts with no answer, which that FRR counts"
    if gate.discarded_by_group:
        group, share = max(gate.discarded_by_group.items(), key=lambda each: each[1])
        cost += f"; {percent(share)} where {group}"
    option = f"--quality-min {gate.floor.measure}={gate.floor.least:g}"
    return [
        f"Set a gate: {gate_of(gate.floor)}. It takes {moved}.",
        f"{cost}.",
        f"For its threshold: `stand compare{there} {option}`",
    ]
