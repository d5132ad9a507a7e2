"""The ways that an attack can end, each with its chance."""

from typing import NamedTuple

from turfwar_rules.wild import combat
from turfwar_rules.wild.state import Attack, Figure, Scene


class Chances(NamedTuple):
    wound: float
    take_out: float
    lose: float
    """That the attacker is wounded in return."""
    bystanders: list[Figure]
    """Whom a missed throw may hit."""


def chances(scene: Scene, attack: Attack) -> Chances:
    attacker, defender, wound = (
        scene.figures[attack.attacker],
        scene.figures[attack.defender],
        combat.chance(attack),
    )
    near = combat.strays(scene, attacker, defender)[1] if attack.kind == "throw" else []
    take_out = wound if attack.damage >= defender.wounds else 0.0
    return Chances(wound, take_out, combat.counter_chance(scene, attack), near)


def is_safe(scene: Scene, attack: Attack) -> bool:
    """Whether it can do its own side no harm."""
    odds, seat = chances(scene, attack), scene.figures[attack.attacker].seat
    return not odds.lose and all(other.seat != seat for other in odds.bystanders)
