"""How often a lazy or extreme plan beats `normal` in each mission of Mean Streets.

Run it as `uv run python -m benchmarks.mean_lazy`.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks.arguments import simulation
from turfwar_rules.bots import Bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.mean.ground import strongholds, way_to
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Scene, View
from turfwar_rules.street.grid import cells_of, holds

KIT = GAME.kit()
HORDE = Gang(name="Horde", figures=(Member("Boss", "boss", "chain"), *[Member("Wimp", "wimp", "fists")] * 6))
PITCHERS = Gang(
    name="Pitchers",
    figures=tuple(
        Member(rank, rank, "chain", ("pitcher", "slippery")) for rank in ("boss", "warchief", "warchief")
    ),
)


def _acting(choose: Callable[[Scene], do.Command]) -> Bot:
    """A bot with its own idea of what a figure on its feet should do, which is otherwise `normal`."""

    def bot(view: View, rng: Random) -> do.Command:
        scene = view.scene
        assert isinstance(scene.pending, Decision)
        upright = scene.pending.question == "actions" and not scene.active.prone
        return choose(scene) if upright else normal(view, rng)

    return bot


def _go(planner: Planner, cell: int) -> do.Command:
    return next(iter(planner.commands(cell)), do.Pass())


def _flee(scene: Scene) -> do.Command:
    """Keeps as far from the enemy as it can."""
    planner, figure, distance = Planner(scene), scene.active, scene.setup.board.grid.distance
    enemies = scene.enemies(figure.seat)
    cells = cells_of(planner.within(figure.actions) & planner.clear | 1 << figure.cell)
    return _go(
        planner, max(cells, key=lambda cell: min((distance(cell, e.cell) for e in enemies), default=0))
    )


def _camp(scene: Scene) -> do.Command:
    """Makes for the nearest roof, and attacks only from where it stands."""
    options, board, figure = Options(scene), scene.setup.board, scene.active
    if holds(board.roofs, figure.cell) or options.outlook.around.foes:
        return options.next_command(next(plan for plan in options.plans() if plan.cell == figure.cell))
    cells = options.routes.within(figure.actions) & options.routes.clear | 1 << figure.cell
    return _go(options.routes, way_to(board, strongholds(board) & board.roofs).nearest(cells))


def _rush(scene: Scene) -> do.Command:
    """Plays the objectives, and never attacks."""
    options = Options(scene)
    return options.next_command(next(plan for plan in options.plans() if plan.attack is None))


class Scheme(NamedTuple):
    bot: Bot
    gang: Gang | None = None
    """A ready one, unless given."""


SCHEMES = {
    "idle": Scheme(_acting(lambda scene: do.EndPhase())),
    "flee": Scheme(_acting(_flee)),
    "camp": Scheme(_acting(_camp)),
    "rush": Scheme(_acting(_rush)),
    "horde": Scheme(normal, HORDE),
    "pitchers": Scheme(normal, PITCHERS),
}


def share(scheme: Scheme, mission: str, games: int, seed: int = 0) -> float:
    """Of the wins, on the two drawn maps for two gangs, from each side and role in turn."""
    outcomes = []
    for number in range(games):
        ours, theirs = Random(f"{seed}/{number}").sample(KIT.gangs, 2)
        setup = make_setup(
            GAME,
            2,
            gangs=(scheme.gang or ours, theirs),
            street=KIT.maps[number // 2 % 2],
            options={"mission": mission},
            shift=number % 2,
        )
        outcomes.append(play_out(GAME, setup, (scheme.bot, normal), (seed << 32) + number)[0])
    return win_rate(outcomes, 0).share


def main() -> None:
    asked = simulation(__doc__, games=60, fewest=2, per="plan and mission")
    print(f"{'Mission':10}" + "".join(f"{name:>10}" for name in SCHEMES))
    for mission in KIT.missions:
        shares = [share(scheme, mission.id, asked.games, asked.seed) for scheme in SCHEMES.values()]
        print(f"{mission.id:10}" + "".join(f"{each:10.0%}" for each in shares), flush=True)


if __name__ == "__main__":
    main()
