"""The deeds and the luck of a game of Wild in the Streets."""

from collections.abc import Iterator, Sequence

from turfwar_rules.analysis.debrief.deeds import Deeds, Ledger
from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.street.missions.events import GotHome
from turfwar_rules.wild import combat
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Attack, Scene


def deeds(scene: Scene, events: Sequence[ev.Event]) -> list[Deeds]:
    """By figure."""
    ledger = Ledger(len(scene.figures))
    for event in events:
        match event:
            case ev.AttackResolved(attack=attack, wounds=wounds):
                ledger.done[attack.attacker].attacks += 1
                ledger.done[attack.attacker].wounds_dealt += wounds
            case ev.TakenOut():
                ledger.taken_out(event.figure, event.by, event.points)
            case GotHome():
                ledger.left(event.figure)
            case ev.TurnStarted():
                ledger.turn = event.turn
    return ledger.closed(events)


def first_rolls(events: Sequence[ev.Event]) -> list[Attack]:
    """Luck is the first throw of the dice. A reroll is the work of a card."""
    return [event.attack for event in events if isinstance(event, ev.AttackRolled) and not event.again]


def luck(scene: Scene, events: Sequence[ev.Event]) -> list[Luck]:
    """In rolls won, whether attacking or dodging."""

    def trials() -> Iterator[tuple[int, Luck]]:
        for attack in first_rolls(events):
            hit, chance = attack.attack.total > attack.dodge.total, combat.chance(attack)
            yield scene.figures[attack.attacker].seat, Luck.of_roll(hit, chance)
            yield scene.figures[attack.defender].seat, Luck.of_roll(not hit, 1 - chance)

    return by_seat(trials(), len(scene.scores))


def likelihood(attack: Attack) -> float:
    """The chance that the dice favour the same side by at least as much."""
    return wound_chance(1 - abs(sum(attack.attack.faces) - sum(attack.dodge.faces)))
