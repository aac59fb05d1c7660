"""Fixtures that many tests share."""

import csv
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from cribopt._cli.main import cli
from cribopt._solve.workspace import one_thread

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"


@pytest.fixture(autouse=True, scope="session")
def no_idle_threads():
    """As in the program. Idle BLAS threads spin, and would take the cores from other workers."""
    with one_thread():
        yield


@pytest.fixture
def run():
    """Run a command line in this process, and return click's result."""

    def run(*words, stdin=None):
        return CliRunner().invoke(cli, list(map(str, words)), input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def refused(run):
    """Run a command line that must be refused properly, and return its one line."""

    def refused(*words, stdin=None):
        result = run(*words, stdin=stdin)
        assert (result.exit_code, result.stdout) == (2, "")
        (line,) = result.stderr.splitlines()
        return line

    return refused


@pytest.fixture
def published():
    """Read one of other people's tables, which the project does not carry."""

    def published(name):
        if not (REFERENCE / name).exists():
            pytest.skip("the folder of published reference tables is absent")
        return list(csv.DictReader((REFERENCE / name).read_text().splitlines()))

    return published


@pytest.fixture(scope="module")
def cluster():
    """The address of a scheduler with two workers."""
    from tests.clusters import on_loopback  # Dask is slow to import, and few tests need it.

    with on_loopback(2) as cluster:
        yield cluster.scheduler_address
