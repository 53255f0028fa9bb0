"""Recognises, compares and detects. An image of one grey level stands for that number."""

import numpy as np

from stand import Detection, NoTemplate, hookimpl


class Levels:
    version = "1"
    scores = "distance"

    def __init__(self, refused: tuple[int, ...] = (), scale: float = 1) -> None:
        assert isinstance(refused, tuple)
        self.refused, self.scale = refused, scale

    @hookimpl
    def build_template(self, image, path):
        assert path.read_bytes().startswith(b"\x89PNG")
        if (level := int(image[0, 0, 0])) in self.refused:
            raise NoTemplate("no face")
        return level

    @hookimpl
    def set_base(self, templates, subjects, seed):
        self.base = np.array(list(templates.values()))

    @hookimpl
    def recognize(self, template):
        return self.scale * np.abs(self.base - template)

    @hookimpl
    def compare(self, first, second):
        return self.scale * abs(first - second)

    @hookimpl
    def detect(self, image):
        return [Detection((1 + 4 * (image[0, 0, 0] == 13), 1, 5, 5), "face", 0.9)]
