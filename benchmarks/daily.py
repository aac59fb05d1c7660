"""The time to grade the daily hand and give its reasons, on each date of a year.

python benchmarks/daily.py
"""

import subprocess
import sys
from datetime import timedelta
from statistics import median
from time import perf_counter

from cribopt import daily_hand
from cribopt._coach.daily_list import FIRST_DAY
from cribopt._report.daily import answer_blocks


def seconds(work, *arguments):
    """The least of three tries."""
    times = []
    for _ in range(3):
        start = perf_counter()
        work(*arguments)
        times.append(perf_counter() - start)
    return min(times)


def graded(day):
    list(answer_blocks(daily_hand(day, toss=daily_hand(day, answer=True).answer.obvious)))


def command(*words):
    line = [sys.executable, "-m", "cribopt", "daily", *words]
    subprocess.run(line, check=True, capture_output=True)


if __name__ == "__main__":
    times = {day: seconds(graded, day) for day in (FIRST_DAY + timedelta(n) for n in range(365))}
    worst = max(times, key=times.get)
    print(f"Library: median {median(times.values()):.3f} s, worst {times[worst]:.3f} s ({worst})")
    for more in ([], ["--answer"]):
        print(*["Command", *more], f"{seconds(command, '--date', str(worst), *more):.2f} s")
