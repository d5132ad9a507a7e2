"""When a rival speaks: at the start, at the end, and a few times when the lead changes hands."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from turfwar_rules.bots.rivals.roster import Rival, rival_in
from turfwar_rules.core.game import Outcome, Standing
from turfwar_rules.table.table import Table

MOST_OUTBURSTS = 3
"""In one game, among all its rivals."""
QUIET_ROUNDS = 2
"""From one outburst to the next."""


class Quip(NamedTuple):
    seat: int
    words: str


def quip_at(table: Table, step: int) -> Quip | None:
    """It depends only on the game so far, so nothing is said twice because a game was resumed."""
    seated = {seat: rival for seat, each in enumerate(table.header.players) if (rival := rival_in(each))}
    if not seated:
        return None
    frames, rng = table.timeline.frames, Random(f"talk/{table.seed}")
    if step >= len(frames):
        return None
    if step == 0:
        seat = rng.choice([*seated])
        return Quip(seat, rng.choice(seated[seat].talk.greeting))
    if isinstance(outcome := table.game.pending(frames[step].state), Outcome):
        return last_words(seated, outcome, rng)
    if len({table.game.standing(frame.state).scores for frame in frames[step - 1 : step + 1]}) == 1:
        return None
    standings = [table.game.standing(frame.state) for frame in frames[: step + 1]]
    return dict(outbursts(seated, standings, rng)).get(step)


def last_words(seated: Mapping[int, Rival], outcome: Outcome, rng: Random) -> Quip | None:
    """From the winner, or else from the best of the losers. A draw leaves them speechless."""
    seat = max(seated, key=lambda seat: (seat in outcome.winners, outcome.scores[seat]))
    if len(outcome.winners) != 1:
        return None
    talk = seated[seat].talk
    return Quip(seat, rng.choice(talk.won if seat in outcome.winners else talk.lost))


def outbursts(
    seated: Mapping[int, Rival], standings: Sequence[Standing], rng: Random
) -> Iterator[tuple[int, Quip]]:
    """Each with its step."""
    said: list[Quip] = []
    quiet_until = 1
    for step, (before, after) in enumerate(pairwise(standings), 1):
        old, new = _leader(before), _leader(after)
        if new is None or new == old or after.round < quiet_until:
            continue
        seat = new if new in seated else old if old is not None and old in seated else next(iter(seated))
        lines = seated[seat].talk.gloating if seat == new else seated[seat].talk.stung
        if fresh := [Quip(seat, words) for words in lines if Quip(seat, words) not in said]:
            said.append(rng.choice(fresh))
            quiet_until = after.round + QUIET_ROUNDS
            yield step, said[-1]
        if len(said) == MOST_OUTBURSTS:
            return


def _leader(standing: Standing) -> int | None:
    best = max(standing.scores)
    return standing.scores.index(best) if standing.scores.count(best) == 1 else None
