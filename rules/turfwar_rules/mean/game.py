"""Mean Streets, as the table sees it."""

from functools import cache

from msgspec import convert

from turfwar_rules.core.files import load_data, load_folder
from turfwar_rules.core.game import Decision, Game, Kit, Outcome, Request, Skirmish, Standing
from turfwar_rules.core.options import Option
from turfwar_rules.mean import missions, referee
from turfwar_rules.mean.board import check_map
from turfwar_rules.mean.cards import Card
from turfwar_rules.mean.commands import Command
from turfwar_rules.mean.events import Event
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.gang import Gang, judge, traits_of, without_traits
from turfwar_rules.mean.state import Mission, Scene, Setup, View, initial
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.options import POINTS, TRAITS, TURNS

MeanKit = Kit[Card, StreetMap, Gang]

MISSION = Option(
    "mission",
    "Mission",
    "rumble",
    tuple(missions.TITLES),
    help="A straight fight, tagging walls or getting home.",
)
KNOCKBACK = Option("knockback", "Knockback", True, help='The winner of a double may push the loser back 1".')


@cache
def _kit() -> MeanKit:
    package = "turfwar_rules.mean"
    cards = load_data(package, "cards.toml", dict[str, tuple[Card, ...]])["cards"]
    return Kit(cards, load_folder(package, "maps", StreetMap), load_folder(package, "gangs", Gang))


def _cards_used(cards: tuple[Card, ...], gangs: tuple[Gang, ...]) -> tuple[Card, ...]:
    """Every rank and weapon, and the traits that somebody has."""
    taken = {card.name for gang in gangs for member in gang.figures for card in traits_of(member, cards)}
    return tuple(card for card in cards if not isinstance(card, TraitCard) or card.name in taken)


def _prepare(kit: MeanKit, request: Request[StreetMap, Gang]) -> Setup:
    assert request.map
    options = request.options
    gangs = request.gangs if options["traits"] else tuple(map(without_traits, request.gangs))
    return Setup(
        gangs=gangs,
        cards=_cards_used(kit.cards, gangs),
        map=request.map,
        turns=int(options["turns"]),
        points=int(options["points"]),
        mission=convert(options["mission"], Mission),
        knockback=bool(options["knockback"]),
        shift=request.shift,
        traits=bool(options["traits"]),
    )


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
    options=(MISSION, TURNS, POINTS, KNOCKBACK, TRAITS),
    skirmish=Skirmish(
        gang_type=Gang,
        check_gang=lambda gang, kit, limit: judge(gang, kit.cards, limit),
        check_map=check_map,
        terrain=terrain_of,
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
)
