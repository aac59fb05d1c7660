"""Compiling with numba, once for each installation."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from cribopt._support import notices

F = TypeVar("F", bound=Callable[..., Any])

# Marks a constant as an ordinary integer. Numba would compile a kernel again for each literal.
whole = cast(Callable[[int], int], np.int64)
unsigned = cast(Callable[[int], int], np.uint64)


def kernel(function: F) -> F:
    """Compile on first use, and keep the result wherever numba finds a writable folder."""
    return _compiled(function)


def hot_kernel(function: F) -> F:
    """A kernel that makes no arrays, and so can skip counting references to those it is given."""
    return _compiled(function, _nrt=False)


def inline_kernel(function: F) -> F:
    """A hot kernel that is pasted into its callers, since passing many arrays is slow."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: F, **options: bool) -> F:
    shared = {"error_model": "numpy", **options}
    try:
        return cast(F, numba.njit(cache=True, **shared)(function))
    except RuntimeError:  # Neither the installation nor the home folder can be written.
        return cast(F, numba.njit(**shared)(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, _event: object) -> None:
        if not self.announced:
            self.announced = True
            notices.tell("Compiling the pegging engine. This takes some seconds, on first use.")

    def on_end(self, _event: object) -> None:
        pass


event.register("numba:compile", _Announcer())
