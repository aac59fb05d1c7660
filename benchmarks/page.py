"""The page's speed and size, and the server under load. It needs Chromium.

python benchmarks/page.py [taps] [load]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import psutil

from cribopt._rules.cards import DECK

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.page.phone import Phone, chromium
from tests.servers import Server

HANDS, CLIENTS, REQUESTS = 40, 20, 10_000
SETTINGS = {
    "No score, both seats": "",
    "At 60-60": "seat=1&score=60-60",
    "At 100-105": "seat=0&score=100-105",
    "At 113-113": "seat=0&score=113-113",
    "At 117-117": "seat=0&score=117-117",
}
# From the tap until the frame that shows the advice has been painted.
TIMED_TAP = """(rank) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".answer")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document.body, { childList: true, subtree: true });
  [...document.querySelectorAll(".key")].find((key) => key.textContent === rank).click();
})"""
BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""


def toss_times(phone, setting, hands=HANDS):
    random, times = Random(1), []
    for _ in range(hands):
        *five, last = random.sample(DECK, 6)
        phone.open(f"toss?cards={'+'.join(five)}&{setting}")
        times.append(phone.page.evaluate(TIMED_TAP, last[0].replace("T", "10")))
    return times


def taps(server):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 700})
        phone = Phone(page, server.address).open()
        print(f"The page is {page.evaluate(BYTES) / 1000:.0f} kB, uncompressed.")
        print("| From the last tap to the advice | Median ms | Slowest |")
        for name, setting in SETTINGS.items():
            times = toss_times(phone, setting)
            print(f"| {name} | {np.median(times):.0f} | {max(times):.0f} |", flush=True)


def request(number):
    cards = Random(number).sample(DECK, 6)
    table = {"table": "six-card"}
    return (
        ("discard", {"cards": cards}),
        ("toss", table | {"cards": cards, "seat": 0, "score": f"{number % 90}-60"}),
        ("score", {"hand": cards[:5]}),
        ("pegging", table | {"keep": cards[:4], "seat": 1, "played": cards[4]}),
        ("odds", {"score": [number % 121, 60]}),
        ("game", table | {"seed": number, "against": "tips", "action": "advance"}),
        ("drill", table | {"kind": "count", "seed": number}),
    )[number % 7]


def load(server):
    process, step = psutil.Process(server.process.pid), REQUESTS // 5
    print(f"| Requests, from {CLIENTS} clients | Errors | A second | Server's MB |")
    with ThreadPoolExecutor(CLIENTS) as clients:
        for first in range(0, REQUESTS, step):
            start = time.perf_counter()
            replies = clients.map(lambda n: server.ask(*request(n)), range(first, first + step))
            errors = sum(status != 200 for status, _ in replies)
            rate, memory = step / (time.perf_counter() - start), process.memory_info().rss / 1e6
            print(f"| {first + step:,} | {errors} | {rate:.0f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (taps, load)}
    with Server() as running:
        running.wait_until_warm()
        for part in sys.argv[1:] or parts:
            parts[part](running)
