from turfwar_rules.storage.progress import DAILY, LADDER, Progress


async def test_each_visitor_has_their_own_ladder_and_the_rival_plays_in_the_workers(door):
    ana = await door.visit("ana")
    await ana.choose("Ladder")
    await ana.sees("0 of 12 beaten")
    ana.press("left", "enter")
    await ana.sees('Vic: "')
    (live,) = door.live_tables.values()
    await ana.sees("keep")
    ana.press("enter")
    await ana.sees("Round 1")
    live.table.concede(1)
    await ana.sees("r the ladder")
    ana.press("r")
    await ana.sees("1 of 12 beaten")
    bo = await door.visit("bo")
    await bo.choose("Ladder")
    await bo.sees("0 of 12 beaten")
    assert len(Progress(door.server.lobby.store, door.owner("ana")).attempts(LADDER)) == 1


async def test_two_visitors_get_the_same_daily_fight_at_tables_of_their_own(door):
    for name in ("ana", "bo"):
        screen = await door.visit(name)
        await screen.choose("Daily fight")
        await screen.sees("One attempt counts")
        screen.press("enter")
        await screen.sees("esc menu")
        (attempt,) = Progress(door.server.lobby.store, door.owner(name)).attempts(DAILY)
        assert attempt.counted
    first, second = (live.table for live in door.live_tables.values())
    assert (first.seed, first.header.setup) == (second.seed, second.header.setup)
