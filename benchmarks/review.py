"""Time and peak memory of `cribopt review` on tosses without scores.

    python benchmarks/review.py [ROWS ...]

Each size runs as a whole command, start-up included, with one job and with every core.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from memory import timed_with_memory

from cribopt._rules.cards import DECK

SIZES = (10_000, 100_000)


def write_log(path: Path, rows: int) -> None:
    dealer = random.Random(rows)
    with path.open("w") as file:
        file.write("cards,role,toss\n")
        for _ in range(rows):
            cards = dealer.sample(DECK, 6)
            role = dealer.choice(["dealer", "pone"])
            file.write(f"{' '.join(cards)},{role},{' '.join(cards[:2])}\n")


def measure(log: Path, jobs: int) -> tuple[float, int]:
    """Seconds and peak bytes."""
    graded = log.with_name("graded.csv")
    # -E ignores PYTHONDONTWRITEBYTECODE, under which every start would compile the libraries.
    python = [sys.executable, "-E"]
    command = [*python, "-m", "cribopt", "review", log, "-o", graded, "--jobs", str(jobs)]
    seconds, peak = timed_with_memory(command)
    if graded.read_text().count("\n") != log.read_text().count("\n"):
        sys.exit("The review left out rows.")
    return seconds, peak


def main() -> None:
    print("| Rows | Jobs | Seconds | ms a row | Peak MB |\n|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "deals.csv"
        for rows in [int(word) for word in sys.argv[1:]] or SIZES:
            write_log(log, rows)
            for jobs in sorted({1, os.cpu_count() or 1}):
                seconds, peak = measure(log, jobs)
                each = 1000 * seconds / rows
                print(f"| {rows:,} | {jobs} | {seconds:.1f} | {each:.2f} | {peak / 1e6:,.0f} |")


if __name__ == "__main__":
    main()
