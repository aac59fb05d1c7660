"""The site's size, speed and memory in Chromium, after `make site`: python benchmarks/offline.py

Chromium's own throttle does not reach a worker, so the slow run pauses the whole browser for three
quarters of the time.
"""

import csv
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from itertools import product
from pathlib import Path
from random import Random
from threading import Event, Thread

import numpy as np
import psutil
from page import toss_times

from cribopt._rules.cards import DECK
from cribopt._rules.variant import TABLES
from cribopt._support.choices import LEVELS

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.page.phone import Phone, chromium  # noqa: E402
from tests.servers import Host  # noqa: E402

HANDS, DRILLS, SLICE, LOOK = 12, 4, 0.005, 0.25
KEPT = {table.title: table.kept for table in TABLES}
APPEARS = """(selector) => new Promise(function look(resolve) {
  if (document.querySelector(selector)) resolve(performance.now());
  else setTimeout(() => look(resolve), 10);
})"""


def renderers():
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * ("--type=renderer" in " ".join(child.cmdline()))
    return found


@contextmanager
def repeating(step):
    """Call it over and over, in the background."""
    has_ended = Event()

    def repeat():
        while not has_ended.is_set():
            step()

    (thread := Thread(target=repeat)).start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()


def slowed(times):
    def pause():
        paused = renderers()
        for _ in range(20):
            for act, share in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
                for process in paused:
                    with suppress(psutil.Error):
                        act(process)
                time.sleep(share * SLICE)

    return repeating(pause) if times > 1 else nullcontext()


def visit(phone):
    """Seconds until cards can be tapped, and until there is advice."""
    phone.page.goto("about:blank")
    phone.page.goto(f"{phone.address}#/toss?cards=5H+5S+JD+4C+6H+KS", wait_until="commit")
    return [phone.page.evaluate(APPEARS, selector) / 1000 for selector in (".key", ".answer")]


def timed(phone, route, asked):
    start = time.perf_counter()
    phone.ask(route, asked)
    return time.perf_counter() - start


def peak_bytes(process):
    """Only Linux keeps the peak, and not for a process that is ending."""
    with suppress(OSError, IndexError):
        status = Path(f"/proc/{process.pid}/status").read_text()
        return 1024 * int(status.split("VmHWM:")[1].split()[0])
    return process.memory_info().rss


@contextmanager
def watched_memory():
    """A list that grows by the MB at the tab's peak, and those that it shares with the browser.

    The kernel's record of the peak can fall again, so one look at the end would miss some.
    """
    samples = []

    def look():
        time.sleep(LOOK)
        for tab in renderers():
            with suppress(psutil.Error):
                shared = getattr(tab.memory_info(), "shared", 0)
                samples.append((peak_bytes(tab) / 1e6, shared / 1e6))

    with repeating(look):
        yield samples


def card_times(phone, table):
    random, times = Random(2), []
    for hand in range(HANDS + 1):
        *keep, starter, lead = random.sample(DECK, table.kept + 2)
        score = [None, [table.target // 2] * 3, [table.target - 6] * 3][hand % 3]
        asked = {"table": table.title, "keep": keep, "starter": starter, "seat": hand % 2}
        asked |= {"played": [lead] * (hand % 2), "score": score and score[: table.side_count]}
        times.append(timed(phone, "pegging", asked))
    return times[1:]  # The first fetches the table.


def other_times(phone):
    """Dealing drills at every table and level, grading a deal, late tosses, and a worksheet."""
    with (ROOT / "tests/logs/match-1.1.csv").open() as log:
        rows = [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(log)]
    drills = [
        {"table": table.title, "level": level, "seed": seed}
        for seed, (table, level, _) in enumerate(product(TABLES, LEVELS, range(DRILLS)))
    ]
    questions = {
        f"Dealing a drill, {kind}": [("drill", each | {"kind": kind}) for each in drills]
        for kind in ("discard", "peg", "endgame")
    }
    questions["Grading a deal, for both players"] = [("grade", {"rows": [row]}) for row in rows]
    late = [
        {"table": table.title, "cards": Random(hand).sample(DECK, table.dealt), "seat": 0}
        | {"score": [table.target - 8] * table.side_count}
        for hand, (table, _) in enumerate(product(TABLES, range(DRILLS)))
    ]
    questions["A late toss, at any table"] = [("toss", each) for each in late]
    questions["Its reasons"] = [
        ("why", each | {"role": "pone", "toss": each["cards"][KEPT[each["table"]] :]})
        for each in late
    ]
    questions["A step of its rollout"] = [("roll_tosses", each | {"role": "pone"}) for each in late]
    worksheet = {"table": "six-card", "kind": "worksheet"}
    questions["A worksheet"] = [("sheet", worksheet | {"seed": seed}) for seed in range(3)]
    return {name: [timed(phone, *each) for each in some] for name, some in questions.items()}


def measure(browser, times):
    def report(name, seconds):
        print(f"| {name} | {np.median(seconds):.2f} | {max(seconds):.2f} |", flush=True)

    context = browser.new_context(viewport={"width": 360, "height": 700})
    context.set_default_timeout(300_000)
    with Host(ROOT / "site") as host, slowed(times), watched_memory() as memory:
        phone = Phone(context.new_page(), host.address)
        print(f"| Slowed {times} times | Median seconds | Slowest |")
        report("A first visit: cards can be tapped", visit(phone)[:1])
        phone.open("progress").sees("works here with no network")
        size = sum(size for _, size in host.sent)
        taps, advice = zip(*(visit(phone) for _ in range(3)), strict=True)
        report("A later visit: cards can be tapped", taps)
        report("A later visit: advice", advice)
        for setting in ("", "seat=1&score=60-60", "seat=0&score=116-116"):
            report(f"A toss {setting}", np.array(toss_times(phone, setting, HANDS)) / 1000)
        peaks = {}
        for table in TABLES:
            report(f"A first card, {table.title}", card_times(phone, table))
            peaks[f"the cards of {table.title}"] = max(memory)
        for name, seconds in other_times(phone).items():
            report(name, seconds)
        print(f"A first visit is {size / 1e6:.1f} MB.")
        for stage, (peak, shared) in (peaks | {"everything": max(memory)}).items():
            print(f"After {stage}, the tab's peak is {peak:.0f} MB, with {shared:.0f} shared.")
    context.close()


if __name__ == "__main__":
    with chromium() as running:
        for slowing in (1, 4):
            measure(running, slowing)
