"""How well each side of a fight is played. A difficulty changes this and the orders, and never the dice."""

from turfwar_rules import bots
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.fights import Fight, Side
from turfwar_rules.campaign.setup import Kind
from turfwar_rules.campaign.state import Scene

_SEARCHING = ("hard", "expert")


def level_at(scene: Scene, fight: Fight, side: Side) -> Kind:
    if side.seat == LOCALS:
        return "normal"
    if not scene.players_of(fight):
        return unattended_level(scene, fight, side)
    kind = scene.setup.bosses[side.seat].kind
    if kind == "human":
        return "normal" if side.handed_over else "human"
    return kind if kind in bots.LEVELS else "hard"


def unattended_level(scene: Scene, fight: Fight, side: Side) -> Kind:
    """A bot that searches takes most of a minute over a fight, so with nobody playing none does.

    So that a better rival is not weakened by that, whoever faces one steps down a level as well.
    """
    kinds = {each.seat: scene.setup.bosses[each.seat].kind for each in fight.sides if each.seat != LOCALS}
    own = kinds.get(side.seat, "normal")
    if own in ("easy", "random"):
        return own
    outclassed = (
        own not in _SEARCHING and side.seat != LOCALS and any(kind in _SEARCHING for kind in kinds.values())
    )
    return "easy" if outclassed else "normal"
