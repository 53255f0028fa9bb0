"""What `stand sort` and `stand cluster` say."""

from collections.abc import Sequence

from stand.common.text import counted, first_few, percent
from stand.jobs.library.folder import NUMBERED, UNSURE
from stand.jobs.library.records import Clustering, Clusters, Sorting
from stand.reports.wording.checks import as_argument
from stand.reports.wording.phrases import people


def sorting_answer(done: Sorting) -> str:
    by = f"by {done.algorithm}" if done.algorithm else "by their face tags"
    lines = [
        f"Sorted {counted(done.added, 'new face')} from {counted(done.photos, 'photo')} {by}.",
        f"{done.folder} now has {counted(sum(done.people.values()), 'face')} of "
        f"{people(len(done.people))}, and {done.unsure:,} in {UNSURE}.",
    ]
    if names := done.without_faces:
        lack = "No face was found" if done.algorithm else "No face is tagged"
        lines.append(f"{lack} in {counted(len(names), 'photo')}: {first_few(names)}.")
    if names := done.copies:
        lines.append(f"Left out {counted(len(names), 'copy', 'copies')}: {first_few(names)}.")
    if done.unreadable:
        (name, cause), *more = done.unreadable.items()
        rest = f" The page lists {len(more):,} more." if more else ""
        lines.append(f"Left out {name}: {cause}.{rest}")
    if (done.unsure or done.without_faces) and not done.algorithm:
        lines.append("To sort the faces that have no tag, put a model into the plugins folder.")
    if len(done.people) < 2:
        lines.append(
            "A folder takes three faces that stand out from other people's, and a test two folders."
        )
        step = "Add photos of more people, or more photos of each, and sort again."
    else:
        naming = ", name the folders" if any(map(NUMBERED.fullmatch, done.people)) else ""
        step = f"Check {done.page}{naming}, then: `stand run{as_argument(str(done.folder))}`"
    return "\n  ".join((*lines, f"Next: {step}"))


def clustering_answer(found: Clustering, is_given: bool, doubts: Sequence[str]) -> str:
    if not (is_given or found.clusters):
        return (
            f"{found.algorithm} has no threshold that gives clusters with a precision of "
            f"{percent(found.precision_min)}.\n  Next: Try a better model, or see {found.page}"
        )
    lead = found.algorithm if is_given or not found.others else f"Best: {found.algorithm}"
    start = f"{counted(found.min_faces, 'face')} to start a cluster"
    lines = [f"{lead}: threshold {found.threshold:g} (as --at takes it), with {start}"]
    if found.immich_distance is not None:
        lines.insert(
            0,
            f'{"In Immich:" if is_given else "In Immich, set"} "Maximum recognition distance" '
            f'{found.immich_distance:g} and "Minimum recognized faces" {found.min_faces}',
        )
        lines[1] += ". The setting holds only if Immich runs this very model."
    lines += [
        f"Precision {percent(found.precision)}: that share of a face's cluster shows its person.",
        f"Recall {percent(found.recall)}: that share of a person's faces stays together.",
        errors_of(found),
    ]
    if is_given and (advised := found.advised).threshold != found.threshold and advised.clusters:
        lines.append(
            f"For a precision of {percent(found.precision_min)}, the best is {setting(advised)}. "
            f"Its recall is {percent(advised.recall)}."
        )
    if found.owners > 1:
        lines.append(f"The faces of each of the {found.owners:,} owners are clustered apart.")
    if found.failed_faces:
        lines.append(
            f"{counted(found.failed_faces, 'face')} got no vector, which lowers the recall."
        )
    lines.append(
        f"This holds for {counted(found.faces, 'face')}, judged by {found.named_faces:,} with a "
        "name. In a larger library, more people get mixed."
    )
    if found.immich_distance is not None:
        lines.append(
            "A new distance affects only faces that have no person yet. Immich's reset applies "
            "it to all, but deletes the names that you gave: back up its database first."
        )
    return "\n  ".join(
        (*lines, *doubts, f"Next: See the curve, and whom it mixes, in {found.page}")
    )


def setting(point: Clusters) -> str:
    if point.immich_distance is None:
        return f"threshold {point.threshold:g}"
    return f"distance {point.immich_distance:g}"


def errors_of(found: Clusters) -> str:
    most = f", up to {found.most_people:,} in one" if found.mixed else ""
    return (
        f"Of {counted(found.clusters, 'cluster')}, {found.mixed:,} mix several people{most}. "
        f"{counted(found.split, 'person is', 'people are')} split, and "
        f"{counted(found.alone, 'face stays', 'faces stay')} alone."
    )
