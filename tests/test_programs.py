"""The player `run:COMMAND`."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from cribopt import CribbageError, DiscardView, Game, PlayView, play_match
from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._rules.variant import TABLES
from cribopt._support.results import plain
from cribopt._web.api import answer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="run: needs process groups")

# It does as its argument says once it has been dealt two aces, and notes each process of its own.
BOT = """
import json, os, sys, time

def note(name, text):
    with open(name, "a") as file:
        print(text, file=file)

def hang():
    import subprocess
    subprocess.run("sleep 600 & echo $! >> pids", shell=True)  # Nobody's child, once sh has gone.
    os.write(2, b"." * ("loud" in sys.argv))
    time.sleep(600)

note("pids", os.getpid())
for line in sys.stdin:
    view = json.loads(line)
    note(f"seen-{os.getpid()}", line.strip())
    if [card[0] for card in view["hand"][:2]] == ["A", "A"]:
        exec(sys.argv[1])
    toss = view["ask"] == "discard"
    print(json.dumps(view["hand"][-view["toss_size"]:] if toss else view["legal"][0]), flush=True)
note("ended", os.getpid())
if "stay" in sys.argv:
    hang()
"""


class Lowest:
    """The same bot in Python."""

    def __init__(self):
        self.views = []

    def discard(self, view):
        self.views.append(view)
        return view.hand[-view.toss_size :]

    def play(self, view):
        self.views.append(view)
        return view.legal[0]


def bot(*words):
    return "run:" + shlex.join([sys.executable, "-S", "bot.py", *(words or ["pass"])])


def noted(name):
    return list(map(int, Path(name).read_text().split()))


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def survivors():
    """Those of the bots' processes that do not go. A signal takes a moment to arrive."""
    left, deadline = noted("pids"), time.monotonic() + 20
    while (left := list(filter(is_running, left))) and time.monotonic() < deadline:
        time.sleep(0.01)
    for pid in left:
        os.kill(pid, signal.SIGKILL)
    return left


@pytest.fixture(autouse=True)
def _beside_the_bot(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_a_program_plays_as_the_same_bot_in_python(table):
    terms = {"games": 6, "target": 61, **table.options}
    program, python = (play_match("random", b, **terms).to_dict() for b in (bot(), Lowest))
    assert program | {"b": "Lowest"} == python
    assert sorted(noted("ended")) == sorted(noted("pids"))  # Each saw its input end.
    assert len(noted("pids")) == table.players


@pytest.mark.parametrize("players", [2, 4])
def test_a_program_is_sent_the_views_of_one_chair_and_nothing_else(players):
    same = [Lowest() for _ in range(players)]
    result = Game(seed=2, players=players, target=61).run(same)
    assert Game(seed=2, players=players, target=61).run([bot()] * players) == result
    sent = [list(map(json.loads, path.read_text().splitlines())) for path in Path().glob("seen-*")]
    for chair in same:
        (lines,) = [each for each in sent if each[0]["hand"] == list(chair.views[0].hand)]
        for line, view in zip(lines, chair.views, strict=True):
            fields = {name: getattr(view, name) for name in dir(view) if name[0] != "_"}
            assert line.pop("ask") == {DiscardView: "discard", PlayView: "play"}[type(view)]
            assert 0 <= line["rng"] < 2**31
            fields["rng"] = line["rng"]
            if isinstance(view, PlayView):
                fields["points_for"] = {card: view.points_for(card) for card in view.legal}
                fields["plays"] = [
                    {name: getattr(laid, name) for name in ("card", "seat", "count", "points")}
                    for laid in view.plays
                ]
            assert line == plain(fields)


def test_a_program_that_draws_from_rng_repeats_for_any_jobs():
    draw = BOT.replace('view["legal"][0]', 'view["legal"][view["rng"] % len(view["legal"])]')
    Path("bot.py").write_text(draw)
    one, two = (play_match(bot(), "random", games=40, target=31, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one.points != play_match(Lowest, "random", games=40, target=31, jobs=1).points
    assert survivors() == []


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("sys.exit(3)", "exited with status 3 before it answered"),
        ("sys.exit()", "exited with status 0"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
        ("print('thinking', flush=True); hang()", "printed 'thinking'. Answer with one line"),
        ("os.write(1, b'\\xff\\x1b\\n'); hang()", "printed '\ufffd '"),
        ("os.write(1, b'[1, 10]\\n'); hang()", r"printed '\[1, 10\]'"),
        ("os.write(1, b'null\\n'); hang()", "printed 'null'"),
        ('os.write(1, b\'"AC"\\n"AD"\\n\'); hang()', "and more"),
        ("os.write(1, b'[' * 10**6)", "under 500 bytes"),
        ("os.write(1, b'[]\\n'); hang()", "illegal move. Toss two cards"),
        ("view['hand'] = ['AC', 'AC']", "illegal move. AC is given twice"),
        pytest.param("os.close(1); hang()", "closed its standard output", marks=pytest.mark.slow),
    ],
)
def test_a_programs_fault_is_one_line_with_the_seed_that_replays_it(refused, fault, said):
    line = refused("match", "random", bot(fault), "--games=400", "--jobs=1", "--seed=4")
    assert re.search(said, line.replace(bot(fault), ""))
    replay = re.search(r"--games 2 --seed \d+", line)[0].split()
    assert refused("match", "random", bot(fault), *replay) == line
    assert survivors() == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_hangs_is_stopped_with_its_children(refused, jobs):
    line = refused("match", bot("hang()"), "random", "--games=80", "--timeout=1", f"--jobs={jobs}")
    assert re.search(r"gave no answer in 1 s.* --games 2 --seed \d+", line)
    assert survivors() == []


@pytest.mark.slow
def test_a_program_that_ignores_the_end_of_its_input_is_stopped():
    assert play_match(bot("pass", "stay"), "random", games=2).games == 2
    assert survivors() == []


@pytest.mark.parametrize(
    ("name", "send", "jobs"),
    [
        ("SIGINT", "killpg", 2),
        ("SIGKILL", "kill", 1),
        pytest.param("SIGINT", "killpg", 1, marks=pytest.mark.slow),
        pytest.param("SIGTERM", "kill", 2, marks=pytest.mark.slow),
        pytest.param("SIGKILL", "kill", 2, marks=pytest.mark.slow),
        pytest.param("SIGKILL", "killpg", 2, marks=pytest.mark.slow),
    ],
)
def test_a_signal_leaves_no_program_running(name, send, jobs):
    words = ["match", bot("hang()", "loud"), "random", "--timeout=600", f"--jobs={jobs}"]
    command = [sys.executable, "-m", "cribopt", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as match:
        try:
            assert match.stderr.read(jobs) == b"." * jobs  # Every worker waits for its bot.
        finally:
            getattr(os, send)(match.pid, getattr(signal, name))
        assert survivors() == []
        _, errors = match.communicate(timeout=60)
    assert name == "SIGKILL" or (match.returncode, errors.strip()) == (
        128 + getattr(signal, name),
        b"",
    )


def test_a_worker_that_is_killed_before_the_guard_starts_leaves_no_program():
    killed = """
import os
from cribopt._arena import program
start = program._shell
program._shell = lambda *a, **k: os._exit(9) if a[0] == program._GUARD else start(*a, **k)
with program.entrant_or_command("run:touch started").seated(): pass
"""
    # A program would hold the captured output open until it had run.
    assert subprocess.run([sys.executable, "-c", killed], capture_output=True).returncode == 9
    assert not Path("started").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["run:"], "is not a command"),
        (["run:python 'bot.py"], "is not a command"),
        (["run:./no-such-bot"], "Cannot run './no-such-bot': it is missing"),
        (["run:./bot.py"], "Cannot run './bot.py': it is missing or not executable"),
        ([bot(), "--timeout=0"], "timeout cannot be"),
        ([bot(), "--timeout=nan"], "timeout cannot be"),
        ([bot(), "--timeout=1e9"], "timeout cannot be"),
    ],
)
def test_a_command_that_cannot_run_is_refused(refused, words, said):
    assert said in refused("match", "random", *words, "--games=2")


def test_a_fault_in_a_game_gives_its_seed():
    with pytest.raises(CribbageError, match=r"status 1 before it answered\. .* seed=7\."):
        Game(seed=7).run(["run:false", "tips"])


def test_a_person_can_play_against_a_program(run):
    terms = ["--against", bot(), "--seed=1", "--pone", "--cards=A 2 4 7 9 K"]
    assert run("play", *terms, stdin="9 K\nA\nquit\n").exit_code == 0
    (seen,) = Path().glob("seen-*")
    assert [json.loads(line)["ask"] for line in seen.read_text().splitlines()] == [
        "discard",
        "play",
    ]
    assert survivors() == []


@pytest.mark.parametrize("route", ["game", "old_game"])
def test_the_page_cannot_start_a_program(route):
    asked = {"table": "six-card", "seed": 1, "against": bot()}
    assert answer(route, json.dumps(asked)).is_refusal
    with pytest.raises(CribbageError, match="is not a player"):
        PlayController(Terms(1, against="run:true"))  # Even were the route's own check to go.
    assert not Path("pids").exists()


def test_the_manuals_bot_plays_and_is_sent_the_manuals_line(run):
    page = (Path(__file__).parents[1] / "docs/bots.md").read_text("utf-8")
    example, line = (
        re.search(rf"^```{kind}\n(.*?)^```", page, re.M | re.S)[1] for kind in ("python", "json")
    )
    Game(seed=1).run([bot()] * 2)
    firsts = [path.read_text().splitlines()[0] for path in Path().glob("seen-*")]
    assert json.loads(line) in map(json.loads, firsts)

    assert len(example.splitlines()) == 10
    Path("bot.py").write_text(example)
    result = json.loads(run("match", bot(), "random", "--games=20", "--format=json").stdout)
    assert result["interval"][0] > 0.5


@pytest.mark.slow
def test_a_program_plays_the_same_on_a_cluster(cluster):
    terms = {"games": 40, "target": 31}
    here = play_match(bot(), "random", jobs=1, **terms)
    assert play_match(bot(), "random", scheduler=cluster, **terms) == here
    assert survivors() == []
