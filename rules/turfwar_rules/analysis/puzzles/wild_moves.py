"""The words for a line in Wild in the Streets."""

from turfwar_rules.analysis.puzzles.goals import Words
from turfwar_rules.analysis.puzzles.lines import Move, Step, edges, sums
from turfwar_rules.street.missions import events as mission
from turfwar_rules.street.missions import scoring
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Attack, Figure, Roll, Scene


def tell(step: Step) -> Move | None:
    scene: Scene = step.state.scene
    for event in step.shown.events:
        if isinstance(event, ev.AttackRolled):
            return _attack(step, event.attack)
    played = [event for event in step.shown.events if isinstance(event, ev.EventPlayed)]
    if played:
        card, target = played[0].card, played[0].target
        move = Move((f"Play {card}",) if target is None else (f"Play {card} on ", target))
        for event in step.shown.events:
            if isinstance(event, ev.Dodged):
                return _with_odds(step, move, event.attack, event.dodge, scene.figures[event.figure])
        return move
    deeds = [deed for event in step.shown.events if (deed := _deed(scene, event))]
    if not deeds:
        return None
    words = deeds[0] + tuple(piece for deed in deeds[1:] for piece in (", then ", *deed))
    actor = step.command.figure if isinstance(step.command, do.Activate) else scene.active.id
    return Move(words, actor, part_of=actor)


def _attack(step: Step, attack: Attack) -> Move:
    verb = "fight " if attack.kind == "fight" else "throw at "
    card = [f" with {event.card}" for event in step.shown.events if isinstance(event, ev.EventPlayed)]
    move = Move((verb, attack.defender, *card), attack.attacker, part_of=attack.attacker)
    return _with_odds(step, move, attack.attack, attack.dodge, step.state.scene.figures[attack.defender])


def _with_odds(step: Step, move: Move, attack: Roll, dodge: Roll, foe: Figure) -> Move:
    ours, theirs = ([(each.name, each.amount) for each in roll.modifiers] for roll in (attack, dodge))
    hit = next(result for result in step.results if result.success)
    harm = "take out" if hit.state.scene.figures[foe.id].where == "out" else "wound"
    return move._replace(odds=f"{sums(ours, theirs)}: {harm} {hit.chance:.0%}", edges=edges(ours, theirs))


def _deed(scene: Scene, event: ev.Event) -> Words:
    board = scene.setup.board
    match event:
        case ev.Emerged(came_from=came_from):
            return ("come out" if came_from == "hidden" else "get off",)
        case ev.Moved(pace="stay"):
            return ("stay put",)
        case ev.Moved(figure=mover, pace=pace, path=path):
            enemy, start = scene.sides(scene.figures[mover].seat)[1], board.around(path[0])
            if met := scene.on_street(enemy & board.around(path[-1]) & ~start):
                return (f"{pace} into contact",) if met[1:] else (f"{pace} up to ", met[0].id)
            if enemy & start:
                return (f"{pace} {'round' if enemy & board.around(path[-1]) else 'out of contact'}",)
            return (pace,)
        case ev.Boarded(stop=stop):
            return (f"board at the {board.name(stop)}",)
        case ev.Hid():
            return ("hide",)
        case mission.LootTaken(loot=loot):
            return (f"pick up {scoring.grab_of(scene.contest, loot).name}",)
        case mission.Tagged(points=points):
            return (f"tag the wall for {points}",)
    return ()
