"""Compiling with numba. It takes some seconds in each process, which is nothing beside a solve."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

# Marks a constant as an ordinary integer. Numba would compile a kernel again for each literal.
whole = cast(Callable[[int], int], np.int64)
unsigned = cast(Callable[[int], int], np.uint64)


def kernel(function: F, **options: bool) -> F:
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def hot_kernel(function: F) -> F:
    """For kernels to call. It makes no arrays, and so need not count references to them."""
    return kernel(function, _nrt=False)


def inline_kernel(function: F) -> F:
    """A hot kernel that is pasted into its callers, since passing many arrays is slow."""
    return kernel(function, _nrt=False, forceinline=True)
