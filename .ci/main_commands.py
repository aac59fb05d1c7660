"""Run the main commands of the cribopt that this Python has installed, on any system.

It needs the cluster extra, and odfpy and xlwt to make workbooks. `lowest_versions.py` runs it.
"""

import csv
import json
import subprocess
import sys
from itertools import combinations_with_replacement
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import openpyxl
import pandas as pd
import xlwt
from distributed import LocalCluster

DEALS = Path(__file__).resolve().parents[1] / "tests" / "cases" / "deals.csv"
HAND = "5H 5S JD 4C 6H KS"
RANKS = "A23456789TJQK"
# A prompt asks again until an answer is legal, so trying each toss and rank plays any deal.
ANSWERS = "\n".join([*map(" ".join, combinations_with_replacement(RANKS, 2)), *RANKS, ""]) * 200
LONGEST_SECONDS = 900


def check(holds, fault):
    if not holds:
        sys.exit(f"Failed: {fault}")


def run(*words, typed=""):
    """What a command prints. It must succeed, without a warning from any library."""
    print("cribopt", *words, flush=True)
    # -I keeps a checkout out of sight, and -X utf8 gives the pipes one encoding on every system.
    done = subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-m", "cribopt", *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=LONGEST_SECONDS,
    )
    quiet = not any(word in done.stderr for word in ("Warning", "Traceback"))
    check(done.returncode == 0 and quiet, f"status {done.returncode}\n{done.stderr}")
    return done.stdout


def run_json(*words):
    printed = run(*words, "--format", "json")
    try:
        return json.loads(printed)
    except ValueError:
        sys.exit(f"Failed: this is not JSON\n{printed[:500]}")


def advice():
    run("discard", HAND)
    best = run_json("discard", HAND, "--pone", "--opponent", "random", "--no-pegging")["pone"][0]
    check((best["toss"], round(best["total"], 4)) == (["JD", "KS"], 11.9868), best)
    run_json("discard", HAND, "--score", "114-117*")
    check(run_json("score", "5H 5S 5C JD 5D")["total"] == 29, "the best hand is not 29")
    run_json("peg", "4 5 5 6", "--dealer", "--played", "10")
    run_json("odds", "98-104", "--dealer")
    run_json("table")
    run_json("stats", "hands")


def pages(folder):
    run("sheet", "-o", folder / "sheet.pdf")
    run("discard", HAND, "--plot", folder / "discard.png")
    run("table", "--plot", folder / "table.svg")
    run("odds", "98-104", "--plot", folder / "odds.pdf")
    run("stats", "hands", "--out", folder)
    for pattern, start in (("*.pdf", b"%PDF"), ("*.png", b"\x89PNG"), ("*.svg", b"<?xml")):
        starts = {path.read_bytes()[: len(start)] for path in folder.glob(pattern)}
        check(starts == {start}, f"{pattern} starts with {starts}")


def workbooks(folder):
    """The sample deal log, saved in each format."""
    rows = list(csv.reader(DEALS.read_text("utf-8").splitlines()))
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("Deals")
    for number, row in enumerate(rows):
        new.active.append(row)
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    new.active.print_title_rows = "1:1"  # openpyxl 3.1.1 prints as it reads such a sheet.
    new.save(folder / "deals.xlsx")
    old.save(str(folder / "deals.xls"))
    pd.DataFrame(rows).to_excel(folder / "deals.ods", engine="odf", header=False, index=False)
    return sorted(folder.glob("deals.*"))


def reviews(folder):
    def graded(log):
        review = run_json("review", log)
        check(review["deals"] and not review["errors"], review)
        return [(deal["cards"], deal["loss"]) for deal in review["deals"]]

    expected = graded(DEALS)
    for workbook in workbooks(folder):
        check(graded(workbook) == expected, f"{workbook.name} is not graded as the .csv is")

    run("train", "--drills", 3, "--seed", 1, "--log", folder / "drills.csv", typed=ANSWERS)
    graded(folder / "drills.csv")
    screen = run("play", "--target", 61, "--seed", 1, "--log", folder / "game.csv", typed=ANSWERS)
    check("match point" in screen, "the game did not end")
    graded(folder / "game.csv")


def page():
    command = [sys.executable, "-I", "-m", "cribopt", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, direct = server.stdout.readline().split()[-1], build_opener(ProxyHandler({}))
            check(b"main.js" in direct.open(address).read(), "the page is not served")
            reply = direct.open(f"{address}api/score", b'{"hand": "5H 5S 5C JD 5D"}')
            check(json.load(reply)["total"] == 29, "the server does not count")
        finally:
            server.terminate()


def matches():
    words = ("match", "tips", "greedy", "--games", 200, "--seed", 1)
    on_cores = run_json(*words, "--jobs", 2)
    # Even with no dashboard, the scheduler and the worker each open a port for health checks.
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        on_cluster = run_json(*words, "--scheduler", cluster.scheduler_address)
    check(on_cluster == on_cores, "the match differs on a cluster")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        advice()
        pages(Path(scratch))
        reviews(Path(scratch))
        page()
        matches()
    print("The main commands work.")
