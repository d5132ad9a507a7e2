"""`turfwar sim --jobs 2` against `--jobs 1`, as whole commands."""

import json
import subprocess
import sys
from collections.abc import Iterator
from time import perf_counter

from benchmarks.ratio import Figure

COMMAND = "sim wild --seats normal,normal --games 300 --seed 1 --json --jobs"


def _run(jobs: int) -> tuple[float, object]:
    began = perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "turfwar_tui", *COMMAND.split(), str(jobs)])
    return perf_counter() - began, json.loads(output)["results"]


def measure() -> Iterator[Figure]:
    (alone, results), (shared, others) = _run(1), _run(2)
    if results != others:
        raise SystemExit("The results differ between --jobs 1 and --jobs 2.")
    detail = f"{shared:.1f} against {alone:.1f} s, the same results"
    yield Figure("sim: speed of --jobs 2 / --jobs 1", alone / shared, "x", 1.6, detail=detail)
