"""A fault tree made ready: its plugins tried, its input checked, its specifications written."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from stand.api.plans import one_folder
from stand.api.requirements import resolve
from stand.common.errors import StandError, Unreadable
from stand.common.files import digest, file_digest
from stand.common.progress import notice
from stand.common.text import counted, first_few, percent
from stand.data.databases.database import Naming, read_database, require_common_subject
from stand.data.databases.folders import image_files
from stand.data.images.decoding import load, shape
from stand.data.models.formats import why_no_detector
from stand.engine.command import Engine
from stand.engine.descriptions import Source
from stand.engine.discovery import fault_sources
from stand.engine.environments import unpacked
from stand.engine.tasks import LoadInDecoder
from stand.jobs.faults import perturbations
from stand.jobs.faults.perturbations.methods import Grid, Method
from stand.jobs.faults.perturbing import Perturber, try_fault
from stand.jobs.faults.records import EventResult, FaultTree
from stand.jobs.faults.rounds import possible_rounds, wrong_pass_bound
from stand.jobs.faults.tree import Event, Tree
from stand.jobs.faults.treefile import read_tree
from stand.model.dataset import Photo
from stand.model.kinds import RunKind
from stand.protocols.copies import groups_of, without_copies

_LARGEST_CROP = 200
"""Up to this many pixels a side, a photo is taken to be a tight crop of its face."""


@dataclass(frozen=True)
class ReadyTree:
    """`keys` has, for each basic event, a digest of the code that makes its images."""

    tree: Tree
    plugins: dict[str, Source]
    keys: dict[str, str]
    detector: str | None
    shelves: Path | None = None
    """A folder in which the faces of spoilt images wait for the next algorithm."""

    def perturbing(self, event: Event) -> Perturber:
        seed = self.tree.verification.seed
        return Perturber(event.methods, seed, self.plugins, self.detector, self.shelves)

    def key(self, event: Event) -> str:
        code = [self.keys[grid.event] for grid in event.methods.grids()]
        return digest(code, event.methods, self.tree.verification.seed)

    def key_of(self, method: Method) -> str:
        """It stays the same whatever else the tree holds, so a new strength costs only itself."""
        steps = [
            (self.keys[step.event], step.fault, sorted(step.settings), step.draw) for step in method
        ]
        return digest(steps, self.tree.verification.seed)

    @property
    def fingerprint(self) -> str:
        """Equal for trees that ask the same, whatever their files are called."""
        demands = [
            (
                e.gate,
                len(e.children),
                e.occurrence,
                e.max_error,
                e.samples,
                self.key(e),
                e.on,
                e.max_far,
            )
            for e, _ in self.tree.top.walk()
        ]
        return digest(self.tree.verification, demands)[:16]


def prepare(path: Path, engine: Engine) -> ReadyTree:
    sources = fault_sources(engine.project.plugins)
    tree = read_tree(path, sources)
    grids = list(tree.top.methods.grids())
    plugins = {
        grid.fault: unpacked(sources[grid.fault], engine.project, None)
        for grid in grids
        if grid.fault in sources and not sources[grid.fault].problem
    }
    detector = _detector(path, tree)
    keys = {grid.event: built_in_key(detector if _follows_face(grid) else None) for grid in grids}
    for grid in grids:
        if source := plugins.get(grid.fault) or sources.get(grid.fault):
            where = f'{path}: event "{grid.event}" uses the plugin "{grid.fault}"'
            if source.problem:
                raise StandError(f"{where}. {source.problem}")
            with engine.session(grid.fault, own_decoders=True) as session:
                ((_, (outcome,)),) = session.map(
                    [(None, LoadInDecoder(partial(try_fault, source, grid)))]
                )
            if outcome.value is None:
                raise StandError(f"{where}, but {outcome.message}")
            keys[grid.event] = outcome.value
    return ReadyTree(tree, plugins, keys, detector)


def built_in_key(detector: str | None) -> str:
    return digest(_built_in_code(), file_digest(Path(detector))) if detector else _built_in_code()


@cache
def _built_in_code() -> str:
    return digest(*map(file_digest, sorted(Path(perturbations.__file__).parent.glob("*.py"))))


def _follows_face(grid: Grid) -> bool:
    is_condition = perturbations.is_condition(grid.fault, grid.values)
    return bool(grid.severities) and (is_condition or grid.fault in perturbations.ON_FACES)


def loose_photo(photos: Iterable[Photo]) -> Photo | None:
    """The first that is too large to be taken for a crop of its face."""
    for photo in photos:
        with suppress(Unreadable):
            if not photo.landmarks and max(shape(photo.path)[:2]) > _LARGEST_CROP:
                return photo
    return None


def _detector(path: Path, tree: Tree) -> str | None:
    if tree.input.detector:
        model = (path.parent / Path(tree.input.detector).expanduser()).absolute()
        if problem := why_no_detector(model):
            raise StandError(f"{path}: {problem} Its path starts from the tree's folder.")
        return str(model)
    return None


def check_input(tree: Tree, photos: Sequence[Photo]) -> None:
    wanted, grids = tree.input, tree.top.methods.grids()
    placed = wanted.detector or wanted.cropped
    if (blind := [g.event for g in grids if _follows_face(g) and not placed]) and (
        loose := loose_photo(photos)
    ):
        raise StandError(
            f"{tree.source}: {first_few(blind)} must follow the face, which may be anywhere in "
            f'{loose.path}. Under [input], set detector = "YUNET.onnx", or cropped = true.'
        )
    for photo in photos if wanted.size or wanted.bits else ():
        try:
            width, height, bits = shape(photo.path)
        except Unreadable:  # left out, like everywhere else
            continue
        if wanted.size and (width, height) != wanted.size:
            found, asked = f"is {width} × {height}", "{} × {}".format(*wanted.size)
        elif wanted.bits and bits != wanted.bits:
            found, asked = f"has {bits} bits", f"{wanted.bits} bits"
        else:
            continue
        raise StandError(
            f"{photo.path} {found}, but [input] in {tree.source} asks for {asked}. "
            "Convert the images that differ, or change [input]."
        )


def base_images(
    engine: Engine, tree: Tree, reference_named: bool, images: Path | str | None
) -> list[Photo]:
    """The readable test images of enrolled subjects, found without running an algorithm."""
    project, naming, references = engine.project, Naming.of(engine.project), []
    if images:
        found = one_folder(Path(images), engine, resolve(project, RunKind.IDENTIFICATION))
        references, tests = _readable(found.references), _readable(found.tests)
    else:
        if reference_named or (project.reference.is_dir() and image_files(project.reference)):
            references = _readable(read_database(project.reference, naming))
        tests = _readable(read_database(project.test, naming, {p.subject for p in references}))
    if enrolled := {photo.subject for photo in references}:
        groups = groups_of([photo.subject for photo in (*references, *tests)], enrolled)
        (_, tests), _ = without_copies(engine, references, tests, groups=groups)
    check_input(tree, tests)
    if reference_named or not tests:
        require_common_subject(references, tests)
    if base := [photo for photo in tests if photo.subject in enrolled]:
        return base
    notice("Every test subject is taken as enrolled. To leave strangers out, give --reference.")
    return tests


def specify(tree: Tree, images: int) -> FaultTree:
    """Each event's generation specification, for this many base images."""
    settings = tree.verification
    events = tuple(_specified(event, parent, tree, images) for event, parent in tree.top.walk())
    # The tree passes wrongly only if its bad event does, so the events' bounds do not add up.
    bound = max(event.wrong_pass_bound or 0 for event in events)
    covers = (
        f"The verdicts cover the images that can be made from {counted(images, 'base image')}, "
        "not new subjects."
    )
    if bound:
        covers += (
            " A sampled event that is below its specification passes with a chance of at most "
            f"{percent(bound)}, all retests included."
        )
    return FaultTree(
        tree.source,
        settings.correct,
        settings.seed,
        float(settings.epsilon),
        float(settings.delta),
        images,
        bound,
        covers,
        events=events,
    )


def _specified(event: Event, parent: Event | None, tree: Tree, images: int) -> EventResult:
    numbers = float(event.occurrence), float(event.max_error), float(event.budget)
    record = EventResult(event.id, event.name, *numbers, parent.id if parent else None, event.gate)
    if not event.tested:
        return record
    rounds = possible_rounds(event, tree.verification, images)
    far = "" if event.max_far is None else f", and the FAR is at most {percent(event.max_far)}"
    return replace(
        record,
        requirement=(
            f'Under "{event.name}", at least {percent(float(1 - event.max_error))} of the images '
            f"are {tree.verification.correct_in_words}{far}."
        ),
        on=None if event.on == "tests" else event.on,
        max_far=event.max_far,
        perturbation=str(event.methods),
        method=rounds[0].method,
        creatable=rounds[0].creatable,
        samples=rounds[0].samples,
        target=rounds[0].target,
        tolerance=rounds[0].tolerance,
        most_samples=sum(each.samples for each in rounds),
        wrong_pass_bound=wrong_pass_bound(rounds, tree.verification),
    )


def _readable(photos: Sequence[Photo]) -> list[Photo]:
    def problem(photo: Photo) -> str:
        try:
            load(photo.path)
        except Unreadable as cause:
            return str(cause)
        return ""

    with ThreadPoolExecutor(4) as threads:
        problems = list(threads.map(lambda photo: photo.problem or problem(photo), photos))
    for photo, cause in zip(photos, problems, strict=True):
        if cause:
            notice(f"Left out {photo.path}: {cause}.")
    return [photo for photo, cause in zip(photos, problems, strict=True) if not cause]
