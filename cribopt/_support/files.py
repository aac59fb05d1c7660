"""Output files: checked before the work starts, and written whole or not at all."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cribopt._support.errors import CribbageError, one_of, quoted

PathLike = str | os.PathLike[str]


def expanded(path: PathLike) -> Path:
    """A path with `~` or `~user` as that home folder. `~$book.xlsx` is just a file's name."""
    # Unlike `Path.expanduser`, this leaves a name alone when there is no such user.
    try:
        return Path(os.path.expanduser(path))  # noqa: PTH111
    except ValueError:  # No user's name holds a null character.
        return Path(path)


def check_output(path: PathLike, suffixes: Collection[str]) -> Path:
    """Refuse a file that cannot be written, or whose suffix names no format on offer."""
    path = expanded(path)
    if path.suffix.lower() not in suffixes:
        raise CribbageError(
            f"Cannot tell the format of {quoted(path.name)}. End its name with {one_of(suffixes)}."
        )
    with _explained(path):
        if path.is_dir():
            raise CribbageError(f"{quoted(path)} is a folder. Name a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise CribbageError(f"{quoted(path)} is read-only. Choose another name.")
        _probe(path)
    return path


def make_folder(path: PathLike) -> Path:
    """A folder to write into, made if its parent exists."""
    path = expanded(path)
    with _explained(path):
        if path.exists() and not path.is_dir():
            raise CribbageError(f"{quoted(path)} is a file. Name a folder.")
        path.mkdir(exist_ok=True)
        _probe(path / "probe")
    return path


def write_whole(path: Path, content: bytes | str) -> None:
    with writing_whole(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """Replace a file in one step, so that a failure leaves what was there before."""
    with _explained(path):
        real = path.resolve()
        draft = _draft_of(real)
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    return path.with_name(f".cribopt-{os.getpid()}.part")


def _probe(path: Path) -> None:
    # Permission bits can mislead, so try it.
    draft = _draft_of(path)
    draft.touch()
    draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not os.path.isdir(path.parent):  # noqa: PTH112 - this one never raises
            raise CribbageError(
                f"There is no folder {quoted(path.parent)}. Make it first, or choose another."
            ) from error
        raise CribbageError(
            f"Cannot write {quoted(path)}: {error.strerror}. Choose another place."
        ) from error
