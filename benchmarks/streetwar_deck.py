"""How the Streetwar deck plays between two `normal` bots.

Run it as `uv run python -m benchmarks.streetwar_deck [GAMES] [SEED]`.
"""

import sys
from collections import Counter
from statistics import fmean

from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.streetwar import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.game import GAME


def main(games=400, seed=0):
    setup = make_setup(GAME, 2)
    drawn, played, combos, points = Counter(), Counter(), Counter(), Counter()
    rounds, first_wins, gridlocked = [], 0.0, 0
    for number in range(games):
        log = []
        outcome, _ = play_out(GAME, setup, [normal, normal], (seed << 32) + number, log)
        events = [event for entry in log for event in entry.events]
        rounds.append(outcome.rounds)
        first_wins += (events[0].seat in outcome.winners) / len(outcome.winners)
        gridlocked += any(isinstance(event, ev.Cleared) and event.gridlock for event in events)
        for event in events:
            match event:
                case ev.Drew():
                    drawn.update(setup.cards[card].colour for card in event.cards)
                case ev.Placed() | ev.Swapped():
                    colour = setup.cards[event.card].colour
                    played[colour] += 1
                    if isinstance(event, ev.Swapped):
                        drawn[setup.cards[event.taken].colour] += 1
                case ev.HandScored():
                    points[colour] += event.points
                case ev.ComboBurnt():
                    plain = sum(setup.cards[card].value for card in event.cards)
                    points.update({setup.cards[event.cards[0]].colour: plain, "exxta": event.points - plain})
                    combos.update({setup.cards[event.cards[0]].colour: 1, "exxta": event.exxta is not None})
    usual = sum(6 <= count <= 12 for count in rounds) / games
    print(
        f"{games} games: {fmean(rounds):.1f} rounds ({min(rounds)} to {max(rounds)}; 6 to 12 in {usual:.0%})"
    )
    print(f"the first player wins {first_wins / games:.1%}; gridlock in {gridlocked / games:.0%} of games")
    print("colour  played when held  combos a game  share of points")
    for colour in setup.colours:
        share = points[colour] / points.total()
        print(
            f"{colour:7} {played[colour] / drawn[colour]:16.0%} {combos[colour] / games:14.1f} {share:16.0%}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
