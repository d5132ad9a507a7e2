"""Which questions reach the player, and which the screen answers."""

from tests.rules.wild.sketch import Sketch, event
from tests.tui.games.battlefield import ask_everything, panel, point
from tests.tui.games.wild.seating import seated
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.odds import wound_chance
from turfwar_tui.drawing.lines import percent, plain

SQUAD = "E.....P\nF......\nG......"
CHEAP_SHOT = event(fx.Edge("fight", 4, 1), "before-dice", name="Cheap Shot")
MUM_CALLS = event(fx.Stun(), "act", name="Mum Calls")


async def test_which_of_a_squad_acts_is_settled_by_moving_one_and_undone_with_it(tmp_path):
    async with seated(tmp_path, Sketch(SQUAD, squads=["EFG"])) as (user, table):
        assert "Who acts" not in await user.sees()
        await user.press("n")
        await point(user, 2, 1)
        assert table.commands == []
        await user.press("enter")
        assert table.commands == [do.Activate(1), do.Move(10)]
        await user.press("u")
        assert (table.commands, user.screen.mover) == ([], 0)


async def test_a_setting_brings_back_the_question_of_who_acts(tmp_path):
    ask_everything(tmp_path)
    async with seated(tmp_path, Sketch(SQUAD, squads=["EFG"])) as (user, table):
        assert panel(user, "prompt").startswith("Who acts next?")
        await user.press("enter")
        assert (table.commands, user.screen.question) == ([do.Activate(0)], "moving")


async def test_a_plan_waits_for_the_rivals_answer_and_is_dropped_if_they_cancel_the_activation(tmp_path):
    async with seated(tmp_path, Sketch(SQUAD, squads=["EFG"], held={1: MUM_CALLS})) as (user, table):
        await point(user, 2, 0)
        await user.press("enter")
        table.reply(do.Pass())
        await user.settle()
        assert table.commands == [do.Activate(0), do.Move(2)]
        await point(user, 1, 2)
        await user.press("enter")
        table.reply(
            do.PlayEvent(1),
        )
        await user.settle()
        assert table.commands[2:] == [do.Activate(1)]
        recap = user.screen.reading.recap_rows(78, "g", 1)
        assert plain(recap[0]) == "Since your move: EFG lost an activation to Mum Calls."


async def test_a_move_into_the_only_fight_goes_on_to_make_it(tmp_path):
    async with seated(tmp_path, Sketch("E...P\n.....", P={"wounds": 2})) as (user, table):
        await point(user, 3, 1)
        wound = percent(wound_chance(0))
        assert panel(user, "prompt") == f'E: run 3.5" and fight P? wound {wound}, take out 0%, lose 0%'
        table.loaded = (5, 1)
        await user.press("enter")
        assert table.commands == [do.Move(9), do.Fight(1)]


async def test_an_event_for_an_attack_is_armed_with_it_and_otherwise_offered_only_at_the_last(tmp_path):
    sketch = Sketch("EPF\n.G.", held={0: CHEAP_SHOT}, P={"wounds": 2})
    async with seated(tmp_path, sketch) as (user, table):
        table.loaded = (1, 5)
        for _ in "EFG":
            assert user.screen.question == "moving"
            await user.press("enter")
        assert table.commands.count(do.Pass()) == 2
        assert "play Cheap Shot now?" in panel(user, "prompt")
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("e")
        chance = percent(wound_chance(6))
        assert f"with Cheap Shot? wound {chance}, take out {chance}" in panel(user, "prompt")
        table.loaded = (1, 5)
        await user.press("enter")
        assert table.commands == [do.Stay(), do.Fight(3), do.PlayEvent()]


async def test_an_event_against_an_enemy_is_offered_when_more_is_at_stake_than_was_passed_up(tmp_path):
    drawing = "E..QRT..........P\n................U\n................V"
    async with seated(tmp_path, Sketch(drawing, held={0: MUM_CALLS}, T={"fight": 4})) as (user, table):
        await user.press("space")
        offered = []
        while table.timeline.state.scene.turn == 1:
            if user.screen.question == "windows":
                offered.append(user.screen.scene.active.name)
                await user.press("space")
            else:
                table.reply(do.Stay() if table.pending.question == "moving" else do.Pass())
                await user.settle()
        assert offered == ["Q", "T", "V"]


async def test_the_player_can_say_when_to_be_asked(tmp_path):
    async with seated(tmp_path, Sketch("E.........PQ", held={0: MUM_CALLS})) as (user, _):
        await user.press("w", "w", "space")
        assert "w ask every time" in panel(user, "sidebar")
        assert "play Mum Calls on P now?" in panel(user, "prompt")


async def test_an_event_for_the_figure_in_hand_is_kept_by_moving_or_played_by_its_key(tmp_path):
    sketch = Sketch("E..........P", held={0: event(fx.Boost("move", 3), "act", name="Coffee")})
    async with seated(tmp_path, sketch) as (user, table):
        assert panel(user, "prompt").startswith('E: run 4"?')
        await user.press("enter")
        assert table.commands == [do.Pass(), do.Move(4)]
    async with seated(tmp_path, sketch) as (user, table):
        await user.press("e")
        assert table.commands == [do.PlayEvent(0)]
        assert 'run 10" and fight P?' in panel(user, "prompt")


async def test_an_event_is_added_by_its_number(tmp_path):
    async with seated(tmp_path, Sketch("E...P", first=None, stash={0: [CHEAP_SHOT, MUM_CALLS]})) as (
        user,
        table,
    ):
        assert "2 Mum Calls" in panel(user, "sidebar")
        await user.press("2")
        assert table.commands[0] == do.AddEvent("Mum Calls")


async def test_one_key_goes_to_a_throw_and_another_to_the_nearest_hiding_place(tmp_path):
    sketch = Sketch("d.......\n..E...P.\n..d.....", E={"throw": 2})
    async with seated(tmp_path, sketch, (120, 40)) as (user, table):
        assert "t throw s hide" in panel(user, "sidebar")
        await user.press("t")
        assert "throw at" in panel(user, "prompt")
        await user.press("s", "enter")
        assert table.commands == [do.Stay(), do.Hide(sketch.grid.cell(2, 2))]


async def test_tab_offers_the_furthest_advance_that_keeps_out_of_reach(tmp_path):
    async with seated(tmp_path, Sketch("E" + "." * 12 + "P", turns=1, E={"move": 4})) as (user, _):
        assert "Out of enemy reach" not in panel(user, "sidebar")
        await user.press("shift+tab")
        assert "and keep out of their reach?" in panel(user, "prompt")
        assert "Out of enemy reach" in panel(user, "sidebar")
        await user.press("right")
        assert "Out of enemy reach" not in panel(user, "sidebar")


async def test_of_a_squad_those_in_a_melee_are_taken_up_last(tmp_path):
    sketch = Sketch("EP....\n.....F", squads=["EF"])
    async with seated(tmp_path, sketch) as (user, _):
        assert user.screen.mover == sketch["F"].id
