"""The core's public functions, and what those of the jobs are built from.

An argument left as None takes its value from stand.toml, or else the stored run or the default.
"""

from importlib import import_module

from stand.model.records import Displayed

# The records lie below the renderers, so it falls to this layer to bring the two together.
Displayed.render_with(lambda record: import_module("stand.reports.notebook").as_html(record))
