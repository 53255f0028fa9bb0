from ._matchers import Centroids

__all__ = ["Centroids"]
