"""A table's whole state: the value, how it is read, and the cache that keeps it."""

from ._cache import load_state, remember, remembered
from ._reading import read_state
from ._table import TableState

__all__ = ["TableState", "load_state", "read_state", "remember", "remembered"]
