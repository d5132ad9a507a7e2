"""The gangs that a shared campaign goes on without."""

from random import Random

from msgspec.structs import replace

from turfwar_rules.campaign import rivals
from turfwar_rules.campaign.commands import Command, Miss, Send
from turfwar_rules.campaign.state import Scene, View

PATIENCE = 2
"""The orders running that a person may miss before nobody waits for them."""


def is_away(scene: Scene, seat: int) -> bool:
    latest = [night for night in scene.nights if night.orders][-PATIENCE:]
    return len(latest) == PATIENCE and all(night.missed(seat) for night in latest)


def not_waited_for(scene: Scene, people: list[int]) -> Miss | None:
    """What is missed without a deadline. If all the `people` are away, they get the whole of their time."""
    away = tuple(seat for seat in scene.waiting if is_away(scene, seat))
    if not away or all(is_away(scene, seat) and seat not in scene.ordered for seat in people):
        return None
    return Miss(away) if scene.phase == "fights" or away == scene.waiting else None


def stand_in(view: View, rng: Random) -> Command:
    """Runs the gang of somebody who has left."""
    command = rivals.decide(view, rng)
    return replace(command, hand_over=True) if isinstance(command, Send) else command
