"""Public face models: where each is, how it takes its pixels, and who may use its weights."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from stand.model.result import Provenance

YUNET = (
    "hf://opencv/face_detection_yunet@3cc26e7f1014a5ee5d74a42acee58bafc9d0a310"
    "/face_detection_yunet_2023mar.onnx"
)
FETCHED_UNASKED = "sface"
"""It is small and free for any use, so a user with no model gets it."""

_SFACE = "hf://opencv/face_recognition_sface@3d7082438a6e4551e840c9b2bb60b71e8da4b524"
_AURAFACE = "hf://fal/AuraFace-v1@af6d057c9b0ec4071d4c49c80e3539258798b609"


class Known(NamedTuple):
    """The `digest` is the recogniser's. The `megabytes` include the detector."""

    model: str
    detector: str
    digest: str
    megabytes: int
    licence: str
    is_commercial: bool
    mean: float = 127.5
    std: float = 127.5

    @property
    def scaling(self) -> dict[str, Any]:
        return {"mean": self.mean, "std": self.std}


def _of_insightface(repository: str, digest: str, megabytes: int) -> Known:
    files = (
        f"hf://immich-app/{repository}/{part}/model.onnx" for part in ("recognition", "detection")
    )
    model, detector = files
    return Known(model, detector, digest, megabytes, "non-commercial research", False)


KNOWN = {
    "antelopev2": _of_insightface(
        "antelopev2@51ca7e153bccebdbae224779e23c9c243e2fec85",
        "4ab1d6435d639628a6f3e5008dd4f929edf4c4124b1a7169e1048f9fef534cdf",
        278,
    ),
    "auraface": Known(
        f"{_AURAFACE}/glintr100.onnx",
        f"{_AURAFACE}/scrfd_10g_bnkps.onnx",
        "a7933ea5330113b01c9b60351d8f4c33003f145d8470ac5f0e52ee2effe25c60",
        megabytes=278,
        licence="Apache-2.0",
        is_commercial=True,
    ),
    "buffalo_l": _of_insightface(
        "buffalo_l@d09715916a0778919a770c343533641e250b8699",
        "4c06341c33c2ca1f86781dab0e829f88ad5b64be9fba56e56bc9ebdefc619e43",
        191,
    ),
    "buffalo_s": _of_insightface(
        "buffalo_s@0ff1751885575e62e084dff70549ce24a11fa5dc",
        "9cc6e4a75f0e2bf0b1aed94578f144d15175f357bdc05e815e5c4a02b319eb4f",
        16,
    ),
    "sface": Known(
        f"{_SFACE}/face_recognition_sface_2021dec.onnx",
        YUNET,
        "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
        megabytes=39,
        licence="Apache-2.0",
        is_commercial=True,
        mean=0,
        std=1,
    ),
}


def known_by(marks: Iterable[str]) -> Known | None:
    """By the digests of its files, or by its address, since Immich may rewrite its copy."""
    seen = {mark.strip('"') for mark in marks}
    by_digest = (each for each in KNOWN.values() if each.digest in seen)
    return next(by_digest, None) or next((k for k in KNOWN.values() if k.model in seen), None)


def known_in(plugin: Provenance | None) -> Known | None:
    return known_by(each.value for each in (*plugin.models, *plugin.settings)) if plugin else None
