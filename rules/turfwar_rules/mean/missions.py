"""Missions in play: the moments at which objectives are judged, and who wins."""

from collections.abc import Iterable

from turfwar_rules.core.game import Outcome
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import mask_of
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.street.missions.parts import Tag


def _emit(step: ev.MeanStep, events: Iterable[MissionEvent]) -> None:
    for event in events:
        step.emit(event)


def tag_cost(scene: Scene, wall: int) -> int:
    """A bare wall takes one action, and painting over a rival takes two."""
    return 1 if scene.tagger(wall) is None else 2


def tag_points(scene: Scene) -> int:
    return sum(tag.points for tag in scoring.objectives(scene.setup.staged, Tag))


def taggable(scene: Scene, seat: int) -> int:
    """The walls that a gang could score by painting."""
    return mask_of(wall.spot for wall in scoring.taggable(scene.contest, seat))


def walls_to_tag(scene: Scene, figure: Figure) -> list[int]:
    """Those of them that are beside a figure."""
    return scoring.walls_from(scene.contest, figure.seat, figure.cell) if scene.setup.has_objectives else []


def tag(step: ev.MeanStep, wall: int) -> None:
    scene = step.state
    step.emit(ev.Acted(scene.active.id, "tag", tag_cost(scene, wall)))
    step.emit(scoring.tagged(scene.contest, scene.active, wall))


def exits(scene: Scene, figure: Figure) -> int:
    """The cells on which a figure would leave the map by ending a move."""
    if not scene.setup.has_objectives:
        return 0
    contest = scene.contest
    open_ways = [way for way in scoring.escapes(contest, figure) if scoring.is_open(contest, way)]
    return contest.layout.cells([site for way in open_ways for site in way.to], figure.seat)


def on_arrival(scene: Scene, figure: Figure, cell: int) -> list[MissionEvent]:
    """What would come of a figure's ending a move on a cell."""
    return scoring.arrived(scene.contest, figure, cell) if scene.setup.has_objectives else []


def arrive(step: ev.MeanStep, figure: Figure) -> None:
    if events := on_arrival(step.state, figure, figure.cell):
        _emit(step, events)
        note_if_gone(step, figure.seat)


def snatch(step: ev.MeanStep, loser: Figure, winner: Figure) -> None:
    """After a melee between figures in contact."""
    if step.state.progress.loot:
        _emit(step, scoring.wounded(step.state.contest, loser, winner))


def fall(step: ev.MeanStep, figure: Figure, by: int | None) -> None:
    """Just before a figure is taken out or flees."""
    if step.state.setup.has_objectives:
        _emit(step, scoring.fell(step.state.contest, figure, by))


def drop_loot(step: ev.MeanStep, seat: int) -> None:
    for figure in step.state.gang(seat):
        _emit(step, scoring.dropped(step.state.contest, figure))


def end_turn(step: ev.MeanStep) -> None:
    if step.state.setup.has_objectives:
        _emit(step, scoring.turn_ended(step.state.contest))


def victory_points(scene: Scene, figure: Figure) -> int:
    """For putting a figure out of action."""
    return scoring.takeout_points(scene.setup.staged, figure.rank.victory_points)


def note_if_gone(step: ev.MeanStep, seat: int) -> None:
    if seat not in step.state.gone and not step.state.gang(seat):
        step.emit(ev.GangGone(seat))


def early_outcome(scene: Scene) -> Outcome | None:
    """The outcome, if the game is over before its last turn is."""
    if scene.progress.settled:
        return on_points(scene, "Most victory points, with the mission settled")
    if len(scene.gone) + 1 < len(scene.scores):
        return None
    left = tuple(seat for seat in scene.seats if seat not in scene.gone)
    if len(scene.conceded) + 1 == len(scene.scores):
        return on_points(scene, "By concession")
    if not left:
        return on_points(scene, "Most victory points, with nobody left on the street")
    if not scene.setup.has_objectives:
        return Outcome(left, scene.scores, scene.turn, "Last gang standing")
    # In a mission, a gang left alone plays on for as long as it has points to make up.
    outcome = on_points(scene, "Most victory points, and alone on the street")
    return outcome if outcome.winners == left else None


def on_points(scene: Scene, reason: str = "Most victory points") -> Outcome:
    contenders = [seat for seat in scene.seats if seat not in scene.conceded]
    best = max(scene.scores[seat] for seat in contenders)
    winners = tuple(seat for seat in contenders if scene.scores[seat] == best)
    return Outcome(winners, scene.scores, scene.turn, "Level on victory points" if winners[1:] else reason)
