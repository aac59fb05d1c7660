import os
import signal
import socket
import subprocess
import sys
import threading

import pytest
from distributed import LocalCluster

from cribopt import CribbageError, play_match
from cribopt._support.parallel import run_tasks

BOT = """
class Bot:
    def discard(self, view):
        return view.rng.sample(view.hand, 2)
    def play(self, view):
        return view.legal[-1]
"""


def on_loopback(workers):
    return LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Even with no dashboard, the scheduler opens a port for its health checks.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
    )


@pytest.fixture(scope="module")
def cluster():
    with on_loopback(2) as cluster:
        yield cluster.scheduler_address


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
    monkeypatch.setattr("cribopt._support.parallel._CONNECT_SECONDS", 0.3)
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


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_a_shared_match_quietly(tmp_path):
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
    ) as process:
        try:
            assert process.stdout.read(5) == b"....."  # The workers are playing.
        finally:
            os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, b"")
