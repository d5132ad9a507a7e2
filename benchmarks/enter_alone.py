"""How a player fares against a bot by pressing only Enter, on the real screen, over every mission or deck.

Run it as `uv run --group benchmarks python -m benchmarks.enter_alone wild --level expert`.
"""

import argparse
import asyncio
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.arguments import simulation
from benchmarks.matches import Match, variants_of
from tests.tui.driving import make_app, running
from turfwar_rules import catalog
from turfwar_rules.bots import LEVELS, bot
from turfwar_rules.bots.arena import mirrored, win_rate
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.host.names import name_players
from turfwar_rules.table.table import Table
from turfwar_tui.play.mode import PlayMode

PATIENCE = 20
"""Presses in a row that make no move, after which Enter alone is taken to be stuck."""


async def _asked_or_answered(user: Any, table: Table) -> None:
    """The screen answers some questions by itself, and then it may be the bot that is asked."""
    before, asked = table.seq, asyncio.create_task(user.turn())
    await user.until(lambda: asked.done() or table.seq != before)
    if not asked.cancel():
        asked.result()


async def play(match: Match, number: int) -> Outcome:
    """One game, told as if the player sat in seat 0."""
    game, seat, rng = catalog.load(match.game), number % 2, Random(number)
    kinds = ["human" if each == seat else match.rival for each in range(2)]
    table = Table.open(game, match.setup(number), name_players(kinds), match.dice(number))
    mode, rival = PlayMode(table, [seat]), bot(game.id, match.rival)
    mode.live = False
    with TemporaryDirectory() as folder:
        async with running(make_app(Path(folder))) as user:
            user.app.sit(mode)
            await user.settle()
            user.screen.redraw = lambda: None
            presses = 0
            while isinstance(pending := table.pending, Decision):
                before = table.seq
                if pending.seat == seat:
                    await _asked_or_answered(user, table)
                    if table.seq == before:
                        await user.press("enter")
                else:
                    table.submit(pending.seat, rival(table.seat(pending.seat).update().view, rng), table.seq)
                presses = presses + 1 if table.seq == before else 0
                if presses > PATIENCE:
                    raise SystemExit(f"Game {number}: Enter does not answer {pending.question}.")
    return mirrored(pending) if seat else pending


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    asked = simulation(
        __doc__, games=28, fewest=2, choices=[entry.id for entry in catalog.GAMES], parser=parser
    )
    match = Match(asked.game, "human", asked.level, variants_of(asked.game), asked.seed)
    outcomes = []
    for number in range(asked.games):
        outcomes.append(asyncio.run(play(match, number)))
        own, theirs = outcomes[-1].scores
        print(f"{number + 1:4} {match.variant(number):<12} {own:3} to {theirs}", flush=True)
    share, low, high = win_rate(outcomes, 0)
    print(f"Enter alone beats {asked.level} in {share:.0%} ({low:.0%} to {high:.0%}) of {asked.games} games")


if __name__ == "__main__":
    main()
