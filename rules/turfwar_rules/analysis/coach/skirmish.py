"""What the tutors of both skirmish games share: where a move goes, and why a play is better."""

from collections.abc import Sequence
from math import atan2, pi

from turfwar_rules.analysis.coach.tutor import Facts
from turfwar_rules.analysis.coach.wording import about
from turfwar_rules.street.grid import DIAGONAL, Grid, holds, inches
from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.parts import Hold
from turfwar_rules.street.missions.progress import Contest, Piece

THEMES = {
    "points": ("score",),
    "fight": ("wounds", "might_for_takeouts", "might_for_objectives", "numbers_for_objectives"),
    "openings": ("blows_now", "blows_next", "to_act"),
    "places": ("income", "ground"),
    "prizes": ("keeping", "errands", "pickings"),
    "wanted": ("wanted", "wanted_wounds", "wanted_now", "wanted_next"),
}
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_CLEARLY_SAFER = 0.15
_SLIGHT = 0.1
"""A difference in wounds or points that is not worth a word."""


def heading(grid: Grid, contest: Contest, figure: Piece, path: Sequence[int], names: Sequence[str]) -> str:
    """Where a move ends: at a place that scores, beside an enemy, or so far in some direction."""
    start, end = path[0], path[-1]
    for hold in scoring.objectives(contest.layout, Hold):
        for place in scoring.live_places(contest, hold):
            if holds(place.mask, end) != holds(place.mask, start):
                return f"{'to' if holds(place.mask, end) else 'out of'} {place.name}"
    for other in contest.figures:
        is_enemy = other.seat != figure.seat and other.where == "street"
        if is_enemy and grid.distance(end, other.cell) <= DIAGONAL < grid.distance(start, other.cell):
            return f"up to {names[other.id]}"
    (x, y), (to_x, to_y) = grid.xy(start), grid.xy(end)
    direction = _COMPASS[round(atan2(to_y - y, to_x - x) * 4 / pi) % len(_COMPASS)]
    return f"{inches(grid.distance(start, end))} {direction}"


def facts(before: Contest, after: Contest, seat: int, actor: int | None, hurt: Sequence[float]) -> Facts:
    """`hurt` is the wounds that each figure has taken between the two."""
    gains = [new - old for old, new in zip(before.scores, after.scores, strict=True)]
    taken = sum(wounds for figure, wounds in zip(before.figures, hurt, strict=True) if figure.seat == seat)
    return {
        "scored": gains[seat],
        "given": max(gain for other, gain in enumerate(gains) if other != seat),
        "taken": taken,
        "dealt": sum(hurt) - taken,
        "fell": actor is not None and bool(hurt[actor]) and after.figures[actor].where in ("out", "fled"),
    }


def reason(contest: Contest, actor: str, theme: str, played: Facts, better: Facts) -> str:
    if played["fell"] - better["fell"] >= _CLEARLY_SAFER:
        tries = played["tries"]
        lost = f"{better['fell'] * tries:.0f} of {tries:.0f} tries, not {played['fell'] * tries:.0f}"
        return f"{actor} is safer: lost in {lost}."
    scored, denied = better["scored"] - played["scored"], played["given"] - better["given"]
    dealt, spared = better["dealt"] - played["dealt"], played["taken"] - better["taken"]
    mark = contest.layout.mission.mark
    match theme:
        case "places":
            return "It leaves you better placed to hold the ground that scores."
        case "prizes":
            return "It puts you further ahead in the race for the mission's points."
        case "wanted":
            return f"It does more in the fight over {mark.name if mark else 'the loot'}."
        case "points" if scored >= max(denied, _SLIGHT):
            return f"Over the next few moves it scores about {about(scored, 'point')} more."
        case "points" if denied >= _SLIGHT:
            return f"Over the next few moves it gives away about {about(denied, 'point')} fewer."
        case "points" | "fight" if dealt >= max(spared, _SLIGHT):
            return f"Over the next few moves you deal about {about(dealt, 'wound')} more."
        case "points" | "fight" if spared >= _SLIGHT:
            return f"Over the next few moves you take about {about(spared, 'wound')} fewer."
        case "points" | "fight":
            return "The wounds then fall on figures that matter more to them than to you."
    return "It leaves you the better of the attacks to come."


def errand(contest: Contest, event: object) -> str:
    """What a figure does for the mission by an event, if anything."""
    match event:
        case ev.LootTaken(loot=loot, victim=None):
            return f"pick up {scoring.grab_of(contest, loot).name}"
        case ev.LootDelivered(loot=loot):
            return f"bring in {scoring.grab_of(contest, loot).name}"
        case ev.Tagged():
            return "tag the wall"
        case ev.GotHome():
            return "get away"
    return ""
