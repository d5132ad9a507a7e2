from tests.rules.analysis.coach.lapses import missed_combo
from tests.tui.driving import new_table
from turfwar_rules.table.table import Table


async def test_the_coach_works_in_the_servers_processes_and_only_on_finished_games(door, pool, monkeypatch):
    store, jobs, run = door.server.lobby.store, [], pool.run
    monkeypatch.setattr(pool, "run", lambda work: jobs.append(work) or run(work))
    store.adopt(Table(missed_combo()[0], 1), [door.owner("ana"), ""])
    store.adopt(new_table("streetwar", "human,human"), [door.owner("ana"), door.owner("bo")])
    ana = await door.visit("ana")
    await ana.choose("History")
    await ana.sees("2 games", "enter continue")
    ana.press("c")
    await ana.sees("c does nothing")
    assert not jobs
    ana.press("down", "c")
    await ana.sees("Costliest choices", "Better:")
    assert len(jobs) > 2
