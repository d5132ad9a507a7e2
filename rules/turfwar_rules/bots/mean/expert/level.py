"""`expert`: which search answers each question, and how it keeps to a plan."""

from functools import lru_cache
from random import Random

from turfwar_rules.bots.mean.expert.lines import rest_of, rewound
from turfwar_rules.bots.mean.expert.search import Search
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.search import has_plans
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.state import Scene, View


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    return expert_plan(view, rng, style)[0]


def expert_plan(view: View, rng: Random, style: Style = PLAIN) -> tuple[do.Command, ...]:
    """The commands that it means to give, from this one to the end of its plan."""
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if has_plans(scene):
        then = rewound(scene)
        return (then and rest_of(_commands(then, style), then, scene)) or _commands(scene, style)
    search = Search(scene, scene.pending.seat, rng)
    match scene.pending.question:
        case "activating":
            return (do.Activate(search.next_to_act()),)
        case "command":
            return (do.Assign(search.best_die()),)
        case "deployment":
            return (do.Place(search.start()),)
    return (normal(view, rng),)


@lru_cache(maxsize=16)
def _commands(scene: Scene, style: Style) -> tuple[do.Command, ...]:
    """The position seeds the search, so a bot with no memory finds the same plan again at each step of it."""
    seed = f"{scene.turn} {[figure.cell for figure in scene.figures]}"
    return Search(scene, scene.active.seat, Random(seed)).commands(style)
