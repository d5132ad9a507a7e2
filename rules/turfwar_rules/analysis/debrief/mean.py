"""The deeds and the luck of a game of Mean Streets."""

from collections.abc import Iterator, Sequence

from turfwar_rules.analysis.debrief.deeds import Deeds, Ledger
from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Scene


def deeds(scene: Scene, events: Sequence[ev.Event]) -> list[Deeds]:
    """By figure."""
    ledger = Ledger(len(scene.figures))
    for event in events:
        match event:
            case ev.AttackRolled(attack=attack):
                ledger.done[attack.attacker].attacks += 1
            case ev.Wounded(by=by, wounds=wounds):
                ledger.done[by].wounds_dealt += wounds
            case ev.TakenOut():
                ledger.taken_out(event.figure, event.by, event.points)
            case ev.GotHome() | ev.Fled():
                ledger.left(event.figure)
            case ev.TurnStarted():
                ledger.turn = event.turn
    return ledger.closed(events)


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
