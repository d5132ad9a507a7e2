"""Every speed figure, each against a yardstick measured in the same run.

Run it as `uv run --group benchmarks python -m benchmarks`, with the names of some parts or with none.
"""

import sys
from importlib import import_module

from benchmarks.ratio import report

PARTS = ("playouts", "screen", "gang_list", "long_games", "jobs", "club", "ssh")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"There is no part {unknown.pop()}. The parts are: {', '.join(PARTS)}.")
    parts = sys.argv[1:] or PARTS
    met = report(figure for part in parts for figure in import_module(f"benchmarks.{part}").measure())
    sys.exit(not met)
