"""Mean Streets, as the table sees it."""

from functools import cache

from msgspec.structs import replace

from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.files import load_data, load_folder
from turfwar_rules.core.game import Decision, Game, Kit, Outcome, Request, Skirmish, Standing
from turfwar_rules.core.options import Option
from turfwar_rules.mean import referee
from turfwar_rules.mean.board import check_map, map_faults
from turfwar_rules.mean.cards import Card
from turfwar_rules.mean.commands import Command
from turfwar_rules.mean.events import Event
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.gang import Gang, judge, traits_of, without_traits
from turfwar_rules.mean.setup import Setup
from turfwar_rules.mean.state import Scene, View, initial
from turfwar_rules.mean.streets import STYLE
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.street.missions.staging import stage
from turfwar_rules.street.options import POINTS, TRAITS, TURNS, chosen_mission, mission_option

MeanKit = Kit[Card, StreetMap, Gang]

MISSIONS = load_data("turfwar_rules.mean", "missions.toml", dict[str, tuple[Mission, ...]])["missions"]
KNOCKBACK = Option("knockback", "Knockback", True, help='The winner of a double may push the loser back 1".')


@cache
def _kit() -> MeanKit:
    package = "turfwar_rules.mean"
    cards = load_data(package, "cards.toml", dict[str, tuple[Card, ...]])["cards"]
    return Kit(cards, load_folder(package, "maps", StreetMap), load_folder(package, "gangs", Gang), MISSIONS)


def _cards_used(cards: tuple[Card, ...], gangs: tuple[Gang, ...]) -> tuple[Card, ...]:
    """Every rank and weapon, and the traits that somebody has."""
    taken = {card.name for gang in gangs for member in gang.figures for card in traits_of(member, cards)}
    return tuple(card for card in cards if not isinstance(card, TraitCard) or card.name in taken)


def _staged(mission: Mission, street: StreetMap, seats: int, shift: int) -> Layout:
    try:
        check_map(street)
    except ValueError as error:
        raise Refusal("terrain", f"{street.name}: {error}") from error
    return stage(mission, terrain_of(street), seats, shift)


def _prepare(kit: MeanKit, request: Request[StreetMap, Gang]) -> Setup:
    assert request.map
    options = request.options
    gangs = request.gangs if options["traits"] else tuple(map(without_traits, request.gangs))
    mission = chosen_mission(kit.missions, options)
    return Setup(
        gangs=gangs,
        cards=_cards_used(kit.cards, gangs),
        map=request.map,
        turns=int(options["turns"]),
        points=int(options["points"]),
        mission=mission.id,
        knockback=bool(options["knockback"]),
        shift=request.shift,
        traits=bool(options["traits"]),
        layout=_staged(mission, request.map, len(gangs), request.shift),
    )


def _rematch(scene: Scene) -> Setup:
    """Sides, and with them roles, move round by one."""
    setup, seats = scene.setup, len(scene.setup.gangs)
    shift = (setup.shift + 1) % seats
    return replace(setup, shift=shift, layout=_staged(setup.staged.mission, setup.map, seats, shift))


def _pending(scene: Scene) -> Decision | Outcome:
    assert scene.pending
    return scene.pending


GAME: Game[Setup, Scene, View, Command, Event] = Game(
    id="mean",
    revision=2,
    setup_type=Setup,
    view_type=View,
    command_type=Command,
    event_type=Event,
    options=(mission_option(MISSIONS), TURNS, POINTS, KNOCKBACK, TRAITS),
    skirmish=Skirmish(
        gang_type=Gang,
        check_gang=lambda gang, kit, limit: judge(gang, kit.cards, limit),
        check_map=check_map,
        terrain=terrain_of,
        map_faults=map_faults,
        map_style=STYLE,
        gang_names=lambda setup: tuple(gang.name for gang in setup.gangs),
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
    view=View,
    redact=lambda event, viewer: event,
    sample=lambda view, rng: view.scene,
    standing=lambda scene: Standing(scene.turn, scene.scores),
    rematch=_rematch,
)
