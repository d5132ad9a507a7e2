"""The deeds and the luck of a game of Mean Streets."""

from collections.abc import Iterator, Sequence

from turfwar_rules.analysis.debrief.deeds import Deeds
from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Scene
from turfwar_rules.street.missions.events import LootDelivered, MarkDown


def deeds(scene: Scene, events: Sequence[ev.Event]) -> list[Deeds]:
    """By figure."""
    done, turn = [Deeds() for _ in scene.figures], 0
    bounties = {event.figure: event.points for event in events if isinstance(event, MarkDown)}
    for event in events:
        match event:
            case ev.TurnStarted():
                turn = event.turn
            case ev.AttackRolled(attack=attack):
                done[attack.attacker].attacks += 1
            case ev.Wounded(by=by, wounds=wounds):
                done[by].wounds_dealt += wounds
            case ev.TakenOut(figure=figure, by=by, points=points):
                done[figure].left_on_turn, done[figure].taken_out_by = turn, by
                done[by].victims.append(figure)
                done[by].points += points + bounties.get(figure, 0)
            case ev.Tagged(figure=figure, points=points) | LootDelivered(figure=figure, points=points):
                done[figure].points += points
            case ev.GotHome(figure=figure, points=points):
                done[figure].points += points
                done[figure].left_on_turn = turn
            case ev.Fled(figure=figure):
                done[figure].left_on_turn = turn
    return done


def rolls(events: Sequence[ev.Event]) -> list[ev.AttackRolled]:
    return [event for event in events if isinstance(event, ev.AttackRolled)]


def luck(scene: Scene, events: Sequence[ev.Event]) -> list[Luck]:
    """In rolls won, whether attacking or defending."""

    def trials() -> Iterator[tuple[int, Luck]]:
        for attack in (rolled.attack for rolled in rolls(events)):
            for figure, own, other in (
                (attack.attacker, attack.attack, attack.defence),
                (attack.defender, attack.defence, attack.attack),
            ):
                chance = odds(own.bonus, other.bonus).attacker_wins.any
                yield scene.figures[figure].seat, Luck.of_roll(own.total > other.total, chance)

    return by_seat(trials(), len(scene.scores))


def likelihood(rolled: ev.AttackRolled) -> float:
    """The chance of the result that came, or a heavier one for the same side."""
    chances = rolled.attack.odds
    if rolled.loser is None:
        return chances.tie
    side = chances.attacker_wins if rolled.loser == rolled.attack.defender else chances.defender_wins
    return {"beaten": side.any, "doubled": side.doubled + side.tripled}.get(rolled.result, side.tripled)
