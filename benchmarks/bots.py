"""How often each level beats the one below, and how long it thinks, in python-chess decisions.

Run it as `uv run --group benchmarks python -m benchmarks.bots wild --match expert hard`.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import count
from statistics import mean, quantiles

from benchmarks.matches import Match, Played, variants_of
from benchmarks.playouts import chess_game, rate
from benchmarks.ratio import Figure, report
from turfwar_rules import catalog
from turfwar_rules.bots import LEVELS
from turfwar_rules.bots.arena import win_rate
from turfwar_rules.bots.workers import in_order

TARGETS = {("normal", "random"): 90, ("normal", "easy"): 70, ("hard", "normal"): 60, ("expert", "hard"): 65}
EVEN = 50


def play(match: Match, games: int, jobs: int) -> list[Played]:
    """Prints each game as it ends, so that a run that is cut short still tells something."""
    played: list[Played] = []
    for game in in_order(match.play, games, jobs) if jobs > 1 else map(match.play, range(games)):
        played.append(game)
        share = win_rate([each.outcome for each in played], 0).share
        result = "lost" if 0 not in game.outcome.winners else "drew" if game.outcome.winners[1:] else "won"
        own, theirs = game.outcome.scores
        print(
            f"{len(played):4} {game.variant:<12} {result:<4} {own:3} to {theirs:<3} {share:4.0%} so far; "
            f"{sum(game.thinking):.1f} s against {sum(game.rival_thinking):.1f} s",
            flush=True,
        )
    return played


def _wins(what: str, played: Sequence[Played], least: float) -> Figure:
    share, low, high = win_rate([game.outcome for game in played], 0)
    margin = mean(game.outcome.scores[0] - game.outcome.scores[1] for game in played)
    detail = f"{low:.0%} to {high:.0%}, over {len(played)} games; {margin:+.1f} points a game"
    return Figure(what, 100 * share, "%", least, detail=detail)


def _thinking(who: str, games: Sequence[Sequence[float]], yardstick: float) -> Iterator[Figure]:
    slow = quantiles([seconds for game in games for seconds in game], n=20)[-1]
    whole = mean(map(sum, games))
    for what, seconds, most in (("a decision, 95th percentile", slow, 30), ("a game, mean", whole, 300)):
        detail = f"thousands of python-chess decisions; {seconds:.2f} s"
        yield Figure(f"{who}, {what}", seconds * yardstick / 1000, "k", most=most, detail=detail)


def measure(match: Match, games: int, jobs: int) -> Iterator[Figure]:
    played = play(match, games, jobs)
    least = TARGETS.get((match.level, match.rival), EVEN)
    yield _wins(f"{match.game}: {match.level} beats {match.rival}", played, least)
    for variant in dict.fromkeys(game.variant for game in played):
        yield _wins(f"  in {variant}", [game for game in played if game.variant == variant], EVEN)
    yardstick = rate(chess_game, count(), 2)
    yield from _thinking(match.level, [game.thinking for game in played], yardstick)
    yield from _thinking(match.rival, [game.rival_thinking for game in played], yardstick)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[entry.id for entry in catalog.GAMES])
    parser.add_argument(
        "--match", nargs=2, choices=LEVELS, metavar="LEVEL", help="each against the one below unless given"
    )
    parser.add_argument("--only", action="append", help="a mission or deck to play; all unless given")
    parser.add_argument("--games", type=int, default=200, help="in all, for each match")
    parser.add_argument("--seed", type=int, default=20261225, help="the default is not used in tuning")
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    known = variants_of(asked.game)
    if unknown := [name for name in asked.only or () if name not in known]:
        parser.error(f"--only: there is no {unknown[0]}. Choose from: {', '.join(known)}")
    if asked.games < 2 or asked.games % 2:
        parser.error("--games must be even and at least 2, since games are played in pairs")
    matches = [
        Match(asked.game, level, rival, asked.only or known, asked.seed)
        for level, rival in ([asked.match] if asked.match else TARGETS)
    ]
    return report(figure for match in matches for figure in measure(match, asked.games, asked.jobs))


if __name__ == "__main__":
    raise SystemExit(not main())
