"""How often a lazy plan beats a bot in each mission of Wild in the Streets.

Run it as `uv run python -m benchmarks.wild_lazy`.
"""

import argparse
from random import Random

from benchmarks.arguments import simulation
from turfwar_rules.bots import LEVELS, Bot, bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import movement
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Gang
from turfwar_rules.wild.state import Scene, View
from turfwar_rules.wild.terrain import terrain_of

VANS = Gang(name="Vans", leader="Crystal", cards=("Crystal", "Spit"), events=("Runaway Van",) * 8)
SPRINTERS = Gang(name="Sprinters", leader="Crystal", cards=("Crystal", "Spit", "Rat", *["Skate Punks"] * 3))


def _question(view: View) -> str:
    assert isinstance(view.scene.pending, Decision)
    return view.scene.pending.question


def _furthest_from_enemies(scene: Scene, seat: int, cells: int) -> int:
    rings = walk_from(terrain_of(scene.setup.map), scene.sides(seat)[1]).rings
    return next(cells_of(next((ring & cells for ring in reversed(rings) if ring & cells), cells)))


def _go(scene: Scene, cell: int) -> do.Command:
    return do.Stay() if cell == scene.active.cell else do.Move(cell)


def flee(view: View, rng: Random) -> do.Command:
    """Stays on the street, as far from the enemy as it can get."""
    scene = view.scene
    if _question(view) != "moving":
        return normal(view, rng)
    cells = movement.Routes(scene, scene.active).cells & ~scene.setup.board.stops | 1 << scene.active.cell
    return _go(scene, _furthest_from_enemies(scene, scene.active.seat, cells))


def vanish(view: View, rng: Random) -> do.Command:
    """Hides and rides by turns, never attacks, and plays an event whenever it can."""
    scene, board, commands = view.scene, view.scene.setup.board, GAME.legal(view)
    match _question(view):
        case "moving":
            figure = scene.active
            cells = movement.Routes(scene, figure).cells | 1 << figure.cell
            rides = [cell for cell in cells_of(cells & board.stops) if movement.boards_at(scene, cell)]
            hides = [cell for cell in cells_of(cells & ~board.stops) if movement.hideouts_beside(scene, cell)]
            if not hides and not rides:
                return flee(view, rng)
            return _go(scene, min(hides or rides, key=lambda cell: _to_a_stop(scene, cell)))
        case "attacking":
            return next(command for command in commands if isinstance(command, do.Hide | do.Pass))
        case "setup":
            cells = movement.setup_cells(scene, scene.figures[scene.queue[0]])
            beside = board.grid.touching(board.stops, board.walls)
            return next((do.Place(cell) for cell in cells_of(cells) if holds(beside, cell)), commands[0])
        case "events" | "windows":
            return commands[0]
    return normal(view, rng)


def _to_a_stop(scene: Scene, cell: int) -> int:
    return walk_from(terrain_of(scene.setup.map), scene.setup.board.stops).to(1 << cell)


def hit_and_vanish(view: View, rng: Random) -> do.Command:
    """Fights until it is ahead, and then keeps off the street."""
    assert view.viewer is not None
    scores = view.scene.scores
    return vanish(view, rng) if scores[view.viewer] > scores[1 - view.viewer] else normal(view, rng)


def stand(view: View, rng: Random) -> do.Command:
    """Never moves, and attacks whoever comes."""
    return do.Stay() if _question(view) == "moving" else normal(view, rng)


PLANS: dict[str, tuple[Bot, Gang | None]] = {
    "Vans": (vanish, VANS),
    "Vanish": (vanish, SPRINTERS),
    "Hit, vanish": (hit_and_vanish, SPRINTERS),
    "Not lazy": (normal, SPRINTERS),
    "Flee": (flee, SPRINTERS),
    "Stand": (stand, None),
}
"""Each with its gang, or None for the ready ones. "Not lazy" shows how much is owed to the gang."""


def share_of_wins(plan: str, mission: str, games: int, seed: int = 0, rival: Bot = normal) -> float:
    """Against each ready gang, from each side."""
    (script, gang), ready, outcomes = PLANS[plan], GAME.kit().gangs, []
    for number in range(games):
        lineup, shift = divmod(number, 2)
        own = gang or ready[(lineup + 1 + lineup // len(ready)) % len(ready)]
        gangs = (own, ready[lineup % len(ready)])
        setup = make_setup(GAME, 2, gangs=gangs, options={"mission": mission}, shift=shift)
        outcomes.append(play_out(GAME, setup, (script, rival), (seed << 32) + number)[0])
    return win_rate(outcomes, 0).share


def main() -> None:
    missions = [mission.id for mission in GAME.kit().missions if mission.seats[0] == 2]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mission", action="append", choices=missions, help="one to play; all unless given")
    parser.add_argument("--plan", action="append", choices=PLANS, help="one to try; all unless given")
    parser.add_argument("--rival", choices=LEVELS, default="normal")
    asked = simulation(__doc__, games=40, fewest=1, per="plan and mission", parser=parser)
    plans, rival = asked.plan or PLANS, bot("wild", asked.rival)
    print(f"{'Mission':14}" + "".join(f"{plan:>12}" for plan in plans))
    for mission in asked.mission or missions:
        shares = (share_of_wins(plan, mission, asked.games, asked.seed, rival) for plan in plans)
        print(f"{mission:14}" + "".join(f"{share:12.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
