"""The keys that a skirmish takes, against an earlier checkout that makes just the same moves.

Run it as `python -m benchmarks.keys CHECKOUT [GAMES [SEED]]`, where that checkout has its own `.venv`. Its
`normal` bots play the games, and `typist.py` then finds the fewest keys for the first seat in each version.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.ratio import Figure, report

HERE = Path(__file__).resolve().parent


def _run(checkout: Path, *arguments: object, home: str) -> str:
    python = sys.executable if checkout == HERE.parent else checkout / ".venv" / "bin" / "python"
    environment = os.environ | {
        "PYTHONPATH": str(checkout),
        "TURFWAR_HOME": home,
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    command = [python, "-P", *map(str, arguments)]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(earlier: Path, games: int = 6, seed: int = 1) -> Iterator[Figure]:
    for game in ("wild", "mean"):
        with TemporaryDirectory() as folder:
            records = Path(folder, "records")
            series = "--seats", "normal,normal", "--games", games, "--seed", seed, "--save", records
            _run(earlier, "-m", "turfwar_tui", "sim", game, *series, home=folder)
            before, after = (
                json.loads(_run(checkout, HERE / "typist.py", *sorted(records.iterdir()), home=folder))
                for checkout in (earlier, HERE.parent)
            )
        # A rule that has been corrected since can make an old game impossible.
        pairs = [(old, new) for old, new in zip(before, after, strict=True) if old and new]
        old, new = (sum(map(len, runs)) / len(pairs) for runs in zip(*pairs, strict=True))
        detail = f"{new:.0f} against {old:.0f} a game, in {len(pairs)} of {games} games"
        yield Figure(f"{game}: keys for the same moves / before", new / old, "x", most=0.667, detail=detail)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4 or not Path(sys.argv[1], ".venv").is_dir():
        raise SystemExit(__doc__)
    sys.exit(not report(measure(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))))
