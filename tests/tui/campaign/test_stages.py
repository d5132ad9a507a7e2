"""The city, the gang and the crew."""

from msgspec.structs import replace

from tests.rules.campaign.seasons import alter, season
from tests.rules.campaign.stage import give, next_night, order, report, staged
from tests.tui.campaign.campaigning import DUEL, app_at, app_with, opened, scene_of
from turfwar_rules.campaign import crews
from turfwar_rules.campaign.city import DOWNTOWN
from turfwar_rules.campaign.dusk import doctor_price, recruit_price
from turfwar_rules.campaign.fights import Order
from turfwar_rules.campaign.odds import chances
from turfwar_rules.campaign.previews import preview
from turfwar_tui.campaign.naming import letters
from turfwar_tui.campaign.orders import terms
from turfwar_tui.drawing.lines import percent, plain

TWO_HUMANS = ("human", "human")


def change_gang(user, **changes):
    played = user.screen.live._season
    first, *others = played.scene.gangs
    alter(played, gangs=(replace(first, **changes), *others))


async def test_an_order_shows_its_mission_and_chance_and_a_refusal_says_why(tmp_path):
    async with opened(app_with(tmp_path, season())) as user:
        seen = preview(scene_of(user), 0, Order("take", user.screen.stage.cursor))
        chance = chances(scene_of(user), seen.fight)[0]
        (row,) = (line for line in await user.lines() if "enter Take" in line)
        assert all(part in row for part in (seen.mission.title, percent(chance), f"+{seen.gain} rep"))
        assert "could come too" in await user.sees()
        await user.click("DOWNTOWN")
        assert user.screen.stage.cursor == DOWNTOWN
        await user.press("enter")
        assert "closed until the last night" in (await user.lines())[-2]
        assert scene_of(user).waiting == (0,)
        await user.press("?")
        assert "The campaign" in await user.sees()


def test_an_order_that_is_expected_is_marked_and_a_narrow_row_drops_a_whole_stake():
    played = staged()
    give(played, 1, 2)
    give(played, 0, 3)
    order(played, a=Order("take", 11))
    report(played)
    next_night(played)
    wide, narrow = (plain(terms(played.scene, 0, Order("take", 2), width)) for width in (70, 60))
    assert wide.endswith("%! +10 rep a dawn, GOLD 2+3+4, they lose 1")
    assert narrow.endswith("%! +10 rep a dawn, GOLD 2+3+4")


async def test_the_last_night_says_what_downtown_would_win(tmp_path):
    async with opened(app_at(tmp_path, 2, "dusk", kinds=DUEL, nights=2)) as user:
        await user.press("escape")
        rival = scene_of(user).gangs[1].rep
        for lead, saying in ((5, "You lead"), (-2, "the city is yours"), (-50, "rep short of first")):
            change_gang(user, rep=rival + lead)
            await user.press("left")
            assert saying in await user.sees()


async def test_the_mouse_gives_an_order_only_after_asking(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=TWO_HUMANS))) as user:
        await user.click("Pass the keyboard")
        block = user.screen.stage.cursor
        await user.click("▼▼")
        assert scene_of(user).waiting == (0, 1)
        await user.click("Take  ")
        assert user.screen.live.view(0).order == Order("take", block)


async def test_dusk_takes_an_advance_a_doctor_and_one_recruit(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=DUEL))) as user:
        scene = scene_of(user)
        leader, second, *rest = scene.gangs[0].fighters
        choices = tuple(scene.setup.rules.learnable(second)[:2])
        hurt = replace(second, choices=choices, health="hurt")
        change_gang(user, cash=90, fighters=(leader, hurt, *rest))
        await user.press("g", "enter")
        assert f"What has {second.name} learnt?" in await user.sees()
        await user.press("down", "enter", "d", "tab", "down", "enter", "enter")
        gang, recruit = scene_of(user).gangs[0], scene.gangs[0].recruits[1]
        assert choices[1] in gang.fighter(second.id).traits
        assert gang.fighter(second.id).health == "fit"
        assert gang.members[-1].id == recruit.id
        assert gang.cash == 90 - doctor_price(hurt) - recruit_price(scene, recruit)


async def test_nothing_can_be_done_to_a_rival_gang(tmp_path):
    async with opened(app_at(tmp_path, 3, "dusk", kinds=DUEL)) as user:
        before = scene_of(user)
        await user.press("right", "down", "enter", "x", "d")
        shown = await user.sees()
        assert before.gangs[1].name in shown
        assert "For hire" not in shown
        assert scene_of(user) == before


async def test_the_chosen_crew_is_the_one_that_goes_and_an_acting_leader_can_be_named(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=DUEL))) as user:
        await user.press("enter")
        scene = scene_of(user)
        fight = next(each for each in scene.crews_owed(0) if each.sides[each.place_of(0)].aim == "take")
        leader, _, third, *_ = scene.gangs[0].members
        await user.press("c", "space", "down", "down", "L", "enter", "b")
        crew = [each.id for each in crews.side_of(scene_of(user).tonight.fights[fight.number], 0).crew]
        assert crew[0] == third.id
        assert set(crew) == set(crews.suggested(scene, fight, 0)) - {leader.id}


def test_gangs_of_alike_names_get_different_letters():
    played = season()
    names = ("The Kings", "Kings", "漢字", "K")
    gangs = tuple(replace(gang, name=name) for gang, name in zip(played.scene.gangs, names, strict=True))
    assert letters(replace(played.scene, gangs=gangs)) == ["K", "I", "1", "2"]
