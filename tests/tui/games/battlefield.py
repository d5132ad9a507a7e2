"""Sits the app down at a skirmish, and reads its battlefield."""

from contextlib import asynccontextmanager

from tests.tui.driving import make_app, running
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.widgets.scenery import SMALL


@asynccontextmanager
async def at_table(folder, table, size=(80, 24), **display):
    """Gives the user, who has the first seat. No bot plays."""
    async with running(make_app(folder, **display), size) as user:
        user.app.sit(PlayMode(table, [0]))
        await user.settle()
        user.screen.field.zoom = SMALL
        user.screen.redraw()
        yield user


def ask_everything(folder):
    folder.joinpath("settings.toml").write_text('pace = "instant"\nask_everything = true')


async def point(user, x, y):
    """Takes the cursor to a cell with the arrow keys."""
    from_x, from_y = user.screen.field.grid.xy(user.screen.cursor)
    across = ["right" if x > from_x else "left"] * abs(x - from_x)
    await user.press(*across, *["down" if y > from_y else "up"] * abs(y - from_y))


def panel(user, name):
    """The words of a panel, with single spaces between them."""
    return " ".join(
        user.screen.query_one(f"#{name}").text.replace(user.app.look.marks["divider"], "").split()
    )


def drawn(user, x, y):
    """The two columns that a cell has on the map."""
    field = user.screen.field
    cell, rows = field.grid.cell(x, y), field.text.split("\n")
    return "".join(
        glyph
        for down, row in enumerate(rows)
        for at, glyph in enumerate(row)
        if field.tap_at(at, down) == cell
    )
