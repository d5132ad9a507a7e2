"""What the player is really choosing, which may be a question or two ahead of the referee.

Which figure of a card acts next is settled by moving one. So is keeping an event for later.
"""

from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import event_cards
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.referee import decide
from turfwar_rules.wild.state import Figure, Scene, State, View


class Hand(NamedTuple):
    question: str
    view: View
    """As it will be when `question` is asked."""
    prelude: tuple[do.Command, ...] = ()
    """The answers that lead there."""

    def rehearse(self, command: do.Command) -> None:
        """Has the referee judge a command as the answer to `question`, and so raise any Refusal."""
        scene = self.view.scene
        assert self.view.viewer is not None
        asked = replace(scene, pending=Decision(self.view.viewer, self.question))
        decide(State(asked, (None,) * len(scene.seats)), command, ScriptedDice())


def _in_contact(scene: Scene, figure: Figure) -> bool:
    return bool(scene.setup.board.around(figure.cell) & scene.sides(figure.seat)[1])


def in_hand(view: View, question: str, picked: int | None) -> Hand:
    """`picked` is the figure of the card in play that the player has turned to, if any."""
    scene = view.scene
    if question == "activating":
        on_street = [figure for figure in scene.queue if scene.figures[figure].where == "street"]
        # Those in contact go last: they give support where they stand, and by then may get some.
        on_street.sort(key=lambda figure: _in_contact(scene, scene.figures[figure]))
        figure = picked if picked in scene.queue else next(iter(on_street), None)
        if figure is not None and figure in on_street:
            state = evolve(State(scene, (None,) * len(scene.seats)), ev.Activated(figure))
            return Hand("moving", replace(view, scene=state.scene), (do.Activate(figure),))
    if question == "windows" and event_cards.window(scene) == "act" and scene.active.seat == view.viewer:
        return Hand("moving", view, (do.Pass(),))
    return Hand(question, view)
