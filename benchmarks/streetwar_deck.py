"""How a Streetwar deck plays between `normal` bots, and the head start that would even out its seats."""

import argparse
from collections import Counter
from statistics import fmean

from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.streetwar.levels import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.streetwar.game import GAME


def shares(finals, extra):
    """Each place's share of the wins, had it ended with so many more points."""
    wins = [0.0] * len(extra)
    for scores in finals:
        totals = [score + more for score, more in zip(scores, extra, strict=True)]
        winners = [place for place, total in enumerate(totals) if total == max(totals)]
        for place in winners:
            wins[place] += 1 / len(winners) / len(finals)
    return wins


def evening_out(finals):
    """Gives a point at a time to whoever wins least, and keeps the most even result."""
    extra, tried = [0] * len(finals[0]), []
    for _ in range(60):
        wins = shares(finals, extra)
        tried.append((max(wins) - min(wins), [more - min(extra) for more in extra]))
        extra[wins.index(min(wins))] += 1
    return min(tried)[1]


def points_by_source(setup, events):
    points = Counter()
    for event in events:
        if isinstance(event, ev.HandScored):
            points["cash in"] += event.points
        elif isinstance(event, ev.ComboBurnt):
            points[f"{setup.cards[event.cards[0]].colour} combos"] += event.points
    return points


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", choices=decks())
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--head-start", action="store_true")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    setup = make_setup(GAME, asked.seats, options={"deck": asked.deck, "head_start": asked.head_start})
    points, rounds, finals = Counter(), [], []
    for number in range(asked.games):
        log = []
        outcome, _ = play_out(GAME, setup, [normal] * asked.seats, (asked.seed << 32) + number, log)
        events = [event for entry in log for event in entry.events]
        first = events[0].seat
        finals.append(outcome.scores[first:] + outcome.scores[:first])
        rounds.append(outcome.rounds)
        points += points_by_source(setup, events)
    usual = fmean(5 <= count <= 10 for count in rounds)
    print(f"{asked.games} games of {fmean(rounds):.1f} rounds; {usual:.0%} last 5 to 10")
    print("points:", ", ".join(f"{source} {n / points.total():.0%}" for source, n in points.most_common()))
    print("wins in turn order:", *(f"{share:.1%}" for share in shares(finals, [0] * asked.seats)))
    print("further points that would even them out:", evening_out(finals))


if __name__ == "__main__":
    main()
