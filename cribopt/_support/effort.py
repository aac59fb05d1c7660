"""Whether advice must be quick: in a browser, which has no compiled search and slow arithmetic."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_QUICK = ContextVar("is_quick", default=sys.platform == "emscripten")


def is_quick() -> bool:
    return _IS_QUICK.get()


@contextmanager
def quickly() -> Iterator[None]:
    """Advise as a browser does, so that it can be tested and measured."""
    before = _IS_QUICK.set(True)
    try:
        yield
    finally:
        _IS_QUICK.reset(before)
