"""What the winner of a melee makes of its weapon and of the knockback."""

from turfwar_rules.bots.mean.worth import gain, might
from turfwar_rules.mean import combat
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import RUN, Surroundings
from turfwar_rules.mean.state import Attack, Perk, Scene


def answer(scene: Scene, perk: Perk) -> do.UseWeapon | do.KnockBack | do.Pass:
    """To a perk that can be taken."""
    if perk.kind == "knockback":
        return do.KnockBack() if _better_apart(scene, perk) or _better_floored(scene, perk) else do.Pass()
    if not combat.follows_up(scene.figures[perk.winner]):
        return do.UseWeapon(perk.loser)
    attacks = [combat.follow_up(scene, perk, target) for target in combat.weapon_targets(scene, perk)]
    best = max(attacks, key=lambda attack: gain(scene, attack))
    return do.UseWeapon(best.defender) if gain(scene, best) > 0 else do.Pass()


def fight(step: ev.MeanStep, attack: Attack) -> None:
    """Rolls an attack in an imagined future, with every answer that follows. It takes four dice at most."""
    combat.resolve(step, attack)
    settle(step)


def settle(step: ev.MeanStep) -> None:
    """Answers every perk that is open."""
    while step.state.perks:
        scene, perk = step.state, step.state.perks[0]
        match answer(scene, perk) if combat.can_take(scene, perk) else None:
            case do.UseWeapon(target=target):
                combat.use_weapon(step, perk, scene.figures[target])
            case do.KnockBack():
                combat.knock_back(step, perk)
            case _:
                step.emit(ev.PerkSettled(perk, taken=False))


def _better_apart(scene: Scene, perk: Perk) -> bool:
    """A loser is kept at hand to be finished, unless it is the stronger or helps to outnumber."""
    winner, loser = scene.figures[perk.winner], scene.figures[perk.loser]
    return might(loser) > might(winner) or len(Surroundings(scene, winner).foes) > 1


def _better_floored(scene: Scene, perk: Perk) -> bool:
    """A shove pays if a friend can still fall on the loser, or if it takes none of them out of the melee."""
    if not perk.trait:
        return False
    loser, distance = scene.figures[perk.loser], scene.setup.board.grid.distance
    pouncing = any(
        distance(friend.cell, loser.cell) <= RUN * (friend.actions - 1) for friend in scene.yet_to_act()
    )
    return pouncing or len(Surroundings(scene, loser).foes) == 1
