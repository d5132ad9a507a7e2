"""Patching up a friend, which a trait lets a figure do in place of an attack."""

from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Figure, Scene
from turfwar_rules.wild.traits import Mend


def patient(scene: Scene, figure: Figure, cell: int) -> Figure | None:
    """Whom a figure would heal from a cell: the hurt friend with fewest wounds left, then the dearest."""
    if not figure.power(Mend):
        return None
    hurt = [
        other
        for other in scene.on_street(scene.setup.board.around(cell))
        if other.seat == figure.seat and other.id != figure.id and other.wounds < other.card.wounds
    ]
    return min(hurt, key=lambda other: (other.wounds, -other.worth), default=None)


def mend(step: ev.WildStep, figure: Figure) -> None:
    power = figure.power(Mend)
    if power and (friend := patient(step.state.scene, figure, figure.cell)):
        step.emit(ev.Mended(figure.id, figure.trait_name(Mend), friend.id))
        step.emit(ev.Healed(friend.id, min(friend.card.wounds, friend.wounds + power.amount)))
