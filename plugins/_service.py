"""A base for a service that turns a photo into a vector. Copy a plugin that uses it for another."""

import hashlib
import os
import re
import ssl
import time
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, TryAgain, Unavailable, hookimpl

Image = NDArray[np.uint8]

_MOST_PNG_BYTES = 4_000_000
_BUSY = (408, 425, 429, 502, 503, 504)
_TRIES_ALONE = 3


class Face(NamedTuple):
    vector: list[float]
    box: tuple[float, float, float, float]


class Refused(Exception):
    """The service answered with an error. `body` is its JSON, if it sent any."""

    def __init__(self, status: int, body: dict[str, Any], text: str) -> None:
        super().__init__(f"the service answered {status}: {text}")
        self.status, self.body = status, body


class Service(ABC):
    """It asks only `url`, and a subclass should ask only for what changes nothing there."""

    workers = 1  # so that `concurrency` is all that the service gets

    def __init__(
        self, url: str | None, concurrency: int, seconds: float, key_variable: str
    ) -> None:
        if url is None:
            raise Unavailable(
                'It needs the service\'s address. Set url = "http://HOST:PORT" in its table of '
                "stand.toml."
            )
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in url or parts.query:
            raise Unavailable(
                'Its url must be like "http://HOST:PORT". A key belongs in the environment, as '
                f"{key_variable}."
            )
        self.key, self.key_variable = os.environ.get(key_variable, "").strip(), key_variable
        if not (self.key.isascii() and self.key.isprintable() and 1 <= concurrency <= 256):
            raise Unavailable(
                f"{key_variable} must be one line of plain text, and concurrency from 1 to 256."
            )
        self.sends_to, self.batch_size = url.rstrip("/"), 8 * concurrency
        self._threads, self._seconds = ThreadPoolExecutor(concurrency), seconds
        self._answers: dict[bytes, list[Face]] = {}
        self._failures: dict[bytes, int] = {}
        self._objection = ""
        self._answered: Image = np.full((112, 112, 3), 128, np.uint8)
        import httpx

        # No proxy is taken from the environment, and httpx follows no redirect unless asked.
        verify = ssl.create_default_context() if parts.scheme == "https" else False
        self._client = httpx.Client(
            timeout=seconds,
            trust_env=False,
            verify=verify,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
        )

    @abstractmethod
    def faces_in(self, file: bytes, kind: str) -> list[Face]:
        """Ask with `post`. `kind` is "png" or "jpeg". Return none if the service finds none."""

    @hookimpl
    def embed(self, images: list[Image], faces: list[list[Detection]]) -> NDArray[Any]:
        """Answers are kept until the whole batch has them, so another try sends only the rest."""
        keys = [
            hashlib.sha256(image.tobytes() + bytes(str(image.shape), "ascii")).digest()
            for image in images
        ]
        work = [
            self._threads.submit(self._ask, key, image)
            for key, image in zip(keys, images, strict=True)
            if key not in self._answers
        ]
        failures = [error for each in work if (error := each.exception())]
        if failures:
            raise max(
                failures,
                key=lambda error: (
                    isinstance(error, Unavailable),
                    isinstance(error, TryAgain),
                    getattr(error, "seconds", None) or 0,
                ),
            )
        found = [
            sorted(self._answers[key], key=lambda face: -face.box[2] * face.box[3]) for key in keys
        ]
        for key in keys:
            self._answers.pop(key, None)
        vectors = np.full(
            (len(images), max((len(each[0].vector) for each in found if each), default=1)), np.nan
        )
        for row, each in enumerate(found):
            faces[row] += [Detection(face.box) for face in each]
            vectors[row] = each[0].vector if each else np.nan
        return vectors

    def post(self, path: str, **request: Any) -> Any:
        """The JSON of a success. `request` has the arguments of httpx's `post`."""
        import httpx

        try:
            reply = self._client.post(self.sends_to + path, **request)
        except httpx.RequestError as error:
            raise TryAgain(f"{self.sends_to} gave no answer ({type(error).__name__})") from None
        status, body = reply.status_code, None
        with suppress(ValueError):
            body = reply.json()
        if status in _BUSY:
            raise TryAgain(
                f"{self.sends_to} answered {status}", _wait(reply.headers.get("Retry-After"))
            )
        if status in (401, 402, 403):
            raise Unavailable(
                f"{self.sends_to} refuses the key ({status}). Check {self.key_variable}."
            )
        if reply.is_redirect or status in (404, 405) or (reply.is_success and body is None):
            raise Unavailable(
                f"{self.sends_to}{path} is not that service's address ({status}). Check url and "
                "the key."
            )
        if not reply.is_success:
            text = " ".join((reply.text if body is None else str(body)).split())
            for piece in re.findall(r"[A-Za-z0-9]{3,}", self.key):  # it may be echoed with escapes
                text = text.replace(piece, "…")
            raise Refused(status, body if isinstance(body, dict) else {}, text[:200])
        return body

    def _ask(self, key: bytes, image: Image) -> None:
        if self._objection:  # so that no more faces are sent in vain
            raise Unavailable(self._objection)
        try:
            self._answers[key], self._answered = self.faces_in(*_encoded(image)), image
        except Unavailable as cause:
            self._objection = str(cause)
            raise
        except (Refused, LookupError, TypeError) as error:
            if isinstance(error, Refused) and error.status < 500:
                if self._is_well():
                    raise  # it is this photo that the service will not take
                self._objection = (
                    f"{self.sends_to} calls the request wrong ({error}). Check its settings."
                )
                raise Unavailable(self._objection) from None
            self._failures[key] = self._failures.get(key, 0) + 1
            if self._failures[key] < _TRIES_ALONE or not self._is_well():
                raise TryAgain(f"{self.sends_to} gave no vectors ({error})") from None
            self._answers[key] = self.faces_in(*_encoded(image))  # a failure now is this photo's

    def _is_well(self) -> bool:
        """Whether it still answers for a photo that it has answered for, or else a blank one."""
        with suppress(Refused, LookupError, TypeError):
            return self.faces_in(*_encoded(self._answered)) is not None
        return False


def _encoded(image: Image) -> tuple[bytes, str]:
    """Services limit their uploads, so a large photo goes as the best of JPEGs."""
    if len(png := cv2.imencode(".png", image)[1].tobytes()) <= _MOST_PNG_BYTES:
        return png, "png"
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes(), "jpeg"


def _wait(header: str | None) -> float | None:
    """Retry-After holds seconds, or a date."""
    with suppress(ValueError, TypeError):
        return (
            float(header or "")
            if (header or "").isdecimal()
            else parsedate_to_datetime(header or "").timestamp() - time.time()
        )
    return None
