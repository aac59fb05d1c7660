"""Output files: checked before the work starts, and written whole or not at all."""

import os
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cribopt._support.errors import CribbageError, one_of, quoted

PathLike = str | os.PathLike[str]

# Where Linux keeps a file's access control list.
_ACL = "system.posix_acl_access"


def expanded(path: PathLike) -> Path:
    """A path with `~` or `~user` as that home folder. `~$book.xlsx` is just a file's name."""
    given = Path(path)
    if os.fspath(path).startswith("~"):
        with suppress(RuntimeError, ValueError, OSError):  # There is no such user.
            # Windows guesses a home folder for any name at all.
            if given.parts[0] == "~" or Path(given.parts[0]).expanduser().is_dir():
                return given.expanduser()
    return given


def check_output(path: PathLike, suffixes: Collection[str]) -> Path:
    """Refuse a file that cannot be written, or whose suffix names no format on offer."""
    path = expanded(path)
    if path.suffix.lower() not in suffixes:
        raise CribbageError(
            f"Cannot tell the format of {quoted(path.name)}. End its name with {one_of(suffixes)}."
        )
    with _explained(path):
        if _existing(path) and not os.access(path, os.W_OK):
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
    """Replace a file in one step, so that a failure leaves what was there before.

    The new file is open to nobody who could not use the old one.
    """
    with _explained(path):
        old = _existing(path)
        with _draft_beside(path, old.st_mode & 0o600 if old else 0o666) as (draft, file):
            if old:
                _copy_access(path, old, file.fileno())
            yield file
            file.close()
            draft.replace(path.resolve())


def _existing(path: Path) -> os.stat_result | None:
    """The status of the file that would be replaced, if there is one."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise CribbageError(f"{quoted(path)} is {kind}. Name a file.")
    return status


@contextmanager
def _draft_beside(path: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file that no other thread or process has. The umask narrows its `mode`."""
    draft = path.resolve().with_name(f".cribopt-{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(path: Path, old: os.stat_result, draft: int) -> None:
    """Give an open draft the owner, group and permissions of a file, as far as is allowed."""
    if sys.platform == "win32":
        return
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):
            os.fchown(draft, owner, group)
    mode = old.st_mode & 0o777
    same_group = os.fstat(draft).st_gid == old.st_gid
    if not same_group:
        # The new group, and the rest, get only what both had.
        mode = (mode & 0o700) | (mode & (mode >> 3) & 0o7) * 0o11
    if sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(draft, _ACL)  # It may have inherited one from its folder.
        if same_group:
            with suppress(OSError):
                os.setxattr(draft, _ACL, os.getxattr(path, _ACL))
    with suppress(OSError):  # Some file systems have no permissions.
        os.fchmod(draft, mode)


def _probe(path: Path) -> None:
    # Permission bits can mislead, so try it.
    with _draft_beside(path, 0o600):
        pass


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    if "\0" in str(path):
        raise CribbageError(f"{quoted(path)} holds a null character. Choose another name.")
    try:
        yield
    except OSError as error:
        if not os.path.isdir(path.parent):  # noqa: PTH112 - this one never raises
            raise CribbageError(
                f"There is no folder {quoted(path.parent)}. Make it first, or choose another."
            ) from error
        raise CribbageError(
            f"Cannot write {quoted(path)}: {error.strerror or error}. Choose another place."
        ) from error
