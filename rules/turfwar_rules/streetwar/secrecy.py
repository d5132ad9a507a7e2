"""The game's secrets: the hands, and with them what is left in the deck."""

from random import Random

from turfwar_rules.core.game import Viewer
from turfwar_rules.streetwar.events import CornerDealt, Drew, Event, Placed, Swapped
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.state import Scene, State, View


def view(state: State, viewer: Viewer) -> View:
    hand = () if viewer is None else state.hands[viewer]
    return View(state.scene, viewer, hand, tuple(map(len, state.hands)))


def redact(event: Event, viewer: Viewer) -> Event:
    if isinstance(event, Drew) and event.seat != viewer:
        return Drew(event.seat, event.occasion, event.count, ())
    return event


def scene_after(scene: Scene, event: Event) -> Scene:
    """What an event does in public, which takes no hand or deck but for the card that it shows."""
    if isinstance(event, Drew):
        return scene
    shown = (event.card,) if isinstance(event, Placed | Swapped | CornerDealt) else ()
    return evolve(State(scene, (shown,) * scene.setup.seats, shown), event).scene


def sample(view: View, rng: Random) -> State:
    unseen = view.unseen
    rng.shuffle(unseen)
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        known = [card for holder, card in view.scene.taken if holder == seat]
        hand = view.hand if seat == view.viewer else known
        hands.append((*hand, *[unseen.pop() for _ in range(size - len(hand))]))
    return State(view.scene, tuple(hands), tuple(sorted(unseen)))
