"""Compiled kernels on disk, used only while they match the code and constants that made them.

Numba's own cache looks at a kernel's file alone, though the machine code also holds every kernel
that it calls and every constant that they read. It also fails on a damaged file.
"""

import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from cribopt._support.errors import CribbageError
from cribopt._support.files import write_whole

# A file that has not been used for this long is taken to be from an older release.
_KEPT_SECONDS = 30 * 24 * 3600
_SEAL_BYTES = hashlib.sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each signature: a seal, and then the machine code.

    The seal is a hash of the kernel's ingredients and the machine code together, so a stale file
    and a damaged one are both just compiled again. With no index, workers cannot race to write one.
    """

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    @cached_property
    def _keeper(self) -> Any:
        """Numba's own choice of folder, and its way to pack a compiled function."""
        try:
            return CompileResultCacheImpl(self._kernel.py_func)
        except RuntimeError:  # Neither the installation nor the home folder can be written.
            return None

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Stored code needs only numba's runtime. Its own cache also loads the whole compiler here,
        # which would be a quarter of the time of a command.
        rtsys.initialize(context)
        if self._keeper is None:
            return None
        path = self._path(signature, context.codegen())
        try:
            content = path.read_bytes()
        except OSError:
            return None
        seal, packed = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
        if seal != self._seal(signature, packed):
            return None
        with suppress(OSError):
            os.utime(path)  # Marks it as in use.
        return self._keeper.rebuild(context, pickle.loads(packed))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if self._keeper is None or not self._keeper.check_cachable(compiled):
            return
        path = self._path(signature, compiled.codegen)
        packed = dumps(self._keeper.reduce(compiled))
        with suppress(OSError, CribbageError):  # A full disk costs only the time to compile again.
            write_whole(path, self._seal(signature, packed) + packed)
            for other in path.parent.glob("*.nb[ic]"):
                if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                    other.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        tools = sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK
        use = hashlib.sha256(repr((signature, tools, codegen.magic_tuple())).encode()).hexdigest()
        function = self._kernel.py_func
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}-{use[:16]}.nbc"
        return Path(self._keeper.locator.get_cache_path(), name)

    def _seal(self, signature: Any, packed: bytes) -> bytes:
        ingredients = list(_ingredients((self._kernel, signature), (), set()))
        return hashlib.sha256(repr(ingredients).encode() + packed).digest()


def _ingredients(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """All that compiling takes from a value, in a form that is the same in every process.

    `names` are the globals and attributes that the code which reads the value mentions.
    """
    parts: Any = ()
    if isinstance(value, Dispatcher):
        yield _full_name(value.py_func), sorted(value.targetoptions.items())
        if value not in seen:
            seen.add(value)
            function = value.py_func
            names = _names_in(function.__code__)
            cells = [cell.cell_contents for cell in function.__closure__ or ()]
            read = [function.__globals__.get(name) for name in names]
            parts = function.__code__, function.__defaults__, *cells, *read
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        parts = value.co_consts
    elif isinstance(value, ModuleType):
        yield value.__name__
        if value is not np and (value, names) not in seen:  # Numpy goes by its version.
            seen.add((value, names))
            parts = [vars(value).get(name) for name in names]
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.strides, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, numba.types.BaseTuple):
        # The name of a named tuple's type does not say which field is where.
        parts = getattr(value, "instance_class", None), *value.types
    elif isinstance(value, tuple):
        yield len(value)
        parts = type(value), *value
    elif isinstance(value, type):
        yield _full_name(value)
        yield [getattr(value, part, None) for part in ("_fields", "_field_defaults", "__members__")]
    elif callable(value) and hasattr(value, "__qualname__"):
        yield _full_name(value)  # A kernel can call a plain function only if numba has its own.
    else:
        yield value
    for part in parts:
        yield from _ingredients(part, names, seen)


def _names_in(code: CodeType) -> tuple[str, ...]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return sum(map(_names_in, inner), code.co_names)


def _full_name(named: Callable[..., Any]) -> str:
    return f"{named.__module__}.{named.__qualname__}"
