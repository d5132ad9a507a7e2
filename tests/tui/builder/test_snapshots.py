"""Drawn with a pack's cards, so that balancing the built-in ones changes no picture."""

import pytest

from tests.tui.builder.building import OPEN_FIRST, builder_app
from tests.tui.driving import User
from turfwar_rules.wild.gang import Gang as WildGang
from turfwar_tui.builder.gangs import GangsScreen

STATS = "move = 4, fight = 3, throw = 1, dodge = 2, wounds = 2"
PACK = f"""[wild]
replace = true
cards = [
  {{name = "Ace Face", kind = "personality", faction = "mod", cost = 24, {STATS}, flavour = "All mirrors."}},
  {{name = "Scooter Boys", kind = "character", faction = "mod", cost = 18, {STATS}, figures = 3}},
  {{name = "Duke", kind = "personality", faction = "rocker", cost = 40, {STATS}}},
  {{name = "Ton-up Boys", kind = "character", faction = "rocker", cost = 21, {STATS}, figures = 2}},
  {{name = "Parka", kind = "event", cost = 5, effect = {{type = "shrug"}}, windows = ["after-dice"]}},
]"""
GANG = WildGang(
    name="Seafront", leader="Ace Face", cards=("Ace Face", "Scooter Boys", "Ton-up Boys"), events=("Parka",)
)


@pytest.mark.parametrize(
    ("size", "keys", "shown"),
    [
        ((80, 24), (), "63/100, 37 left"),
        ((120, 40), (), "add any rocker personality"),
        ((80, 24), ("c",), "Delete my version"),
    ],
    ids=["editor", "wide-editor", "card-form"],
)
def test_the_builder_looks_right(snap_compare, tmp_path, size, keys, shown):
    async def open_it(pilot):
        user = User(pilot)
        await pilot.app.push_screen(GangsScreen())
        await user.press(*OPEN_FIRST, *keys)
        assert shown in await user.sees()

    app = builder_app(tmp_path, GANG, files={"packs/my-cards.toml": PACK})
    assert snap_compare(app, terminal_size=size, run_before=open_it)
