"""`own_script.py` for a GPU: the pool cuts out the faces, and one process feeds the models.

Its usage is the same. It leaves CUDA's settings as ONNX Runtime has them.
"""

from itertools import islice

import numpy as np
import onnxruntime
from own_script import crop, main, models, vectors

CUDA, BATCH = "CUDAExecutionProvider", 32


def rows(crops, model, mean, std):
    step = 1 if model.get_inputs()[0].shape[0] == 1 else BATCH
    for at in range(0, len(crops), step):
        yield from vectors(crops[at : at + step], model, mean, std)


def on_the_gpu(pool, paths):
    crops, found = pool.map(crop, paths, chunksize=16), []
    onnxruntime.preload_dlls()
    assert all(model.get_providers()[0] == CUDA for model, *_ in models(CUDA))
    while part := list(islice(crops, BATCH)):
        faces = np.array([face for face in part if face is not None])
        made = zip(*(rows(faces, *each) for each in models(CUDA)), strict=True)
        found += [None if face is None else next(made) for face in part]
    return found


if __name__ == "__main__":
    main(on_the_gpu)
