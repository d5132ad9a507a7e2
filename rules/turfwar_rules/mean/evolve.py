"""How each event changes the state. Nothing here rolls, judges or calculates a rule."""

from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import NOWHERE, Figure, Outset, Pool, Scene, Where
from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.street.missions.progress import advanced, scored


def _swapped(scene: Scene, figure: Figure) -> tuple[Figure, ...]:
    figures = list(scene.figures)
    figures[figure.id] = figure
    return tuple(figures)


def _with(scene: Scene, figure: int, **changes: Any) -> Scene:
    return replace(scene, figures=_swapped(scene, replace(scene.figures[figure], **changes)))


def _without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _scored(scene: Scene, seat: int | None, points: int) -> Scene:
    if seat is None:
        return scene
    return replace(scene, scores=with_item(scene.scores, seat, scene.scores[seat] + points))


def _removed(scene: Scene, figure: int, where: Where) -> Scene:
    return _with(scene, figure, where=where, cell=NOWHERE, die=0, actions=0)


def _hurt(scene: Scene, figure: int, by: int) -> Scene:
    victim, culprit = scene.figures[figure].seat, scene.figures[by].seat
    return replace(scene, last_hurt_by=with_item(scene.last_hurt_by, victim, culprit))


def _asked(scene: Scene, event: ev.Asked) -> Scene:
    return replace(scene, pending=Decision(event.seat, event.question))


def _turn_started(scene: Scene, event: ev.TurnStarted) -> Scene:
    return replace(scene, turn=event.turn, order=(), seat=None)


def _initiative_rolled(scene: Scene, event: ev.InitiativeRolled) -> Scene:
    return replace(scene, order=event.order)


def _worn_off(figure: Figure, seat: int) -> Figure:
    if figure.inspired and figure.seat == seat:
        return replace(figure, inspired=False)
    if seat in figure.intimidated_by:
        return replace(figure, intimidated_by=_without(figure.intimidated_by, seat))
    return figure


def _phase_started(scene: Scene, event: ev.PhaseStarted) -> Scene:
    figures = scene.figures
    if event.phase == "command":
        figures = tuple([_worn_off(figure, event.seat) for figure in figures])
    elif event.phase == "morale":
        figures = tuple([replace(figure, die=0, actions=0) if figure.die else figure for figure in figures])
    return replace(scene, seat=event.seat, phase=event.phase, figures=figures, tested=False)


def _placed(scene: Scene, event: ev.Placed) -> Scene:
    return _with(scene, event.figure, where="street", cell=event.cell)


def _pool_rolled(scene: Scene, event: ev.PoolRolled) -> Scene:
    return replace(scene, pool=event.pool)


def _die_assigned(scene: Scene, event: ev.DieAssigned) -> Scene:
    assert scene.pool
    figures, dice = _without(scene.pool.figures, event.figure), _without(scene.pool.dice, event.die)
    figure = replace(scene.figures[event.figure], die=event.die, actions=event.actions)
    pool = Pool(scene.pool.leader, figures, dice) if dice else None
    return replace(scene, pool=pool, figures=_swapped(scene, figure))


def _activated(scene: Scene, event: ev.Activated) -> Scene:
    return replace(
        scene, activated=event.figure, began=Outset(scene.figures[event.figure].cell, scene.opened)
    )


def _acted(scene: Scene, event: ev.Acted) -> Scene:
    figure = scene.figures[event.figure]
    figure = replace(figure, actions=figure.actions - event.cost)
    return replace(scene, done=(*scene.done, event.action), figures=_swapped(scene, figure))


def _activation_ended(scene: Scene, event: ev.ActivationEnded) -> Scene:
    scene = replace(scene, activated=None, began=None, done=(), moved=False)
    return _with(scene, event.figure, actions=0) if scene.figures[event.figure].actions else scene


def _moved(scene: Scene, event: ev.Moved) -> Scene:
    figure = replace(scene.figures[event.figure], cell=event.path[-1])
    return replace(scene, moved=True, figures=_swapped(scene, figure))


def _opened(scene: Scene, event: ev.Opened) -> Scene:
    if event.cell not in range(scene.setup.board.grid.all.bit_length()):
        raise IndexError("no such cell")
    return replace(scene, opened=scene.opened | 1 << event.cell)


def _stood_up(scene: Scene, event: ev.StoodUp) -> Scene:
    return _with(scene, event.figure, prone=False)


def _leave_rolled(scene: Scene, event: ev.LeaveRolled) -> Scene:
    return scene


def _readied(scene: Scene, event: ev.Readied) -> Scene:
    return _with(scene, event.figure, missile=True)


def _inspired(scene: Scene, event: ev.Inspired) -> Scene:
    return _with(scene, event.figure, inspired=True)


def _intimidated(scene: Scene, event: ev.Intimidated) -> Scene:
    seats = (*scene.figures[event.figure].intimidated_by, scene.figures[event.leader].seat)
    return _with(scene, event.figure, intimidated_by=seats)


def _attack_rolled(scene: Scene, event: ev.AttackRolled) -> Scene:
    return _with(scene, event.attack.attacker, missile=False) if event.attack.kind == "missile" else scene


def _wounded(scene: Scene, event: ev.Wounded) -> Scene:
    wounds = scene.figures[event.figure].wounds + event.wounds
    return _with(_hurt(scene, event.figure, event.by), event.figure, wounds=wounds)


def _taken_out(scene: Scene, event: ev.TakenOut) -> Scene:
    scene = _scored(_hurt(scene, event.figure, event.by), scene.figures[event.by].seat, event.points)
    return _removed(scene, event.figure, "out")


def _perks_won(scene: Scene, event: ev.PerksWon) -> Scene:
    return replace(scene, perks=event.perks + scene.perks)


def _perk_settled(scene: Scene, event: ev.PerkSettled) -> Scene:
    return replace(scene, perks=scene.perks[1:])


def _knocked_prone(scene: Scene, event: ev.KnockedProne) -> Scene:
    return _with(scene, event.figure, prone=True)


def _knocked_back(scene: Scene, event: ev.KnockedBack) -> Scene:
    return _with(scene, event.figure, cell=event.cell)


def _objective(scene: Scene, event: MissionEvent) -> Scene:
    progress, scores = (
        advanced(scene.progress, event, scene.figures),
        scored(scene.scores, event, scene.figures),
    )
    scene = replace(scene, progress=progress, scores=scores)
    return _removed(scene, event.figure, "home") if isinstance(event, ev.GotHome) else scene


def _shaken(scene: Scene, event: ev.Shaken) -> Scene:
    return replace(scene, shaken=(*scene.shaken, event.seat))


def _morale_rolled(scene: Scene, event: ev.MoraleRolled) -> Scene:
    return replace(scene, shaken=_without(scene.shaken, event.seat), tested=True)


def _fled(scene: Scene, event: ev.Fled) -> Scene:
    return _removed(_scored(scene, event.scorer, event.points), event.figure, "fled")


def _gang_gone(scene: Scene, event: ev.GangGone) -> Scene:
    shaken = tuple(seat for seat in scene.shaken if seat != event.seat)
    pool = None if scene.seat == event.seat else scene.pool
    figures = tuple([_worn_off(figure, event.seat) for figure in scene.figures])
    return replace(scene, figures=figures, gone=(*scene.gone, event.seat), shaken=shaken, pool=pool)


def _conceded(scene: Scene, event: ev.Conceded) -> Scene:
    for figure in scene.figures:
        if figure.seat == event.seat and figure.where in ("waiting", "street"):
            scene = _removed(scene, figure.id, "fled")
    return replace(scene, conceded=(*scene.conceded, event.seat))


def _ended(scene: Scene, event: ev.Ended) -> Scene:
    return replace(scene, pending=event.outcome)


_FOLDS: tuple[Callable[[Scene, Any], Scene], ...] = (
    _asked, _turn_started, _initiative_rolled, _phase_started, _placed, _pool_rolled, _die_assigned,
    _activated, _acted, _activation_ended, _moved, _opened, _stood_up, _leave_rolled, _readied, _inspired,
    _intimidated, _attack_rolled, _wounded, _taken_out, _perks_won, _perk_settled, _knocked_prone,
    _knocked_back, _shaken, _morale_rolled, _fled, _gang_gone, _conceded, _ended,
)  # fmt: skip
FOLDS: dict[type, Callable[[Scene, Any], Scene]] = {
    get_type_hints(fold)["event"]: fold for fold in _FOLDS
} | dict.fromkeys(get_args(MissionEvent), _objective)
"""By the type of event."""


def evolve(scene: Scene, event: ev.Event) -> Scene:
    return FOLDS[type(event)](scene, event)
