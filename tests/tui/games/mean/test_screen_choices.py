"""What pointing and each key come to, on small drawn maps."""

import pytest

from tests.rules.mean.sketch import Sketch
from tests.tui.games.battlefield import ask_everything, drawn, panel, point
from tests.tui.games.mean.seating import seated
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_tui.drawing.lines import percent
from turfwar_tui.player.settings import FILE

HOUSE = """
A.f..###..^^
..f..D_W.H^^
B.f..###..^P
"""


async def test_one_key_crosses_a_fence_and_a_door_and_one_takes_it_back(tmp_path):
    sketch = Sketch(".Af..###.\n..f..D_#.\nB.f..###P", B="actions=1")
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("A")
        await point(user, 6, 1)
        assert panel(user, "prompt") == 'A: climb over the fence, move 1.5" and open the door? 3 of 3 actions'
        assert drawn(user, 5, 1) == "++"
        await user.press("enter")
        assert [type(command) for command in table.commands[:4]] == [do.Activate, do.Climb, do.Move, do.Open]
        assert (drawn(user, 6, 1), drawn(user, 5, 1)[0]) == ("A•", "╱")
        await user.press("u")
        assert table.commands == []
        assert user.screen.turn.figure.name == "A"


async def test_pointing_at_an_enemy_moves_and_attacks_at_the_odds_shown(tmp_path):
    sketch = Sketch("A....lP\n.....l.", P="warchief wounds=1")
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("t")
        assert "ready a missile and throw at P?" in panel(user, "prompt")
        await point(user, 0, 0)
        await point(user, 6, 0)
        shown, asked = panel(user, "sidebar"), panel(user, "prompt")
        assert "A CR 2 fists d6+2 Extra actions +1 Across an obstacle -1" in shown
        assert "P CR 4 fists d6+3 Wounds -1" in shown
        await user.press("-")
        assert "Extra actions" not in panel(user, "sidebar")
        assert panel(user, "sidebar").split("Win")[1][:30] != shown.split("Win")[1][:30]
        await user.press("+", "+")
        assert panel(user, "sidebar") == shown
        table.loaded = (2, 2)
        await user.press("enter")
        (attack,) = [event.attack for event in user.screen.now.events if isinstance(event, ev.AttackRolled)]
        wins, losses = attack.odds.attacker_wins, attack.odds.defender_wins
        for name, side in (("Win", wins), ("Lose", losses)):
            chances = [
                percent(share) if share else "-" for share in (side.beaten, side.doubled, side.tripled)
            ]
            assert " ".join((name, *chances)) in shown
        assert asked.endswith(
            f"win {percent(wins.any)}, take out {percent(wins.tripled)}, lose {percent(losses.any)}"
        )
        assert "[2]+2+1-1 = 4 against [2]+4-1 = 5. Beaten. A takes 1 wound." in panel(user, "story")


async def test_a_route_stops_when_the_figure_cannot_get_away(tmp_path):
    async with seated(tmp_path, Sketch("PA........")) as (user, table):
        await point(user, 6, 0)
        assert 'leave the melee and move 4"? 58% to get away' in panel(user, "prompt")
        table.loaded = (1, 6)
        await user.press("enter")
        assert table.commands == [do.LeaveMelee(2)]
        assert "A is held by P: [1]+2 = 3 against [6]+2 = 8." in panel(user, "story")
        assert not user.screen.notice
        assert user.screen.turn.figure == user.screen.scene.active


async def test_a_plan_stays_on_show_until_its_last_part_is_played(tmp_path):
    (tmp_path / FILE).write_text('pace = "slow"\n')
    async with seated(tmp_path, Sketch("A" + "." * 20 + "P", A="actions=3")) as (user, table):
        await point(user, 12, 0)
        asked = panel(user, "prompt")
        await user.press("enter")
        assert user.screen.playback.busy
        assert (panel(user, "prompt"), user.screen.cursor) == (asked, 12)
        await user.press("right")
        assert user.screen.turn.figure == user.screen.scene.active
        assert (user.screen.scene.active.cell, len(table.commands)) == (12, 2)


async def test_dice_are_given_by_pointing_or_by_one_key(tmp_path):
    sketch = Sketch("AB.C....E.P\n...........", A="boss", command=(6, 4, 2, 1))
    async with seated(tmp_path, sketch) as (user, table):
        assert [drawn(user, x, 1).strip() for x in (7, 9)] == ["·", ""]
        assert "[6] [4] [2] [1]" in panel(user, "sidebar")
        await point(user, 10, 0)
        await user.press("enter")
        assert "These dice are for figures in this leader's range" in panel(user, "prompt")
        await point(user, 3, 0)
        await user.press("enter")
        assert drawn(user, 3, 0) == "C3"
        await user.press("a")
        await user.until(lambda: user.screen.question == "activating")
        assert [figure.actions for figure in table.timeline.state.gang(0)] == [2, 1, 3, 1]
        assert "action" in panel(user, "goal")


async def test_with_every_question_asked_a_double_asks_about_the_weapon_and_the_knockback(tmp_path):
    ask_everything(tmp_path)
    async with seated(tmp_path, Sketch("AP...\nB....", A="boss club actions=1", B="actions=1")) as (
        user,
        table,
    ):
        table.loaded = (2, 2)
        await user.press("A", "enter")
        assert panel(user, "prompt") == "A doubled: club P to the ground?"
        table.loaded = ()
        await user.press("enter")
        assert drawn(user, 1, 0) == "p▁"
        assert 'knock P back 1"?' in panel(user, "prompt")
        await user.press("space")
        assert table.commands[-2:] == [do.UseWeapon(2), do.Pass()]


async def test_a_morale_test_is_told_and_does_not_linger_in_the_side_panel(tmp_path):
    sketch = Sketch("AP...Q.R", A="boss actions=1", P="boss wounds=6")
    async with seated(tmp_path, sketch) as (user, table):
        table.loaded = (6, 1, 3, 4)
        await user.press("enter")
        assert "Q fled ([3] for 4+)" in panel(user, "story")
        assert "4+" not in panel(user, "sidebar")
        await user.press("g")
        assert "Morale: Q [3] for 4+, R [4] for 4+." in await user.sees()


async def test_a_leader_sways_and_a_friend_is_taken_in_hand_by_pointing(tmp_path):
    sketch = Sketch("A.B..P\nC.....", A="boss", B="actions=1", C="actions=1")
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("A")
        await point(user, 2, 0)
        await user.press("s")
        assert "inspire B?" in panel(user, "prompt")
        await user.press("s", "s")
        assert "intimidate P?" in panel(user, "prompt")
        await user.press("enter")
        await point(user, 0, 1)
        assert panel(user, "prompt") == "Act with C instead? A would lose 1 action."
        await user.press("enter", "r")
        assert table.commands == [
            do.Activate(0),
            do.Intimidate(3),
            do.Pass(),
            do.Activate(2),
            do.ReadyWeapon(),
        ]


async def test_a_refusal_names_its_rule_and_activates_nobody(tmp_path):
    async with seated(tmp_path, Sketch(HOUSE, B="actions=1", P="on=^")) as (user, table):
        await point(user, 5, 0)
        assert "Wall: blocks movement and sight" in panel(user, "sidebar")
        await user.press("enter")
        assert "Nobody can stand there. (Rule:" in panel(user, "prompt")
        assert table.commands == []


async def test_enter_plays_just_what_the_hint_points_at(tmp_path):
    async with seated(tmp_path, Sketch("A.......P\nB........", A="boss", B="actions=2")) as (user, table):
        for played in range(1, 4):
            await user.press("i")
            await user.turn()
            advice = hint("mean", user.screen.view, user.screen.now.step).advice.commands[0]
            await user.press("enter")
            assert table.commands[played - 1 : played] == [advice]
            assert all(isinstance(free, do.UseWeapon) for free in table.commands[played:])


async def test_the_hint_key_plays_the_move_and_the_attack_that_it_spoke_of(tmp_path):
    async with seated(tmp_path, Sketch("A.......P", A="boss", P="wounds=2", turns=1)) as (user, table):
        await user.press("i")
        await user.turn()
        assert "Move and attack P" in await user.sees()
        assert "if you do nothing" in await user.sees()
        await user.press("i")
        assert [type(command) for command in table.commands[:2]] == [do.Move, do.Melee]


async def test_levels_and_states_read_without_colour_or_unicode(tmp_path):
    sketch = Sketch(
        "A...*##..^^\n....D_W.H^^\n....###..PQ\nB..........",
        mission="tagging", A="actions=3", B="actions=3", P="on=^ prone", Q="on=^",
    )  # fmt: skip
    async with seated(tmp_path, sketch, ascii_only=True, no_colour=True) as (user, _):
        cells = {(4, 0): "??", (4, 1): "++", (6, 1): "||", (8, 1): "HH", (9, 2): "p_", (10, 2): "q'"}
        assert {cell: drawn(user, *cell) for cell in cells} == cells
        assert (drawn(user, 5, 1)[1], drawn(user, 10, 0)[1]) == ("_", "^")
        await point(user, 9, 2)
        assert "p_ P" in panel(user, "sidebar")
        await user.press("v")
        assert drawn(user, 10, 0) == "'!"
        assert (await user.sees()).isascii()


@pytest.mark.parametrize(
    ("drawing", "mission", "offer", "cell", "after"),
    [
        ("A..*....P", "tagging", 'move 2" and tag the wall?', 3, "⚑A"),
        ("1A..2...\n1...2..P", "home", 'move 3" and get home, for 3 points?', 4, "⌂A"),
    ],
)
async def test_the_mission_is_offered_first(tmp_path, drawing, mission, offer, cell, after):
    async with seated(tmp_path, Sketch(drawing, mission=mission)) as (user, table):
        assert offer in panel(user, "prompt")
        await user.press("enter")
        assert drawn(user, cell, 0) == after
        assert table.timeline.state.scores == (3, 0)


async def test_the_move_first_offered_keeps_the_figure_in_view(tmp_path):
    async with seated(tmp_path, Sketch("B" + "." * 39 + "\nA" + "." * 38 + "P", B="actions=3")) as (user, _):
        await user.press("n")
        assert drawn(user, 0, 0) == "B•"
        assert panel(user, "prompt").endswith("2 of 3 actions")


@pytest.mark.parametrize(
    ("winner", "dice", "asked"),
    [
        ("boss blade", (2, 2), False),
        ("boss club", (2, 2), False),
        ("boss", (2, 2), False),
        ("", (6, 2), True),
    ],
    ids=["third-wound", "floor", "safe-follow-up", "risky-follow-up"],
)
async def test_a_weapon_is_used_unasked_unless_that_could_go_wrong(tmp_path, winner, dice, asked):
    sketch = Sketch("AP...\n.....\nB...Q", knockback=False, A=f"{winner} actions=1", B="actions=1")
    async with seated(tmp_path, sketch) as (user, table):
        table.rolls = [(), dice]
        await user.press("A", "enter")
        assert (user.screen.question == "weapons") == asked
        assert (do.UseWeapon(2) in table.commands) != asked


async def test_a_figure_in_a_melee_is_offered_last_and_its_capital_takes_it_up(tmp_path):
    async with seated(tmp_path, Sketch("AP...B", B="actions=2")) as (user, table):
        assert user.screen.turn.figure.name == "B"
        await user.press("A")
        assert panel(user, "prompt").startswith("A: fight P?")
        assert table.commands == []


async def test_the_weak_are_offered_before_the_strong(tmp_path):
    sketch = Sketch("A.B......P", A="boss actions=2", B="punk actions=2")
    async with seated(tmp_path, sketch) as (user, _):
        assert user.screen.turn.figure.name == "B"
