"""Whether a stored command, and opening a save, cost the same in a game ten times the usual length."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.ratio import Figure
from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.host.names import name_players
from turfwar_rules.storage.games import Store
from turfwar_rules.table.table import Table

LENGTHS = {"wild": ("turns", 8), "mean": ("turns", 8), "streetwar": ("target", 100)}
_ATTACKS = ("fight", "throw", "melee", "missile")


def _play(store: Store, game_id: str, times: int, seed: int) -> tuple[int, float, float]:
    """The number of commands, the seconds that they took, and the seconds to open the save."""
    game, (option, usual), rng = catalog.load(game_id), LENGTHS[game_id], Random(seed)
    table = Table.open(
        game, make_setup(game, 2, options={option: usual * times}), name_players(["human"] * 2), seed
    )
    store.adopt(table)
    table.seat(0).subscribe(lambda update: None)
    playing = 0.0
    while isinstance(table.pending, Decision):
        seat = table.seat(table.pending.seat)
        commands = game.legal(seat.update().view)
        # Nobody attacks, or the gangs would be gone long before the last turn.
        while (command := rng.choice(commands)).__struct_config__.tag in _ATTACKS:
            pass
        began = process_time()
        seat.submit(command, table.seq)
        playing += process_time() - began
    assert table.journal
    began = process_time()
    store.resume(table.journal.id)
    return table.seq, playing, process_time() - began


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "games.sqlite3")
        for game in LENGTHS:
            _play(store, game, 1, 0)
            usual, long = (
                [
                    sum(column) / games
                    for column in zip(
                        *(_play(store, game, times, seed) for seed in range(1, games + 1)), strict=True
                    )
                ]
                for times, games in ((1, 30), (10, 3))
            )
            for column, what in ((1, "a command"), (2, "opening, a command")):
                costs = [1e6 * run[column] / run[0] for run in (long, usual)]
                detail = (
                    f"{costs[0]:.0f} against {costs[1]:.0f} us; {long[0]:.0f} against {usual[0]:.0f} commands"
                )
                yield Figure(
                    f"{game}: {what}, long / usual", costs[0] / costs[1], "x", most=1.5, detail=detail
                )
        store.close()
