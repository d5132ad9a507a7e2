"""A finished game in words: what became of each figure, the best one, the rarest roll and the luck."""

from collections.abc import Sequence
from functools import partial

from turfwar_rules.analysis.debrief import mean as debrief
from turfwar_rules.analysis.debrief.deeds import Deeds
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure
from turfwar_rules.street.missions.events import LootDelivered
from turfwar_rules.street.missions.scoring import grab_of
from turfwar_tui.drawing.lines import Line, percent
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import clash, verdict
from turfwar_tui.play.review import FigureReport, Review, headlines
from turfwar_tui.play.skirmish import review as words


def review(naming: Naming, steps: Sequence[Sequence[ev.Event]]) -> Review:
    scene, events = naming.scene, [event for step in steps for event in step]
    done = debrief.deeds(scene, events)
    highlights = words.best_figure(done, naming.who)
    if rolls := debrief.rolls(events):
        rarest = min(rolls, key=debrief.likelihood)
        loser = "It is a" if rarest.loser is None else f"{scene.figures[rarest.loser].name} is"
        chance = f" {loser} {verdict(rarest)}, a chance of {percent(debrief.likelihood(rarest))}."
        highlights.append(("Rarest roll", [*clash(naming, rarest.attack), chance]))
    return Review(
        highlights,
        debrief.luck(scene, events),
        words.rolls_won,
        headlines(steps, partial(_headline, naming)),
        [_report(naming, figure, done[figure.id]) for figure in scene.figures],
    )


def _headline(naming: Naming, event: ev.Event) -> Line:
    match event:
        case ev.TakenOut(figure=figure, by=by):
            return [naming.who(by), " took out ", naming.who(figure)]
        case ev.Fled(figure=figure):
            return [naming.who(figure), " fled"]
        case ev.Tagged(figure=figure):
            return [naming.who(figure), " tagged a wall"]
        case ev.GotHome(figure=figure):
            return [naming.who(figure), " got home"]
        case LootDelivered(figure=figure, loot=loot):
            return [naming.who(figure), f" delivered {grab_of(naming.scene.contest, loot).name}"]
    return []


def _report(naming: Naming, figure: Figure, deeds: Deeds) -> FigureReport:
    match figure.where:
        case "out" | "fled":
            fate = words.departure(figure.where, deeds, naming.who)
        case "home":
            fate = words.departure("got away", deeds, naming.who, "good")
        case _:
            fate = words.still_standing(figure.wounds)
    return FigureReport(figure.seat, [naming.who(figure)], fate, words.deeds_in_words(deeds, naming.who))
