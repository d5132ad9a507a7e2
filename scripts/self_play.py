"""Seeded games between bots over all that a game offers. They can be kept, to save playing them again."""

from math import ceil
from pathlib import Path
from random import Random

from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.content.library import make_setup
from turfwar_rules.content.streets import Address, street_at
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.table.record import FORMAT, Header, Player, Record, encode_record, read_record

STREETS = {"wild": 36, "mean": 10**6}
"""How many generated streets to choose from. One of Wild's costs more to draw than to play on."""


def streetwar_setup(game, rng):
    options = {"deck": rng.choice(list(decks())), "head_start": rng.random() < 0.5}
    options |= {key: rng.random() < 0.1 for key in ("neighborhood", "limited", "freedom")}
    seats = rng.choice((2, 2, 2, 2, 3, 4))
    return make_setup(game, seats, options=options), seats


def skirmish_setup(game, rng):
    """Any mission, on a generated street or now and then a built-in one. Most games are between two."""
    kit = game.kit()
    mission = rng.choice([kit.missions[0], *kit.missions])
    fewest, most = mission.seats
    seats = min(most, max(fewest, rng.choice([2] * 16 + [3, 3, 4, rng.choice((5, 6))])))
    options = {"mission": mission.id, "traits": rng.random() < 0.9}
    if rng.random() < 0.15:
        options["turns"] = rng.randint(3, 10)
    gangs = rng.sample(kit.gangs * ceil(seats / len(kit.gangs)), seats)
    street = (
        street_at(Address(game.id, rng.randrange(STREETS[game.id]), gangs=seats))
        if rng.random() < 0.8
        else None
    )
    shift = rng.randrange(seats)
    return make_setup(game, seats, gangs=gangs, street=street, options=options, shift=shift), seats


SETUPS = {"wild": skirmish_setup, "mean": skirmish_setup, "streetwar": streetwar_setup}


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
