"""A compiled library in the interface of NIST's Face Recognition Technology Evaluation."""

import ctypes
import os
import tempfile
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from stand import NoTemplate, Unavailable, hookimpl

from .bridge import open_bridge

Image = NDArray[np.uint8]

_CODES = (
    "Success UnknownError ConfigError RefuseInput ExtractError ParseError TemplateCreationError "
    "VerifTemplateError FaceDetectionError NumDataError TemplateFormatError EnrollDirError "
    "InputLocationError MemoryError MatchError QualityAssessmentError NotImplemented VendorError"
)
_REFUSALS = (3, 6, 8)
_FAILED_MATCH = -1.0  # NIST's score for one, below every true score


class Frte:
    """A vendor's library in NIST's 1:1 or 1:N interface."""

    def __init__(
        self,
        library: str | None = None,
        config: str | None = None,
        include: str | list[str] | None = None,
        interface: Literal["1:1", "1:N"] | None = None,
        candidates: int = 1000,
        multi_image: bool = False,
    ) -> None:
        if not (library and config and include):
            raise Unavailable(
                'It needs a library. Set library = "lib/libfrvt_….so", config = "config" and '
                'include = "NIST\'S HEADERS" under [algorithms.frte] in stand.toml.'
            )
        file, folder, *includes = (
            Path(name).expanduser().absolute()
            for name in (library, config, *([include] if isinstance(include, str) else include))
        )
        for path in (path for path in (file, folder, *includes) if not path.exists()):
            raise Unavailable(f"{path} does not exist. Check the path in stand.toml.")
        self.model_files = [library, config]
        self.bridge, self.searches, self.version = open_bridge(file, includes, interface)
        self.config, self.candidates, self.multi_image = (
            os.fsencode(folder),
            candidates,
            multi_image,
        )
        self._check(self.bridge.stand_initialise(self.config), f"starting with the config {config}")

    @hookimpl
    def build_template(self, image: Image, role: str) -> Any:
        """For a template of several images, a reference that it accepts alone stays an image."""
        template = self._create([image], role)
        return image if self.multi_image and role == "reference" else template

    @hookimpl
    def set_base(self, templates: dict[str, Any], subjects: dict[str, str]) -> None:
        self.members: dict[str, list[str]] = {}
        for name in templates:
            self.members.setdefault(subjects[name] if self.multi_image else name, []).append(name)
        self.base = [
            self._enrolled([templates[name] for name in names]) for names in self.members.values()
        ]
        if not self.searches:
            return
        # The worker's own folder is private, and goes even if the library crashes.
        self.folder = tempfile.TemporaryDirectory(dir=os.environ.get("STAND_WORKER"))
        edb, manifest, enrolment = (
            Path(self.folder.name, name) for name in ("edb", "manifest", "enrolment")
        )
        enrolment.mkdir()
        edb.write_bytes(b"".join(self.base))
        sizes = [len(template) for template in self.base]
        offsets = np.cumsum([0, *sizes]).tolist()
        manifest.write_text(
            "".join(f"{n} {size} {offsets[n]}\n" for n, size in enumerate(sizes)), "ascii"
        )
        one_each = len(self.base) == len(set(subjects.values()))
        paths = map(os.fsencode, (enrolment, edb, manifest))
        self._check(
            self.bridge.stand_finalise(self.config, *paths, one_each), "finalising the gallery"
        )

    @hookimpl
    def recognize(self, template: bytes) -> dict[str, float]:
        scores = np.full(len(self.base), np.nan)
        if self.searches:
            wanted, into = min(self.candidates, len(scores)), ctypes.c_void_p(scores.ctypes.data)
            code = self.bridge.stand_search(
                *_sized(template), wanted, into, ctypes.c_size_t(len(scores))
            )
        else:
            codes, scores[:] = zip(
                *(self._match(enrolled, template) for enrolled in self.base), strict=True
            )
            code = min(codes)  # one failed match should not hide the others' scores
        self._check(code, "the search")
        return {
            name: score
            for names, score in zip(self.members.values(), scores.tolist(), strict=True)
            if score == score
            for name in names
        }

    @hookimpl
    def compare(self, first: Any, second: bytes) -> float:
        if self.searches:
            raise Unavailable("A 1:N library cannot compare two images. Give it two databases.")
        code, score = self._match(self._enrolled([first]), second)
        self._check(code, "the match")
        return score

    def _enrolled(self, own: list[Any]) -> bytes:
        template: bytes = self._create(own, "reference") if self.multi_image else own[0]
        return template

    def _create(self, images: list[Image], role: str) -> bytes:
        if max(max(image.shape) for image in images) > 0xFFFF:
            raise NoTemplate("NIST's interface takes at most 65,535 pixels a side")
        rgb = [np.ascontiguousarray(image[..., ::-1]) for image in images]
        pixels = (ctypes.c_void_p * len(rgb))(*(image.ctypes.data for image in rgb))
        sizes = (ctypes.c_int * (2 * len(rgb)))(
            *(side for image in rgb for side in image.shape[:2])
        )
        start, length = ctypes.c_void_p(), ctypes.c_size_t()
        code = self.bridge.stand_create(
            role == "test", len(rgb), pixels, sizes, ctypes.byref(start), ctypes.byref(length)
        )
        self._check(code, "creating a template")
        return ctypes.string_at(start, length.value) if length.value else b""

    def _match(self, enrolled: bytes, probe: bytes) -> tuple[int, float]:
        score = ctypes.c_double()
        code = self.bridge.stand_match(*_sized(probe), *_sized(enrolled), ctypes.byref(score))
        return code, _FAILED_MATCH if code else score.value

    def _check(self, code: int, step: str) -> None:
        if code:
            name = dict(enumerate(_CODES.split())).get(code, "an unknown code")
            said = self.bridge.stand_said().decode(errors="replace")
            message = f"{step} returned {name} ({code}){f': {said}' if said else ''}"
            raise NoTemplate(message) if code in _REFUSALS else RuntimeError(message)


def _sized(template: bytes) -> tuple[bytes, ctypes.c_size_t]:
    return template, ctypes.c_size_t(len(template))
