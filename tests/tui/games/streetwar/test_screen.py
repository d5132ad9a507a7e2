"""Experience: Streetwar, played by keys and by mouse."""

import re

import pytest

from tests.rules.streetwar.city import BLOCK, CARD, GRIDLOCK, row
from tests.tui.driving import User, make_app, new_table, running
from tests.tui.games.streetwar.seating import reads, seated, sit, table_at
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.table.audit import audit
from turfwar_tui.play.handover import Handover
from turfwar_tui.play.summary import Summary

MIDGAME = ". . . . .  . r3 r5 . x1  . (p7) # b2 .  . . g1", "r4 s2 b5 p3 t6", "g5 g6 g7 t7 b7"
FULL = GRIDLOCK.replace("b1", "(b1)").replace("g1", "(g1)")


def scene_of(table):
    return table.timeline.state.scene


async def test_a_whole_game_by_keys_with_a_break_in_the_middle(tmp_path):
    async def play(user, until):
        while await user.turn() or not until():
            await user.press("c" if user.screen.choices.combos else "tab", "enter")
            if user.screen.question == "placing" and not user.screen.choice:
                await user.press("space", "space")

    async with running(make_app(tmp_path, new_table("streetwar", "human,easy"))) as user:
        await user.turn()
        await user.press("m")
        await play(user, lambda: user.screen.scene.round == 3)
        left_at = user.screen.view
    async with running(make_app(tmp_path)) as user:
        assert "Continue" in await user.sees()
        await user.press("enter")
        game = user.screen
        assert game.view == left_at
        await play(user, lambda: isinstance(user.screen, Summary))
        text = await user.sees()
        assert all(words in text for words in ("Best combo", "Rarest draw", "points, par"))
        assert ".." not in text
        assert audit(game.mode.record(), "the game").pending == game.now.pending
        assert max(game.now.pending.scores) >= 100
        assert min(game.now.pending.scores) > 0
        await user.press("w", "]", "shift+tab")
        assert "everything shown" in await user.sees()


async def test_the_preview_gives_the_effect_and_the_score_that_follow(tmp_path):
    table = table_at(*MIDGAME)
    async with seated(tmp_path, table) as user:
        await user.press("4")
        assert await reads(user, "prompt") == "You: place RED 4 on D2?"
        preview = await reads(user, "sidebar")
        assert "You then burn 2 live cards" in preview
        assert "RED 3+5+4 12 EXXTA on E2 x2 A combo worth 24" in preview
        assert (await reads(user, "city")).count("combo 12") == 3
        await user.press("enter", "enter", "enter")
        assert "A combo worth 24 is ready" in await reads(user, "prompt")
        assert (await reads(user, "city")).count("★") == 8
        await user.press("c", "tab")
        assert "You score 12" in await reads(user, "sidebar")
        await user.press("c", "enter")
        assert scene_of(table).scores == (24, 0)
        assert "You scored a combo: RED 3+5+4 x2 = 24!" in await reads(user, "sidebar")


async def test_the_preview_promises_no_combo_that_cannot_be_scored(tmp_path):
    async with seated(tmp_path, table_at(row("r1 r2 . . b1"), "r3 t1")) as user:
        await user.click("·")
        assert "That must break into the combo." in await reads(user, "sidebar")
        assert "combo" not in await reads(user, "city")
        assert "passed" not in await reads(user, "sidebar")
    async with seated(tmp_path, table_at(row("p1 p2 p3 t1 t2"), "t3 t4")) as user:
        await user.press("c", "enter")
        assert "This leaves a combo for the next player." in await reads(user, "sidebar")


async def test_ending_a_turn_with_a_combo_unburnt_asks_once(tmp_path):
    table = table_at(row("p1 p2 p3"), "t1 t2")
    async with seated(tmp_path, table) as user:
        await user.press("space")
        assert "A combo worth 6 is waiting" in await reads(user, "prompt")
        assert table.pending.seat == 0
        await user.press("space")
        assert (table.pending.seat, scene_of(table).scores) == (1, (0, 0))


async def test_a_turn_by_mouse_alone(tmp_path):
    table = table_at("(b1) (p6) p7", "p5 t1 t2")
    async with seated(tmp_path, table) as user:
        await user.click("TEAL 2")
        assert "place TEAL 2" in await reads(user, "prompt")
        await user.click("PINK 5")
        for spot in ("place?", "blue 1", "pink 6", "pink 6", "PINK 7", "PINK 7", "end turn"):
            await user.click(spot)
        assert (table.pending.seat, scene_of(table).scores) == (1, (18, 0))


async def test_any_card_can_be_read_and_a_refusal_names_its_rule(tmp_path):
    table = table_at(*MIDGAME)
    async with seated(tmp_path, table) as user:
        await user.click("pink 7")
        assert "PINK 7 p7 Turn one burnt card face up again. On B3, burnt." in await reads(user, "sidebar")
        await user.press("enter")
        assert "That block is taken" in await reads(user, "prompt")
        await user.press("right")
        assert "The deck, 32 cards" in await reads(user, "sidebar")
        for key, rule in (("c", "Combos"), ("x", "A full city")):
            await user.press(key)
            assert f"(Rule: {rule})" in await reads(user, "prompt")
        assert table.seq == 1


async def test_a_swap_picks_the_card_taken_and_undo_stops_at_a_draw(tmp_path):
    table = table_at(*MIDGAME)
    async with seated(tmp_path, table) as user:
        await user.press("2")
        await user.click("BLUE 2")
        assert await reads(user, "prompt") == "You: swap GREEN 2 for BLUE 2 on D3?"
        await user.press("enter", "u")
        assert scene_of(table).card_on(BLOCK["D3"]).name == "b2"
        await user.press("2")
        await user.click("BLUE 2")
        await user.press("enter")
        assert "BLUE 2 b2 Draws 1 card, to a full hand." in await reads(user, "sidebar")
        await user.press("enter", "u")
        assert "a card was drawn" in await reads(user, "prompt")


async def test_a_full_city_is_cleared_when_the_player_chooses(tmp_path):
    table = table_at(FULL, "t1 t2")
    async with seated(tmp_path, table) as user:
        assert "Clear its burnt cards now?" in await reads(user, "prompt")
        await user.press("x")
        assert "2 burnt cards went back into the deck" in await reads(user, "sidebar")
        assert "place TEAL 1" in await reads(user, "prompt")


async def test_gridlock_is_announced_before_it_empties_the_city(tmp_path):
    async with seated(tmp_path, table_at(GRIDLOCK, "s1 t1")) as user:
        assert "Gridlock: unless a swap makes a combo" in await reads(user, "prompt")
        await user.press("space")
        assert "Gridlock! The whole city went back into the deck." in await reads(user, "sidebar")


async def test_limited_shows_which_effects_are_spent_and_a_hint_can_be_played(tmp_path):
    table = table_at("", "g1 g2 t1 t2 t3", limited=True)
    async with seated(tmp_path, table) as user:
        await user.press("i")
        await user.turn()
        assert "it scores 5 now" in await reads(user, "prompt")
        await user.press("i")
        assert scene_of(table).scores == (5, 0)
        assert "spent" in await reads(user, "hand")
        assert "No effect: Limited" in await reads(user, "sidebar")


async def test_one_keyboard_never_shows_a_hand_to_the_wrong_player(tmp_path):
    table = table_at("", "b1 t4 t5", "p4 p5 p6 p7 p1", "r7", seats="human,human,normal")
    async with seated(tmp_path, table) as user:

        async def on_show(*labels):
            text = re.sub(r"[A-Z]+:\d+", "", await user.sees())  # Less the count of unseen cards.
            return [label for label in labels if label in text]

        assert isinstance(user.screen, Handover)
        assert await on_show("TEAL 4", "PINK 4") == []
        await user.press("enter")
        assert await on_show("TEAL 4", "PINK 4") == ["TEAL 4"]
        await user.press("enter", "space")
        first_hand = [table.header.setup.cards[card].label for card in table.timeline.state.hands[0]]
        assert "Pass the keyboard to Player 2" in await user.sees()
        assert await on_show(*first_hand, "Drew 2 cards") == ["Drew 2 cards"]
        await user.press("enter", "g")
        assert await on_show(*first_hand, "Drew 2 cards") == ["Drew 2 cards"]
        await user.press("escape")
        assert await on_show(*first_hand, "PINK 4") == ["PINK 4"]
        await user.press("space")
        assert await on_show(*first_hand, "PINK 4", "RED 7", "Now playing") == ["Now playing"]


async def test_an_opponent_is_shown_card_by_card_without_what_they_drew(tmp_path):
    (tmp_path / "settings.toml").write_text('pace = "slow"\n')
    table = table_at("", "t1 t2 t3 t4 t5", "b7 g7 g6")
    async with seated(tmp_path, table) as user:
        await user.press("space")
        for card, block in (("b7", "C2"), ("g7", "B2")):
            table.seat(1).submit(do.Place(CARD[card], BLOCK[block]), table.seq)
        city, shown = user.screen.query_one("#city"), []
        await user.until(lambda: shown.append(city.text) or "BLUE 7" in city.text)
        assert "GOLD 7" not in shown[-1]
        await user.press("z")
        assert (await reads(user, "city")).count("•") == 2
        assert "GOLD 7 g7" in await reads(user, "sidebar")
        told = "Vic put BLUE 7 on C2. Drew 2 cards. Vic put GOLD 7 on B2. It scored 4."
        assert (await reads(user, "sidebar")).endswith(told)


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (96, 35), (200, 24), (80, 60)], ids=str)
async def test_four_players_with_every_alternate_fit_in_ascii(tmp_path, size):
    options = {"neighborhood": True, "limited": True, "freedom": True, "target": 300}
    table = table_at(*MIDGAME, "", "", seats="human,easy,normal,hard", **options)
    async with seated(tmp_path, table, size, ascii_only=True) as user:
        await user.press("4")
        text = await user.sees()
        assert text.isascii()
        for words in ("Neighborhood", "Freedom", "First to 300", "A combo worth", "Anywhere", "end turn"):
            assert words in text


@pytest.mark.parametrize(
    ("size", "display"),
    [((80, 24), {}), ((120, 40), {}), ((200, 60), {}), ((80, 24), {"ascii_only": True, "no_colour": True})],
    ids=["small", "large", "huge", "plain"],
)
def test_the_table_looks_right(snap_compare, tmp_path, size, display):
    async def pick_a_card(pilot):
        user, table = User(pilot), table_at(*MIDGAME, scores=(62, 71))
        sit(pilot.app, table)
        await user.press("4")
        assert user.screen.choice.command in GAME.legal(user.screen.view)
        assert "place RED 4 on D2?" in await user.sees()

    assert snap_compare(make_app(tmp_path, **display), terminal_size=size, run_before=pick_a_card)
