"""How the kernel is compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_INNER = {"fastmath": True, "error_model": "numpy", "_nrt": False}
_njit: Any = njit
_intrinsic: Any = intrinsic


def compiled(function: Function) -> Function:
    """For the kernel's inner functions. They allocate nothing, and so count no references."""
    return cast(Function, _njit(**_INNER)(function))


def inlined(function: Function) -> Function:
    """The same, for one that is called too often to pay for the call."""
    return cast(Function, _njit(**_INNER, forceinline=True)(function))


def entry(function: Function) -> Function:
    """For the functions that Python calls. Each is cached with all that it calls."""
    # numba notices a change to the function's own file only, so the cache is named for them all.
    function.__qualname__ += f"_{_SOURCE:08x}"
    try:
        return cast(Function, _njit(cache=True)(function))
    except RuntimeError:  # there is no folder that it may write to
        return cast(Function, _njit(function))


def _count(typing: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


count: Callable[[int], int] = _intrinsic(_count)  # of the bits set
