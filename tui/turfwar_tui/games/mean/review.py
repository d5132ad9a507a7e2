"""A finished game in figures: its best figure, its least likely roll and each gang's luck."""

from collections import Counter
from collections.abc import Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Attack
from turfwar_tui.drawing.lines import Line, percent
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import clash, verdict
from turfwar_tui.play.review import Luck, Review


def review(naming: Naming, events: Sequence[ev.Event]) -> Review:
    rolls = [event for event in events if isinstance(event, ev.AttackRolled)]
    attacks = [rolled.attack for rolled in rolls]
    highlights: list[tuple[str, Line]] = [
        ("Best figure", [naming.who(figure), f" scored {counted(points, 'point')}."])
        for figure, points in _points(events).most_common(1)
        if points
    ]
    if attacks:
        rarest = min(rolls, key=_likelihood)
        loser = (
            "It is a" if rarest.loser is None else f"{naming.label(naming.scene.figures[rarest.loser])} is"
        )
        chance = f" {loser} {verdict(rarest)}, a chance of {percent(_likelihood(rarest))}."
        highlights.append(("Rarest roll", [*clash(naming, rarest.attack), chance]))
    return Review(highlights, "Rolls won", [_luck(naming, attacks, seat) for seat in naming.scene.seats])


def _points(events: Sequence[ev.Event]) -> Counter[int]:
    points: Counter[int] = Counter()
    for event in events:
        if isinstance(event, ev.TakenOut):
            points[event.by] += event.points
        elif isinstance(event, ev.Tagged | ev.GotHome):
            points[event.figure] += event.points
    return points


def _likelihood(rolled: ev.AttackRolled) -> float:
    """The chance of the result that came, or a heavier one for the same side."""
    attack = rolled.attack
    if rolled.loser is None:
        return attack.odds.tie
    side = attack.odds.attacker_wins if rolled.loser == attack.defender else attack.odds.defender_wins
    return {"beaten": side.any, "doubled": side.doubled + side.tripled}.get(rolled.result, side.tripled)


def _luck(naming: Naming, attacks: Sequence[Attack], seat: int) -> Luck:
    actual = expected = 0.0
    for attack in attacks:
        sides = (
            (attack.attacker, attack.attack, attack.defence),
            (attack.defender, attack.defence, attack.attack),
        )
        for figure, own, other in sides:
            if naming.scene.figures[figure].seat == seat:
                actual += own.total > other.total
                expected += odds(own.bonus, other.bonus).attacker_wins.any
    return Luck(actual, expected)
