"""The words for a line in Mean Streets."""

from turfwar_rules.analysis.puzzles.goals import Words
from turfwar_rules.analysis.puzzles.lines import ON_THE_WAY, Edge, Move, Step, edges, sums
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Attack, Roll, Scene
from turfwar_rules.street.missions import events as mission
from turfwar_rules.street.missions import scoring

_VERBS = {"melee": "attack ", "missile": "throw at ", "follow-up": "follow up on "}


def tell(step: Step) -> Move | None:
    scene: Scene = step.state
    if scene.activated is None:
        return None
    figure = scene.active.id
    for event in step.shown.events:
        if isinstance(event, ev.AttackRolled):
            return _attack(step, event.attack)
        if isinstance(event, ev.LeaveRolled):
            ours, theirs = _terms(event.roll), _terms(event.against)
            chance = sum(result.chance for result in step.results if result.success)
            return Move(("leave the melee",), figure, f"{sums(ours, theirs)}: {chance:.0%}", part_of=figure)
    words = _deed(step)
    return Move(words, figure, part_of=figure) if words else None


def _terms(roll: Roll) -> list[Edge]:
    return [(each.name.replace("-", " "), each.amount) for each in roll.modifiers]


def _attack(step: Step, attack: Attack) -> Move:
    ours, theirs, wins = _terms(attack.attack), _terms(attack.defence), attack.odds.attacker_wins
    odds = f"{sums(ours, theirs)}: win {wins.any:.0%}, take out {wins.tripled:.0%}"
    words = _VERBS[attack.kind], attack.defender
    return Move(words, attack.attacker, odds, edges(ours, theirs), attack.attacker)


def _deed(step: Step) -> Words:
    scene: Scene = step.state
    figure = scene.active
    match step.command:
        case do.Inspire(target=friend):
            return "inspire ", friend
        case do.Intimidate(target=foe):
            return "intimidate ", foe
        case do.StandUp():
            return ("stand up",)
        case do.ReadyWeapon():
            return ("ready a missile",)
        case do.UseWeapon(target=foe):
            return f"use the {figure.weapon.lower()} on ", foe
        case do.KnockBack():
            return "knock ", scene.perks[0].loser, " back"
        case do.Pass() if scene.perks:
            return ("decline the knockback" if scene.perks[0].kind == "knockback" else "decline the weapon",)
        case do.Pass() | do.EndPhase():
            holds_back = Surroundings(scene, figure).foes and "melee" not in scene.done
            return ("make no attack",) if holds_back else () if scene.done else ("do nothing",)
    return _arrival(step)


def _arrival(step: Step) -> Words:
    for event in step.shown.events:
        match event:
            case mission.Tagged(points=points):
                return (f"tag the wall for {points}",)
            case mission.GotHome(points=points):
                return (f"get away for {points}",)
            case mission.LootDelivered(loot=loot, points=points):
                return (f"bring in {scoring.grab_of(step.state.contest, loot).name} for {points}",)
            case mission.LootTaken(loot=loot):
                return (f"pick up {scoring.grab_of(step.state.contest, loot).name}",)
    after: Scene = step.shown.state
    foes = Surroundings(after, after.figures[step.state.active.id]).foes
    named = [piece for foe in foes for piece in (" and ", foe.id)]
    return ("close with ", *named[1:]) if foes else ON_THE_WAY
