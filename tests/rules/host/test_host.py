"""The host as local play uses it."""

from contextlib import closing

from tests.rules.host.hosting import EPOCH, Client, FakeClock, InlineExecutor, settle, until
from tests.rules.table.playing import new_table, play_until
from turfwar_rules import bots
from turfwar_rules.bots.rivals.roster import rival
from turfwar_rules.host.host import Host, solo_owners
from turfwar_rules.host.places import Person
from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.table.table import Table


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


async def test_a_rival_still_has_their_style_in_a_resumed_game(tmp_path, monkeypatch):
    styles, think = set(), bots.think
    monkeypatch.setattr(bots, "think", lambda *given: styles.add(given[-1]) or think(*given))
    plain, sal = new_table("streetwar"), rival("sal")
    table = Table.open(plain.game, plain.header.setup, [plain.header.players[0], sal.player("easy")], 1)
    with closing(Store(tmp_path / "games")) as store:
        store.adopt(play_until(table, lambda table: table.pending.seat == 1))
        live = Host(store, FakeClock(), repr, InlineExecutor()).resume(table.journal.id, LOCAL)
        live.admit(you := Client(Person(LOCAL, "You"), ""))
        await until(lambda: live.asked == 0)
        live.release(you, dropped=False)
    assert styles == {sal.style}


def test_a_game_of_bots_belongs_to_whoever_started_it():
    assert solo_owners(new_table("streetwar", "easy,easy"), "me") == ["me", "me"]
    assert solo_owners(new_table("streetwar", "easy,human"), "me") == ["", "me"]
