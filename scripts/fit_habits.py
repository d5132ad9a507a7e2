"""Fits the habits of Mean Streets' `expert` to its own games, and writes them.

Each round plays games in which every choice is drawn by the softmax of its scores. The prospects are then
moved towards how those games went (temporal differences), and the other weights towards the choices after
which the prospects rose (a natural policy gradient).
"""

import argparse
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import exp
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.matches import variants_of
from benchmarks.skirmishes import GENERATED, Trial
from turfwar_rules.bots import mean
from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.mean.expert import moves, prospects
from turfwar_rules.bots.mean.expert.futures import Future, futures
from turfwar_rules.bots.mean.expert.habits import TOPICS, Choice, Circumstances, Habits, Topic
from turfwar_rules.bots.mean.expert.instinct import Instinct, Story
from turfwar_rules.bots.mean.expert.roster import Need
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.worth import gain, stakes_of
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.state import Scene, View

Array = NDArray[np.float64]
Tables = dict[Topic, dict[str, Array]]

NAMES: dict[Topic, Sequence[str]] = {
    "moves": moves.FEATURES,
    "dice": Need._fields,
    "order": Need._fields,
    "prospects": prospects.FEATURES,
}
FIRST_GUESS: dict[Topic, dict[str, float]] = {
    "moves": {
        "harm_in_melee": -0.7, "harm_near": -0.1, "harm_mobbed": -0.7, "harm_before_scoring": -0.4,
        "harm_with_friends": 0.6, "harm_in_stronghold": 0.2, "bounty_near": -2.5, "bounty_far": -1.7,
        "chance_near": 0.4, "engaged": 0.8, "sets_up": 2.3, "relieves": 1.2, "pins_wanted": 2.7,
        "pins_at_gate": 0.5, "holds_fast": 0.3, "holds_wanted_fast": 0.5, "chance_in_melee": 0.3,
        "commanded": 1, "commands": 0.7, "stronghold": 0.6, "screens": 0.7, "tips_post": 5, "pads_post": 2,
        "awaits_post": 1.3, "bars_inside": 2, "bars_outside": 1, "at_gate": 1, "awaits_next_post": 2.5,
        "bars_next_inside": 2, "at_next_gate": 1, "post_gained": 3, "post_in_time": 0.6,
        "spare_post_gained": 1.2, "shut_post_gained": 0.6, "next_post_gained": 2.7,
        "spare_next_post_gained": 1, "prize_gained": 2.2, "prize_close": 0.5, "other_prize_gained": 0.6,
        "other_prize_close": 0.5, "deliver_gained": 4, "deliver_in_time": 1.2, "escape_gained": 2.3,
        "escape_in_time": 2.5, "hunt_gained": 2.3, "hunt_close": 0.6, "ward_gained": 1.2,
        "enemy_gained": 0.2, "throw": 0.8, "gain": 3.5, "risk": -3.8, "scores": 0.5, "shakes": 1.1,
        "disarms": 0.6, "snatches": 6, "hits_mark": 5, "risks_bounty": -3.5, "clears_post": 1.2,
        "clears_gate": 1, "intimidates": 0.3, "cows": 2.3, "inspires": 0.7, "opens": 1, "tags": 6,
        "picks_up": 5.6, "guards": 3.2, "delivers": 6.5, "escapes": 2.7, "actions_kept": 1.5,
    },
    "dice": {
        "might": 1.7, "leads": 1.3, "wanted": 2.5, "engaged": 0.8, "enemy_near": 1.3,
        "enemy_near_might": 0.6, "enemy_far": 0.3, "enemy_far_might": 0.7, "quarry_near": 0.7,
        "at_ladder": 2, "on_post": -0.8, "goal_near": 0.4, "goal_far": 0.4, "goal_close": 1.4,
    },
    "order": {"actions": -1.2, "might": -0.3, "wanted": -0.7, "engaged": -1.8, "enemy_near_might": -0.8},
    "prospects": {},
}  # fmt: skip

GAMES_A_SETUP = 6
SETUPS = 9
"""Of each mission in a round. They share a few streets, which spares most of the path-finding."""
PATIENCE = 0.65
"""How much of the next phase's rise in the prospects is still put down to a choice."""
PROSPECTS_PATIENCE = 0.75
TEMPERATURE = 0.004
"""The chance of winning that one point of a score comes to stand for."""
STEP = 45.0
COOLING = 72
LEAST_STEP = 0.25
"""The step falls as if to nothing in so many rounds, but stays at this share of the first."""
RIDGE = 120.0
PROSPECTS_RIDGE = 4.0
SPECIAL = 4.0
"""How much harder the weights of a circumstance are held back than those that always count."""
AVERAGED = 8
"""The weights that are written are the mean of so many rounds, which has less of the dice in it."""
FORGETTING = 0.9
"""Of what earlier rounds showed about the prospects."""


class Pick(NamedTuple):
    """A choice that was made."""

    topic: Topic
    circumstances: Circumstances
    slope: Array
    """The features of what was chosen, less those expected."""
    surprise: float
    """The same for its score."""


class Phase(NamedTuple):
    seat: int
    prospects: list[prospects.Prospect]
    picks: list[Pick]
    luck: list[float]
    """Seat 0's, in attacks and in command dice."""


class Played(NamedTuple):
    mission: str
    phases: list[Phase]
    won: float
    """By seat 0."""


def set_up(mission: str, seed: int, number: int, rng: Random) -> Scene:
    """With the gangs placed by `normal`, and nothing of the first turn rolled."""
    step = GAME.start(Trial("mean", mission, 2, GENERATED, seed).setup(number), RandomDice(rng))
    while True:
        scene = step.state
        assert isinstance(scene.pending, Decision)
        step = GAME.decide(scene, normal(View(scene, scene.pending.seat), rng), RandomDice(rng))
        if step.state.turn:
            return GAME.evolve(scene, step.events[0])


def play(start: Scene, future: Future, habits: Habits, rng: Random) -> Played:
    phases: list[Phase] = []

    def choose(choice: Choice) -> int:
        scores = habits.scores(choice)
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        [chosen] = rng.choices(range(len(odds)), odds)
        if (total := sum(odds)) > 1.01 or scores[chosen] < best:
            likely = [index for index, each in enumerate(odds) if each > 0.002 or index == chosen]
            rows = np.array([choice.rows[index] for index in likely], dtype=float)
            chances = np.array([odds[index] for index in likely])
            slope = rows[likely.index(chosen)] - chances @ rows / chances.sum()
            surprise = (
                scores[chosen] - sum([each * score for each, score in zip(odds, scores, strict=True)]) / total
            )
            phases[-1].picks.append(Pick(choice.topic, choice.circumstances, slope, surprise))
        return chosen

    story, told = Story(start, future), 0
    for scene in Instinct(choose).phases(story):
        if phases:
            phases[-1].luck.extend(luck_of(start, story.events[told:]))
        assert scene.seat is not None
        phases.append(Phase(scene.seat, [each for each in prospects.prospects(scene) if each], [], []))
        start, told = scene, len(story.events)
    phases[-1].luck.extend(luck_of(start, story.events[told:]))
    assert isinstance(story.state.pending, Outcome)
    return Played(start.setup.mission, phases, shares(story.state.pending)[0])


def luck_of(scene: Scene, events: Sequence[ev.Event]) -> list[float]:
    """Seat 0's in a phase. Whatever is chosen its mean is 0, so taking it off only removes noise."""
    blows = dice = 0.0
    sign = 1 if scene.seat == 0 else -1
    for event in events:
        if isinstance(event, ev.PoolRolled):
            dice += sign * sum(
                [ACTIONS[die] - sum(ACTIONS.values()) / len(ACTIONS) for die in event.pool.dice]
            )
        elif isinstance(event, ev.AttackRolled) and event.attack.kind != "follow-up":
            attack, dealt = event.attack, 0.0
            if event.loser is not None:
                winner = attack.attacker if event.loser == attack.defender else attack.defender
                stakes = stakes_of(scene, scene.figures[event.loser], scene.figures[winner].seat)
                dealt = getattr(
                    stakes, "mauled" if event.result == "doubled" and attack.risky else event.result
                )
            blows += sign * ((dealt if event.loser == attack.defender else -dealt) - gain(scene, attack))
    return [blows, dice]


def round_of(habits: Habits, seed: int) -> Iterator[Played]:
    rng = Random(f"habits/{seed}")
    for number in range(SETUPS):
        for mission in variants_of("mean"):
            # The street goes by the number's remainder of 12, and the gangs by the whole of it.
            start = set_up(mission, seed, 2 * (number // 3 + 12 * rng.randrange(1000)), rng)
            yield from (play(start, each, habits, rng) for each in islice(futures(rng), GAMES_A_SETUP))


def chances_in(game: Played, habits: Habits) -> Array:
    """Seat 0's as each phase began, and at the end."""
    strengths = np.array(
        [
            [each.judged + habits.scores(each.correction)[0] for each in phase.prospects]
            for phase in game.phases
        ]
    )
    return np.append(1 / (1 + np.exp(np.clip(strengths[:, 1] - strengths[:, 0], -30, 30))), game.won)


def rises_in(games: Sequence[Played], chances: Sequence[Array]) -> list[Array]:
    """In seat 0's chance over each phase, less what its luck explains."""
    lucks = [
        np.array([phase.luck for phase in game.phases]) * (each * (1 - each))[:-1, None]
        for game, each in zip(games, chances, strict=True)
    ]
    rises = [np.diff(each) for each in chances]
    for mission in sorted({game.mission for game in games}):
        own = [index for index, game in enumerate(games) if game.mission == mission]
        luck, rise = (np.concatenate([each[index] for index in own]) for each in (lucks, rises))
        worth = np.linalg.lstsq(luck, rise, rcond=None)[0]
        for index in own:
            rises[index] = rises[index] - lucks[index] @ worth
    return rises


def faded(rises: Array, patience: float) -> Array:
    """For each phase, its own rise and ever less of the later ones."""
    ahead = np.arange(len(rises))[None, :] - np.arange(len(rises))[:, None]
    return np.asarray(np.triu(patience ** np.abs(ahead)) @ rises)


def improve_choices(tables: Tables, games: Sequence[Played], rises: Sequence[Array], step: float) -> None:
    picks: defaultdict[Topic, list[tuple[Pick, float]]] = defaultdict(list)
    for game, rise in zip(games, rises, strict=True):
        for phase, advantage in zip(game.phases, faded(rise, PATIENCE), strict=True):
            for pick in phase.picks:
                own = -advantage if phase.seat else advantage
                picks[pick.topic].append((pick, own - TEMPERATURE * pick.surprise))
    for topic, made in picks.items():
        members: defaultdict[str, list[int]] = defaultdict(list)
        for index, (pick, _) in enumerate(made):
            for circumstance in ("always", *pick.circumstances):
                members[circumstance].append(index)
        slopes, left = np.array([pick.slope for pick, _ in made]), np.array([own for _, own in made])
        parts = {name: (np.array(rows), slopes[rows]) for name, rows in members.items()}
        for name, change in backfit(parts, left).items():
            tables[topic][name] = tables[topic].get(name, 0) + step * change


def backfit(parts: dict[str, tuple[NDArray[np.int64], Array]], left: Array) -> dict[str, Array]:
    """Ridge regression, for one circumstance at a time. Each part has its rows' numbers and features."""
    ridges = {name: RIDGE if name == "always" else RIDGE * SPECIAL for name in parts}
    inverses = {
        name: np.linalg.inv(rows.T @ rows + ridges[name] * np.eye(rows.shape[1]))
        for name, (_, rows) in parts.items()
    }
    weights = {name: np.zeros(rows.shape[1]) for name, (_, rows) in parts.items()}
    for _ in range(6):
        for name, (numbers, rows) in parts.items():
            change = inverses[name] @ (rows.T @ left[numbers] - ridges[name] * weights[name])
            weights[name] += change
            left[numbers] -= rows @ change
    return weights


class Critic:
    """Fits the prospects by a Newton step each round, and remembers how sure earlier rounds made it."""

    def __init__(self, table: dict[str, Array]) -> None:
        self._table = table
        self._sure: dict[str, Array] = {}

    def improve(self, games: Sequence[Played], chances: Sequence[Array], rises: Sequence[Array]) -> None:
        given = np.concatenate([each[:-1] for each in chances])
        left = np.concatenate([faded(rise, PROSPECTS_PATIENCE) for rise in rises])
        spread = np.maximum(given * (1 - given), 0.03)
        signs: defaultdict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        phases = [phase for game in games for phase in game.phases]
        for index, phase in enumerate(phases):
            for seat, prospect in enumerate(phase.prospects):
                for circumstance in ("always", *prospect.correction.circumstances):
                    signs[circumstance][index][seat] = -1 if seat else 1
        features = np.array(
            [[each.correction.rows[0] for each in phase.prospects] for phase in phases], float
        )
        parts = []
        for name, members in signs.items():
            numbers = np.array(list(members))
            rows = np.einsum("ns,nsf->nf", np.array(list(members.values())), features[numbers])
            ridge = PROSPECTS_RIDGE * (1 if name == "always" else SPECIAL) * np.eye(rows.shape[1])
            earlier = FORGETTING * self._sure.get(name, 0 * ridge) + ridge
            now = rows.T @ (rows * spread[numbers, None])
            self._sure[name] = earlier + now / 3
            parts.append(
                (name, numbers, rows, earlier, np.linalg.inv(earlier + now), np.zeros(rows.shape[1]))
            )
        for _ in range(6):
            for _, numbers, rows, earlier, inverse, weights in parts:
                change = inverse @ (rows.T @ left[numbers] - earlier @ weights)
                weights += change
                left[numbers] -= spread[numbers] * (rows @ change)
        for name, *_, weights in parts:
            self._table[name] = self._table.get(name, 0) + weights


def habits_of(tables: Tables) -> Habits:
    return Habits(
        {topic: {name: row.tolist() for name, row in table.items()} for topic, table in tables.items()}
    )


def fit(tables: Tables, seed: int, rounds: int) -> Iterator[str]:
    """Improves the tables in place, and reports after each round."""
    critic = Critic(tables["prospects"])
    for number in range(rounds):
        habits = habits_of(tables)
        games = list(round_of(habits, 1000 * seed + number))
        chances = [chances_in(game, habits) for game in games]
        rises = rises_in(games, chances)
        improve_choices(tables, games, rises, STEP * max(LEAST_STEP, 1 - number / COOLING))
        critic.improve(games, chances, rises)
        error = np.mean(np.concatenate([(each[:-1] - each[-1]) ** 2 for each in chances]))
        yield f"Round {number + 1}: {len(games)} games, Brier score {error:.4f}"


def first_guess() -> Tables:
    return {
        topic: {"always": np.array([FIRST_GUESS[topic].get(name, 0.0) for name in NAMES[topic]])}
        for topic in TOPICS
    }


def mean_of(rounds: Sequence[Tables]) -> Tables:
    return {
        topic: {
            name: np.mean([each[topic][name] for each in rounds if name in each[topic]], axis=0)
            for name in table
        }
        for topic, table in rounds[-1].items()
    }


def as_toml(tables: Tables, command: str) -> str:
    lines = [f"# Written by {command}"]
    for topic, table in tables.items():
        lines += ["", f"[{topic}]", f"# {', '.join(NAMES[topic])}"]
        for name in sorted(table):
            lines.append(f'"{name}" = [{", ".join(f"{round(each, 2) + 0:g}" for each in table[name])}]')
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=35)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(mean.__file__).parent / "data" / "habits.toml")
    asked = parser.parse_args()
    tables, command = first_guess(), f"scripts.fit_habits --rounds {asked.rounds} --seed {asked.seed}"
    latest: deque[Tables] = deque(maxlen=AVERAGED)
    for report in fit(tables, asked.seed, asked.rounds):
        print(report, flush=True)
        latest.append(
            {topic: {name: row.round(2) for name, row in tables[topic].items()} for topic in TOPICS}
        )
        asked.out.write_text(as_toml(mean_of(latest), command))


if __name__ == "__main__":
    main()
