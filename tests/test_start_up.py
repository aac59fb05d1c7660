"""What advice loads."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "words",
    [
        "discard A2479K --score 116-117* --explain",
        "peg A247 --pone --score 116-117 --explain",
        "match expert points --games 2 --jobs 1",
        "stats pegging",
    ],
)
def test_nothing_but_solve_needs_numba_or_jax(words):
    code = (
        "import sys; from cribopt._cli.main import cli\n"
        f"try: cli({words!r}.split())\n"
        "finally: assert not {'numba', 'jax'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


BARRED = ("numba", "jax", "pandas", "matplotlib", "joblib", "reportlab", "click", "starlette")
GAME = f"""
import json, sys
sys.modules.update(dict.fromkeys({BARRED}))
from cribopt._web.api import answer

def ask(route, **arguments):
    reply = answer(route, json.dumps(arguments))
    assert not reply.is_refusal, reply.text
    return json.loads(reply.text)

for against in ("expert", "points"):
    terms = dict(table="six-card", seed=1, against=against, score="108-108")
    step = ask("game", **terms)
    while not step["result"]:
        at, move = dict(terms, choices=step["choices"]), dict(action="advance")
        if step["question"]:
            cards = ask("game", **at, action="hint")["cards"]
            move = dict(action="answer", answer=" ".join(cards))
        step = ask("game", **at, **move)
rows = step["rows"][:1]
ask("review", rows=rows, grades=ask("grade", rows=rows)["grades"])
ask("discard", cards="5H 5S JD 4C 6H KS", role="pone", score="116-116")
asked = dict(kind="peg", table="six-card", seed=1, level="hard")
laid = ask("drill", **asked)["question"]["legal"][:1]
assert ask("drill", **asked, answers=laid)["answered"]
"""


@pytest.mark.slow
def test_the_page_s_work_needs_numpy_alone():
    done = subprocess.run([sys.executable, "-c", GAME], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
