"""A cursor key in the builder's list of gangs, with ten times the gangs."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from msgspec.structs import replace

from benchmarks.ratio import Figure
from turfwar_rules import catalog
from turfwar_rules.content.gangs.toml_form import write_toml
from turfwar_tui.app import TurfwarApp
from turfwar_tui.builder.gangs import GangsScreen
from turfwar_tui.player.display import Display
from turfwar_tui.player.profile import Profile

FEW, MANY = 50, 500
KEYS = 40


async def key_cost(gangs: int, home: Path) -> float:
    """The CPU time to handle a key and draw its effect, in seconds."""
    ready = catalog.load("wild").kit().gangs[0]
    (home / "gangs").mkdir()
    for number in range(gangs):
        text = write_toml(replace(ready, name=f"Gang {number}"), ())
        (home / "gangs" / f"{number}.toml").write_text(text, encoding="utf-8")
    app = TurfwarApp(Profile.local(home), Display())
    async with app.run_test(size=(120, 40)) as pilot:
        screen = GangsScreen()
        await app.push_screen(screen)
        await pilot.pause()
        costs = []
        for _ in range(KEYS):
            began = process_time()
            screen.press("down")
            screen.redraw()
            costs.append(process_time() - began)
    return median(costs)


def measure() -> Iterator[Figure]:
    costs = []
    for gangs in (FEW, MANY):
        with TemporaryDirectory() as home:
            costs.append(asyncio.run(key_cost(gangs, Path(home))))
    few, many = costs
    detail = f"{many * 1000:.1f} ms against {few * 1000:.1f} ms"
    yield Figure(f"A cursor key with {MANY} gangs, against {FEW}", many / few, "x", most=1.3, detail=detail)
