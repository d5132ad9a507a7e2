from random import Random

import pytest
from msgspec.structs import replace

from tests.tui.driving import make_app, running
from turfwar_rules.content.streets import street_at
from turfwar_rules.core.errors import Refusal
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.table_form import TableForm


class Form(TableForm):
    def __init__(self, folder, game="mean"):
        profile = Profile.local(folder)
        super().__init__(profile, TablePlan(profile.library, game))

    def step(self, label, by=1):
        next(item for item in self.items() if item.label == label).step(by)
        return self.plan.map().name

    def play(self, mission):
        self.plan.choose_mission(next(each for each in self.plan.kit.missions if each.id == mission))


def test_the_map_follows_the_number_of_players_until_one_is_chosen(tmp_path):
    form = Form(tmp_path)
    assert [form.step("Players", by) for by in (1, 1, -1, -1)] == [
        "Three Points", "Four Ways", "Three Points", "Mercer Street"
    ]  # fmt: skip
    assert form.step("Map", 5) == form.step("Players") == "Six Corners"


def test_a_generated_street_is_drawn_again_for_another_number_or_more_players(tmp_path):
    form = Form(tmp_path)
    form.step("Map", -1)
    first = form.plan.map()
    form.step("  street")
    assert form.plan.map() != first
    form.step("  street", -1)
    assert form.plan.setup().map == first
    form.step("Players", 2)
    assert form.plan.setup().map.gangs == 4


def test_a_mission_brings_its_length_which_can_then_be_changed(tmp_path):
    form = Form(tmp_path)
    form.play("siege")
    assert form.plan.setup().turns == form.plan.mission.turns != 8
    form.plan.options["turns"] = 12
    assert form.plan.setup().turns == 12
    form.play("rumble")
    assert form.plan.setup().turns == 8


def test_lots_are_drawn_for_the_defender_unless_one_is_named(tmp_path):
    form = Form(tmp_path)
    form.play("siege")
    assert {form.plan.setup().layout.defender for _ in range(40)} == {0, 1}
    for seat in (0, 1):
        form.step("  defender")
        assert {form.plan.setup().layout.defender for _ in range(10)} == {seat}


def test_a_map_that_cannot_host_the_mission_says_why(tmp_path):
    form = Form(tmp_path)
    form.play("rooftops")
    form.plan.choose_map(replace(form.plan.street, plan=form.plan.street.plan.replace("H", ",")))
    assert form.plan.obstacle() == "Mercer Street cannot host Up on the Roof: it has no roof with a ladder."
    with pytest.raises(Refusal, match="no roof with a ladder"):
        form.plan.open("ann")


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_quick_fight_varies_its_mission_gangs_and_street(tmp_path, game):
    fights = []
    for seed in range(6):
        plan = Form(tmp_path, game).plan
        plan.surprise(Random(seed))
        assert plan.open("ann").header.setup.mission == plan.mission.id
        fights.append((plan.mission, plan.gangs[0], plan.street))
    assert all(len(set(choices)) >= 3 for choices in zip(*fights, strict=True))


def test_a_shared_table_offers_the_openers_missions_but_not_their_cards(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "own.toml").write_text(
        '[[missions]]\ngame = "mean"\ntitle = "Scrap"\nbriefing = "Fight."\nturns = 3\n'
    )
    plan = SharedPlan(Profile.local(tmp_path).library, "ann", "mean")
    plan.choose_mission(plan.kit.missions[-1])
    assert (plan.setup().mission, plan.setup().turns, plan.uses_own_cards) == ("scrap", 3, False)


async def test_new_game_briefs_a_mission_and_starts_it_on_the_street_that_it_shows(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("New game")
        plan = user.screen.form.plan
        await user.press("down", "down", "right")
        assert " ".join(plan.mission.briefing.split()[:3]) in await user.sees()
        await user.press("down", "left")
        street = street_at(plan.address)
        assert street.name in await user.sees()
        assert "objectives" in await user.sees()
        await user.press("enter")
        await user.turn()
        assert (user.screen.scene.setup.map, user.screen.scene.setup.mission) == (street, plan.mission.id)


async def test_new_game_says_that_a_mission_is_for_fewer_gangs(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("New game")
        plan = user.screen.form.plan
        await user.press("down", "right", "down")
        while plan.mission.seats[1] > 2:
            await user.press("right")
        assert f"! {plan.mission.title} is for 2 gangs" in await user.sees()
