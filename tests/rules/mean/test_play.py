"""Whole games on the maps in the box."""

from itertools import product
from typing import get_args

from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.mean.ground import strongholds
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import FOLDS
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Action
from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.missions.events import LootDropped

MODIFIERS = {
    "melee": {
        "window", "target-prone", "doorway", "higher", "extra-actions", "inspired",
        "intimidated", "outnumbered", "obstacle", "wounds",
    },
    "missile": {
        "extra-actions", "moved", "partial-cover", "wounds", "range", "concealed", "target-in-melee"
    },
}  # fmt: skip


def favouring(kinds, view, rng):
    whims = [command for command in GAME.legal(view) if isinstance(command, kinds)]
    return rng.choice(whims) if whims else normal(view, rng)


def bully(view, rng):
    """Always knocks back, and crawls when it is down."""
    prone = view.scene.pending.question == "actions" and view.scene.active.prone
    return favouring(do.Move if prone else do.KnockBack, view, rng)


def lurker(view, rng):
    """Takes any door, window or roof in reach, and throws from there."""
    scene = view.scene
    if scene.pending.question != "actions" or scene.active.prone:
        return bully(view, rng)
    figure, planner = scene.active, Planner(scene)
    posts = list(cells_of(strongholds(scene.setup.board) & planner.within(figure.actions)))
    if figure.cell in posts:
        return favouring(do.ReadyWeapon | do.Missile | do.Pass, view, rng)
    return planner.commands(rng.choice(posts))[0] if posts else normal(view, rng)


def met_in(log):
    for event in (event for entry in log for event in entry.events):
        yield type(event)
        if isinstance(event, ev.Acted):
            yield event.action
        elif isinstance(event, ev.AttackRolled):
            attack = event.attack
            yield from (attack.kind, event.result)
            yield from (
                (attack.kind, each.name) for each in attack.attack.modifiers + attack.defence.modifiers
            )


def test_every_type_of_event_has_a_fold():
    assert set(FOLDS) == set(get_args(ev.Event))


def test_seeded_games_meet_every_action_modifier_result_and_event():
    unmet = {*get_args(Action), *get_args(ev.Result), "follow-up", *get_args(ev.Event)} - {
        ev.Conceded,
        LootDropped,
    }
    unmet |= {(kind, name) for kind, names in MODIFIERS.items() for name in names}
    for seed, mission, street in product(
        range(20), [mission.id for mission in GAME.kit().missions], GAME.kit().maps
    ):
        log, setup = [], make_setup(GAME, 2, street=street, options={"mission": mission})
        play_out(GAME, setup, [bully, lurker], seed, log)
        unmet -= set(met_in(log))
        if not unmet:
            break
    assert not unmet
