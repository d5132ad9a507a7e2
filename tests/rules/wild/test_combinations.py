"""Whole games with heaps of traits and objectives that no built-in card or mission puts together."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.wild.sketch import mission
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild import search
from turfwar_rules.bots.wild.expert import level, trial
from turfwar_rules.content.library import make_setup
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Mark, Start, Survive, Tag, TakeDown
from turfwar_rules.street.missions.staging import stage
from turfwar_rules.wild import traits
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Veteran
from turfwar_rules.wild.terrain import terrain_of

OBJECTIVES = (
    Hold(at=("flanks", "yards"), points=5),
    Grab(at=("stops",), to=("side",), points=9, returns=True),
    Grab(at=("centre",), points=4, role="attacker"),
    Escape(to=("subways", "opposite"), points=0, cost_a_point=1, first_turn=2),
    Escape(to=("far-subway",), points=30, who="marked", final=True),
    TakeDown(points=9, passes=True),
    Tag(points=3, each_turn=1),
    Survive(points=1, who="all", first_turn=1),
)


def heaped(seed):
    rng = Random(seed)
    seats = rng.choice((2, 2, 3))
    setup = make_setup(GAME, seats, options={"points": 999, "turns": 3})
    crews = tuple(
        replace(
            crew,
            veterans=tuple(
                Veteran(n, traits=tuple(rng.sample(traits.built_in(), 6))) for n in range(crew.figures)
            ),
        )
        for crew in setup.crews
    )
    parts = mission(*rng.sample(OBJECTIVES, 3), mark=Mark("cheapest"), starts=(Start("centre", "defender"),))
    return replace(setup, crews=crews, layout=stage(parts, terrain_of(setup.map), seats))


@pytest.mark.parametrize("seed", range(6))
def test_the_game_ends_and_nothing_is_lost_or_doubled(seed, monkeypatch):
    monkeypatch.setattr(search, "TERMS", search.TERMS._replace(budget=1, lap=2))
    monkeypatch.setattr(trial, "TERMS", trial.TERMS._replace(budget=4, lap=2))
    monkeypatch.setattr(level, "FIELD", 2)
    setup, log = heaped(seed), []
    levels = [{0: "hard", 1: "expert"}.get(seed, "easy"), "normal", "random"][: len(setup.crews)]
    outcome, _ = play_out(GAME, setup, [bot("wild", name) for name in levels], seed, log)
    state = GAME.initial(setup)
    for entry in log:
        for event in entry.events:
            state = GAME.evolve(state, event)
        scene = state.scene
        cells = [figure.cell for figure in scene.figures if figure.where in ("street", "hidden")]
        carriers = [loot.carrier for loot in scene.progress.loot if loot.carrier is not None]
        assert len(cells) == len(set(cells))
        assert len(carriers) == len(set(carriers))
        assert all(scene.figures[held].where in ("street", "riding") for held in carriers)
        assert len(scene.eliminated) == len(set(scene.eliminated))
    assert scene.pending == outcome
