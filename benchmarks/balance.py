"""How well balanced a skirmish game is, by simulation with `normal` bots.

Run it as `uv run python -m benchmarks.balance wild`, or `mean`.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from benchmarks.arguments import simulation
from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import AnyGame, Outcome
from turfwar_rules.mean import events as mean
from turfwar_rules.table.record import AnyEntry
from turfwar_rules.wild import events as wild

ATTACKS = {"wild": wild.AttackRolled, "mean": mean.AttackRolled}
TURNS = (wild.TurnStarted, mean.TurnStarted)


def first_fight(game: AnyGame, log: list[AnyEntry]) -> int | None:
    """The turn of a game's first attack, if it had one."""
    turn = 0
    for event in (event for entry in log for event in entry.events):
        if isinstance(event, TURNS):
            turn = event.turn
        elif isinstance(event, ATTACKS[game.id]):
            return turn
    return None


def play(game: AnyGame, pair: tuple[Any, Any], number: int, seed: int) -> tuple[Outcome, int | None]:
    """One game and its first fight. The gangs swap seats and sides, but the first is reported as seat 0."""
    swapped, log = number % 2, []
    setup = make_setup(game, 2, gangs=pair[::-1] if swapped else pair, shift=number // 2 % 2)
    outcome, _ = play_out(game, setup, [bot(game.id, "normal")] * 2, seed, log)
    return replace(outcome, winners=tuple(seat ^ swapped for seat in outcome.winners)), first_fight(game, log)


def report(game: AnyGame, games: int, seed: int) -> Iterator[str]:
    kit, fights = game.kit(), []
    yield f"Ready gangs on {kit.maps[0].name}, {games} games a pairing, seats swapped (95% interval)"
    for index, pair in enumerate(combinations(kit.gangs, 2)):
        played = [play(game, pair, number, (seed << 32) + index * games + number) for number in range(games)]
        fights += [turn for _, turn in played]
        rate = win_rate([outcome for outcome, _ in played], 0)
        title = " v ".join(gang.name for gang in pair)
        yield f"  {title:40}{rate.share:4.0%}  ({rate.low:.0%} to {rate.high:.0%})"
    shares = [sum(turn is not None and turn <= last for turn in fights) / len(fights) for last in (1, 2, 3)]
    yield "First fight by turn 1: {:.0%}, by turn 2: {:.0%}, by turn 3: {:.0%}".format(*shares)


def main() -> None:
    asked = simulation(__doc__, games=400, fewest=2, per="pairing", choices=ATTACKS)
    for line in report(catalog.load(asked.game), asked.games, asked.seed):
        print(line, flush=True)


if __name__ == "__main__":
    main()
