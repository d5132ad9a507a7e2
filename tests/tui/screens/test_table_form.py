from turfwar_rules.host.plan import TablePlan
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.table_form import TableForm


def test_the_map_follows_the_number_of_players_until_one_is_chosen(tmp_path):
    profile = Profile.local(tmp_path)
    form = TableForm(profile, TablePlan(profile.library, "mean"))

    def step(label, by):
        next(item for item in form.items() if item.label == label).step(by)
        return form.plan.street.name

    assert [step("Players", by) for by in (1, 1, -1, -1)] == [
        "Three Points", "Four Ways", "Three Points", "Mercer Street"
    ]  # fmt: skip
    step("Map", 4)
    assert step("Players", 1) == "Six Corners"
