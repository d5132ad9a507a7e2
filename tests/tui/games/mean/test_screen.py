"""Mean Streets on the screen: whole games, the mouse, and how it looks."""

import pytest
from msgspec.structs import replace

from tests.rules.table.playing import asked, play_until
from tests.tui.driving import User, make_app, new_table, running
from tests.tui.games.mean.seating import SketchTable, panel, point
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member
from turfwar_rules.table.audit import audit
from turfwar_tui.drawing.lines import plain
from turfwar_tui.games.mean.roster import roster
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.summary import Summary


@pytest.mark.parametrize(
    ("mission", "deed"), [("rumble", ev.AttackRolled), ("tagging", ev.Tagged), ("home", ev.GotHome)]
)
async def test_a_whole_game_by_keys(tmp_path, mission, deed):
    table = new_table("mean", options={"mission": mission, "turns": 4})
    async with running(make_app(tmp_path, table)) as user:
        game, keys = user.screen, 0
        while True:
            await user.turn()
            if isinstance(user.screen, Summary):
                break
            await user.press("a" if game.question == "command" else "enter")
            keys += 1
        text = await user.sees()
        assert "Best figure" in text
        assert "rolls, par" in text or "rolled no dice" in text
        assert audit(game.mode.record(), "the game").pending == game.now.pending
        entries = table.record().entries
        assert any(isinstance(event, deed) for entry in entries if entry.seat == 0 for event in entry.events)
        assert keys <= 5 + 10 * game.scene.turn
        log = "\n".join(map(plain, game.story.whole(game.now.step)))
        for event in (event for entry in entries for event in entry.events):
            if isinstance(event, ev.AttackRolled):
                assert (
                    " against ".join(map(game.naming.sum_of, (event.attack.attack, event.attack.defence)))
                    in log
                )


async def test_a_turn_by_mouse_alone(tmp_path):
    table = play_until(new_table("mean"), asked("activating"))
    async with running(make_app(tmp_path), (120, 40)) as user:
        user.app.sit(PlayMode(table, [0]))
        await user.settle()
        game = user.screen
        first = game.turn.figure
        await user.click("next figure")
        figure = game.turn.figure
        assert figure != first
        grid, field = game.field.grid, game.field
        goal = grid.offset(figure.cell, 2, 0)
        at = next((x, y) for y in range(24) for x in range(76) if field.tap_at(x, y) == goal)
        await user.pilot.hover(field, at)
        assert 'move 2"?' in panel(user, "prompt")
        await user.pilot.click(field, at)
        assert game.scene.figures[figure.id].cell == goal
        await user.click("end phase")
        assert not game.scene.figures[figure.id].die


async def test_the_largest_map_scrolls_and_has_a_minimap(tmp_path):
    table = play_until(new_table("mean", "human" + ",normal" * 5), asked("activating"))
    async with running(make_app(tmp_path), (120, 40)) as user:
        user.app.sit(PlayMode(table, [0]))
        await user.settle()
        game = user.screen
        await user.press(*["pageup"] * 6)
        assert game.field.window[1].start == 0
        await user.press(*["pagedown"] * 6)
        assert game.field.window[1].start > 0
        assert game.field.window[1].stop == game.field.grid.height == 48
        with_map = panel(user, "sidebar")
        await user.press("m")
        assert game.look.marks["card_back"] in with_map
        assert game.look.marks["card_back"] not in panel(user, "sidebar")
        await user.press("o")
        assert game.naming.gang_names[game.scene.order[0]] in (await user.lines())[2]


async def test_a_bots_turn_is_acted_out(tmp_path):
    table = play_until(new_table("mean", "normal,normal", options={"turns": 4}))
    async with running(make_app(tmp_path)) as user:
        user.app.replay(table.record())
        await user.settle()
        game, seat, shown = user.screen, table.seat(None), set()
        for step in range(1, len(table.timeline.frames)):
            update = seat.update(step)
            moves = [event for event in update.events if isinstance(event, ev.Moved)]
            rolls = [event.attack for event in update.events if isinstance(event, ev.AttackRolled)]
            game.watch_as(None, step - 1)
            frames = [(dict(game.animation.moved), game.animation.spark) for _ in game.act_out(update)]
            for move in moves:
                walked = [moved[move.figure] for moved, _ in frames if move.figure in moved]
                assert walked[: len(move.path)] == list(move.path)
                shown.add("move")
            for attack in rolls:
                assert (game.scene.figures[attack.defender].cell, game.look.marks["hit"]) in [
                    spark for _, spark in frames
                ]
                shown.add("attack")
        assert shown == {"move", "attack"}


def test_a_gang_list_shows_even_with_a_rank_that_does_not_exist():
    gang = Gang(name="Odd", figures=(Member("Ace", "boss", "chain"), Member("[b]Who", "king", "gun")))
    rows = [plain(line).split() for line in roster(gang, GAME.kit(), 40)]
    assert rows[1:] == [["Ace", "Boss", "6", "Chain"], ["[b]Who", "?", "?"]]


def brawl():
    """On Mercer Street, with a figure on a roof, one indoors, one prone, open doors and two tags."""
    scene = new_table("mean", options={"mission": "tagging"}).timeline.state
    cell = scene.setup.board.grid.cell
    states = [
        {"cell": cell(8, 11), "die": 6, "actions": 3},
        {"cell": cell(14, 10), "die": 4, "actions": 2, "wounds": 1},
        {"cell": cell(5, 7), "die": 2, "actions": 1, "missile": True},
        {"cell": cell(10, 5), "die": 1},
        {"where": "out"},
        {"cell": cell(21, 12)},
        {"cell": cell(15, 11), "wounds": 1},
        {"cell": cell(13, 13), "wounds": 2, "prone": True},
        {"cell": cell(24, 1), "missile": True},
        {"cell": cell(24, 9)},
    ]
    figures = tuple(
        replace(figure, **{"where": "street", **state})
        for figure, state in zip(scene.figures, states, strict=True)
    )
    scene = replace(scene, figures=figures, turn=3, order=(0, 1), seat=0, phase="action", scores=(3, 5))
    tags, opened = ((cell(8, 8), 0), (cell(26, 3), 1)), 1 << cell(11, 8) | 1 << cell(15, 4)
    return replace(
        scene, progress=replace(scene.progress, tags=tags), opened=opened, pending=Decision(0, "activating")
    )


@pytest.mark.parametrize(
    ("size", "display"),
    [((80, 24), {}), ((120, 40), {}), ((80, 24), {"ascii_only": True, "no_colour": True})],
    ids=["small", "large", "plain"],
)
def test_the_table_looks_right(snap_compare, tmp_path, size, display):
    async def aim(pilot):
        user = User(pilot)
        pilot.app.sit(PlayMode(SketchTable(brawl()), [0]))
        await user.settle()
        await user.press("A")
        await point(user, 15, 11)
        assert "and fight Vesper?" in panel(user, "prompt")
        text = await user.sees()
        assert all(
            words in text
            for words in ("Outnumbered", "lose", "f▁" if size[0] > 80 else "Flicker", "next figure")
        )
        assert "PART" not in text

    assert snap_compare(make_app(tmp_path, **display), terminal_size=size, run_before=aim)
