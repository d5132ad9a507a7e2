"""A skirmish in a few numbers a seat: the score, the gangs, the blows to come and the mission."""

from collections.abc import Collection, Sequence
from math import exp, sqrt
from operator import itemgetter
from typing import NamedTuple

from turfwar_rules.bots.skirmish.fighters import Blow, Fighter
from turfwar_rules.bots.skirmish.forecast import Forecast
from turfwar_rules.street.missions.lures import stake
from turfwar_rules.street.missions.progress import Contest
from turfwar_rules.street.terrain import Terrain

ATTRITION = 0.2
"""About what share of the figures falls in a turn."""
OBJECTIVE_DOUBT = 0.5
"""How much the objectives' variance counts beside that of the take-outs."""
COUNTED = 0.8
"""How far the last turn's variance goes by the attacks in sight, and not by the usual rate."""
MANPOWER = 0.7
"""The share of the points still to be won that a gang's might decides."""


class Position(NamedTuple):
    """One seat. Each number is in points, divided by how far the scores can still move apart."""

    score: float
    wounds: float
    """What its rivals are on the way to scoring for its wounded."""
    might_for_takeouts: float
    might_for_objectives: float
    numbers_for_objectives: float
    blows_now: float
    """The harm that its attacks can do in this turn, less what can be done to it."""
    blows_next: float
    to_act: float
    income: float
    ground: float
    keeping: float
    errands: float
    pickings: float
    wanted: float
    """What the mission has staked on its marked figures and its carriers, for as long as they are at risk."""
    wanted_wounds: float
    wanted_now: float
    """How much of that stake its rivals' attacks can take in this turn."""
    wanted_next: float
    defending: float


def positions(
    contest: Contest,
    terrain: Terrain,
    fighters: Sequence[Fighter],
    blows: Sequence[Blow],
    conceded: Collection[int],
) -> list[Position | None]:
    seats, count = range(len(contest.scores)), max(1, len(fighters))
    later = contest.turns - contest.turn
    time = later + sum([each.to_act for each in fighters]) / count
    falling = 1 - exp(-ATTRITION * time)
    forecast = Forecast(contest, terrain, fighters)
    takeouts = (falling if later else falling / 4) * sum([each.bounty for each in fighters])
    variance = falling * sum([each.bounty**2 for each in fighters]) + OBJECTIVE_DOUBT * forecast.variance
    if not later:
        # In the last turn the attacks that are left can be counted.
        threats = {by: fighters[on].bounty ** 2 * now for by, on, now, _ in sorted(blows, key=itemgetter(2))}
        variance += COUNTED * (
            sum(threats.values()) / 2 - falling * sum([each.bounty**2 for each in fighters])
        )
    scale = 1 / sqrt(variance + 0.1)

    all_might = sum([each.might for each in fighters]) or 1
    per_might = MANPOWER * (takeouts + forecast.pot) / all_might
    worths = [each.bounty + per_might * each.might for each in fighters]
    might, numbers, wounds, to_act = ([0.0 for _ in seats] for _ in range(4))
    for each, worth in zip(fighters, worths, strict=True):
        might[each.seat] += each.might / all_might
        numbers[each.seat] += 1 / count
        wounds[each.seat] += each.bounty * each.damage
        to_act[each.seat] += each.to_act * worth / count
    now = _exchange(fighters, worths, [(by, on, share) for by, on, share, _ in blows if share], len(seats))
    soon = _exchange(fighters, worths, [(by, on, share) for by, on, _, share in blows if later], len(seats))
    wanted = _wanted(contest, fighters, blows, time)

    rows: list[Position | None] = []
    for seat in seats:
        row = (
            contest.scores[seat],
            wounds[seat] * time / (time + 1),
            might[seat] * takeouts,
            might[seat] * forecast.pot,
            numbers[seat] * forecast.pot,
            now[seat],
            soon[seat],
            to_act[seat],
            forecast.income[seat],
            forecast.ground[seat],
            forecast.keeping[seat],
            forecast.errands[seat],
            forecast.pickings[seat],
            *wanted[seat],
            forecast.pot if seat == contest.layout.defender else 0,
        )
        rows.append(None if seat in conceded else Position._make([number * scale for number in row]))
    return rows


def _exchange(
    fighters: Sequence[Fighter], worths: Sequence[float], blows: Sequence[tuple[int, int, float]], seats: int
) -> list[float]:
    """What each seat gains less what it loses, if everyone makes their best attack. Nobody falls twice."""
    best: dict[int, tuple[float, int, float]] = {}
    for attacker, target, share in blows:
        gain = share * worths[target]
        if attacker not in best or gain > best[attacker][0]:
            best[attacker] = gain, target, share
    balance, left = [0.0] * seats, list(worths)
    for attacker, (_, target, share) in best.items():
        harm = share * left[target]
        # Those who come later would turn on somebody else.
        left[target] -= harm / 2
        balance[fighters[attacker].seat] += harm
        balance[fighters[target].seat] -= harm
    return balance


def _wanted(
    contest: Contest, fighters: Sequence[Fighter], blows: Sequence[Blow], time: float
) -> list[list[float]]:
    """By seat, the four numbers of a `Position` that are about its marked figures and its carriers."""
    found = [[0.0] * 4 for _ in contest.scores]
    progress = contest.progress
    wanted = {*progress.marked, *[loot.carrier for loot in progress.loot]}
    for index, each in enumerate(fighters if wanted else ()):
        if each.piece.id not in wanted:
            continue
        points = stake(contest, each.piece, (each.seat + 1) % len(found))
        safe_now = safe_next = 1.0
        for _, target, now, soon in blows:
            if target == index:
                safe_now *= 1 - now
                safe_next *= 1 - soon
        at_risk = time / (time + 2)
        row = found[each.seat]
        row[0] += points * at_risk if each.piece.id in progress.marked else 0
        row[1] += points * at_risk * each.damage
        row[2] += points * (1 - safe_now)
        row[3] += points * safe_now * (1 - safe_next) if contest.turn < contest.turns else 0
    return found
