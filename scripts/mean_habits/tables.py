"""The weights while they are fitted: where they start, and how they are written."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from turfwar_rules.bots.mean.expert import moves, prospects
from turfwar_rules.bots.mean.expert.habits import TOPICS, Habits, Topic
from turfwar_rules.bots.mean.expert.roster import Need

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


def habits_of(tables: Tables) -> Habits:
    return Habits(
        {topic: {name: row.tolist() for name, row in table.items()} for topic, table in tables.items()}
    )


def first_guess() -> Tables:
    return {
        topic: {"always": np.array([FIRST_GUESS[topic].get(name, 0.0) for name in NAMES[topic]])}
        for topic in TOPICS
    }


def read_tables(path: Path) -> Tables:
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    return {topic: {name: np.array(row, float) for name, row in written[topic].items()} for topic in TOPICS}


def mean_of(rounds: Sequence[Tables]) -> Tables:
    return {
        topic: {
            name: np.mean([each[topic][name] for each in rounds if name in each[topic]], axis=0)
            for name in table
        }
        for topic, table in rounds[-1].items()
    }


def as_toml(tables: Tables, heading: str) -> str:
    lines = [heading]
    for topic, table in tables.items():
        lines += ["", f"[{topic}]", f"# {', '.join(NAMES[topic])}"]
        for name in sorted(table):
            lines.append(f'"{name}" = [{", ".join(f"{round(each, 2) + 0:g}" for each in table[name])}]')
    return "\n".join(lines) + "\n"
