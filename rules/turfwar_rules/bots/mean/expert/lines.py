"""The active figure's moves as the referee would have them: command by command."""

from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean import perks
from turfwar_rules.bots.mean.expert.habits import lead_of
from turfwar_rules.bots.mean.expert.instinct import Story
from turfwar_rules.bots.mean.expert.moves import Move
from turfwar_rules.bots.mean.ground import way_to
from turfwar_rules.bots.mean.worth import turns_left
from turfwar_rules.core.game import with_item
from turfwar_rules.mean import actions, combat, control, missions
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import run_of
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Scene
from turfwar_rules.street.grid import holds, mask_of

TURNS_TO_FIGHT = 3
HEADWAY = 0.6
"""The least part of a run that counts as closing in."""


class Line(NamedTuple):
    move: Move
    commands: tuple[do.Command, ...]

    def follow(self, story: Story) -> None:
        """As far as the dice allow."""
        figure = story.state.active
        for command in self.commands:
            if isinstance(command, do.Pass):
                story.emit(ev.ActivationEnded(figure.id))
                return
            actions.take(story, command)
            perks.settle(story)
            if isinstance(command, do.LeaveMelee) and story.state.active.cell == figure.cell:
                return


def line_of(routes: Planner, move: Move) -> Line | None:
    """None if getting there spoils the deed, as by closing a gap that it was to be done through."""
    figure, deed = routes.scene.active, move.deed
    throwing = isinstance(deed, do.Missile)
    if throwing and routes.walking.cost(move.cell) != move.spent:
        return None
    commands = routes.commands(move.cell)
    if throwing and not figure.missile:
        commands.append(do.ReadyWeapon())
    there = routes.rehearse(commands).scene
    if there.active.cell < 0 or deed is None or not there.active.actions:
        return Line(move, tuple(commands)) if commands else None
    if isinstance(deed, do.Melee | do.Missile) and not any(
        attack.defender == deed.target and attack.risky != throwing
        for attack in combat.open_attacks(there, deed.extra)
    ):
        return None
    return Line(move, (*commands, deed))


def rewound(scene: Scene) -> Scene | None:
    """As the active figure stood before it set out, if it has only been on its way since."""
    stood = scene.done[:1] if scene.done[:1] == ("stand",) else ()
    steps, figure = scene.done[len(stood) :], scene.active
    if not steps or not set(steps) <= {"move", "run", "climb", "open", "ready"}:
        return None
    cell, opened = scene.outset(figure.id)
    if any(loot.origin == figure.cell != cell for loot in scene.progress.loot):
        return None
    spent = max(len(steps), control.actions_spent(figure) - len(stood))
    missile = figure.missile and "ready" not in steps
    then = replace(figure, cell=cell, actions=figure.actions + spent, missile=missile)
    figures = with_item(scene.figures, figure.id, then)
    return replace(scene, figures=figures, opened=opened, done=stood, moved=False)


def rest_of(commands: tuple[do.Command, ...], then: Scene, now: Scene) -> tuple[do.Command, ...]:
    """What is left of some commands, if the first of them are what led from one scene to the other."""
    given = list(commands[: len(now.done) - len(then.done)])
    if any(not isinstance(each, do.Move | do.Climb | do.Open | do.ReadyWeapon) for each in given):
        return ()
    return commands[len(given) :] if Planner(then).rehearse(given).scene == now else ()


def looks_foolish(scene: Scene, move: Move) -> bool:
    """Playouts are too short, or too few, to be trusted with these."""
    return not move.attack and (
        _doubles_back(scene, move) or _hinders_escape(scene, move) or _stalls(scene, move)
    )


def _stalls(scene: Scene, move: Move) -> bool:
    """Whether it hangs back in a stand-off that its gang is not winning, when time to fight is running out.

    Whoever closes in is charged first, so the prospects alone would wait for ever on a rival who does too.
    """
    figure, board = scene.active, scene.setup.board
    if scene.setup.has_objectives or figure.wounds or lead_of(scene, figure.seat) > 0:
        return False
    enemies = mask_of([enemy.cell for enemy in scene.enemies(figure.seat)])
    contested = board.contested(enemies, scene.opened)
    if holds(contested, move.cell) or any(holds(contested, each.cell) for each in scene.gang(figure.seat)):
        return False
    way = way_to(board, enemies)
    trip = way.runs(figure.cell)
    return turns_left(scene) <= trip + TURNS_TO_FIGHT and way.runs(move.cell) > trip - HEADWAY


def _hinders_escape(scene: Scene, move: Move) -> bool:
    """Whether it would take a marked figure away from its ladder, or put a friend at the foot of that."""
    board, figure = scene.setup.board, scene.active
    for ward in scene.gang(figure.seat):
        if ward.id in scene.progress.marked and holds(board.roofs, ward.cell) and missions.exits(scene, ward):
            way = way_to(board, missions.exits(scene, ward))
            if ward is figure:
                return holds(board.roofs, move.cell) and way.runs(move.cell) > way.runs(figure.cell)
            return any(crossing.end == move.cell for crossing in board.crossings.get(ward.cell, ()))
    return False


def _doubles_back(scene: Scene, move: Move) -> bool:
    """Whether a figure that has only moved so far would end up where one action fewer could have put it."""
    if not move.spent or not scene.done or not set(scene.done) <= {"move", "run"}:
        return False
    figure, distance = scene.active, scene.setup.board.grid.distance
    start = scene.outset(figure.id).cell
    laden = scene.progress.carried_by(figure.id) is not None
    return not laden and distance(start, move.cell) < min(distance(start, figure.cell), run_of(figure))
