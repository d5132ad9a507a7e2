"""What wounds and attacks are worth, in points."""

from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import stake
from turfwar_rules.street.missions.parts import Escape, Survive
from turfwar_rules.wild import combat
from turfwar_rules.wild.odds import SIDES, wound_chance
from turfwar_rules.wild.state import Attack, Figure, Scene

POOR_THROW = 2
"""A throw that strays has missed, so it is about this much worse than the usual one."""
KILLING_BLOW = 0.3
"""The share of a figure's worth that only its last wound earns."""
MANPOWER = 0.6
"""The least that a figure is worth as a share of its cost, however little a mission gives for it."""


def at_stake(scene: Scene, figure: Figure) -> int:
    """What the mission adds to the loss of a figure."""
    if not scene.setup.has_objectives or not _matters(scene, figure):
        return 0
    rival = (figure.seat + 1) % len(scene.scores)
    return stake(scene.contest, figure, rival)


def _matters(scene: Scene, figure: Figure) -> bool:
    """Whether any objective is about a figure. For most none is, and this is far quicker than `stake`."""
    if scene.is_marked(figure) or scene.progress.carried_by(figure.id) is not None:
        return True
    for part in scene.setup.staged.mission.objectives:
        if isinstance(part, (Escape, Survive)) and part.who == "all":
            return True
    return False


def wound_worth(scene: Scene, figure: Figure) -> float:
    whole: float = figure.worth
    if scene.setup.has_objectives:
        whole = whole * max(MANPOWER, scene.setup.staged.mission.takeouts / 100) + at_stake(scene, figure)
    each = (1 - KILLING_BLOW) / figure.card.wounds
    return whole * (each + KILLING_BLOW if figure.wounds == 1 else each)


def skill(figure: Figure) -> int:
    """What it adds to its better attack, after moving."""
    return max(figure.fight, figure.throw + combat.MOVED.amount)


def attack_worth(scene: Scene, attack: Attack) -> float:
    """What an attack can be expected to do to its target, less what it may cost the attacker."""
    defender = scene.figures[attack.defender]
    prize = wound_worth(scene, defender)
    if (
        scene.progress.loot
        and attack.kind == "fight"
        and scoring.wounded(scene.contest, defender, scene.figures[attack.attacker])
    ):
        prize += at_stake(scene, defender)
    worth = combat.chance(attack) * prize
    if risk := combat.counter_chance(scene, attack):
        return worth - risk * wound_worth(scene, scene.figures[attack.attacker])
    return worth


def stray_worth(scene: Scene, attack: Attack) -> float:
    """What a throw can be expected to do, by missing, to those round its target."""
    thrower = scene.figures[attack.attacker]
    needed, near = combat.strays(scene, thrower, scene.figures[attack.defender])
    if not near:
        return 0.0
    harm = sum(
        wound_chance(attack.attack.bonus - POOR_THROW - figure.dodge)
        * wound_worth(scene, figure)
        * (-1 if figure.seat == thrower.seat else 1)
        for figure in near
    )
    return (1 - combat.chance(attack)) * (SIDES + 1 - needed) / SIDES * harm / len(near)
