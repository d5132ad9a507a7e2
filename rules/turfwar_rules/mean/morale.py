"""Losing figures, and the tests that follow."""

from turfwar_rules.mean import events as ev
from turfwar_rules.mean import missions
from turfwar_rules.mean.odds import SIDES
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH


def below_half(scene: Scene, seat: int) -> bool:
    """Figures that fled count as lost, and those that got home do not."""
    fates = [figure.where for figure in scene.figures if figure.seat == seat]
    return 2 * (fates.count("street") + fates.count("home")) < len(fates)


def take_out(step: ev.MeanStep, figure: Figure, by: Figure) -> None:
    missions.fall(step, figure, by.seat)
    step.emit(ev.TakenOut(figure.id, by.id, missions.victory_points(step.state, figure)))
    missions.note_if_gone(step, figure.seat)
    scene = step.state
    if figure.seat in scene.gone or figure.seat in scene.shaken:
        return
    if figure.rank.name == "Boss":
        step.emit(ev.Shaken(figure.seat, "boss"))
    elif below_half(scene, figure.seat):
        step.emit(ev.Shaken(figure.seat, "losses"))


def needs(scene: Scene, figure: Figure) -> int:
    """The lowest die with which a figure passes a test. Only the best rally in range helps."""
    distance = scene.setup.board.grid.distance
    rallies = [
        rally.amount
        for friend in scene.gang(figure.seat)
        if (rally := friend.traits.rally) and distance(friend.cell, figure.cell) <= rally.range * INCH
    ]
    return max(1, figure.rank.morale - max(rallies)) if rallies else figure.rank.morale


def roll_tests(step: ev.MeanStep) -> None:
    """Every gang that owes a test takes it before the game can end, so the tests are simultaneous."""
    for seat in step.state.shaken:
        gang, was_below_half = step.state.gang(seat), below_half(step.state, seat)
        rolls = tuple((figure.id, step.dice.roll(SIDES), needs(step.state, figure)) for figure in gang)
        step.emit(ev.MoraleRolled(seat, rolls, tuple(figure.id for figure in gang if figure.traits.rally)))
        for figure, (_, die, needed) in zip(gang, rolls, strict=True):
            if die < needed:
                scorer = step.state.last_hurt_by[seat]
                missions.fall(step, figure, scorer)
                step.emit(ev.Fled(figure.id, scorer, missions.victory_points(step.state, figure) // 2))
        missions.note_if_gone(step, seat)
        if seat not in step.state.gone and not was_below_half and below_half(step.state, seat):
            step.emit(ev.Shaken(seat, "flight"))
