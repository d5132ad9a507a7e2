"""A finished game in words: its best combo, its least likely draw and each player's luck."""

from collections.abc import Sequence

from turfwar_rules.analysis.debrief import streetwar as debrief
from turfwar_rules.analysis.debrief.luck import Luck
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.state import Setup
from turfwar_tui.drawing.lines import Line, Span, percent
from turfwar_tui.games.streetwar.faces import combo_sum
from turfwar_tui.play.review import Review, headlines


def review(setup: Setup, steps: Sequence[Sequence[ev.Event]], players: Sequence[Span]) -> Review:
    """`steps` are those of the whole game, with nothing hidden."""

    def headline(event: ev.Event) -> Line:
        match event:
            case ev.ComboBurnt(seat=seat, cards=cards, exxta=exxta):
                combo = combo_sum([setup.cards[card] for card in cards], exxta is not None)
                return [players[seat], " scored ", *combo]
            case ev.HandScored(seat=seat):
                return [players[seat], " cashed in"]
        return []

    events = [event for step in steps for event in step]
    draws, highlights = debrief.draws(setup, events), list[tuple[str, Line]]()
    if combos := [event for event in events if isinstance(event, ev.ComboBurnt)]:
        best = max(combos, key=lambda combo: combo.points)
        highlights.append(("Best combo", [*headline(best), f" for {best.points}."]))
    chance, count, colour, draw = debrief.rarest_streak(draws)
    streak = Span(f"{count} {colour.upper()}", f"bold {colour}")
    odds = f" in {len(draw.cards)} cards. That many of that colour: {percent(chance)}."
    highlights.append(("Rarest draw", [players[draw.seat], " drew ", streak, odds]))
    return Review(
        highlights,
        debrief.luck(draws, setup.seats),
        _points_drawn,
        headlines(steps, headline),
    )


def _points_drawn(luck: Luck) -> str:
    return f"drew {luck.actual:g} points, par {luck.expected:.0f}"
