"""When a game is over, and who has won it."""

from turfwar_rules.core.game import Outcome
from turfwar_rules.wild.state import Scene


def early_outcome(scene: Scene) -> Outcome | None:
    """The result of a game that is over before its last turn, if this one is."""
    if scene.progress.settled:
        mark = scene.setup.staged.mission.mark
        got_away = any(figure.escaped and (not mark or scene.is_marked(figure)) for figure in scene.figures)
        return on_points(
            scene, "Most points, with the getaway" if got_away else "Most points, with the take-down"
        )
    if len(scene.eliminated) + 1 < len(scene.scores):
        return None
    standing = tuple(seat for seat in scene.seats if seat not in scene.eliminated)
    rivals = [seat for seat in scene.seats if seat not in standing and seat not in scene.conceded]
    if scene.setup.has_objectives and rivals:
        # Points decide a mission, so a gang that is left alone plays on until it leads.
        best_rival = max(scene.scores[seat] for seat in rivals)
        if not standing:
            return on_points(scene)
        if scene.scores[standing[0]] <= best_rival:
            return None
    reason = "By concession" if scene.eliminated[-1] in scene.conceded else "Last gang standing"
    return Outcome(standing, scene.scores, scene.turn, reason)


def surviving_points(scene: Scene, seat: int) -> int:
    return sum(figure.worth for figure in scene.gang(seat) if figure.where != "out" or figure.escaped)


def on_points(scene: Scene, reason: str = "") -> Outcome:
    contenders = [seat for seat in scene.seats if seat not in scene.conceded]
    only_takeouts = not scene.setup.has_objectives and not scene.absences
    tests = (
        (scene.scores, reason or ("Most points taken out" if only_takeouts else "Most points")),
        (
            tuple(surviving_points(scene, seat) for seat in scene.seats),
            "Level on points, with more left standing",
        ),
    )
    for points, why in tests:
        best = max(points[seat] for seat in contenders)
        contenders = [seat for seat in contenders if points[seat] == best]
        if len(contenders) == 1:
            return Outcome(tuple(contenders), scene.scores, scene.turn, why)
    return Outcome(tuple(contenders), scene.scores, scene.turn, "Level on points and on survivors")
