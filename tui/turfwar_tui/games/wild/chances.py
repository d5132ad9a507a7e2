"""The ways that an attack can end, each with its chance."""

from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.street.missions.lures import stake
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


def points_at_stake(scene: Scene, attack: Attack) -> float:
    """The share of the defender's worth, the mission's included, that the attack takes if it wounds."""
    defender = scene.figures[attack.defender]
    bounty = stake(scene.contest, defender, scene.figures[attack.attacker].seat)
    return max(1, defender.worth + bounty) * min(1.0, attack.damage / defender.wounds)


def promise(scene: Scene, attack: Attack) -> float:
    """The points that an attack is likely to earn, less the risk of a blow back. It orders the offers."""
    gain = combat.chance(attack) * points_at_stake(scene, attack)
    if not (risk := combat.counter_chance(scene, attack)):
        return gain
    back = replace(attack, attacker=attack.defender, defender=attack.attacker, damage=1)
    return gain - risk * points_at_stake(scene, back)
