"""A finished game in words: what became of each figure, the best one, the rarest roll and the luck."""

from collections.abc import Sequence
from functools import partial

from turfwar_rules.analysis.debrief import wild as debrief
from turfwar_rules.analysis.debrief.deeds import Deeds
from turfwar_rules.street.missions.events import GotHome, Held, LootDelivered, Tagged
from turfwar_rules.street.missions.scoring import grab_of
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Figure
from turfwar_tui.drawing.lines import Line, percent
from turfwar_tui.games.wild.naming import Naming
from turfwar_tui.games.wild.narration import clash, totals
from turfwar_tui.play.review import FigureReport, Review, headlines
from turfwar_tui.play.skirmish import review as words


def review(naming: Naming, steps: Sequence[Sequence[ev.Event]]) -> Review:
    scene, events = naming.scene, [event for step in steps for event in step]
    done = debrief.deeds(scene, events)
    highlights = words.best_figure(done, naming.who)
    if rolls := debrief.first_rolls(events):
        rarest = min(rolls, key=debrief.likelihood)
        chance = f": {totals(rarest)}, a {percent(debrief.likelihood(rarest))} margin."
        highlights.append(("Rarest roll", [*clash(naming, rarest), chance]))
    return Review(
        highlights,
        debrief.luck(scene, events),
        words.rolls_won,
        headlines(steps, partial(_headline, naming)),
        [_report(naming, figure, done[figure.id]) for figure in scene.figures],
    )


def _headline(naming: Naming, event: ev.Event) -> Line:
    match event:
        case ev.TakenOut(figure=figure, seat=seat, by=by):
            return [naming.gang(seat) if by is None else naming.who(by), " took out ", naming.who(figure)]
        case LootDelivered(figure=figure, loot=loot):
            return [naming.who(figure), f" delivered {grab_of(naming.scene.contest, loot).name}"]
        case Tagged(figure=figure):
            return [naming.who(figure), " tagged a wall"]
        case GotHome(figure=figure):
            return [naming.who(figure), " got away"]
        case Held(seat=seat, place=place):
            return [naming.gang(seat), f" held {naming.scene.setup.staged.places[place].name}"]
    return []


def _report(naming: Naming, figure: Figure, deeds: Deeds) -> FigureReport:
    if figure.escaped:
        fate = words.departure("got away", deeds, naming.who, "good")
    elif figure.where == "out":
        fate = words.departure("out", deeds, naming.who)
    else:
        fate = words.still_standing(figure.card.wounds - figure.wounds)
    return FigureReport(figure.seat, [naming.who(figure)], fate, words.deeds_in_words(deeds, naming.who))
