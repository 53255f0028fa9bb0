"""How busy the stand keeps a service that takes 50 ms a request, and serves eight at once.

Usage: python benchmarks/busy_service.py
"""

import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import cv2
import numpy as np
from measuring import peak_memory

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from services import KEY, serving

PHOTOS, SECONDS, PLACES = 3000, 0.05, 8


def main() -> None:
    rng = np.random.default_rng(0)
    for number in range(PHOTOS):
        path = Path(
            "test_db" if number % 10 else "reference_db", str(number // 10), f"{number}.jpg"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(path), cv2.resize(rng.integers(1, 200, (24, 24, 3), np.uint8), (250, 250)))
    os.environ["DEEPFACE_AUTH_TOKEN"] = KEY
    with serving(seconds=SECONDS, places=PLACES) as mock:
        Path("stand.toml").write_text(
            f"[algorithms.deepface-server]\nurl = '{mock.url}'\nconcurrency = {2 * PLACES}"
        )
        seconds, _ = peak_memory(["-m", "stand", "run", "--only", "deepface-server"])
    work = PHOTOS * SECONDS / PLACES
    asking = mock.asked[-1] + SECONDS - mock.asked[0]
    print(
        f"Busy for {work / asking:.0%} of the time from the first request to the last, and "
        f"{work / seconds:.0%} of the whole run"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
