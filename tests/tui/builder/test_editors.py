from msgspec.structs import replace
from rich.cells import cell_len

from tests.rules.content.samples import CARDS, MEAN, WILD, put
from tests.tui.builder.building import ODD, OPEN_FIRST, add, builder_app, building, kept
from tests.tui.driving import running
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.library import Library
from turfwar_rules.core.text import find_named
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.effects import Mood
from turfwar_rules.wild.traits import named
from turfwar_tui.builder.editor import Editor
from turfwar_tui.play.screen import GameScreen


async def test_a_gang_is_built_by_keys_and_then_played(tmp_path):
    app = builder_app(tmp_path)
    async with running(app) as user:
        await user.click("Gang builder")
        await user.press("enter")
        await add(user, "don", "goths")
        assert "add any goth personality" in " ".join((await user.sees()).split())
        await user.press("p")
        assert "is not legal yet" in await user.sees()
        await user.press("enter", "x", "r")
        await user.type("Mine")
        await user.press("enter")
        await add(user, "maggie", "cheap")
        assert "1 of 2 free" in await user.sees()
        await user.press("$")
        await user.type("150")
        await user.press("enter", "f", "u", "U")
        (gang,) = kept(app)
        assert (gang.name, gang.leader, gang.cards[:2]) == ("Mine", "Don", ("Don", "Maggie"))
        assert len(gang.cards) > 3
        await user.press("p")
        shown = await user.sees()
        assert all(words in shown for words in ("Mission", "Mine", "normal bot"))
        assert user.screen.menu.current.label == "Mission"
        await user.press("enter")
        assert isinstance(user.screen, GameScreen)
        (saved,) = app.profile.store.games()
        setup = app.profile.store.resume(saved.id).header.setup
        assert (setup.points, tuple(card.name for card in setup.crews[0].cards)) == (150, gang.cards)
        assert setup.crews[1].points > 140
        app.leave_game()
        await user.until(lambda: isinstance(user.screen, Editor))


async def test_a_gang_is_built_with_the_mouse_alone(tmp_path):
    app = builder_app(tmp_path)
    async with building(app) as user:
        for text in ("New Wild", "Don", "Maggie", "? more", "Make leader"):
            await user.click(text)
        assert (kept(app)[0].leader, kept(app)[0].cards) == ("Maggie", ("Don", "Maggie"))
        for text in ("Maggie ★ leader", "Remove it"):
            await user.click(text)
        assert (kept(app)[0].leader, kept(app)[0].cards) == ("", ("Don",))


async def test_figures_are_hired_named_ranked_and_armed(tmp_path):
    app = builder_app(tmp_path)
    async with building(app) as user:
        await user.press("down", "enter", "enter", "w", "n")
        await user.type(ODD)
        await user.press("enter", "enter")
        assert "exactly 1 Boss, and this has 2" in await user.sees()
        hired = kept(app)[0].figures[1].name
        await user.press("a", "s")
        await user.click("Fists")
        first, second = kept(app)[0].figures
        assert (first.name, first.rank, first.weapon) == (ODD, "boss", "blade")
        assert (second.rank, second.weapon) == ("warchief", "fists")
        assert second.name != hired
        await user.press("x")
        assert kept(app)[0].figures == (first,)


async def test_odd_names_show_literally_and_stay_aligned(tmp_path):
    gang = replace(WILD, name=ODD, cards=("Don", ODD, "東" * 40))
    async with building(builder_app(tmp_path, gang, ascii_only=True, no_colour=True)) as user:
        await user.press(*OPEN_FIRST)
        lines = await user.lines()
        assert sum(ODD in line for line in lines) == 3
        assert {cell_len(line[: line.rindex("?")]) for line in lines[3:12] if "?" in line} == {77}


async def test_a_renamed_card_is_shown_and_swapped_and_the_file_waits_for_that(tmp_path):
    pack = '[wild]\nremove = []\n[[wild.cards]]\nname = "{}"\nkind = "event"\ncost = 5\n'
    pack += 'effect = {{type = "heal", amount = 9}}'
    app = builder_app(tmp_path, replace(WILD, events=("Old",)), files={"packs/p.toml": pack.format("Old")})
    put(app.profile.library, "packs/p.toml", pack.format("Newer"))
    before = app.profile.library.saved.gangs()
    async with building(app) as user:
        await user.press(*OPEN_FIRST, "tab", "up")
        assert "~ Old has been renamed Newer." in await user.sees()
        assert app.profile.library.saved.gangs() == before
        await user.press("enter", "enter")
        assert kept(app)[0].events == ("Newer",)
        assert "This list is legal." in await user.sees()


async def test_the_form_changes_a_card_and_enters_another(tmp_path):
    app = builder_app(tmp_path, WILD)
    async with building(app) as user:
        await user.press(*OPEN_FIRST, "c", "down", "down", "down", "9", "8", "right", "s")
        assert "Don cost 20 points, and now costs 99." in await user.sees()
        await user.press("n", "right", "s")
        assert "Name: it is empty." in await user.sees()
        await user.press("enter", "down", "enter")
        await user.type("Fog")
        await user.press("enter", "down", "5", "down", "right", "down", "down", "left", "left", "left", "s")
        fog = find_named("Fog", Library(tmp_path).cards("wild"))
        assert fog == EventCard("Fog", 5, Mood("dodge", -1, "all"), ("draw",))
        await user.press("enter")
        assert kept(app)[0].events[-1] == "Fog"


async def test_an_edit_made_elsewhere_is_never_overwritten(tmp_path):
    app = builder_app(tmp_path, MEAN)
    async with building(app) as user:
        await user.press(*OPEN_FIRST)
        other = Library(tmp_path).saved
        other.save(other.gangs()[0], replace(MEAN, points=7))
        await user.press("w")
        assert "This gang was open twice" in await user.sees()
        assert [(gang.points, gang.figures[0].weapon) for gang in kept(app)] == [(7, "chain"), (120, "fists")]


async def test_a_change_that_cannot_be_saved_says_so_and_holds_the_way_out(tmp_path):
    app = builder_app(tmp_path)
    app.profile.library = Library(tmp_path, max_gangs=0)
    async with building(app) as user:
        await user.press("enter", "enter")
        assert "Not saved: You can keep 0 gangs here" in await user.sees()
        await user.press("escape")
        assert "This gang is not saved" in await user.sees()


async def test_a_figure_buys_and_drops_traits(tmp_path):
    app = builder_app(tmp_path, MEAN)
    first, second = (find_named(name, CARDS("mean")) for name in ("Ambusher", "Berserker"))
    async with building(app) as user:
        await user.press(*OPEN_FIRST, "b")
        assert first.text[:60] in await user.sees()
        await user.press("enter", "down", "enter", "up", "x", "x")
        assert kept(app)[0].figures[0].traits == ("berserker",)
        # The cursor passes over the row of traits, to the next figure.
        await user.press("tab", "down", "b", "down", "enter")
        assert [member.traits for member in kept(app)[0].figures] == [("berserker",), ("berserker",), ()]
        assert f"{verdict_on(MEAN, CARDS('mean')).points + 2 * second.cost}/120" in await user.sees()


async def test_a_trait_added_in_the_card_form_raises_the_cards_cost(tmp_path):
    app = builder_app(tmp_path, WILD)
    don, shove = find_named("Don", CARDS("wild")), named("Shove")
    async with building(app) as user:
        await user.press(*OPEN_FIRST, "c")
        for text in ("Traits", "Shove"):
            await user.click(text)
        await user.press("escape", "s")
        changed = find_named("Don", app.profile.library.cards("wild"))
        assert changed == replace(don, cost=don.cost + shove.cost, traits=(*don.traits, shove))
        assert '"Shove"' in (tmp_path / "packs" / "my-cards.toml").read_text()
