"""Run the measurements, print each figure beside its floor and target, and fail on a miss."""

import argparse
import asyncio
import gc
import inspect
import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.server import (
    crowd,
    evening,
    first_load,
    look_back,
    moves,
    start,
    turnover,
    years,
)
from tests.benchmarks.server.figures import HEADING

MEASUREMENTS = {
    each.__name__.rpartition(".")[2]: each.measure
    for each in (evening, moves, first_load, start, crowd, turnover, look_back, years)
}


def run(measure):
    with tempfile.TemporaryDirectory(prefix="sobremesa-") as folder:
        result = measure(Path(folder))
        return asyncio.run(result) if inspect.iscoroutine(result) else result


def main():
    parser = argparse.ArgumentParser(description="Measure the server.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(MEASUREMENTS)}")
    names = parser.parse_args().names or MEASUREMENTS
    if unknown := set(names) - set(MEASUREMENTS):
        parser.error(f"no such measurement: {', '.join(sorted(unknown))}")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # A full collection here would pass for a stall of the server, so they wait for the gaps.
    gc.set_threshold(700, 10, 1_000_000)
    print(HEADING)
    began, missed = time.monotonic(), 0
    for name in names:
        for figure in run(MEASUREMENTS[name]):
            print(figure, flush=True)
            missed += figure.missed
        gc.collect()
    print(f"\n{missed} missed, in {(time.monotonic() - began) / 60:.1f} minutes")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
