"""The searching opponent."""

from .medium import choose

__all__ = ["choose", "warm"]


def warm() -> None:
    """Compile the kernel, or load it from numba's cache."""
