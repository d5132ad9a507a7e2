"""Wild in the Streets, as the table sees it."""

from functools import cache
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from turfwar_rules.core.files import load_data, load_folder
from turfwar_rules.core.game import Decision, Game, Kit, Outcome, Request, Skirmish, Standing
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.staging import stage
from turfwar_rules.street.options import POINTS, TRAITS, TURNS, chosen_mission, mission_option
from turfwar_rules.wild import referee, secrecy
from turfwar_rules.wild.board import check_map, map_faults
from turfwar_rules.wild.cards import Card, with_traits_spelt_out
from turfwar_rules.wild.commands import Command
from turfwar_rules.wild.events import Event
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.gang import Gang, judge, muster
from turfwar_rules.wild.state import Setup, State, View, built_in_missions, initial
from turfwar_rules.wild.streets import STYLE
from turfwar_rules.wild.terrain import terrain_of

WildKit = Kit[Card, StreetMap, Gang]


@cache
def _kit() -> WildKit:
    package = "turfwar_rules.wild"
    tables = load_data(package, "cards.toml", dict[str, list[dict[str, Any]]])["cards"]
    cards = convert([with_traits_spelt_out(table) for table in tables], tuple[Card, ...])
    return Kit(
        cards,
        load_folder(package, "maps", StreetMap),
        load_folder(package, "gangs", Gang),
        built_in_missions(),
    )


def _prepare(kit: WildKit, request: Request[StreetMap, Gang]) -> Setup:
    assert request.map
    crews = tuple(muster(gang, kit.cards) for gang in request.gangs)
    if not request.options["traits"]:
        crews = tuple(crew.without_traits() for crew in crews)
    mission = chosen_mission(kit.missions, request.options)
    layout = stage(mission, terrain_of(request.map), request.seats, request.shift)
    turns, points = int(request.options["turns"]), int(request.options["points"])
    return Setup(crews, request.map, turns, points, mission.id, layout)


def _rematch(state: State) -> Setup:
    """Sides and roles move round by one."""
    setup = state.scene.setup
    layout = stage(setup.staged.mission, terrain_of(setup.map), len(setup.crews), setup.staged.shift + 1)
    return replace(setup, layout=layout)


def _pending(state: State) -> Decision | Outcome:
    assert state.scene.pending
    return state.scene.pending


GAME: Game[Setup, State, View, Command, Event] = Game(
    id="wild",
    revision=2,
    setup_type=Setup,
    view_type=View,
    command_type=Command,
    event_type=Event,
    options=(mission_option(built_in_missions()), TURNS, POINTS, TRAITS),
    skirmish=Skirmish(
        gang_type=Gang,
        check_gang=lambda gang, kit, limit: judge(muster(gang, kit.cards), limit),
        check_map=check_map,
        gang_names=lambda setup: tuple(crew.name for crew in setup.crews),
        terrain=terrain_of,
        map_faults=map_faults,
        map_style=STYLE,
    ),
    kit=_kit,
    prepare=_prepare,
    initial=initial,
    start=referee.start,
    pending=_pending,
    legal=referee.legal,
    decide=referee.decide,
    concede=referee.concede,
    evolve=evolve,
    view=secrecy.view,
    redact=secrecy.redact,
    sample=secrecy.sample,
    standing=lambda state: Standing(state.scene.turn, state.scene.scores),
    rematch=_rematch,
)
