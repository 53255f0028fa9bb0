"""The algorithm that sorts: finding one, setting it up without labels, and its vectors."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np

from stand.common.errors import StandError, Unreadable
from stand.common.progress import notice
from stand.data.databases.database import read_photo
from stand.data.images.decoding import encode, load
from stand.data.models.known import FETCHED_UNASKED
from stand.engine.algorithms import Loaded, Workspace, ready
from stand.engine.descriptions import Algorithm
from stand.engine.discovery import offers, settings_of
from stand.engine.freshness import StaleCache
from stand.engine.session import AlgorithmFailed, Session
from stand.jobs.library.linkage import Vectors
from stand.model.dataset import Photo
from stand.protocols.setting_up import NO_DETECTOR, OF_THE_SCALE, set_up, with_detector
from stand.protocols.templates import BuildTemplates, ImageSet
from stand.worker.packing import unpack_vector

_TRIED_FACES = 16


class Sorter:
    def __init__(self, workspace: Workspace, session: Session, algorithm: Algorithm) -> None:
        self._workspace, self._session, self._algorithm = workspace, session, algorithm
        self.name = algorithm.name

    @property
    def detector(self) -> str | None:
        cropping = self._session.description and self._session.description.cropping
        return cropping.finder.model if cropping else None

    def vectors(self, faces: Sequence[Photo]) -> Vectors:
        """Of length 1, and NaN for a face that it cannot use."""
        algorithm = self._set_up(faces)
        try:
            return self._vectors(algorithm, faces)
        except StaleCache:
            self._workspace.cache.drop()
            return self._vectors(ready(self._workspace, self._session, self.name), faces)

    def _vectors(self, algorithm: Loaded, faces: Sequence[Photo]) -> Vectors:
        side, found = ImageSet(self._workspace.project.home, faces), np.zeros((len(faces), 0))
        for at, template in BuildTemplates(algorithm, side, "test", "faces").templates():
            if template:
                vector = unpack_vector(template)
                if not found.size:
                    found = np.full((len(faces), len(vector)), np.nan, np.float32)
                found[at] = vector / np.linalg.norm(vector)
        if not found.size:
            raise AlgorithmFailed(f"It gave no face a vector: {side.outcomes[0].message}")
        return np.asarray(found, np.float32)

    def _set_up(self, faces: Sequence[Photo]) -> Loaded:
        """Nobody is known yet, so each face stands for a person, with a poorer copy of itself."""
        workspace, session, algorithm = self._workspace, self._session, self._algorithm
        given = settings_of(algorithm)[0].keys() & OF_THE_SCALE
        if session.description and session.description.pipeline and not given:
            pairs = [photo for pair in self._with_poorer_copies(faces) for photo in pair]
            found = set_up(session, algorithm, workspace.cache, pairs)
            scale = {key: value for key, value in found.taken.items() if key in OF_THE_SCALE}
            if scale.get("standardise"):  # it undoes the copies' dimming, and so wins unfairly
                scale = {}
            if change := found._replace(taken=scale).change:
                notice(f"{self.name}: {change}")
            session.load_again(algorithm.with_settings(scale))
        return ready(workspace, session, self.name)

    def _with_poorer_copies(self, faces: Sequence[Photo]) -> Iterator[tuple[Photo, Photo]]:
        folder = self._workspace.engine.scratch.folder()
        for face in sorted(faces, key=lambda face: face.digest)[:_TRIED_FACES]:
            try:
                image = load(face.path)
            except Unreadable:
                continue
            poorer = cv2.GaussianBlur(image[:, ::-1], (0, 0), len(image) / 150) * 0.6 + 20
            (path := folder / f"{face.digest}.png").write_bytes(encode(poorer.astype(np.uint8)))
            yield replace(face, subject=face.digest), read_photo(path, face.name, face.digest)


@contextmanager
def first_sorter(workspace: Workspace) -> Iterator[Sorter | None]:
    """The user's first algorithm that gives vectors, or else the one that the stand can fetch."""
    project = workspace.project
    if project.only[1:]:
        raise StandError("One algorithm sorts the faces. Name that one with --only.")
    found = offers(project)
    own = [each for each in found if each.is_users]
    for each in (*own, *(each for each in found if each.algorithm.name == FETCHED_UNASKED)):
        with workspace.engine.session(each.algorithm.name, workspace.log) as session:
            try:
                algorithm = _loaded(session, each.algorithm)
            except AlgorithmFailed as reason:
                if project.only:
                    raise StandError(f"{each.algorithm.name} cannot sort. {reason}") from None
                notice(f"Passed over {each.algorithm.name}. {reason}")
                continue
            yield Sorter(workspace, session, algorithm)
            return
    yield None


def _loaded(session: Session, algorithm: Algorithm) -> Algorithm:
    """A model gets a detector, since the crops are loose."""
    found = session.load(algorithm, "embedder")
    if found.problem or "embedder" not in found.kinds:
        raise AlgorithmFailed(found.problem or "It has no embed hook, so it gives no vectors.")
    if (detector := with_detector(session, algorithm) if found.pipeline else {}) is None:
        raise AlgorithmFailed(NO_DETECTOR)
    return algorithm.with_settings(detector)
