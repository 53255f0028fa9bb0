"""All that runs beside a plugin.

This package imports only the standard library, numpy, pluggy and a few plain helpers from
`stand.common`, and keeps to the syntax of Python 3.9, so that another Python can run it.
"""
