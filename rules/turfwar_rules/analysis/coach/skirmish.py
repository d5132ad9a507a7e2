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
_CLEAR_FATE = 0.2
"""The same for any other figure than the one that acts, since there are more for chance to pick from."""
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


def facts(before: Contest, after: Contest, seat: int, hurt: Sequence[float]) -> Facts:
    """`hurt` is the wounds that each figure has taken between the two."""
    gains = [new - old for old, new in zip(before.scores, after.scores, strict=True)]
    taken = sum(wounds for figure, wounds in zip(before.figures, hurt, strict=True) if figure.seat == seat)
    return {
        "scored": gains[seat],
        "given": max(gain for other, gain in enumerate(gains) if other != seat),
        "taken": taken,
        "dealt": sum(hurt) - taken,
        **{_fell(one): bool(hurt[one.id]) and one.where in ("out", "fled") for one in after.figures},
    }


def _fell(figure: Piece) -> str:
    return f"fell {figure.id}"


def _fate(figure: Piece, name: str, seat: int, played: Facts, better: Facts) -> tuple[float, str]:
    """How much more often the better play saves a friend or fells an enemy, and the words for it."""
    tries, was, now = played["tries"], played[_fell(figure)], better[_fell(figure)]
    count = f"in {now * tries:.0f} of {tries:.0f} tries, not {was * tries:.0f}."
    if figure.seat == seat:
        return was - now, f"{name} is safer: lost {count}"
    return now - was, f"It goes on to take out {name} {count}"


def reason(
    contest: Contest,
    names: Sequence[str],
    seat: int,
    actor: int | None,
    theme: str,
    played: Facts,
    better: Facts,
) -> str:
    """By the fate of one figure where that is plain, since a player can see it on the board."""
    fates = [_fate(figure, names[figure.id], seat, played, better) for figure in contest.figures]
    if actor is not None and contest.figures[actor].seat == seat and fates[actor][0] >= _CLEARLY_SAFER:
        return fates[actor][1]
    if theme in ("places", "prizes", "wanted"):
        progress = contest.progress
        fates = [
            fate
            for who, fate in enumerate(fates)
            if who in progress.marked or progress.carried_by(who) is not None
        ]
    if fates and max(fates)[0] >= _CLEAR_FATE:
        return max(fates)[1]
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
        case _ if scored >= max(denied, _SLIGHT if theme == "points" else 1):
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
