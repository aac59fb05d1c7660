"""The time and peak memory of a whole command, its workers included."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil  # comes with Dask, in the dev extra

SAMPLE_SECONDS = 0.1


def resident(process):
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    return 0


def timed_with_memory(command):
    """Seconds and peak bytes."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, resident(watched))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        sys.exit(f"This failed: {command}")
    return time.perf_counter() - start, peak
