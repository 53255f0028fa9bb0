"""The built-in perturbations. Each has the shape of a plugin: its fields are its parameters."""

from collections.abc import Container

from stand.jobs.faults.perturbations import camera, light, occlusion, pose, strokes, weather
from stand.jobs.faults.perturbations.conditions import CONDITIONS

BUILT_IN: dict[str, type] = {
    "fade": strokes.Fade,
    "thicken": strokes.Thicken,
    "dots": strokes.Dots,
    "rotate": pose.Rotate,
    "shift": pose.Shift,
    "scale": pose.Scale,
    "brightness": light.Brightness,
    "contrast": light.Contrast,
    "gamma": light.Gamma,
    "side-light": light.SideLight,
    "glare": light.Glare,
    "defocus": camera.Defocus,
    "motion-blur": camera.MotionBlur,
    "noise": camera.Noise,
    "jpeg": camera.Jpeg,
    "low-resolution": camera.LowResolution,
    "patch": occlusion.Patch,
    "mask": occlusion.Mask,
    "sunglasses": occlusion.Sunglasses,
    "rain": weather.Rain,
    "snow": weather.Snow,
    "fog": weather.Fog,
}


ON_FACES = ("mask", "sunglasses")
"""These have `on_face`, which places them by a face's landmarks."""


def is_condition(fault: str, parameters: Container[str]) -> bool:
    """Where a fault and a condition share their name, a `strength` means the condition."""
    return fault in CONDITIONS and ("strength" in parameters or fault not in BUILT_IN)
