"""The one module that knows where the stored tables are. Each is checked as it loads."""

import hashlib
import io
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import SIX_CARD, TABLES, Variant
from cribopt._support.errors import TableError
from cribopt._support.files import expanded

F = TypeVar("F", bound=Callable[..., Any])

MANIFEST = "manifest.json"
FORMAT = 3
_caches: list[Any] = []
_borrowed: list[Path] = []  # The folders given to `reading_from`, with the innermost last.


def folder() -> Path:
    """`$CRIBOPT_DATA`, or the tables inside an installed package, or those beside a checkout."""
    if _borrowed:
        return _borrowed[-1]
    if chosen := os.environ.get("CRIBOPT_DATA"):
        return expanded(chosen)
    package = Path(__file__).parents[1]
    return package / "_data" if (package / "_data").is_dir() else package.parent / "data"


def is_solved(variant: Variant) -> bool:
    """Whether a table's pegging is small enough to solve. At any other it is learnt."""
    return variant.players == 2


def named(variant: Variant, file: str) -> str:
    """The name of a table's own file. Those of six-card are at the top of the folder."""
    return file if variant == SIX_CARD else f"{variant.title}/{file}"


def table_of(name: str) -> Variant:
    return next((each for each in TABLES if name.startswith(f"{each.title}/")), SIX_CARD)


def cached(derive: F) -> F:
    """Cache something that is derived from the tables, until they change."""
    _caches.append(remembering := cache(derive))
    return cast(F, remembering)


def forget() -> None:
    for remembering in _caches:
        remembering.cache_clear()


@contextmanager
def reading_from(other: Path) -> Iterator[None]:
    """Use the tables of another folder for a while, as the solver does with those it has made.

    It holds for this process alone, so a task that is sent to a worker must enter it again.
    """
    _borrowed.append(other)
    forget()
    try:
        yield
    finally:
        _borrowed.pop()
        forget()


@cached
def manifest() -> dict[str, Any]:
    """Each table's name, with its format, hash and measured quality."""
    contents = unlisted(MANIFEST)
    try:
        listed: dict[str, Any] = json.loads(contents)
        known = all(entry["format"] == FORMAT and entry["sha256"] for entry in listed.values())
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _unusable(MANIFEST, "damaged") from None
    if not known:
        raise _unusable(MANIFEST, "from another version of cribopt")
    return listed


def entry(name: str) -> dict[str, Any]:
    """What the manifest records of a table."""
    if name not in manifest():
        raise _unusable(name, "not in the manifest")
    recorded: dict[str, Any] = manifest()[name]
    return recorded


def read(name: str) -> bytes:
    """A table's bytes, if they are the ones that the manifest records."""
    recorded = entry(name)["sha256"]
    contents = unlisted(name)
    if digest(contents) != recorded:
        raise _unusable(name, "damaged")
    return contents


def array(name: str) -> NDArray[Any]:
    """A `.npy` table, unpacked first if its name ends in `.xz`."""
    contents = read(name)
    if name.endswith(".xz"):
        import lzma

        contents = lzma.decompress(contents)
    table: NDArray[Any] = np.load(io.BytesIO(contents))
    return table


@cached
def archive(name: str) -> Mapping[str, NDArray[Any]]:
    """A `.npz` table. Each of its arrays is unpacked when it is asked for."""
    arrays: Mapping[str, NDArray[Any]] = np.load(io.BytesIO(read(name)))
    return arrays


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def unlisted(name: str) -> bytes:
    """A file of the folder, unchecked."""
    try:
        return (folder() / name).read_bytes()
    except OSError:
        raise _unusable(name, "missing") from None


def _unusable(name: str, fault: str) -> TableError:
    error = TableError(
        f"The table {folder() / name} is {fault}. Reinstall cribopt, run 'git restore data' in a "
        "checkout, or rebuild the tables with 'cribopt solve'."
    )
    error.table = table_of(name).title
    return error
