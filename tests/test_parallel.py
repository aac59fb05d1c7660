import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
from distributed import LocalCluster

from cribopt import CribbageError, play_match
from cribopt._support.parallel import run_tasks
from tests.clusters import on_loopback

BOT = """
class Bot:
    def discard(self, view):
        return view.rng.sample(view.hand, 2)
    def play(self, view):
        return view.legal[-1]
"""


@pytest.fixture(params=["one job", "two jobs", "cluster"])
def where(request):
    if request.param == "cluster":
        return {"scheduler": request.getfixturevalue("cluster")}
    return {"jobs": 1 if request.param == "one job" else 2}


def test_results_come_in_order_from_where_they_were_sent(where):
    results = list(run_tasks(lambda n: (n * n, os.getpid()), range(30), total=30, **where))
    assert [square for square, _ in results] == [n * n for n in range(30)]
    assert (os.getpid() in {pid for _, pid in results}) == (where == {"jobs": 1})


def test_tasks_are_drawn_only_as_they_are_needed(where):
    tasks = iter(range(10**6))
    results = run_tasks(abs, tasks, total=10**6, **where)
    assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
    results.close()
    assert next(tasks) < 10**4


def test_a_workers_refusal_reaches_the_caller(where):
    def refuse(task):
        raise CribbageError("No good.")

    with pytest.raises(CribbageError, match="No good"):
        list(run_tasks(refuse, range(4), total=4, **where))


def test_a_match_is_the_same_on_a_cluster(cluster, tmp_path, monkeypatch):
    (tmp_path / "clusterbot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    terms = {"games": 60, "seed": 9, "target": 61}
    here = play_match("clusterbot:Bot", "greedy", jobs=1, **terms)
    assert play_match("clusterbot:Bot", "greedy", scheduler=cluster, **terms) == here


def test_work_that_cannot_be_sent_says_to_use_one_job(cluster):
    lock = threading.Lock()
    for where in ({"jobs": 2}, {"scheduler": cluster}):
        with pytest.raises(CribbageError, match="jobs=1"):
            list(run_tasks(lambda _: lock.locked(), range(4), total=4, **where))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(CribbageError, match="worker process stopped"):
        list(run_tasks(os._exit, [1, 1], total=2, jobs=2))


def test_a_cluster_without_workers_is_refused():
    with on_loopback(0) as empty, pytest.raises(CribbageError, match="no workers"):
        list(run_tasks(abs, [1], total=1, scheduler=empty.scheduler_address))


def test_an_unreachable_scheduler_is_refused(refused, monkeypatch):
    monkeypatch.setattr("cribopt._support.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:  # Bound, so that nothing else can listen there.
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        line = refused("match", "random", "random", "--scheduler", address)
    assert f"No Dask scheduler answers at '{address}'" in line


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "127.0.0.1:abc", "127.0.0.1:99999", "x://y:1"]
)
def test_a_malformed_address_is_refused_before_any_connection(refused, monkeypatch, address):
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("It tried to connect."))
    assert "Check the address" in refused("match", "random", "random", "--scheduler", address)


def test_a_scheduler_without_dask_says_what_to_install(refused, cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in refused("match", "random", "random", "--scheduler", cluster)


def test_a_broken_dask_is_not_called_absent(refused, cluster, monkeypatch):
    monkeypatch.delattr("distributed.KilledWorker")
    line = refused("match", "random", "random", "--scheduler", cluster)
    assert "Dask fails to load: cannot import name 'KilledWorker'" in line


def test_dask_of_2024_will_do(cluster, monkeypatch):
    monkeypatch.delattr("distributed.client.ClosedClientError", raising=False)
    assert list(run_tasks(abs, [-1], total=1, scheduler=cluster)) == [1]


@pytest.mark.parametrize(
    ("loss", "words"),
    [(lambda cluster: cluster.scale(0), "lost all its workers"), (LocalCluster.close, "stopped")],
)
def test_a_cluster_that_is_lost_midway_is_reported(monkeypatch, loss, words):
    for name in ("_WATCH_SECONDS", "_RESTART_SECONDS"):
        monkeypatch.setattr(f"cribopt._support.cluster.{name}", 0.2)
    with on_loopback(1, processes=False) as doomed:
        results = run_tasks(abs, range(10**6), total=10**6, scheduler=doomed.scheduler_address)
        next(results)
        loss(doomed)
        with pytest.raises(CribbageError, match=words):
            list(results)


def test_a_slow_task_and_its_own_timeout_are_no_lost_cluster(cluster, monkeypatch):
    def slow(task):
        time.sleep(0.1)
        raise TimeoutError("The task's own.")

    monkeypatch.setattr("cribopt._support.cluster._WATCH_SECONDS", 0.01)
    monkeypatch.setattr("cribopt._support.cluster._RESTART_SECONDS", 0)
    with pytest.raises(TimeoutError, match="own"):
        list(run_tasks(slow, [1], total=1, scheduler=cluster))


@pytest.mark.slow
def test_a_worker_that_loads_large_tables_is_not_replaced():
    def load(task):
        if task >= 4 and not hasattr(os, "tables"):
            os.tables = b"1" * 400_000_000
        time.sleep(0.6)  # Loky looks once a second.
        return os.getpid()

    assert len(set(run_tasks(load, range(12), total=12, jobs=2))) <= 2


def test_a_program_without_standard_streams_gets_its_results(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert list(run_tasks(abs, [-1, -2, -3], total=3, jobs=3, progress="Working")) == [1, 2, 3]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(
    ("name", "send", "status"),
    [
        ("SIGINT", "killpg", 130),
        ("SIGTERM", "kill", 143),
        ("SIGKILL", "kill", -9),
        pytest.param("SIGTERM", "killpg", 143, marks=pytest.mark.slow),
        pytest.param("SIGHUP", "kill", 129, marks=pytest.mark.slow),
        pytest.param("SIGHUP", "killpg", 129, marks=pytest.mark.slow),
    ],
)
def test_a_signal_ends_a_shared_match_and_its_workers_quietly(tmp_path, name, send, status):
    (tmp_path / "loud.py").write_text(
        BOT + "    def __init__(self):\n        import os; os.write(1, b'.')\n"
    )
    words = ["match", "loud:Bot", "random", "--games=1000000", "--jobs=2"]
    with subprocess.Popen(
        [sys.executable, "-m", "cribopt", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # The tests may have been started under nohup.
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.read(5) == b"....."  # The workers are playing.
        finally:
            getattr(os, send)(process.pid, getattr(signal, name))
        # The workers share these pipes, which close only when the last of them has gone.
        _, errors = process.communicate(timeout=60)
    assert process.returncode == status
    # After a kill, Python reports that it has tidied up.
    assert errors.strip() == b"" or name == "SIGKILL"


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_worker_that_loads_after_its_parent_was_killed_ends():
    with subprocess.Popen([sys.executable, "-c", ""]) as parent:  # Not reaped until the block ends.
        watch = f"from cribopt._support.parallel import _exit_with; _exit_with({parent.pid})"
        worker = subprocess.run([sys.executable, "-c", watch], start_new_session=True, timeout=30)
    assert (worker.returncode, parent.returncode) == (1, 0)
