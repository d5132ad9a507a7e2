"""A position as a turn begins, in a few numbers a seat. They look closer than the judgement's."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.agenda import Agenda, Goal
from turfwar_rules.bots.wild.expert.profiles import CHANCE, USUAL_DODGE, USUAL_SKILL, Profile, Profiles
from turfwar_rules.bots.wild.expert.ways import runs_to
from turfwar_rules.bots.wild.judgement import JUDGEMENT
from turfwar_rules.street.grid import INCH
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.state import Figure, Scene, View

POINTS = 20
"""The unit of whatever is in points, so that all the numbers are about as large."""
NOBODY = 0.4
"""The claim on a goal that stands for nobody's taking it."""
GOALS = ("hold", "loot", "tag", "guard", "restock", "deliver", "escape")

Member = tuple[Figure, Profile, int]
"""A figure, its profile, and the cells that it can attack."""


class Survey(NamedTuple):
    judgement: float
    """The logarithm of the chance that the judgement gives."""
    score: float
    ahead: float
    defending: float
    worth: float
    might: float
    numbers: float
    log_might: float
    wounds: float
    sheltered: float
    strikes: float
    """What its figures on the street can do in this turn, each by its best attack."""
    ambushes: float
    """The same for those that are off it."""
    exposure: float
    """What it would lose if every enemy in reach of a figure could attack it."""
    cards: float
    moods: float
    hazards: float
    edges: float
    stake: float
    """What the mission has staked on its marked figures and its carriers. The next five are shares of it."""
    stamina: float
    pressure_now: float
    pressure_next: float
    peril: float
    bodyguards: float
    hold_now: float
    """For each kind of goal: its share of those that can be had in this turn, and of those in the next."""
    hold_next: float
    loot_now: float
    loot_next: float
    tag_now: float
    tag_next: float
    guard_now: float
    guard_next: float
    restock_now: float
    restock_next: float
    deliver_now: float
    deliver_next: float
    escape_now: float
    escape_next: float


def survey(scene: Scene, agenda: Agenda, profiles: Profiles) -> list[Survey | None]:
    gangs: list[list[Member]] = [[] for _ in scene.seats]
    for seen in profiles.in_play(scene.figures):
        gangs[seen[0].seat].append(seen)
    chances, top = JUDGEMENT.chances(View(scene, None, None)), max(scene.scores)
    found: list[Survey | None] = []
    for seat, gang in enumerate(gangs):
        foes = [seen for other in gangs if other is not gang for seen in other]
        score = scene.scores[seat]
        numbers = (
            log(chances[seat] + 1e-4),
            score / POINTS,
            score == top,
            seat == scene.setup.staged.defender,
            *_strength(gang),
            *_blows(gang, foes),
            *_cards(scene, seat),
            *_stakes(scene, agenda, gang, foes),
            *_claims(scene, agenda, gang, foes),
        )
        found.append(None if seat in scene.conceded else Survey._make(numbers))
    return found


def _strength(gang: Sequence[Member]) -> tuple[float, ...]:
    worth = might = wounds = sheltered = 0.0
    for figure, profile, _ in gang:
        worth += figure.worth / POINTS
        might += profile.might
        wounds += figure.worth / POINTS * (1 - figure.wounds / figure.card.wounds)
        sheltered += figure.worth / POINTS if figure.where != "street" else 0
    return worth, might / 2, len(gang) / 2, log(might + 0.5), wounds, sheltered


def _blows(gang: Sequence[Member], foes: Sequence[Member]) -> tuple[float, ...]:
    targets = [
        (1 << foe.cell, theirs.dodge, foe.worth / POINTS / foe.wounds)
        for foe, theirs, _ in foes
        if foe.where == "street"
    ]
    strikes = ambushes = exposure = 0.0
    for figure, profile, reach in gang:
        skill = profile.skill
        best = max(
            [0.0, *[CHANCE[skill - dodge] * worth for there, dodge, worth in targets if reach & there]]
        )
        if figure.where != "street":
            ambushes += best
            continue
        strikes += best
        there = 1 << figure.cell
        hits = sum([CHANCE[theirs.skill - profile.dodge] for _, theirs, reach in foes if reach & there])
        exposure += figure.worth / POINTS * hits / (hits + figure.wounds)
    return strikes, ambushes, exposure


def _cards(scene: Scene, seat: int) -> tuple[float, ...]:
    """Only one a turn can be played."""
    effects, turns = [card.effect for card in scene.stash[seat]], scene.setup.turns - scene.turn + 1
    moods = sum([abs(effect.amount) / 5 for effect in effects if isinstance(effect, fx.Mood)])
    hazards = sum(
        [CHANCE[effect.attack - USUAL_DODGE] for effect in effects if isinstance(effect, fx.Hazard)]
    )
    edges = sum([isinstance(effect, fx.Edge | fx.Encore) for effect in effects])
    return min(turns, len(effects)) / 2, min(turns, moods), min(turns, hazards), min(turns, edges)


def _stakes(scene: Scene, agenda: Agenda, gang: Sequence[Member], foes: Sequence[Member]) -> list[float]:
    board, sums = scene.setup.board, [0.0] * 6
    for figure, profile, _ in gang:
        if not (stake := agenda.stakes.get(figure.id)):
            continue
        there, now, soon = ground.whereabouts(scene, figure), 0.0, 0.0
        for foe, theirs, reach in foes:
            chance = CHANCE[theirs.skill - profile.dodge]
            if reach & there:
                now += chance if figure.where == "street" else chance / 2
            else:
                soon += chance / runs_to(board, there, foe, rides=True) ** 2
        near = board.grid.within(figure.cell, 4 * INCH)
        friends = (scene.crowd.sides[figure.seat] & near).bit_count()
        stamina = figure.wounds / CHANCE[USUAL_SKILL - profile.dodge]
        peril = now * now / (now * now + figure.wounds**2)
        for index, share in enumerate(
            (1, log(stamina), now / figure.wounds, soon / figure.wounds, peril, friends / 3)
        ):
            sums[index] += share * stake / POINTS
    return sums


def _claims(scene: Scene, agenda: Agenda, gang: Sequence[Member], foes: Sequence[Member]) -> list[float]:
    sums = [0.0] * (2 * len(GOALS))
    claimants: dict[Goal, list[Member]] = {}
    for seen in gang if scene.setup.has_objectives else ():
        for goal in agenda.goals(seen[0]):
            claimants.setdefault(goal, []).append(seen)
    for goal, able in claimants.items():
        own_now, own_next = _able(scene, goal, able)
        if goal.kind in ("deliver", "escape"):
            now, soon = min(1.0, own_now), min(1.0, own_next)
        else:
            theirs_now, theirs_next = _able(scene, goal, foes)
            power = 2 if goal.kind == "hold" else 1
            now = own_now**power / (own_now**power + theirs_now**power + NOBODY)
            soon = own_next**power / (own_next**power + theirs_next**power + NOBODY)
        index = 2 * GOALS.index(goal.kind)
        sums[index] += now * goal.points / POINTS
        sums[index + 1] += soon * goal.points / POINTS
    return sums


def _able(scene: Scene, goal: Goal, gang: Sequence[Member]) -> tuple[float, float]:
    """How many figures can get to a goal in this turn, and how many later, each by how soon."""
    now = soon = 0.0
    for figure, profile, _ in gang:
        runs = runs_to(scene.setup.board, goal.cells, figure, rides=not scene.is_marked(figure))
        weight = profile.might**0.5 if goal.kind == "hold" else 1.0
        if runs <= 1 and not goal.first:
            now += weight
        if runs <= goal.last + 1:
            soon += weight / max(1, runs - goal.first) ** 2
    return now, soon
