"""What a player can point at, each with the commands that it comes to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from turfwar_rules.mean import combat, control, flow
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.routes import Route
from turfwar_rules.mean.state import Attack, Scene
from turfwar_rules.street.grid import cells_of, holds

Deed = Literal[
    "place", "assign", "weapon", "knockback", "select", "activate", "finish", "stand", "ready",
    "go", "approach", "engage", "home", "tag", "melee", "missile", "inspire", "intimidate",
]  # fmt: skip


class Plan(NamedTuple):
    spot: int
    """Where the cursor stands for it."""
    deed: Deed
    last: do.Command | None = None
    """What follows the route."""
    target: int | None = None
    route: Route | None = None
    attack: Attack | None = None
    cost: int = 0
    """In actions, the route's included."""
    extra: int = 0
    room: int = 0
    """The most extra actions that its attack could take."""

    @property
    def path(self) -> tuple[int, ...]:
        return self.route.path if self.route else ()

    @property
    def commands(self) -> tuple[do.Command, ...]:
        return (*(self.route.commands if self.route else ()), *([self.last] if self.last else ()))


def edge(attack: Attack) -> float:
    """How much likelier the attacker is to win than to be hurt."""
    return attack.odds.attacker_wins.any - attack.odds.defender_wins.any


def plans_for(scene: Scene, question: str) -> list[Plan]:
    """The plans that Tab visits, for any question but a figure's actions. The most promising is first."""
    figures = scene.figures
    if question == "deployment":
        return [Plan(cell, "place", do.Place(cell)) for cell in _starting_spots(scene)]
    if question == "command":
        assert scene.pool
        sensible = [command.figure for command in control.sensible_assignment(scene)]
        ranked = dict.fromkeys((*sensible, *scene.pool.figures))
        return [Plan(figures[figure].cell, "assign", do.Assign(figure), figure) for figure in ranked]
    perk = scene.perks[0]
    if question == "knockback":
        return [Plan(figures[perk.loser].cell, "knockback", do.KnockBack(), perk.loser)]
    targets = combat.weapon_targets(scene, perk)
    plans = [Plan(target.cell, "weapon", do.UseWeapon(target.id), target.id) for target in targets]
    if figures[perk.winner].weapon in ("Club", "Blade"):
        return plans
    attacks = [combat.follow_up(scene, perk, target) for target in targets]
    pairs = sorted(zip(plans, attacks, strict=True), key=lambda pair: -edge(pair[1]))
    return [plan._replace(attack=attack) for plan, attack in pairs]


def free_blow(plans: Sequence[Plan]) -> do.Command | None:
    """The use of a weapon after a double, if it has just one target and cannot go wrong."""
    (plan, *others) = plans
    return None if others or (plan.attack and plan.attack.odds.defender_wins.any) else plan.last


def placement_at(scene: Scene, cell: int) -> Plan | None:
    assert scene.seat is not None
    return (
        Plan(cell, "place", do.Place(cell)) if holds(flow.deployment_cells(scene, scene.seat), cell) else None
    )


def refused_at(scene: Scene, question: str, cell: int) -> do.Command | None:
    """What a cell with no plan would ask for. The referee then says which rule forbids it."""
    figure = next(iter(scene.on_street(1 << cell)), None)
    if question == "deployment":
        return do.Place(cell)
    if figure and question == "command":
        return do.Assign(figure.id)
    return do.UseWeapon(figure.id) if figure and question == "weapons" else None


def _starting_spots(scene: Scene) -> list[int]:
    """The free cells of the zone, starting with those at the front and near the gang's first figure."""
    assert scene.seat is not None
    grid, placed = scene.setup.board.grid, scene.gang(scene.seat)
    middle = grid.cell(grid.width // 2, grid.height // 2)
    anchor = placed[0].cell if placed else middle
    cells = cells_of(flow.deployment_cells(scene, scene.seat))
    return sorted(cells, key=lambda cell: grid.distance(anchor, cell) + 2 * grid.distance(middle, cell))
