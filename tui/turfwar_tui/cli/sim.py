"""`turfwar sim`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_rules.core.game import Outcome


def sim(
    game: arg.GameId,
    seats: Annotated[
        str, typer.Option(metavar="LIST", help="Each seat: easy, normal, hard, expert or random.")
    ] = "normal,random",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to play.")] = 100,
    seed: arg.Seed = None,
    jobs: Annotated[int, typer.Option(min=1, max=60, metavar="N", help="Worker processes.")] = 1,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Write one record a game here.")] = None,
    gang: arg.Gangs = None,
    street: arg.MapName = None,
    option: arg.Options = None,
    as_json: arg.Json = False,
) -> None:
    """Play bots against each other, and report their win rates."""
    import secrets
    import sys

    from turfwar_rules.bots import LEVELS
    from turfwar_rules.bots.arena import Series, play_series, setup_for
    from turfwar_rules.core.dice import SeededDice
    from turfwar_rules.table.record import write_record

    levels = arg.read_seats(seats, LEVELS)
    wish = arg.read_wish(game, gang, street, option)
    seed = secrets.randbits(30) if seed is None else seed
    series = Series(game, levels, seed, wish.gangs, wish.street, wish.options, wish.kit, save is not None)
    # Refuse an illegal table before any worker starts.
    wish.game.start(setup_for(series, 0), SeededDice(seed, 0))

    outcomes, decisions, seconds = [], 0, 0.0
    results = play_series(series, games, jobs)
    with typer.progressbar(
        results, games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for number, result in enumerate(bar, 1):
            outcomes.append(result.outcome)
            decisions += result.decisions
            seconds += result.seconds
            if save and result.record:
                write_record(save / f"{game}-{seed}-{number:0{len(str(games))}}.jsonl", result.record)
    if as_json:
        rows = [{"winners": end.winners, "scores": end.scores, "rounds": end.rounds} for end in outcomes]
        arg.print_json(
            {"games": games, "decisions": decisions, "seconds": seconds, "seed": seed, "results": rows}
        )
    else:
        print_rates(levels, outcomes)
        rounds = sum(outcome.rounds for outcome in outcomes) / games
        print(f"\nGames: {games}. Seed: {seed}. Rounds a game: {rounds:.1f}.", end=" ")
        print(f"Decisions a second: {decisions / seconds:,.0f}.")


def print_rates(levels: tuple[str, ...], outcomes: "list[Outcome]") -> None:
    from turfwar_rules.bots.arena import win_rate

    print("Seat  Bot        Wins  95% interval    Mean score")
    for seat, level in enumerate(levels):
        rate = win_rate(outcomes, seat)
        score = sum(outcome.scores[seat] for outcome in outcomes) / len(outcomes)
        interval = f"{rate.low:.1%} to {rate.high:.1%}"
        print(f"{seat + 1:>4}  {level:<7} {rate.share:>7.1%}  {interval:<16} {score:>9.1f}")
