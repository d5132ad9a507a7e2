"""The points that hang on an attack in Wild in the Streets, or on a chance to play a held event."""

from msgspec.structs import replace

from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.street.missions.lures import stake
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Attack, Scene, View


def points_at_stake(scene: Scene, attack: Attack) -> float:
    """The share of the defender's worth, the mission's included, that the attack takes if it wounds."""
    defender = scene.figures[attack.defender]
    bounty = stake(scene.contest, defender, scene.figures[attack.attacker].seat)
    return max(1, defender.worth + bounty) * min(1.0, attack.damage / defender.wounds)


def promise(scene: Scene, attack: Attack) -> float:
    """The points that an attack is likely to earn, less the risk of a blow back."""
    gain = combat.chance(attack) * points_at_stake(scene, attack)
    if not (risk := combat.counter_chance(scene, attack)):
        return gain
    back = replace(attack, attacker=attack.defender, defender=attack.attacker, damage=1)
    return gain - risk * points_at_stake(scene, back)


def window_stake(view: View, seat: int, card: EventCard) -> float:
    """Roughly, the points that hang on playing a card now. For one's own attack, it is armed instead."""
    scene = view.scene
    if attack := scene.attack:
        defender = scene.figures[attack.defender]
        lands = 1.0 if attack.rolled else combat.chance(attack)
        return lands * points_at_stake(scene, attack) if defender.seat == seat else 0.0
    if scene.activation:
        return 0.0 if scene.active.seat == seat else _menace(view, seat)
    targets = event_cards.targets(scene, seat, card)
    return sum(1 if target is None else 1 + scene.figures[target].worth for target in targets)


def _menace(view: View, seat: int) -> float:
    """The most harm that the enemy about to act is likely to do."""
    scene = view.scene
    attacks = (
        WildThreats(view, figure.id).attack_on(figure.cell, scene.active.id)
        for figure in scene.on_street(scene.sides(seat)[0])
    )
    return max((promise(scene, one) for one in attacks if one), default=0.0)


def is_last_chance(scene: Scene, seat: int) -> bool:
    """Whether a seat's card might be discarded before another such moment comes."""
    if not scene.activation:
        return not scene.deck and not scene.added
    ours = scene.active.seat == seat
    to_act = [figure for figure in scene.figures if figure.id in scene.queue or figure.unit in scene.deck]
    return not any((figure.seat == seat) == ours for figure in to_act if figure.where != "out")
