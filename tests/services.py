"""Mocks of three services, after their documents and source. A vector is four pixels."""

import base64
import json
import random
import threading
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

KEY = "s3cret-key-17"


def vector_of(image):
    return image[0, :4, 0] - 100.0 if image.any() else None


def deepface(vector):
    if vector is None:
        return 400, {
            "error": "Exception while representing: Face could not be detected in numpy array."
        }
    small = {"embedding": [1, 0, 0, 0], "facial_area": {"x": 0, "y": 0, "w": 1, "h": 1}}
    return 200, {
        "results": [small, {"embedding": vector, "facial_area": {"x": 1, "y": 1, "w": 5, "h": 5}}]
    }


def compreface(vector):
    if vector is None:
        return 400, {"message": "No face is found in the given image", "code": 28}
    face = {
        "embedding": vector,
        "box": {"x_min": 0, "y_min": 0, "x_max": 8, "y_max": 8},
        "subjects": [],
    }
    return 200, {"result": [face], "plugins_versions": {"calculator": "facenet.Calculator"}}


def insightface(vector):
    if vector is None:
        return 422, {"error": {"code": "face_not_found", "message": "No usable face was detected."}}
    return 200, {"faces": [{"embedding": vector}]}


ROUTES = {
    "/represent": (deepface, "Authorization", f"Bearer {KEY}"),
    "/api/v1/recognition/recognize": (compreface, "x-api-key", KEY),
    "/v1/embeddings": (insightface, "Authorization", f"Bearer {KEY}"),
}


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        body, mock = self.rfile.read(int(self.headers["Content-Length"])), self.server
        answer, header, key = ROUTES[self.path.partition("?")[0]]
        mock.asked.append(time.monotonic())
        if (fault := mock.fault(len(mock.asked))) == "drop":
            self.close_connection = True
        elif fault:
            self.send(fault, {"echo": self.headers[header]}, **mock.headers)
        elif answer is compreface and len(self.headers[header]) < len(key):
            self.send(400, {"message": "API key should be UUID", "code": 26})
        elif self.headers[header] != key:
            self.send(401, {"message": f"{self.headers[header]} is not valid"})
        else:
            with mock.places:
                time.sleep(mock.seconds)
            vector = vector_of(
                cv2.imdecode(np.frombuffer(self.photo(body), np.uint8), cv2.IMREAD_COLOR)
            )
            poison = vector is not None and vector[0] == 155
            self.send(
                *(500, {"echo": key})
                if poison
                else answer(vector if vector is None else vector.tolist())
            )

    def photo(self, body):
        if self.headers["Content-Type"] == "application/json":
            return base64.b64decode(json.loads(body)["img"].partition(",")[2])
        form = message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body
        )
        return next(part for part in form.walk() if part.get_filename()).get_payload(decode=True)

    def send(self, status, body, **headers):
        self.send_response(status)
        for name, value in (
            headers | {"Content-Length": len(data := json.dumps(body).encode())}
        ).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):  # the stand has stopped waiting
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(fault=lambda _: None, port=0, seconds=0, places=8, headers=()):
    """`fault` gives, by a request's number, a status to answer with or "drop"."""
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as mock:
        mock.fault, mock.seconds, mock.asked, mock.headers = fault, seconds, [], dict(headers)
        mock.places, mock.url = threading.Semaphore(places), f"http://127.0.0.1:{mock.server_port}"
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            mock.fault = lambda _: "drop"  # connections that are open end too
            mock.shutdown()


def one_in_five(seed=0):
    rng = random.Random(seed)
    return lambda _: rng.choice([429, 503, "drop"]) if rng.random() < 0.2 else None
