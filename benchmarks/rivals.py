"""Whether each style shows in play, and whether the ladder rises.

`python -m benchmarks.rivals GAME` plays each style against a bot of the same level that has none.
With `--ladder`, each rival brings their own gang to their own rung's fights against a plain `normal`.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.arguments import simulation
from turfwar_rules import catalog
from turfwar_rules.bots import Bot, bot, styled_bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.rivals.roster import rivals
from turfwar_rules.bots.skirmish.duty import is_in_the_way
from turfwar_rules.bots.streetwar.leaning import big_cards
from turfwar_rules.bots.streetwar.prospects import Holding
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.content.library import Library
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.ladder import plan_fight
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.mean import commands as mean
from turfwar_rules.street.missions.events import GotHome, Held, Kept, LootDelivered, Tagged
from turfwar_rules.streetwar import commands as streetwar
from turfwar_rules.streetwar.city import holds
from turfwar_rules.streetwar.events import ComboBurnt
from turfwar_rules.table.record import AnyEntry
from turfwar_rules.wild import commands as wild

STYLES = {
    "plain": PLAIN,
    "reckless": Style(daring=1),
    "careful": Style(daring=-1),
    "thrower": Style(throwing=1),
    "dutiful": Style(duty=1),
    "headhunter": Style(headhunting=1),
}
STYLED = 1
"""The seat that is watched."""


def _purpose(scene: Any, target: int) -> Iterator[str]:
    if scene.setup.has_objectives:
        serves = is_in_the_way(scene.contest, scene.active, scene.figures[target])
        yield "attacks for the mission" if serves else "attacks beside it"


def _deeds(view: Any, command: Any) -> Iterator[str]:
    scene = view.scene
    match command:
        case wild.Fight(target=target) | wild.Throw(target=target):
            yield "throws" if isinstance(command, wild.Throw) else "fights"
            yield from _purpose(scene, target)
            figure = scene.figures[target]
            if figure.card.name == scene.setup.crews[figure.seat].leader:
                yield "at the leader"
        case mean.Melee(target=target) | mean.Missile(target=target):
            yield "throws" if isinstance(command, mean.Missile) else "fights"
            yield from _purpose(scene, target)
            if scene.figures[target].rank.name == "Boss":
                yield "at the leader"
        case streetwar.Place(block=block):
            yield "cards"
            if not holds(scene.free, block):
                yield "swaps"
        case streetwar.Burn():
            yield "burns"
        case streetwar.Combo():
            yield "combos"
        case streetwar.EndTurn():
            yield from ["big cards kept"] * big_cards(scene.setup, view.hand)
            yield from ["pairs kept"] * Holding.of(scene.setup, view.hand).pairs


def watch(plan: TablePlan, player: Bot, opponent: Bot, seed: int, tally: Counter[str]) -> Outcome:
    """Plays one game, and adds to `tally` what the watched seat did."""

    def watched(view: Any, rng: Random) -> Any:
        command = player(view, rng)
        tally.update(_deeds(view, command))
        return command

    def opposing(view: Any, rng: Random) -> Any:
        command = opponent(view, rng)
        for deed in _deeds(view, command):
            if deed in ("fights", "combos"):
                tally[f"{deed} by the other"] += 1
        return command

    log: list[AnyEntry] = []
    outcome, _ = play_out(plan.game, plan.setup(), [opposing, watched], seed, log)
    tally["rounds"] += outcome.rounds
    for entry in log:
        for event in entry.events:
            match event:
                case Held(seat=seat) | Kept(seat=seat) if seat == STYLED:
                    tally["objective points"] += event.points
                case ComboBurnt(seat=seat) if seat == STYLED:
                    tally["combo points"] += event.points
                case LootDelivered() | Tagged() | GotHome() if entry.seat == STYLED:
                    tally["objective points"] += event.points
    return outcome


def style_series(game: str, level: str, style: Style, seeds: range) -> tuple[list[Outcome], Counter[str]]:
    """Ready gangs, in every mission, on generated streets. Each style meets the same tables and dice."""
    tally: Counter[str] = Counter()
    outcomes = []
    for seed in seeds:
        plan = TablePlan(Library(), game)
        plan.kinds[STYLED] = "random"  # So that no rival brings a gang.
        plan.surprise(Random(seed))
        outcomes.append(watch(plan, styled_bot(game, level, style), bot(game, level), seed, tally))
    return outcomes, tally


def _styles(game: str, level: str, seeds: range) -> None:
    for name, style in STYLES.items():
        outcomes, tally = style_series(game, level, style, seeds)
        rounds = tally.pop("rounds")
        deeds = ", ".join(f"{deed} {tally[deed] / rounds:.2f}" for deed in sorted(tally))
        print(f"{name:<11}wins {win_rate(outcomes, STYLED).share:4.0%}; a round: {deeds}", flush=True)


def _ladder(game: str, seeds: range) -> None:
    ready = catalog.load(game).kit().gangs or (None,)
    for rival in rivals():
        player, outcomes = styled_bot(game, rival.level, rival.style), []
        for seed in seeds:
            plan = plan_fight(Library(), game, rival, ready[seed % len(ready)], Random(seed))
            outcomes.append(watch(plan, player, bot(game, "normal"), seed, Counter()))
        share, low, high = win_rate(outcomes, STYLED)
        print(f"{rival.name:<13}{rival.level:<7}wins {share:4.0%} ({low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--level", default="normal", help="of both bots, when styles are compared")
    games = [entry.id for entry in catalog.GAMES]
    asked = simulation(None, games=40, fewest=1, per="style or rival", choices=games, parser=parser)
    seeds = range(asked.seed << 32, (asked.seed << 32) + asked.games)
    if asked.ladder:
        _ladder(asked.game, seeds)
    else:
        _styles(asked.game, asked.level, seeds)
