"""The best way to do each thing that the active figure can do, with its worth at a glance."""

from collections.abc import Iterator

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.fields import ZERO
from turfwar_rules.bots.wild.expert.footing import Choice, Footing, listed
from turfwar_rules.bots.wild.expert.outlook import Outlook
from turfwar_rules.bots.wild.expert.strikes import Strikes
from turfwar_rules.bots.wild.futures import Act
from turfwar_rules.bots.wild.plans import MOST_WAYS_OFF
from turfwar_rules.street.grid import holds
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild.missions import STREET_POINTS

SALE = 1.5
"""What a delivery is worth beside an escape, since it also takes the carrier out of harm's way."""


def choices(footing: Footing, cells: int) -> list[Choice]:
    """Those that end on some of its `cells`."""
    outlook, board = footing.outlook, footing.outlook.board
    cell, reach = footing.best(cells, footing.open_run), outlook.profile.reach(outlook.figure)
    found: list[Choice] = [(footing.worth(cell), cell, "wait", -1)]
    if reach & footing.enemy:
        found += Strikes(footing, cells)
    for points, wall in outlook.wants.walls:
        if wall & cells and (spots := wall & cells & ~board.grid.touching(footing.enemy, board.walls)):
            cell = footing.best(spots, wall)
            found.append((points + footing.worth(cell), cell, "wait", -1))
    if outlook.profile.mends:
        found += _mending(footing, cells)
    if reach & board.hideouts:
        found += _hides(footing, cells)
    return found


def rides(footing: Footing) -> Iterator[Choice]:
    if not footing.stops:
        return
    outlook, figure = footing.outlook, footing.outlook.figure
    hoped, gain = outlook.field.hoped, _leaving(footing) - outlook.weights.fare
    if figure.id in outlook.agenda.carriers:
        gain -= outlook.agenda.income(figure)
    for stop in listed(footing.stops)[:MOST_WAYS_OFF]:
        hope = max(map(hoped.__getitem__, listed(movement.destinations(outlook.board, figure, stop))))
        sold = sum([SALE * points for points, cells in outlook.wants.deliveries if holds(cells, stop)])
        yield gain + (sold or (hope - ZERO) * footing.point), stop, "ride", -1


def act_for(footing: Footing, choice: Choice) -> Act:
    _, cell, deed, target = choice
    scene, pace = footing.outlook.scene, footing.pace(cell)
    if deed in ("fight", "throw"):
        return Act(
            cell, pace, combat.attack_on(scene, scene.active, cell, pace, (deed, scene.figures[target]))
        )
    return Act(cell, pace, None, target if deed == "hide" else None)


def _mending(footing: Footing, cells: int) -> Iterator[Choice]:
    outlook = footing.outlook
    for friend in outlook.scene.on_street(footing.friends):
        around = outlook.board.around(friend.cell)
        if friend.wounds < friend.card.wounds and around & cells:
            cell = footing.best(around & cells, around)
            gain = outlook.weights.mending * outlook.agenda.prize(friend, "throw")
            yield gain + footing.worth(cell), cell, "wait", -1


def _leaving(footing: Footing) -> float:
    """What it is worth to be off the street, wherever that is."""
    outlook = footing.outlook
    gain = outlook.weights.ambush if outlook.profile.lurks and outlook.left else 0.0
    if not footing.friends and (outlook.figure.seat, outlook.scene.turn - 1) in outlook.scene.absences:
        gain -= STREET_POINTS
    return gain


def _may_hide(outlook: Outlook) -> bool:
    """A carrier could, but would drop its loot."""
    scene, figure = outlook.scene, outlook.figure
    return not (
        scene.came_from(figure) == "hidden" or scene.is_marked(figure) or figure.id in outlook.agenda.carriers
    )


def _hides(footing: Footing, cells: int) -> Iterator[Choice]:
    outlook, board = footing.outlook, footing.outlook.board
    if not _may_hide(outlook) or not (places := board.hideouts & board.grid.touching(cells, board.walls)):
        return
    taken = [other.cell for other in outlook.scene.figures if other.where == "hidden"]
    hoped, gain = outlook.field.hoped, _leaving(footing) + outlook.weights.cover
    for place in listed(places)[:MOST_WAYS_OFF]:
        if place not in taken:
            around = board.around(place)
            hope = max(map(hoped.__getitem__, listed(around)))
            yield gain + (hope - ZERO) * footing.point, ground.first(around & cells), "hide", place
