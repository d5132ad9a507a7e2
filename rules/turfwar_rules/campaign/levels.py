"""How well each side of a fight is played. A difficulty changes this and the orders, and never the dice."""

from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.fights import Fight, Side
from turfwar_rules.campaign.setup import Kind
from turfwar_rules.campaign.state import Scene


def level_at(scene: Scene, fight: Fight, side: Side) -> Kind:
    if not scene.players_of(fight):
        return unattended_level(scene, fight, side)
    return "human" if side.seat in scene.players_of(fight) else _bot_level(scene, side)


def unattended_level(scene: Scene, fight: Fight, side: Side) -> Kind:
    """Somebody is waiting for dawn, so no bot searches for longer than the result needs.

    Between equals a search favours neither, and `expert` takes too long over a fight that nobody sees.
    """
    level = _bot_level(scene, side)
    if level not in ("hard", "expert"):
        return level
    return "normal" if all(_bot_level(scene, each) == level for each in fight.sides) else "hard"


def _bot_level(scene: Scene, side: Side) -> Kind:
    """The locals play at `normal`, and so does a person's stand-in."""
    kind = "human" if side.seat == LOCALS else scene.setup.bosses[side.seat].kind
    return "normal" if kind == "human" else kind
