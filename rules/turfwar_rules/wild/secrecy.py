"""The game's one secret: which event each player has put in the deck."""

from random import Random

from turfwar_rules.core.game import Viewer
from turfwar_rules.wild.events import Event, EventAdded
from turfwar_rules.wild.state import State, View


def view(state: State, viewer: Viewer) -> View:
    return View(state.scene, viewer, None if viewer is None else state.secrets[viewer])


def redact(event: Event, viewer: Viewer) -> Event:
    if isinstance(event, EventAdded) and event.seat != viewer:
        return EventAdded(event.seat, None)
    return event


def sample(view: View, rng: Random) -> State:
    scene = view.scene
    secrets: list[str | None] = [None] * len(scene.seats)
    for seat in scene.added:
        secrets[seat] = view.secret if seat == view.viewer else rng.choice(scene.stash[seat]).name
    return State(scene, tuple(secrets))
