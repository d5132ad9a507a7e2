"""What `hard` would do and why, in a line of at most 75 characters."""

from random import Random

from turfwar_rules.bots import Advice
from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.search import best_plan, hard, has_plans
from turfwar_rules.bots.mean.worth import might
from turfwar_rules.mean import combat, missions
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Attack, Perk, Scene, View
from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions.lures import Lure

NAME_ROOM = 12
"""Names are cut to this length, which none of the built-in ones exceeds."""

_HEADING = {
    "escape": "head for home: getting there scores {points}",
    "tag": "head for the nearest wall that nobody else is going to tag",
    "hold": "head for {name}: holding it scores {points} a turn",
    "loot": "go for {name}: it is worth {points}",
    "deliver": "carry {name} back: it scores {points}",
    "hunt": "go after {name}: that is worth {points}",
}
_ARRIVING = {
    "hold": "stand at {name}: most figures there scores {points}",
    "loot": "take {name}: it is worth {points}",
    "deliver": "bring {name} in: it scores {points}",
    "escape": "get home: it scores {points}",
}


def advise(view: View, rng: Random) -> Advice[do.Command]:
    if has_plans(view.scene):
        options = Options(view.scene)
        plan = best_plan(options, rng)
        command = options.next_command(plan)
        reason = _first_step(command, plan) + _for_plan(options, plan)
    else:
        command = hard(view, rng)
        reason = _for_command(view.scene, command)
    return Advice(command, f"{reason[0].upper()}{reason[1:]}.")


def _name(scene: Scene, figure: int) -> str:
    return scene.figures[figure].name[:NAME_ROOM].rstrip()


def _first_step(command: do.Command, plan: Plan) -> str:
    """What comes before the deed, where the plan's own words do not say."""
    if command == plan.deed:
        return ""
    if isinstance(command, do.LeaveMelee):
        return "leave melee, " if plan.purpose != "retreat" else ""
    if isinstance(command, do.ReadyWeapon):
        return "ready, then "
    return "move and " if plan.purpose in ("attack", "tag") else ""


def _for_plan(options: Options, plan: Plan) -> str:
    scene, outlook, goal = options.scene, options.outlook, options.outlook.errand.goal
    match plan.purpose, plan.deed:
        case _, do.Melee(target=target, extra=extra) | do.Missile(target=target, extra=extra):
            assert plan.attack
            verb = "attack" if plan.attack.risky else "throw at"
            return f"{verb} {_name(scene, target)}{f' at +{extra}' if extra else ''}: {_chances(plan.attack)}"
        case _, do.Inspire(target=target):
            return f"inspire {_name(scene, target)}: +1 there is worth more than your own attack"
        case _, do.Intimidate(target=target):
            return f"intimidate {_name(scene, target)}: -1 in every melee until your next turn"
        case _, do.Tag(cell=wall) if scene.tagger(wall) is None:
            return f"tag the wall: it scores {missions.tag_points(scene)}"
        case _, do.Tag():
            return f"paint over the tag: {missions.tag_points(scene)} points to you, and off them"
        case _, do.Open(cell=cell):
            return f"open the {options.board.name(cell)}: there is an enemy behind it"
        case "home" | "objective", _ if plan.lure:
            return _for_lure(_ARRIVING, plan.lure)
        case "gang up", _:
            foe = next(enemy for enemy in outlook.enemies if holds(outlook.contact[enemy.id], plan.cell))
            why = (
                "they are -1 for being outnumbered" if outlook.mob(foe) else "they can no longer run or throw"
            )
            return f"close with {_name(scene, foe.id)}: {why}"
        case "advance", _ if isinstance(goal, int):
            return f"head for {_name(scene, goal)}: no attack is worth making yet"
        case "advance", _ if isinstance(goal, Lure):
            return _for_lure(_HEADING, goal)
        case "advance", _ if goal == "escort":
            return "close round your marked figure: the enemy has to get past you"
        case "advance", _:
            return "head for shelter: doors, windows and roofs can be held"
        case "retreat", _ if outlook.around.foes:
            return f"leave melee: {plan.chance:.0%} to get out of a fight that is not worth it"
        case "retreat", _:
            safer = outlook.tactics(plan.cell) > outlook.tactics(scene.active.cell)
            return f"fall back: {'it is harder to charge you there' if safer else 'keep with the gang'}"
    deed = "ready a missile" if isinstance(plan.deed, do.ReadyWeapon) else "stay put"
    if holds(outlook.errand.post, scene.active.cell):
        return f"{deed}: you count towards holding this place"
    if combat.has_attacked(scene):
        return f"{deed}: you have attacked, and are well placed"
    return (
        f"{deed}: {'attacking risks more than it gains' if outlook.around.foes else 'let them come to you'}"
    )


def _for_lure(sayings: dict[str, str], lure: Lure) -> str:
    return sayings[lure.kind].format(name=lure.name[: 2 * NAME_ROOM - 4].rstrip(), points=lure.points)


def _chances(attack: Attack) -> str:
    won, lost = attack.odds.attacker_wins, attack.odds.defender_wins
    good = f"{won.tripled:.0%} to put out" if won.tripled >= 1 / 3 else f"{won.any:.0%} to hurt"
    return f"{good}, {lost.any:.0%} to lose" if lost.any else f"{good}, no risk"


def _for_command(scene: Scene, command: do.Command) -> str:
    match command:
        case do.Place():
            return "start here: at the front, and within command range of your gang"
        case do.Assign(figure=figure):
            engaged = Surroundings(scene, scene.figures[figure]).foes
            why = "extra actions count most in a melee" if engaged else "they can do the most with it"
            return f"give {_name(scene, figure)} the best die: {why}"
        case do.Activate(figure=figure):
            leads = scene.figures[figure] == max(scene.yet_to_act(), key=might)
            why = "the rest can act on how that goes" if leads else "the stronger do best to strike later"
            return f"start with {_name(scene, figure)}: {why}"
        case do.StandUp():
            return "stand up: a prone figure cannot attack, and is +2 to hit"
    perk = scene.perks[0]
    if perk.kind == "weapons":
        return _for_weapon(scene, perk, command)
    if perk.trait:
        return f"shove {_name(scene, perk.loser)} to the ground: +2 to hit, and an action to get up"
    if isinstance(command, do.KnockBack):
        return f"knock {_name(scene, perk.loser)} back: you are better off out of contact"
    return f"leave {_name(scene, perk.loser)} in contact, where you can finish the job"


def _for_weapon(scene: Scene, perk: Perk, command: do.Command) -> str:
    if not isinstance(command, do.UseWeapon):
        return "do not follow up: it risks more than it gains"
    name = _name(scene, command.target)
    match scene.figures[perk.winner].weapon:
        case "Club":
            return f"club {name} to the ground: +2 to hit, and an action to get up"
        case "Blade":
            return f"cut {name}: one more wound, at no risk"
    return f"follow up on {name}: {_chances(combat.follow_up(scene, perk, scene.figures[command.target]))}"
