"""Compiled kernels are kept between runs, and never outlive the source that made them."""

import os
import re
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path

import numba
import pytest

import cribopt
from cribopt._support.kernel_cache import _ingredients

SOURCES = {
    "toy_sizes": """
import numpy as np
from typing import NamedTuple
STEP = 1
BONUS = 10
TABLE = np.full(2000, 100)
UNREAD = 0
class Pair(NamedTuple):
    first: int
    second: int
""",
    "toy_inner": """
import toy_sizes
from cribopt._support.compiled import hot_kernel
from toy_sizes import STEP, TABLE
@hot_kernel
def inner(number, times=1):
    return number * times + STEP + toy_sizes.BONUS + TABLE[1000]
""",
    "toy_outer": """
from cribopt._support.compiled import kernel
from toy_inner import inner
@kernel
def outer(pair):
    return inner(pair.first)
""",
}
ANSWER = 1111
PACKAGE = Path(cribopt.__file__).parent


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Load the toy afresh, as a new process would: its answer, and whether it was compiled."""
    for name, source in SOURCES.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")

    def call():
        invalidate_caches()
        outer = import_module("toy_outer").outer
        answer = outer(import_module("toy_sizes").Pair(first=1000, second=5000))
        for name in SOURCES:
            del sys.modules[name]
        return answer, bool(outer.stats.cache_misses)

    assert call() == (ANSWER, True)
    return call


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def kept(folder):
    return list(folder.glob("__pycache__/*.nb[ic]"))


def test_an_edit_to_anything_that_a_kernel_holds_takes_effect(call, tmp_path):
    for module, old, new, answer in [
        ("toy_inner", "+ STEP", "- STEP", 1109),
        ("toy_inner", "times=1", "times=2", 2109),
        ("toy_sizes", "STEP = 1", "STEP = 2", 2108),
        ("toy_sizes", "BONUS = 10", "BONUS = 20", 2118),
        ("toy_sizes", "UNREAD = 0", "TABLE[1000] = 200", 2218),
        ("toy_sizes", "first: int\n    second: int", "second: int\n    first: int", 2218),
    ]:
        edit(tmp_path / f"{module}.py", old, new)
        assert call() == (answer, True)
    assert call() == (2218, False)
    assert len(kept(tmp_path)) == 1


def test_an_edit_that_no_kernel_sees_compiles_nothing(call, tmp_path):
    edit(tmp_path / "toy_sizes.py", "UNREAD = 0", "UNREAD = 1")
    edit(tmp_path / "toy_outer.py", "@kernel", "# A comment.\n@kernel")
    assert call() == (ANSWER, False)


def test_a_damaged_file_is_compiled_again(call, tmp_path):
    (path,) = kept(tmp_path)
    whole = path.read_bytes()
    for damaged in (b"", whole[:-9], whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]):
        path.write_bytes(damaged)
        assert call() == (ANSWER, True)
    assert call() == (ANSWER, False)


def test_a_kernel_that_cannot_be_kept_still_runs(call, tmp_path):
    (path,) = kept(tmp_path)
    path.unlink()
    path.mkdir()
    assert call() == (ANSWER, True)


def test_only_files_long_unused_are_cleared_away(call, tmp_path, monkeypatch):
    (used,) = kept(tmp_path)
    unused = used.with_name("renamed.kernel-12.py311.nbi")
    unused.touch()
    for path in (used, unused):
        os.utime(path, (0, 0))
    assert call() == (ANSWER, False)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert call() == (ANSWER, True)
    assert (used.exists(), unused.exists()) == (True, False)


def modules_with(pattern):
    return [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in sorted(PACKAGE.rglob("*.py"))
        if re.search(pattern, path.read_text("utf-8"), re.MULTILINE)
    ]


def test_nothing_is_compiled_behind_the_back_of_the_cache():
    # The cache follows kernels. It would not see inside a function of `numba.extending`.
    users = modules_with(r"^\s*(from|import) numba")
    assert users == ["cribopt._support.compiled", "cribopt._support.kernel_cache"]


def test_no_kernel_is_keyed_on_an_address_in_memory():
    # Such a kernel would be compiled again on every run.
    modules = modules_with("^@kernel")
    assert modules
    for name in modules:
        for value in vars(import_module(name)).values():
            if numba.extending.is_jitted(value):
                assert " at 0x" not in repr(list(_ingredients(value, (), set())))
