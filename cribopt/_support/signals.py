"""Ending a program tidily on Ctrl-C, SIGTERM or SIGHUP. The library leaves signals to its host."""

import _thread  # `threading` is slower to import, and its locks are not safe in a signal handler.
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# Time to remove drafts and end the workers.
_GRACE_SECONDS = 5
_status = 0


class _Stopped(KeyboardInterrupt):
    """If the plain class passes through an `exec`, Python ends by SIGINT whatever the status."""


@contextmanager
def stoppable() -> Iterator[None]:
    """Raise `KeyboardInterrupt` on a stop signal, and then exit with 128 plus its number.

    That holds whatever becomes of the exception: a library that is interrupted as it loads may
    print it, turn it into an `ImportError`, or swallow it.
    """
    try:
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # As `nohup` leaves SIGHUP.
                signal.signal(number, _stop)
        yield
    finally:
        if _status:
            sys.exit(_status)


def is_stopping() -> bool:
    return bool(_status)


def _stop(number: int, _frame: FrameType | None) -> None:
    global _status
    if _status:
        return  # Signals often come in pairs, and the second must not break off the tidying.
    _status = 128 + number
    sys.excepthook = lambda *_: None
    sys.unraisablehook = _raise_again
    _thread.start_new_thread(_exit_after_grace, ())
    raise _Stopped


def _raise_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a finalizer or a callback."""
    if lost.exc_type is _Stopped:
        sys.setprofile(_raise_elsewhere)  # Python calls this at every call and return.


def _raise_elsewhere(frame: FrameType, *_: object) -> None:
    if frame.f_globals.get("__name__") != __name__:
        sys.setprofile(None)
        raise _Stopped


def _exit_after_grace() -> None:
    time.sleep(_GRACE_SECONDS)
    os._exit(_status)
