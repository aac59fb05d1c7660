"""Files are written whole, by one writer, and open to nobody new. A clone keeps their bytes."""

import os
import shutil
import stat
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from cribopt import CribbageError
from cribopt._support.files import check_output, expanded, write_whole, writing_whole

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.csv").write_text("old")
    return tmp_path / "old.csv"


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_tilde_is_a_home_folder_only_where_there_is_one(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert expanded("~/deals.csv") == tmp_path / "deals.csv"
    for name in ("~$book.xlsx", "~nobody.csv", "~a\0b", "./~/deals.csv"):
        assert expanded(name) == Path(name)


def test_two_writers_in_one_folder_keep_their_own_content(tmp_path):
    with writing_whole(tmp_path / "a") as a, writing_whole(tmp_path / "b") as b:
        a.write(b"a")
        check_output(tmp_path / "c.csv", [".csv"])
        b.write(b"b")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "a", "b": "b"}


def test_a_failure_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(KeyboardInterrupt), writing_whole(old) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_replaced_file_and_its_draft_keep_its_permissions(old, mode):
    old.chmod(mode)
    with writing_whole(old):
        assert [mode_of(path) for path in old.parent.iterdir()] == [mode, mode]
    assert mode_of(old) == mode


@posix
def test_a_new_file_follows_the_umask(tmp_path):
    before = os.umask(0o027)
    try:
        write_whole(tmp_path / "new", "")
    finally:
        os.umask(before)
    assert mode_of(tmp_path / "new") == 0o640


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="needs root")
def test_a_replaced_file_keeps_its_owner_or_else_shuts_out_the_new_group(old, monkeypatch):
    os.chown(old, 1234, 5678)
    old.chmod(0o664)
    write_whole(old, "new")
    assert (old.stat().st_uid, old.stat().st_gid, mode_of(old)) == (1234, 5678, 0o664)
    monkeypatch.setattr(os, "fchown", lambda *_: None)
    write_whole(old, "newer")
    assert mode_of(old) == 0o644


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's access control lists")
def test_a_replaced_file_keeps_its_access_control_list(old):
    # The owner and one other user may write. The mode alone would let the whole group do so.
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(old, "system.posix_acl_access", acl)
    except OSError:
        pytest.skip("the file system has no access control lists")
    write_whole(old, "new")
    assert os.getxattr(old, "system.posix_acl_access") == acl


@posix
def test_a_link_is_followed_only_to_an_ordinary_file(old, tmp_path):
    os.mkfifo(tmp_path / "fifo")
    for name, target in {"link": old, "pipe": "fifo", "loop": "loop.csv"}.items():
        (tmp_path / f"{name}.csv").symlink_to(target)
    write_whole(tmp_path / "link.csv", "new")
    assert old.read_text() == "new"
    for name, words in {"pipe": "a pipe", "loop": "Cannot write", "\0": "null"}.items():
        with pytest.raises(CribbageError, match=words):
            check_output(tmp_path / f"{name}.csv", [".csv"])


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a clone")
def test_a_clone_that_asks_for_windows_line_endings_gets_the_same_bytes(tmp_path):
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "-q", "-c", "core.autocrlf=true", ROOT, clone], check=True)
    listing = subprocess.check_output(["git", "ls-files", "--eol"], cwd=clone, text=True)
    endings = [line.split() for line in listing.splitlines()]
    assert endings
    assert [name for stored, here, *_, name in endings if stored[2:] != here[2:]] == []
