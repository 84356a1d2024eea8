"""Time things in turn, so that a machine's moods fall on all of them alike."""

import os
import statistics
import subprocess
import sys
import time

from platformdirs import user_cache_path

WORK = user_cache_path(
    "slrreport-benchmarks"
)  # Outside the project, whose theme the peers would get.
# A small process of its own starts each command, or our memory would count as the command's.
METER = """import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(bool(status))"""


def command(*words, cwd=WORK, before=None, **settings):
    """A job that gives its seconds, and the peak megabytes of its largest process."""

    def job():
        if before:
            before()
        done = subprocess.run(
            [sys.executable, "-S", "-c", METER, *map(str, words)],
            cwd=cwd,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
        if done.returncode:
            sys.exit(f"{words} failed:\n{done.stderr[-2000:]}")
        seconds, peak = map(float, done.stdout.split())
        return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)

    return job


def call(function, times=1):
    def job():
        start = time.perf_counter()
        for _ in range(times):
            function()
        return (time.perf_counter() - start) / times, 0

    return job


def in_turn(*jobs, rounds=5, warm_up=True):
    """Each job's median seconds and highest peak."""
    results = [[job() for job in jobs] for _ in range(rounds + warm_up)][warm_up:]
    return [
        (statistics.median(s for s, _ in runs), max(peak for _, peak in runs))
        for runs in zip(*results, strict=True)
    ]


def shown(result, output=None):
    seconds, peak = result
    parts = [f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.3g} ms"]
    parts += [f"peak {peak:.0f} MB"] if peak else []
    parts += [f"file {output.stat().st_size / 1e6:.2f} MB"] if output else []
    return ", ".join(parts)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
