"""The ways that Wild's dice can fall. A ten is rolled again without limit, so they are summed, not listed."""

from functools import lru_cache
from itertools import product

from turfwar_rules.analysis.puzzles.turn import Fall
from turfwar_rules.wild import combat
from turfwar_rules.wild.odds import SIDES, chance_above, hazard_chance
from turfwar_rules.wild.state import Attack, Scene

_TOTALS = sorted((total for total in range(17 * SIDES) if total % SIDES), key=lambda total: abs(total - 5))
"""Of one die, the most ordinary first. Any that is left out is rarer than a float can tell."""
_ANY = max(_TOTALS)


def _faces(total: int) -> tuple[int, ...]:
    return (*[SIDES] * (total // SIDES), total % SIDES)


@lru_cache(maxsize=512)
def _pair(least: int, most: int) -> tuple[int, ...]:
    """The faces of two ordinary rolls, of which the first is ahead by an amount within these bounds."""
    first, second = next(pair for pair in product(_TOTALS, _TOTALS) if least <= pair[0] - pair[1] <= most)
    return *_faces(first), *_faces(second)


@lru_cache(maxsize=512)
def _stray(lead: int, lead_on_victim: int) -> tuple[float, tuple[int, ...]]:
    """The chance that a throw misses its target and yet beats a bystander's dodge, and such a miss."""
    enough = [total for total in _TOTALS if total + lead_on_victim > 1]
    chance = sum(
        SIDES ** -len(_faces(total))
        * float(chance_above(total + lead - 1) * (1 - chance_above(total + lead_on_victim - 1)))
        for total in enough
    )
    dodge = next(total for total in _TOTALS if total >= enough[0] + lead)
    return chance, (*_faces(enough[0]), *_faces(dodge))


def of_attack(scene: Scene, attack: Attack) -> list[Fall]:
    lead, margin = attack.attack.bonus - attack.dodge.bonus, combat.counter_margin(scene, attack)
    falls = [Fall(combat.chance(attack), _pair(1 - lead, _ANY), success=True)]
    miss = _pair(-_ANY if margin is None else 1 - margin - lead, -lead)
    if margin is not None:
        falls.append(Fall(combat.counter_chance(scene, attack), _pair(-_ANY, -margin - lead)))
    if attack.kind == "throw":
        needed, near = combat.strays(scene, scene.figures[attack.attacker], scene.figures[attack.defender])
        for pick, victim in enumerate(near, 1):
            chance, faces = _stray(lead, attack.attack.bonus - combat.dodge_of(scene, victim).bonus)
            falls.append(Fall(chance * (SIDES + 1 - needed) / SIDES / len(near), (*faces, SIDES, pick, 1)))
        miss = (*miss, 1)
    return [*falls, Fall(1 - sum(fall.chance for fall in falls), miss)]


def of_hazard(lead: int) -> list[Fall]:
    """An event's attack, whose own die is plain."""
    chance, dodge = hazard_chance(lead), next(total for total in _TOTALS if total > lead)
    falls = [Fall(chance, (SIDES, 1), success=True), Fall(1 - chance, (1, *_faces(dodge)))]
    return [fall for fall in falls if fall.chance]
