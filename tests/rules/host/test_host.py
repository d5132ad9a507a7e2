"""The host as local play uses it."""

from contextlib import closing

from tests.rules.host.hosting import EPOCH, Client, FakeClock, InlineExecutor, settle, until
from tests.rules.table.playing import new_table, play_until
from turfwar_rules.host.host import Host, solo_owners
from turfwar_rules.host.places import Person
from turfwar_rules.storage.games import LOCAL, Store


async def test_bots_play_only_while_somebody_is_at_the_table(tmp_path):
    with closing(Store(tmp_path / "games")) as store:
        host, you = Host(store, FakeClock(), repr, InlineExecutor()), Client(Person(LOCAL, "You"), "")
        table = play_until(new_table("streetwar", "human,random"), lambda table: table.pending.seat == 1)
        seq = table.seq
        started = host.start_alone(table, LOCAL)
        started.admit(you)
        started.release(you, dropped=False)
        await settle()
        assert (store.resume(started.id).seq, host.live_tables) == (seq, {})

        live = host.resume(started.id, LOCAL)
        live.admit(you)
        await until(lambda: live.asked == 0)
        you.move()
        assert host.resume(live.id, LOCAL) is live
        live.release(you, dropped=False)
        entries = store.resume(live.id).record().entries[seq:]
        assert {(entry.seat, entry.time) for entry in entries} == {(0, EPOCH), (1, EPOCH)}


def test_a_game_of_bots_belongs_to_whoever_started_it():
    assert solo_owners(new_table("streetwar", "easy,easy"), "me") == ["me", "me"]
    assert solo_owners(new_table("streetwar", "easy,human"), "me") == ["", "me"]
