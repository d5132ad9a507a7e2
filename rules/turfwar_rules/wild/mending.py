"""An activation that ends with no attack, in which a figure may patch up a friend."""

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


def finish(step: ev.WildStep) -> None:
    """Ends the activation of a figure that has had its move."""
    scene = step.state.scene
    assert scene.activation
    figure = scene.active
    mend = figure.power(Mend)
    if mend and not scene.activation.attacked and (friend := patient(scene, figure, figure.cell)):
        step.emit(ev.Mended(figure.id, figure.trait_name(Mend), friend.id))
        step.emit(ev.Healed(friend.id, min(friend.card.wounds, friend.wounds + mend.amount)))
    step.emit(ev.ActivationEnded(figure.id))
