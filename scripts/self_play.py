"""Seeded games between bots over all that a game offers. They can be kept, to save playing them again."""

from pathlib import Path
from random import Random

from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.table.record import FORMAT, Header, Player, Record, encode_record, read_record


def streetwar_setup(game, rng):
    options = {"deck": rng.choice(list(decks())), "head_start": rng.random() < 0.5}
    options |= {key: rng.random() < 0.1 for key in ("neighborhood", "limited", "freedom")}
    seats = rng.choice((2, 2, 2, 2, 3, 4))
    return make_setup(game, seats, options=options), seats


SETUPS = {"streetwar": streetwar_setup}


def record_of(game_id, seed, number, folder=None):
    path = folder and Path(folder, f"{game_id}-{seed}-{number}.jsonl")
    if path and path.exists():
        return read_record(path)
    game, log = catalog.load(game_id), []
    setup, seats = SETUPS[game_id](game, Random(f"self-play/{seed}/{number}"))
    play_out(game, setup, [bot(game_id, "normal")] * seats, (seed << 32) + number, log)
    header = Header(FORMAT, game_id, game.revision, (Player("normal", "normal"),) * seats, setup)
    record = Record(header, tuple(log))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode_record(record))
    return record
