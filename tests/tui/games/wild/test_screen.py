"""Wild in the Streets, played by keys."""

from random import Random

import pytest

from tests.rules.table.playing import asked, new_table, play_one, play_until
from tests.tui.driving import User, make_app, running
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision
from turfwar_rules.table.audit import audit
from turfwar_rules.wild import combat
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Gang
from turfwar_tui.games.wild.plans import plans_for
from turfwar_tui.play.summary import Summary


def about_to_attack():
    def ready(table):
        view = table.seat(0).update().view
        if not asked("moving")(table) or len(view.scene.drawn) < 3 or len(view.scene.deck) < 3:
            return False
        return any(plan.attack and plan.pace != "stay" for plan in plans_for(view, "moving")[:1])

    return play_until(new_table(seed=3), ready)


async def test_a_whole_game_from_the_home_screen_by_keys(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press("enter")
        game = user.screen
        await user.turn()
        await user.press("a")
        while True:
            await user.turn()
            if isinstance(user.screen, Summary):
                break
            advancing = game.question == "moving" and not game.plan.attack
            await user.press(*(["tab", "enter"] if advancing else ["enter"]))
        text = await user.sees()
        assert "Best figure" in text
        assert "rolls, par" in text
        record = game.mode.record()
        assert audit(record, "the game").pending == game.now.pending
        assert sum(game.now.pending.scores) > 0


def test_every_plan_is_legal_and_previews_the_attack_that_the_referee_declares():
    table, met = new_table(seed=5), set()
    while isinstance(pending := table.pending, Decision):
        for plan in plans_for(table.seat(pending.seat).update().view, pending.question):
            state, events = table.timeline.state, []
            for command in plan.commands:
                step = GAME.decide(state, command, RandomDice(Random(0)))
                state, events = step.state, events + step.events
            if plan.attack:
                assert ev.AttackDeclared(plan.attack) in events
            if plan.path:
                assert (events[0].pace, events[0].path, events[0].halves) == plan[2:5]
            met.add(type(plan.commands[-1]))
        play_one(table, "normal")
    assert met >= {do.Place, do.Move, do.Fight, do.Throw, do.Hide, do.AddEvent, do.Activate}


async def test_the_odds_come_before_the_choice_and_each_die_after_it(tmp_path):
    table = about_to_attack()
    async with running(make_app(tmp_path, table), (120, 40)) as user:
        attack, seq = user.screen.plan.attack, table.seq
        text = await user.sees()
        assert f"wound {combat.chance(attack):.0%}" in text
        assert "their Dodge" in text
        await user.press("enter")
        await user.turn()
        while user.screen.scene.attack:
            await user.press("space")
            await user.turn()
        events = [event for entry in table.timeline.entries[seq:] for event in entry.events]
        rolled = next(event.attack for event in events if isinstance(event, ev.AttackRolled))
        await user.press("g")
        faces = "".join(f"[{face}]" for face in rolled.attack.faces)
        assert f"{faces}{rolled.attack.modifiers[0].amount:+}" in await user.sees()


async def test_pointing_previews_a_move_and_a_click_makes_it(tmp_path):
    table = play_until(new_table(), asked("moving"))
    async with running(make_app(tmp_path, table)) as user:
        figure, spot = user.screen.scene.active, await user.find("∙")
        await user.pilot.hover(offset=spot)
        cell = user.screen.cursor
        assert f"{figure.name}: walk " in await user.sees()
        seq = table.seq
        await user.pilot.click(offset=spot)
        assert table.timeline.entries[seq].command == do.Move(cell)


async def test_a_refusal_names_its_rule(tmp_path):
    table = play_until(new_table(), asked("moving"))
    async with running(make_app(tmp_path, table)) as user:
        seq = table.seq
        await user.press(*["up"] * 17, *["left"] * 28, "enter")
        assert "Nobody can stand there. (Rule: Terrain)" in await user.sees()
        assert table.seq == seq


async def test_the_order_screen_gives_each_cards_chance_of_being_next(tmp_path):
    async with running(make_app(tmp_path, about_to_attack()), (120, 40)) as user:
        scene = user.screen.scene
        left = len(scene.deck) + len(scene.added)
        await user.press("o")
        text = await user.sees()
        assert text.count(f"next: {1 / left:.0%}") == left
        assert all(card.name in text for card in scene.drawn)


async def test_a_large_map_scrolls_with_the_cursor_and_has_a_minimap(tmp_path):
    table = play_until(new_table(seats="human" + ",normal" * 5), asked("setup"))
    async with running(make_app(tmp_path, table)) as user:
        field = user.screen.field
        for keys, corner in ((("up", "left"), 0), (("down", "right"), 35)):
            await user.press(*keys * 36)
            assert all(corner in span for span in field.window)
        await user.press("m")
        assert "▒▒" in "".join(line[58:] for line in (await user.lines())[2:])


async def test_a_name_that_looks_like_markup_stays_text(tmp_path):
    gang = Gang(name="[/b][@click=quit]漢字", leader="Don", cards=("Don",))
    async with running(make_app(tmp_path, new_table(gangs=[gang])), (120, 40)) as user:
        assert gang.name in (await user.lines())[0]


@pytest.mark.parametrize(
    ("size", "keys", "shows"),
    [((80, 24), [], "take out"), ((120, 40), [], "take out"), ((80, 24), ["o"], "Still to come")],
    ids=["small", "large", "order"],
)
def test_the_table_looks_right(snap_compare, tmp_path, size, keys, shows):
    async def look(pilot):
        user = User(pilot)
        await user.settle()
        await user.press(*keys)
        assert shows in await user.sees()

    assert snap_compare(make_app(tmp_path, about_to_attack()), terminal_size=size, run_before=look)
