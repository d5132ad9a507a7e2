"""What a plan does and why, in a line of at most 75 characters."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from turfwar_rules.bots.mean.outlook import Outlook
from turfwar_rules.bots.mean.worth import might
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import combat, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Attack, Perk, Scene, View
from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions.lures import Lure

NAME_ROOM = 12
"""Names are cut to this length, which none of the built-in ones exceeds."""

_ROOM_AFTER_LEAVING = 62
_STEPS = (do.LeaveMelee, do.Move, do.Climb, do.Open)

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


def explain(view: View, commands: Sequence[do.Command]) -> str:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if scene.pending.question == "actions" and not isinstance(commands[0], do.StandUp):
        reason = _for_plan(scene, commands)
    else:
        reason = _for_command(scene, commands[0])
    return f"{reason[0].upper()}{reason[1:]}."


def _name(scene: Scene, figure: int) -> str:
    return scene.figures[figure].name[:NAME_ROOM].rstrip()


def _for_plan(scene: Scene, commands: Sequence[do.Command]) -> str:
    route = list(takewhile(lambda command: isinstance(command, _STEPS), commands))
    there, deeds = Planner(scene).rehearse(route), commands[len(route) :]
    leaving = isinstance(commands[0], do.LeaveMelee)
    if deed := next(filter(None, (_for_deed(there.scene, each) for each in deeds)), ""):
        readying = "ready, then " if isinstance(deeds[0], do.ReadyWeapon) else ""
        return ("leave melee, " if leaving else "move and " if route else readying) + deed
    if route and isinstance(route[-1], do.Open):
        opening = scene.setup.board.name(route[-1].cell)
        return f"{'move and ' if route[1:] else ''}open the {opening}: it clears the way"
    outlook, cell = Outlook(scene, scene.active), there.path[-1]
    if not route:
        return _for_staying(outlook, "ready a missile" if do.ReadyWeapon() in deeds else "stay put")
    if reason := _for_going(outlook, cell):
        return f"leave melee, {reason}" if leaving and len(reason) < _ROOM_AFTER_LEAVING else reason
    if leaving:
        chance = movement.chance_to_leave(outlook.around)
        return f"leave melee: {chance:.0%} to get out of a fight that is not worth it"
    if outlook.danger(cell) < outlook.danger(scene.active.cell):
        return "fall back: it is harder to charge you there"
    return "move here: it leaves the gang best placed for what comes next"


def _for_deed(scene: Scene, deed: do.Command) -> str:
    """In the scene where it is done."""
    match deed:
        case do.Melee(target=target, extra=extra) | do.Missile(target=target, extra=extra):
            figure, foe = scene.active, scene.figures[target]
            if isinstance(deed, do.Melee):
                verb, attack = "attack", modifiers.melee(scene, figure, foe, extra)
            else:
                verb, attack = "throw at", modifiers.missile(scene, figure, foe, extra, scene.moved)
            return f"{verb} {_name(scene, target)}{f' at +{extra}' if extra else ''}: {_chances(attack)}"
        case do.Inspire(target=target):
            return f"inspire {_name(scene, target)}: +1 there is worth more than attacking"
        case do.Intimidate(target=target):
            return f"intimidate {_name(scene, target)}: -1 in melee until your next turn"
        case do.Tag(cell=wall) if scene.tagger(wall) is None:
            return f"tag the wall: it scores {missions.tag_points(scene)}"
        case do.Tag():
            return f"paint over the tag: {missions.tag_points(scene)} points to you, and off them"
    return ""


def _for_going(outlook: Outlook, cell: int) -> str:
    """What a move with no deed gets to, or nearer to."""
    scene, start, goal = outlook.scene, outlook.figure.cell, outlook.errand.goal
    for lure in outlook.lures:
        if lure.kind in _ARRIVING and holds(lure.cells, cell):
            return _for_lure(_ARRIVING, lure)
    if foes := Surroundings(scene, replace(outlook.figure, cell=cell)).foes:
        why = "they are -1 for being outnumbered" if outlook.mob(foes[0]) else "they cannot run or throw"
        return f"close with {_name(scene, foes[0].id)}: {why}"
    if outlook.errand.way.runs(cell) >= outlook.errand.way.runs(start):
        return ""
    if isinstance(goal, int):
        return f"head for {_name(scene, goal)}: no attack is worth making yet"
    if isinstance(goal, Lure):
        return _for_lure(_HEADING, goal)
    if goal == "escort":
        return "close round your marked figure: the enemy has to get past you"
    return "head for shelter: doors, windows and roofs can be held"


def _for_staying(outlook: Outlook, deed: str) -> str:
    if holds(outlook.errand.post, outlook.figure.cell):
        return f"{deed}: you count towards holding this place"
    if combat.has_attacked(outlook.scene):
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
