"""The benchmarks' algorithms. The stand and the bare loop both run these very classes."""

import time

import cv2
import numpy as np

from stand import hookimpl


class Thumbnails:
    """Cosine similarity of grey thumbnails."""

    def __init__(self, size: int = 16, milliseconds: float = 0) -> None:
        self.size, self.seconds = size, milliseconds / 1000

    @hookimpl
    def build_template(self, image):
        until = time.process_time() + self.seconds
        while self.seconds and time.process_time() < until:
            pass
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        vector = (
            cv2.resize(grey, (self.size, self.size), interpolation=cv2.INTER_AREA).ravel() + 1.0
        )
        return vector / np.linalg.norm(vector)

    @hookimpl
    def set_base(self, templates, subjects):
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template):
        return self.base @ template


class Centroids:
    """The nearest class mean. It answers for one reference of each class."""

    @hookimpl
    def build_template(self, image):
        return image[..., 0].astype(np.float32).ravel()

    @hookimpl
    def set_base(self, templates, subjects):
        classes = {}
        for name, subject in subjects.items():
            classes.setdefault(subject, []).append(name)
        self.names = [names[0] for names in classes.values()]
        means = np.array([np.mean([templates[n] for n in names], 0) for names in classes.values()])
        self.means = means / np.linalg.norm(means, axis=1, keepdims=True)

    @hookimpl
    def recognize(self, template):
        return dict(zip(self.names, (self.means @ template).tolist(), strict=True))
