"""Draws the README's pictures from the running app: `uv run python -m scripts.pictures`.

It needs `rsvg-convert` and the Fira Code font.
"""

import asyncio
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rules.table.playing import new_table, play_until
from tests.tui.campaign.campaigning import app_at
from tests.tui.driving import make_app, running
from turfwar_rules.table.table import Table
from turfwar_tui.app import TurfwarApp

Opening = Callable[[Path], TurfwarApp]

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def midgame(game: str, seed: int, turn: int, question: str) -> Table:
    def ready(table: Table) -> bool:
        update = table.seat(0).update()
        asked = (update.pending.seat, update.pending.question) == (0, question)
        return asked and update.standing.round >= turn

    return play_until(new_table(game, seed=seed), ready)


def at(table: Table | None) -> Opening:
    return partial(make_app, table=table)


async def draw(name: str, opening: Opening, size: tuple[int, int], keys: Sequence[str] = ()) -> None:
    with TemporaryDirectory() as home:
        async with running(opening(Path(home)), size) as user:
            for key in keys:
                await (user.press(key) if key.islower() else user.click(key))
            await user.settle()
            svg = user.app.export_screenshot(title="turfwar")
    command = ["rsvg-convert", "--output", str(FOLDER / f"{name}.png")]
    subprocess.run(command, input=svg.replace("<svg ", '<svg xml:space="preserve" ', 1).encode(), check=True)


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    await draw("wild", at(midgame("wild", 3, 2, "moving")), (80, 24))
    await draw("mean", at(midgame("mean", 4, 2, "activating")), (120, 40), ["n"] * 4)
    await draw("streetwar", at(midgame("streetwar", 2, 3, "placing")), (120, 40))
    await draw("builder", at(None), (80, 24), ["Gang builder", "enter", "enter", "f"])
    await draw("campaign", partial(app_at, night=5, phase="dusk", seed=2), (120, 40), ["enter", "escape"])


if __name__ == "__main__":
    asyncio.run(main())
