"""The manual's examples run, and print what it says."""

import doctest
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

import cribopt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    for samples in ("tests/cases", "tests/logs"):
        shutil.copytree(ROOT / samples, tmp_path / samples)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "example",
    [
        pytest.param(example, id=f"{page.name}: {example.splitlines()[0]}")
        for page in PAGES
        for block in blocks(page, "console")
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]
    ],
)
def test_shell_examples(run, example):
    line, _, shown = example.partition("\n")
    program, *words = shlex.split(line, comments=True)
    assert program == "cribopt"
    result = run(*words)
    printed = result.stdout or result.stderr
    assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(session).failed == 0


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "docs/refresh.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"]()


def test_every_benchmark_finds_what_it_imports(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    monkeypatch.setitem(sys.modules, "pyspiel", ModuleType("pyspiel"))  # Not a dependency.
    scripts = sorted((ROOT / "benchmarks").glob("*.py"))
    assert scripts
    for script in scripts:
        assert runpy.run_path(str(script))["__doc__"], script.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_library_page_and_type_checkers_know_every_public_name():
    page, source = (
        (ROOT / name).read_text("utf-8") for name in ("docs/library.md", "cribopt/__init__.py")
    )
    for name in cribopt.__all__:
        assert f"`{name}" in page
        assert f"import {name} as {name}" in source
