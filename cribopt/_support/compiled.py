"""Compiling with numba, once for each version of a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from cribopt._support import notices
from cribopt._support.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Marks a constant as an ordinary integer. Numba would compile a kernel again for each literal.
whole = cast(Callable[[int], int], np.int64)
unsigned = cast(Callable[[int], int], np.uint64)


def kernel(function: F) -> F:
    """Compile on first use, and keep the result wherever numba finds a writable folder."""
    compiled: Any = _compiled(function)
    compiled._cache = KernelCache(compiled)  # Numba has no public way to choose a cache.
    return cast(F, compiled)


def hot_kernel(function: F) -> F:
    """For kernels to call. It makes no arrays, and so need not count references to them.

    It is kept on disk only as a part of its callers.
    """
    return _compiled(function, _nrt=False)


def inline_kernel(function: F) -> F:
    """A hot kernel that is pasted into its callers, since passing many arrays is slow."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: F, **options: bool) -> F:
    return cast(F, numba.njit(error_model="numpy", **options)(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, _event: object) -> None:
        if not self.announced:
            self.announced = True
            notices.tell("Compiling the pegging engine. This takes some seconds, on first use.")

    def on_end(self, _event: object) -> None:
        pass


event.register("numba:compile", _Announcer())
