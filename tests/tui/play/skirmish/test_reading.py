"""The four questions that a still picture of a fight must answer, tried mostly on Mean Streets."""

import pytest

from tests.rules.mean.sketch import Sketch
from tests.rules.table.playing import asked, new_table, play_one, play_until
from tests.tui.driving import make_app, running
from tests.tui.games.battlefield import at_table, drawn, panel, point
from tests.tui.games.mean.seating import seated
from turfwar_rules import catalog
from turfwar_rules.analysis.threats.mean import MeanThreats
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.wild import events as wild_events
from turfwar_tui.drawing.lines import percent, plain
from turfwar_tui.widgets.scenery import MEDIUM

PLAIN = {"ascii_only": True, "no_colour": True}


def letter_style(user, x, y):
    """Of a cell's first column."""
    field, cell = user.screen.field, user.screen.field.grid.cell(x, y)
    width, height = field.size
    left, top = next(
        (at, row) for row in range(height) for at in range(width) if field.tap_at(at, row) == cell
    )
    return next(iter(field.render_line(top).crop(left, left + 1))).style


def is_chip(user, x, y):
    return letter_style(user, x, y).reverse


@pytest.mark.parametrize(
    ("display", "row"), [({}, "A★p☆B◇q•C✗r▁"), (PLAIN, "A*p%B/q'C,r_")], ids=["night", "plain"]
)
async def test_a_melee_shows_side_rank_wounds_and_who_has_acted(tmp_path, display, row):
    told = {"A": "boss", "P": "boss wounds=1", "B": "warchief wounds=2 actions=1", "C": "wimp wounds=1"}
    sketch = Sketch("APBQCR\n......", R="prone wounds=2", **told)
    async with seated(tmp_path, sketch, **display) as (user, _):
        await point(user, 5, 1)
        assert "".join(drawn(user, x, 0) for x in range(6)) == row
        assert [bool(is_chip(user, x, 0)) for x in (0, 2, 4)] == [True, True, False]


@pytest.mark.parametrize("game", ["wild", "mean"])
async def test_the_smallest_window_names_everyone_and_says_how_to_win(tmp_path, game):
    table = play_until(
        new_table(game),
        lambda table: table.pending.seat == 0 and table.pending.question in ("moving", "actions"),
    )
    async with at_table(tmp_path, table) as user:
        position, side = user.screen.position, panel(user, "sidebar")
        assert [entry.name for entry in position.roster() if entry.name not in side] == []
        assert position.summary.goal in panel(user, "goal")


async def test_wilds_usual_map_fills_a_large_window(tmp_path):
    async with running(make_app(tmp_path, play_until(new_table(), asked("moving"))), (120, 40)) as user:
        field = user.screen.field
        assert (field.zoom, field.scrolls, field.size) == (MEDIUM, False, (84, 34))


async def test_the_panel_gives_the_risk_under_the_cursor_and_one_key_hatches_the_map(tmp_path):
    sketch = Sketch("A" + "." * 22 + "P", A="actions=2", P="boss")
    async with seated(tmp_path, sketch) as (user, _):
        await point(user, 2, 0)
        assert "A here Out of enemy reach" in panel(user, "sidebar")
        await point(user, 15, 0)
        (threat,) = MeanThreats(sketch.view, 0).at(15).threats
        assert f"P {percent(threat.hurt)} {percent(threat.out)}" in panel(user, "sidebar")
        assert "×" not in user.screen.field.text
        await user.press("d")
        assert [drawn(user, x, 0)[1] for x in (2, 20, 22)] == [" ", "×", "×"]


async def test_pointing_at_an_enemy_shows_its_reach_alone(tmp_path):
    async with seated(tmp_path, Sketch("P...#A#...Q")) as (user, _):
        await point(user, 10, 0)
        assert (drawn(user, 1, 0)[1], drawn(user, 9, 0)[1]) == (" ", "×")


async def test_a_recap_and_its_trails_stay_until_the_player_moves(tmp_path):
    sketch = Sketch("A.B......P\n.........Q\n.........R", A="actions=1")
    async with seated(tmp_path, sketch) as (user, table):
        table.rolls = [(6, 6, 6), (), (), (3, 2), (), (), (), (), (6, 6, 1, 1, 6, 1)]
        await user.press("space")
        replies = do.Activate(2), do.Move(3), do.Melee(1, 1), do.Activate(3), do.Move(sketch.cell(6, 1))
        for command in (*replies, do.ReadyWeapon(), do.Pass(), do.EndPhase()):
            table.submit(1, command, table.seq)
        await user.settle()
        for _ in range(2):
            assert "Since your move:" in panel(user, "story")
            assert "P hit B ✗1 (6 v 4)." in panel(user, "story")
            assert (drawn(user, 9, 0), drawn(user, 9, 1)) == ("p←", "q←")
            await user.press("A", "down", "down", "d")
        await user.press("r")
        assert "Since your move" not in panel(user, "story")
        assert drawn(user, 9, 0)[0] != "p"


async def test_what_is_said_at_the_table_shows_beside_a_recap(tmp_path):
    table = play_until(
        new_table("mean"), lambda table: asked("activating")(table) and table.timeline.state.turn > 1
    )
    async with at_table(tmp_path, table) as user:
        user.screen.story.add_aside(user.screen.now.step, "Sam: your move")
        user.screen.redraw()
        assert "Since your move" in panel(user, "story")
        assert panel(user, "story").endswith("Sam: your move")


async def test_the_players_own_move_is_acted_out_and_a_key_that_skips_it_answers_nothing(tmp_path):
    tmp_path.joinpath("settings.toml").write_text('pace = "slow"')
    async with seated(tmp_path, Sketch("A" + "." * 20 + "P\nB" + "." * 21, B="actions=1")) as (user, table):
        await user.press("A")
        await point(user, 12, 0)
        with user.app._context():
            user.screen.press("enter")
            assert (user.screen.playback.busy, user.screen.animation.moved) == (True, {0: 0})
            user.screen.press("enter")
        assert [type(command) for command in table.commands] == [do.Activate, do.Move, do.Move]
        assert (user.screen.playback.busy, user.screen.scene.figures[0].cell) == (False, 12)


@pytest.mark.parametrize(("game", "mission"), [("wild", "rumble"), ("mean", "tagging")])
async def test_two_keys_reach_every_figure_and_objective(tmp_path, game, mission):
    table = play_until(
        new_table(game, options={"mission": mission}),
        lambda table: table.pending.seat == 0 and table.pending.question in ("moving", "actions"),
    )
    async with at_table(tmp_path, table) as user:
        screen = user.screen
        wanted = {piece.cell for piece in screen.position.pieces.values()}
        wanted |= {marker.spot for marker in screen.position.summary.markers}
        await user.press("f")
        labels, reached = list(screen.finder.cells), set()
        await user.press("escape")
        for label in labels:
            await user.press("f", label)
            reached.add(screen.cursor)
        assert reached == wanted
        assert user.screen is screen


async def test_the_cursor_strides_and_stops_at_the_edge(tmp_path):
    async with seated(tmp_path, Sketch("A.......P")) as (user, _):
        await point(user, 0, 0)
        cells = []
        for key in (">", "shift+right", ">", "<"):
            await user.press(key)
            cells.append(user.screen.cursor)
        assert cells == [3, 6, 8, 5]


async def test_the_log_says_that_a_card_is_set_up_only_once_it_is(tmp_path):
    table = new_table(seats="human,human")
    async with at_table(tmp_path, table) as user:
        while table.pending.question == "setup":
            scene = table.timeline.state.scene
            log = [plain(line) for line in user.screen.story.whole(user.screen.now.step)]
            placed = {figure.unit for figure in scene.figures} - {
                one.unit for one in scene.figures if one.where == "waiting"
            }
            assert sum(" set up " in line for line in log) == len(placed)
            play_one(table)
            await user.until(lambda: user.screen.now.seq == table.seq)
        assert any(isinstance(event, wild_events.Placed) for event in user.screen.now.events)


@pytest.mark.parametrize("game", ["wild", "mean"])
async def test_a_mission_is_marked_on_the_map_and_each_point_scored_is_in_the_log(tmp_path, game):
    async with running(make_app(tmp_path)) as user:
        for mission in catalog.load(game).kit().missions[1::3]:
            seats = ",".join(["normal"] * mission.seats[0])
            table = play_until(new_table(game, seats, options={"mission": mission.id, "turns": 3}))
            user.app.replay(table.record())
            await user.settle()
            screen = user.screen
            summary = screen.position.summary
            assert summary.goal in panel(user, "goal")
            assert summary.markers or summary.badges
            scores = [
                table.seat(None).update(step).standing.scores for step in range(len(table.timeline.frames))
            ]
            for step in (step for step in range(1, len(scores)) if scores[step] != scores[step - 1]):
                told = " ".join(map(plain, screen.narrate(None, table.seat(None).update(step))))
                assert any(word in told for word in ("(+", "score", " to ")), (mission.id, told)
            screen.close()


@pytest.mark.parametrize("key", ["C", "n"])
async def test_a_key_that_only_takes_up_a_figure_is_not_lost_to_an_animation(tmp_path, key):
    tmp_path.joinpath("settings.toml").write_text('pace = "slow"')
    drawing = "\n".join(row.ljust(22, ".") for row in ("A" + "." * 20 + "P", "B", "C"))
    sketch = Sketch(drawing, A="actions=2", B="actions=1", C="actions=1")
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("A")
        await point(user, 12, 0)
        with user.app._context():
            user.screen.press("enter")
            assert user.screen.playback.busy
            user.screen.press(key)
        assert user.screen.actor.name == "C"
        assert [type(command) for command in table.commands] == [do.Activate, do.Move, do.Move]


@pytest.mark.parametrize("game", ["wild", "mean"])
async def test_without_colour_each_rival_gang_has_its_own_type_on_the_map_and_in_the_heading(tmp_path, game):
    table = play_until(
        new_table(game, "human,normal,normal,normal"), lambda table: table.seat(0).update().standing.round > 0
    )
    async with at_table(tmp_path, table, (200, 60), **PLAIN) as user:
        screen, faces = user.screen, {}
        for _, cell, token in screen.position.pieces.values():
            style = letter_style(user, *screen.field.grid.xy(cell))
            faces[token.seat] = token.letter.isupper(), bool(style.underline), bool(style.italic)
        assert faces == {
            0: (True, False, False),
            1: (False, False, False),
            2: (False, True, False),
            3: (False, False, True),
        }
        named = [span.style.split()[1:] for span in screen.heading()[1] if span.style.startswith("side")]
        assert named == [[], [], ["underline"], ["italic"]]


async def test_a_recap_names_all_who_readied_a_missile_at_once(tmp_path):
    async with seated(tmp_path, Sketch("A....PQ")) as (user, _):
        news = user.screen.position.news([ev.Readied(figure) for figure in range(3)], 0)
        assert [plain(item.line) for item in news] == ["P, Q readied missiles"]
