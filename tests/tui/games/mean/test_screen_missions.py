"""Objectives and traits, as the screen offers and tells them."""

import pytest

from tests.rules.mean.sketch import Dice, Sketch
from tests.tui.driving import make_app, new_table, running
from tests.tui.games.mean.seating import panel, point, seated
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.events import InitiativeRolled
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member
from turfwar_themes.glyphs import glyph_set
from turfwar_tui.drawing.lines import plain
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import narrate
from turfwar_tui.games.mean.order import cards
from turfwar_tui.games.mean.roster import roster


def told(game):
    return [plain(line) for line in narrate(Naming(game.scene, glyph_set("ascii").marks), game.events)]


async def test_a_small_screen_shows_the_whole_briefing_and_the_roles_during_set_up(tmp_path):
    table = new_table("mean", options={"mission": "siege"})
    async with running(make_app(tmp_path, table)) as user:
        await user.turn()
        mission = user.screen.scene.setup.staged.mission
        assert f"Neon Saints defend. {mission.briefing}" in panel(user, "sidebar")


@pytest.mark.parametrize("mission", GAME.kit().missions, ids=lambda mission: mission.id)
def test_the_whole_briefing_fits_beside_the_cards_of_a_large_screen(mission):
    scene = GAME.start(make_setup(GAME, 2, options={"mission": mission.id}), Dice()).state
    naming = Naming(scene, glyph_set("ascii").marks)
    rows = cards(naming, InitiativeRolled(((0, 6, 6), (1, 1, 1)), (0, 1)), 120)
    assert " ".join(" ".join(plain(row)[71:].split()) for row in rows).strip().endswith(mission.briefing)


async def test_enter_alone_fetches_loot_and_brings_it_in(tmp_path):
    async with seated(tmp_path, Sketch("1..A.._#P", mission="smash")) as (user, table):
        assert "and pick up a cash box?" in panel(user, "prompt")
        await user.press("enter")
        assert "and deliver a cash box (+4)?" in panel(user, "prompt")
        await user.press("enter")
        assert table.timeline.state.scores == (4, 0)


async def test_the_prompt_says_when_a_move_reaches_or_leaves_a_place_that_counts(tmp_path):
    sketch = Sketch("..^^\nA.H#\n####\n...P", mission="rooftops", turns=2)
    async with seated(tmp_path, sketch) as (user, _):
        assert "climb up the ladder and reach the roofs?" in panel(user, "prompt")
    async with seated(tmp_path, Sketch("^A\nH#\n.#\n#P", mission="rooftops", turns=2, A="on=^")) as (user, _):
        await point(user, 0, 1)
        assert "and leave the roofs?" in panel(user, "prompt")


async def test_the_side_panel_says_from_which_turn_an_objective_scores(tmp_path):
    async with seated(tmp_path, Sketch("A.H^#P", mission="rooftops")) as (user, _):
        await point(user, 3, 0)
        assert "6 a turn, from turn 3" in panel(user, "sidebar")
    async with seated(tmp_path, Sketch("A.=#P", mission="colours")) as (user, _):
        assert "2 a turn to whoever has it, from turn 2" in panel(user, "sidebar")


@pytest.mark.parametrize(("mission", "stays"), [("rumble", False), ("rooftops", True)])
def test_the_first_offer_keeps_a_figure_on_the_place_that_it_holds(mission, stays):
    game = Sketch("AH" + "." * 20 + "P", mission=mission, A="boss on=^")
    assert (Activation(game.scene, game["A"]).plans()[0].deed == "ready") == stays


def test_the_log_names_a_trait_in_the_sum_and_keeps_the_harm_beside_its_blow():
    game = Sketch("A..P", A="+pitcher +roof_rat on=^").throw("P", 1, 2)
    assert (
        told(game)[0]
        == "A throws at P: [1]+2+1 Pitcher+2 Roof Rat = 6 against [2]+2 = 4. Beaten. P takes 1 wound."
    )
    assert not any("picks up" in line for line in told(game))
    blow, snatch = told(Sketch("A=P", mission="colours").move(1).melee("P", 3, 4))
    assert (blow.endswith("Beaten. A takes 1 wound."), snatch) == (True, "P snatches the jacket from A.")


async def test_the_roster_and_the_prompt_say_who_has_the_loot(tmp_path):
    sketch = Sketch("A=P", mission="colours").move(1).melee("P", 3, 4).end_phase().end_phase(6, 6, 1, 1, 1)
    async with seated(tmp_path, sketch) as (user, _):
        assert f"P Punk 2 {user.screen.look.marks['loot'][0]}" in panel(user, "sidebar")
        await point(user, 2, 0)
        assert "fight P for the jacket?" in panel(user, "prompt")


async def test_the_log_opens_by_naming_the_marked_figure(tmp_path):
    async with running(make_app(tmp_path, new_table("mean", options={"mission": "snitch"}))) as user:
        await user.turn()
        assert "Flicker is the snitch." in panel(user, "story")


def test_new_loot_is_told_with_its_place():
    game = Sketch("1A_#P", mission="smash").move(2).move(0).end_phase().end_phase()
    assert "At the interiors, a cash box turns up again." in told(game)


def test_pointing_at_an_enemy_behind_a_door_opens_it():
    game = Sketch("A.DP", A="actions=2")
    turn = Activation(game.scene, game["A"])
    assert turn.at(3).commands == (do.Move(1), do.Open(2))
    assert turn.at(3) in turn.plans()


def test_pointing_at_a_far_window_heads_for_it():
    game = Sketch(f"A{'.' * 12}W.#P", A="actions=1")
    assert Activation(game.scene, game["A"]).at(13).commands == (do.Move(9),)


def test_the_log_says_who_rallied_a_gang():
    game = Sketch("AP.Q", A="boss", P="boss wounds=5", Q="+old_hand").melee("P", 6, 1).end_phase(2)
    assert "Morale, rallied by Q: Q [2] for 2+." in told(game)


def test_a_gang_at_a_glance_shows_its_traits():
    gang = Gang(name="G", figures=(Member("Ace", "boss", "club", ("old hand", "pitcher")),))
    assert plain(roster(gang, GAME.kit(), 40)[-1]).strip() == "Old Hand, Pitcher"
