from ._matchers import Thumbnails

__all__ = ["Thumbnails"]
