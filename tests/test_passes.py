"""Making the scores is the cost of a large run, so its answer and its page make them once."""

import numpy as np
import pytest

import stand
from stand.metrics import confidence
from stand.scores import comparisons, product, scan


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0.8, 1.8])
def test_a_run_makes_one_pass_over_the_scores_however_good_the_model_is(folder, monkeypatch, noise):
    """With every limit scaled down, so that only a few scores in a thousand are kept."""
    for module in (confidence, comparisons):
        monkeypatch.setattr(module, "ENOUGH_ERRORS", 1 << 15)
    monkeypatch.setattr(scan, "KEPT", 1 << 16)
    monkeypatch.setattr(scan, "SAMPLED", 1 << 16)
    monkeypatch.setattr(product, "COSTLY_MULTIPLICATIONS", 1 << 20)
    rng, subjects = np.random.default_rng(0), np.tile(np.arange(4500) // 3, 2)
    vectors = rng.normal(size=(1500, 128))[subjects] + noise * rng.normal(size=(9000, 128))
    sides = {"subject": subjects, "role": ["reference"] * 4500 + ["test"] * 4500}
    tiles, read = scan.Reader.impostor_tiles, []
    monkeypatch.setattr(
        scan.Reader, "impostor_tiles", lambda own: read.append(len(own.tests)) or tiles(own)
    )
    runs = [
        (sides, {}),
        (sides, {"rates": "per-pair", "far_max": 1e-5}),
        (sides, {"rates": "per-pair", "far_max": 1e-4, "frr_max": 0.1}),
        (sides | {"sex": subjects % 2}, {}),
        ({"subject": subjects}, {"far_max": 1e-4}),
    ]
    for number, (labels, asked) in enumerate(runs):
        read.clear()
        (result,) = stand.run(embeddings=vectors, labels=labels, out=f"r{number}", **asked).results
        assert len(result.tests) <= sum(read) <= 1.1 * len(result.tests), asked
