"""Makes another player's turn easy to follow: the frames of each move, and marks on what they played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import mask_of
from turfwar_rules.streetwar.secrecy import scene_after
from turfwar_rules.streetwar.state import Scene, View
from turfwar_tui.play.past import Past


class Frame(NamedTuple):
    scene: Scene
    flashing: int
    beats: float


def frames(scene: Scene, events: Sequence[ev.Event]) -> Iterator[Frame]:
    """A card flashes as it comes into play, and just before it goes out."""
    for event in events:
        before, scene = scene, scene_after(scene, event)
        match event:
            case ev.Placed(block=block) | ev.Swapped(block=block) | ev.Revived(block=block):
                yield Frame(scene, 1 << block, 1)
            case ev.Burnt(block=block):
                yield Frame(before, 1 << block, 1)
            case ev.ComboBurnt():
                yield Frame(before, before.live & ~scene.live, 3)
            case ev.Cleared(blocks=blocks):
                yield Frame(before, mask_of(blocks), 2)


def lately_played(past: Past[View, ev.Event], viewer: int | None, step: int) -> dict[int, int]:
    """Who played on each block, latest first: since the viewer's move or, for a spectator, this turn."""
    played: dict[int, int] = {}
    latest = past.at(step).actor
    for earlier in range(step, 0, -1):
        update = past.at(earlier)
        if update.actor == viewer or (viewer is None and update.actor != latest):
            break
        for event in reversed(update.events):
            if isinstance(event, ev.Placed | ev.Swapped | ev.Revived):
                played.setdefault(event.block, event.seat)
    return played
