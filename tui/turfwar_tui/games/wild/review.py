"""A finished game in figures: its best figure, its least likely roll and each gang's luck."""

from collections import Counter
from collections.abc import Sequence

from turfwar_rules.wild import combat
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Attack
from turfwar_tui.drawing.lines import Line, percent
from turfwar_tui.games.wild.naming import Naming
from turfwar_tui.games.wild.narration import clash, totals
from turfwar_tui.play.review import Luck, Review


def review(naming: Naming, events: Sequence[ev.Event]) -> Review:
    # Luck is the first throw of the dice. A reroll is the work of a card.
    rolls = [event.attack for event in events if isinstance(event, ev.AttackRolled) and not event.again]
    actual, expected = ([0.0] * len(naming.scene.scores) for _ in range(2))
    for attack in rolls:
        hit, chance = attack.attack.total > attack.dodge.total, combat.chance(attack)
        for figure, won, odds in ((attack.attacker, hit, chance), (attack.defender, not hit, 1 - chance)):
            actual[naming.scene.figures[figure].seat] += won
            expected[naming.scene.figures[figure].seat] += odds
    highlights: list[tuple[str, Line]] = []
    points: Counter[int] = Counter()
    for event in events:
        if isinstance(event, ev.TakenOut) and event.by is not None and event.points:
            points[event.by] += event.points
    for figure, taken in points.most_common(1):
        highlights.append(("Best figure", [naming.who(figure), f" took out {taken} points of enemies."]))
    if rolls:
        rarest = min(rolls, key=_rarity)
        chance_line = f": {totals(rarest)}. So wide a margin: {percent(_rarity(rarest))}."
        highlights.append(("Rarest roll", [*clash(naming, rarest), chance_line]))
    return Review(highlights, "Rolls won", list(map(Luck, actual, expected)))


def _rarity(attack: Attack) -> float:
    """The chance that the dice favour the same side by at least as much."""
    return wound_chance(1 - abs(sum(attack.attack.faces) - sum(attack.dodge.faces)))
