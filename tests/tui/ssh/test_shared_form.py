"""A shared table's mission and street, as a guest sees them."""

from tests.tui.ssh.visiting import join, open_table


async def test_a_guest_reads_the_briefing_and_plays_on_the_openers_street(door):
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    code = await open_table(ana, *["down"] * 6, "right", "down", "left")
    plan = door.app("ana").screen.form.plan
    mission, street = plan.mission, plan.street
    await join(bo, code)
    await bo.sees(mission.title, "New: Night market")
    bo.press(*["up"] * 9)
    await bo.sees(" ".join(mission.briefing.split()[:3]))
    bo.press("enter")
    await ana.sees("agreed")
    ana.press("enter")
    await bo.sees("? help")
    (live,) = door.live_tables.values()
    assert (live.table.header.setup.mission, live.table.header.setup.map) == (mission.id, street)
