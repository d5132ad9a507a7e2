"""The deeds and the luck of a game of Wild in the Streets."""

from collections.abc import Iterator, Sequence

from turfwar_rules.analysis.debrief.deeds import Deeds
from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.street.missions.events import GotHome, LootDelivered, MarkDown, Tagged
from turfwar_rules.wild import combat
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Attack, Scene


def deeds(scene: Scene, events: Sequence[ev.Event]) -> list[Deeds]:
    """By figure."""
    done, turn = [Deeds() for _ in scene.figures], 0
    for event in events:
        match event:
            case ev.TurnStarted():
                turn = event.turn
            case ev.AttackResolved(attack=attack, wounds=wounds):
                done[attack.attacker].attacks += 1
                done[attack.attacker].wounds_dealt += wounds
            case ev.TakenOut(figure=figure, by=by, points=points):
                done[figure].left_on_turn, done[figure].taken_out_by = turn, by
                if by is not None:
                    done[by].victims.append(figure)
                    done[by].points += points
            case MarkDown(figure=figure, points=points) if (by := done[figure].taken_out_by) is not None:
                done[by].points += points
            case LootDelivered(figure=figure, points=points) | Tagged(figure=figure, points=points):
                done[figure].points += points
            case GotHome(figure=figure, points=points):
                done[figure].points += points
                done[figure].left_on_turn = turn
    return done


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
