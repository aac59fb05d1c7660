"""Full, closed and narrow streams, interrupts and stray errors: the result, or one line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HAND = "5H 5S JD 4C 6H"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")
full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

# Runs a fault at the moment that the program imports a module.
TRAP = """
import signal, sys
class Trap:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            exec({fault!r}, globals())
sys.meta_path.insert(0, Trap())
signal.signal(signal.SIGINT, signal.default_int_handler)
from cribopt.__main__ import main
main()
"""
CTRL_C = "signal.raise_signal(signal.SIGINT)"
# What libraries do with an exception as they load.
AS_IMPORT_ERROR = f"""
try: {CTRL_C}
except BaseException:
    sys.excepthook(*sys.exc_info())
    raise ImportError("numpy failed to import")
"""
SWALLOWED = f"class Callback:\n    def __del__(self): {CTRL_C}\nCallback()"


def finished(command, stdin=b"", **environment):
    return subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | environment, timeout=120
    )


def shell(line, **environment):
    """Run a line of shell, in which `cribopt` is the program."""
    program = 'cribopt() { "$PYTHON" -m cribopt "$@"; }; '
    return finished(["sh", "-c", program + line], PYTHON=sys.executable, **environment)


def trapped(fault, module="cribopt._cli.score"):
    script = TRAP.format(fault=fault, module=module)
    return finished([sys.executable, "-c", script, "score", HAND])


def failure(done):
    assert (done.returncode, done.stdout) == (1, b"")
    (line,) = done.stderr.decode().splitlines()
    return line


@full_disk
@pytest.mark.parametrize("words", ["--help", "--version", f"score {HAND} --format csv"])
def test_output_to_a_full_disk_fails_in_one_line(words):
    line = failure(shell(f"cribopt {words} >/dev/full", PYTHONUNBUFFERED=""))
    assert "Cannot write to standard output: No space left" in line


@full_disk
def test_output_that_is_still_buffered_at_the_end_fails_too():
    unflushed = "sys.stdout = open('/dev/full', 'w'); print()"
    done = trapped(f"import click; {unflushed}; raise click.exceptions.Exit")
    assert "Cannot write to standard output" in failure(done)


@posix
def test_output_that_is_cut_short_fails_even_when_unbuffered(tmp_path):
    line = f"ulimit -f 1; cribopt discard {HAND} KS --format json >'{tmp_path}/out'"
    done = shell(line, PYTHONUNBUFFERED="1", PYTHONDONTWRITEBYTECODE="1")
    assert "Cannot write to standard output" in failure(done)


@full_disk
def test_a_refusal_keeps_its_status_with_nowhere_to_say_it():
    for redirect in ("2>/dev/full", "2>&-"):
        done = shell(f"cribopt score 5H {redirect}", PYTHONUNBUFFERED="")
        assert (done.returncode, done.stdout) == (2, b"")


@posix
def test_a_closed_output_is_a_failure():
    assert "Cannot write to standard output" in failure(shell(f"cribopt score {HAND} >&-"))


@posix
def test_workers_need_neither_standard_input_nor_standard_error(run):
    line = "match random random --games 40 --jobs 2"
    done = shell(f"cribopt {line} <&- 2>&-")
    assert (done.returncode, done.stdout.decode()) == (0, run(*line.split(), "--jobs=1").stdout)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        ("EOFError('Ran out of input')", "Unexpected EOFError: Ran out of input."),
        ("BrokenPipeError(32, 'Broken pipe')", "Broken pipe"),
        ("MemoryError", "Out of memory"),
        ("OSError(5, 'Input/output error', 'a.csv')", "at 'a.csv': Input/output error"),
        ("ImportError('Advice') from OSError('No\\nroom')", "OSError: No room."),
    ],
)
def test_a_stray_error_fails_in_one_line(error, words):
    assert words in failure(trapped(f"raise {error}"))


@pytest.mark.parametrize(
    ("module", "fault"),
    [
        ("cribopt._support.signals", CTRL_C),
        ("click", CTRL_C),
        ("cribopt._cli.score", AS_IMPORT_ERROR),
        ("cribopt._cli.score", SWALLOWED),
    ],
    ids=["first import", "click", "as an ImportError", "swallowed"],
)
def test_ctrl_c_during_an_import_is_quiet(module, fault):
    done = trapped(fault, module)
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, b"", b"")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz ♥ \x1b[1m", "utf-8-sig"), ("Zoë", "cp1252")]
)
def test_csv_loses_nothing_on_a_narrow_stream(name, encoding):
    command = [sys.executable, "-m", "cribopt", "review", "-", "--format", "csv"]
    done = finished(command, f"cards,who\n{HAND} KS,{name}\n".encode(), PYTHONIOENCODING="cp1252")
    text = done.stdout.decode(encoding)
    assert text.startswith("line,")
    assert f",{name}," in text
    assert (b"output is in UTF-8" in done.stderr) == (encoding != "cp1252")


def test_a_letter_that_a_stream_lacks_is_shown_by_its_code():
    done = finished([sys.executable, "-m", "cribopt", "Łukasz♥"], PYTHONIOENCODING="cp1252")
    assert rb"\u0141ukaszH" in done.stderr
