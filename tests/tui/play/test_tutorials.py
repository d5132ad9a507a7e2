"""Each lesson can be finished by doing just what the coach says."""

import pytest

from tests.tui.driving import User, make_app, running
from turfwar_rules import catalog
from turfwar_rules.table.audit import audit
from turfwar_tui.drawing.lines import plain
from turfwar_tui.play.summary import Summary

STAR = object()
"""Stands for walking the cursor to the star."""

OBEDIENCE = {
    "wild": [
        ["enter"], [STAR, "enter"], ["space"], [STAR, "enter"], [STAR, "enter"], ["enter"], [STAR, "enter"],
        ["tab", "enter"], ["enter"], ["e", "enter"],
    ],
    "mean": [
        [STAR, "enter"], [STAR, "enter"], ["enter"], [STAR, "enter"], ["r"], [STAR, "enter"], ["enter"],
        ["enter"], ["enter"], ["t", "enter"],
    ],
    "streetwar": [
        ["enter"], ["GOLD C2"], ["BLUE B3"], ["space"], ["enter"], ["GREEN C2"], ["GOLD C1"], ["RED C4"],
        [" D3"], [" C1"], ["BLUE B2"], ["EXXTA B4"], ["c", "enter"], ["PINK D2"], [" B3"], ["space"],
        ["enter"], ["TEAL A1"], ["TEAL E1"], ["TEAL A5"], ["c", "enter"], ["x"], ["space"],
    ],
}  # fmt: skip


async def start(user, game):
    await user.click("Learn to play")
    await user.press(*["down"] * [entry.id for entry in catalog.GAMES].index(game), "enter")
    await user.turn()
    return user.screen


async def go_to_star(user):
    screen = user.screen
    (x, y), (to_x, to_y) = map(screen.field.grid.xy, (screen.cursor, screen.mode.star(screen)))
    await user.press(
        *["right"] * (to_x - x), *["left"] * (x - to_x), *["down"] * (to_y - y), *["up"] * (y - to_y)
    )


async def put(user, order):
    """Picks the card that the coach names, if any, and chooses a block: "GOLD C2"."""
    screen, (colour, block) = user.screen, order.split(" ")
    said = plain(screen.mode.banner(screen)[0])
    assert block in said
    if colour:
        labels = [screen.scene.setup.cards[card].label for card in screen.hand]
        slot = next(slot for slot, label in enumerate(labels, 1) if colour in label and label in said)
        await user.press(str(slot))
    across, down = "ABCDE".index(block[0]), int(block[1]) - 1
    await user.press(*["up", "left"] * 4, *["right"] * across, *["down"] * down, "enter")


@pytest.mark.parametrize("game", OBEDIENCE)
async def test_a_pupil_who_follows_the_coach_wins_a_legal_game(tmp_path, game):
    async with running(make_app(tmp_path)) as user:
        screen = await start(user, game)
        for keys in OBEDIENCE[game]:
            text = await user.sees()
            assert "Coach" in text
            assert plain(screen.mode.banner(screen)[0]).split()[-1] in text
            assert screen.BANNER_BESIDE or len(screen.draw_banner(78)) == screen.mode.banner_rows, text
            step = screen.now.step
            for key in keys:
                await (go_to_star(user) if key is STAR else (put if " " in key else User.press)(user, key))
            await user.settle()
            assert screen.now.step > step, await user.sees()
            await user.until(
                lambda: user.screen is not screen or screen.question or screen.mode.controls(screen)
            )
        assert isinstance(user.screen, Summary)
        assert "You win!" in await user.sees()
        assert audit(screen.mode.record(), "the lesson").pending.winners == (0,)
        assert user.app.profile.store.games() == []
        await user.press("r")
        assert [saved.game for saved in user.app.profile.store.games()] == [game]


async def test_another_move_is_turned_down_and_changes_nothing(tmp_path):
    async with running(make_app(tmp_path)) as user:
        screen = await start(user, "wild")
        step = screen.now.step
        await user.press("left", "enter")
        assert screen.now.step == step
        assert "Do as the coach says" in await user.sees()


async def test_no_part_of_a_wrong_route_is_played(tmp_path):
    async with running(make_app(tmp_path)) as user:
        screen = await start(user, "mean")
        for _ in range(3):
            await (go_to_star(user) if screen.question == "deployment" else user.settle())
            await user.press("enter")
            await user.turn()
        await go_to_star(user)
        step = screen.now.step
        await user.press("right", "enter")
        assert screen.now.step == step
        assert "First move the cursor to the" in await user.sees()
