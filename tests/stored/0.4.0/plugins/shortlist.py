"""Hooks as plain functions, which name only the best candidate."""

import stand

base = {}


@stand.hookimpl
def build_template(image):
    return int(image[0, 0, 0])


@stand.hookimpl
def set_base(templates):
    base.update(templates)


@stand.hookimpl
def recognize(template):
    best = min(base, key=lambda name: abs(base[name] - template))
    return {best: -abs(base[best] - template)}
