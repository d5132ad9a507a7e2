"""Fits the instinct and the prospects of Wild's `expert` to self-play, and writes their weights."""

import argparse
from importlib.resources import files
from random import Random

from scripts.wild_expert import prospects
from scripts.wild_expert.games import deals
from scripts.wild_expert.instinct import Tuner

SETTLING = 1 / 8
"""The share of the streets that the prospects leave out, since the instinct is still changing fast."""


def _value(value):
    return f"{value:.3f}" if isinstance(value, float) else f"[{', '.join(map(_value, value))}]"


def write(name, command, tables):
    lines = [f"# Written by {command}"]
    for title, table in tables.items():
        lines += [f"\n[{title}]", *(f"{key} = {_value(value)}" for key, value in table.items())]
    (files("turfwar_rules.bots.wild") / "data" / name).write_text("\n".join(lines) + "\n")


def write_prospects(command, games):
    tables = {}
    for mission, (survey, events) in prospects.fit(games).items():
        tables |= {f"{mission}.survey": survey, f"{mission}.events": events}
    write("prospects.toml", command, tables)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streets", type=int, default=22, help="about 1,000 games are played on each")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    rng, games = Random(f"wild-expert/{asked.seed}"), []
    tuner = Tuner(rng)
    for street in range(asked.streets):
        progress = street / asked.streets
        played = [game for deal in deals(rng) for game in tuner.step(*deal, progress)]
        games += played if street >= int(SETTLING * asked.streets) else []
        print(f"{street + 1} of {asked.streets} streets", flush=True)
    command = f"scripts.fit_wild_expert --streets {asked.streets} --seed {asked.seed}"
    write("instinct.toml", command, {part: weights._asdict() for part, weights in tuner.weights.items()})
    write_prospects(command, games)


if __name__ == "__main__":
    main()
