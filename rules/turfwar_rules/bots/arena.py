"""Bots against bots, many times over: what `turfwar sim` and list testing run."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from msgspec import Struct, convert
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.bots import Bot, bot
from turfwar_rules.bots.workers import in_order
from turfwar_rules.content.library import make_setup, ready_gangs
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.game import AnyGame, AnyKit, Outcome
from turfwar_rules.core.options import OptionValue
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.table.record import FORMAT, AnyEntry, Entry, Header, Player, Record, encode_record


class Series(Struct, frozen=True):
    """A run of games. Game number `n` depends on these values and on `n`, and on nothing else."""

    game: str
    levels: tuple[str, ...]
    seed: int = 0
    gangs: tuple[Any, ...] = ()
    street: StreetMap | None = None
    options: Mapping[str, OptionValue] = {}
    kit: AnyKit | None = None
    keep_records: bool = False


class Result(NamedTuple):
    outcome: Outcome
    decisions: int
    seconds: float
    record: bytes | None


class Rate(NamedTuple):
    """A share of wins, with its 95% Wilson interval."""

    share: float
    low: float
    high: float


def play_out(
    game: AnyGame, setup: Any, bots: Sequence[Bot], seed: int, log: list[AnyEntry] | None = None
) -> tuple[Outcome, int]:
    """One whole game: its outcome and the number of decisions. Entries go to `log` if one is given."""
    rng = Random(f"bots/{seed}")
    step = game.start(setup, SeededDice(seed, 0))
    if log is not None:
        log.append(Entry(0, "start", None, None, tuple(step.dice.faces), tuple(step.events)))
    decisions = 0
    while not isinstance(pending := game.pending(step.state), Outcome):
        seat = pending.seat
        decisions += 1
        command = bots[seat](game.view(step.state, seat), rng)
        step = game.decide(step.state, command, SeededDice(seed, decisions))
        if log is not None:
            log.append(Entry(decisions, "command", seat, command, tuple(step.dice.faces), tuple(step.events)))
    return pending, decisions


def setup_for(series: Series, number: int) -> Any:
    """Unless gangs are given, each line-up of ready gangs is played once from every seat."""
    game, seats = catalog.load(series.game), len(series.levels)
    kit = series.kit or game.kit()
    lineup, shift = divmod(number, seats)
    gangs = series.gangs
    if not gangs and kit.gangs:
        ready = ready_gangs(game, kit, series.options)
        lineups = list(combinations(ready * math.ceil(seats / len(ready)), seats))
        gangs = lineups[lineup % len(lineups)]
        gangs = gangs[shift:] + gangs[:shift]
    return make_setup(
        game, seats, kit=kit, gangs=gangs, street=series.street, options=series.options, shift=shift
    )


def play_one(series: Series, number: int) -> Result:
    game, setup = catalog.load(series.game), setup_for(series, number)
    bots = [bot(game.id, level) for level in series.levels]
    log: list[AnyEntry] | None = [] if series.keep_records else None
    began = perf_counter()
    outcome, decisions = play_out(game, setup, bots, (series.seed << 32) + number, log)
    seconds = perf_counter() - began
    if log is None:
        return Result(outcome, decisions, seconds, None)
    seats = [{"name": f"{level} {seat}", "kind": level} for seat, level in enumerate(series.levels, 1)]
    header = Header(FORMAT, game.id, game.revision, convert(seats, tuple[Player, ...]), setup)
    return Result(outcome, decisions, seconds, encode_record(Record(header, tuple(log))))


def play_series(series: Series, games: int, jobs: int = 1) -> Iterator[Result]:
    """Results in order of game number, the same whatever `jobs` is. More than one needs the main thread."""
    play = partial(play_one, series)
    return map(play, range(games)) if jobs == 1 else in_order(play, games, jobs)


def mirrored(outcome: Outcome) -> Outcome:
    """Of a game for two, as if the seats had been the other way round."""
    return replace(outcome, winners=tuple(1 - seat for seat in outcome.winners), scores=outcome.scores[::-1])


def win_rate(outcomes: Sequence[Outcome], seat: int) -> Rate:
    """A shared win counts as its fraction."""
    games, z = len(outcomes), 1.96
    share = sum(1 / len(outcome.winners) for outcome in outcomes if seat in outcome.winners) / games
    scale = 1 + z * z / games
    centre = (share + z * z / (2 * games)) / scale
    margin = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / scale
    return Rate(share, max(0.0, centre - margin), min(1.0, centre + margin))
