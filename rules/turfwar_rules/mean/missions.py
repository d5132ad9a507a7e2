"""The missions, and who wins."""

from turfwar_rules.core.game import Outcome
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure, Mission, Scene
from turfwar_rules.street.grid import DIAGONAL, cells_of, holds, mask_of

TITLES: dict[Mission, str] = {"rumble": "Rumble", "tagging": "Tag the Turf", "home": "Get Home"}

TAG_POINTS = 3
COST_A_HOME_POINT = 5
"""Home points follow cost, so that no shape of gang has more of them to win than another."""


def tag_cost(scene: Scene, wall: int) -> int:
    """A bare wall takes one action, and painting over a rival takes two."""
    return 1 if scene.tagger(wall) is None else 2


def taggable(scene: Scene, seat: int) -> int:
    """The walls that a gang could score by painting."""
    if scene.setup.mission != "tagging":
        return 0
    return scene.setup.board.tag_walls & ~mask_of(wall for wall, tagger in scene.tags if tagger == seat)


def walls_to_tag(scene: Scene, figure: Figure) -> list[int]:
    """Those of them that are beside a figure."""
    board, walls = scene.setup.board, taggable(scene, figure.seat)
    if not walls or not holds(board.streets, figure.cell):
        return []
    return list(cells_of(walls & board.grid.within(figure.cell, DIAGONAL)))


def tag(step: ev.MeanStep, wall: int) -> None:
    scene = step.state
    step.emit(ev.Acted(scene.active.id, "tag", tag_cost(scene, wall)))
    step.emit(ev.Tagged(scene.active.id, wall, scene.tagger(wall), TAG_POINTS))


def home_points(figure: Figure) -> int:
    return round(figure.rank.cost / COST_A_HOME_POINT)


def arrive(step: ev.MeanStep, figure: Figure) -> None:
    """A figure that ends a move on its home ground leaves the map."""
    if holds(step.state.setup.home(figure.seat), figure.cell):
        step.emit(ev.GotHome(figure.id, home_points(figure)))
        note_if_gone(step, figure.seat)


def note_if_gone(step: ev.MeanStep, seat: int) -> None:
    if seat not in step.state.gone and not step.state.gang(seat):
        step.emit(ev.GangGone(seat))


def early_outcome(scene: Scene) -> Outcome | None:
    """The outcome, if the game is over before its last turn is."""
    if len(scene.gone) + 1 < len(scene.scores):
        return None
    left = tuple(seat for seat in scene.seats if seat not in scene.gone)
    if len(scene.conceded) + 1 == len(scene.scores):
        return on_points(scene, "By concession")
    if not left:
        return on_points(scene, "Most victory points, with nobody left on the street")
    if scene.setup.mission == "rumble":
        return Outcome(left, scene.scores, scene.turn, "Last gang standing")
    # In a mission, a gang left alone plays on for as long as it has points to make up.
    outcome = on_points(scene, "Most victory points, and alone on the street")
    return outcome if outcome.winners == left else None


def on_points(scene: Scene, reason: str = "Most victory points") -> Outcome:
    contenders = [seat for seat in scene.seats if seat not in scene.conceded]
    best = max(scene.scores[seat] for seat in contenders)
    winners = tuple(seat for seat in contenders if scene.scores[seat] == best)
    return Outcome(winners, scene.scores, scene.turn, "Level on victory points" if winners[1:] else reason)
