"""`cribopt solve` for one table, from nothing: its time, its memory, and which files come out
as they are shipped.

    python benchmarks/rebuild.py TABLE FOLDER

The table is `six-card`, `five-card`, `three-handed` or `doubles`. A folder that already has its
tables is only compared.
"""

import sys
from pathlib import Path

from memory import timed_with_memory

from cribopt._rules.variant import TABLES
from cribopt._tables import store


def solve(table, folder):
    options = [f"--{name}={value}" for name, value in table.options.items()]
    command = [sys.executable, "-m", "cribopt", "solve", *options, "--out", folder]
    seconds, peak = timed_with_memory(command)
    print(f"{seconds / 60:.0f} minutes, {peak / 1e9:.1f} GB")


def compare(table, folder):
    for name in store.manifest():
        if store.table_of(name) == table:
            is_same = (folder / name).read_bytes() == store.read(name)
            print(f"{name}: {'the same' if is_same else 'differs'}")


def main(title, folder):
    table, folder = {table.title: table for table in TABLES}[title], Path(folder)
    if not (folder / store.MANIFEST).exists():
        solve(table, folder)
    compare(table, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
