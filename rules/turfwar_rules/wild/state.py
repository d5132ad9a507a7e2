"""The state of a game. All of it but the events added face down is a `Scene`, which anyone may see.

These values are made by the million and hold no cycles, so the garbage collector is told to pass them by.
"""

from functools import cache, cached_property, reduce
from itertools import accumulate, pairwise, starmap
from operator import or_
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.street.maps import MARKS, StreetMap
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.street.missions.progress import Contest, Progress, begin
from turfwar_rules.wild.board import Board, board_of
from turfwar_rules.wild.cards import Character, EventCard, Personality
from turfwar_rules.wild.effects import Stat
from turfwar_rules.wild.gang import Crew, Veteran
from turfwar_rules.wild.traits import Power, Trait

Where = Literal["waiting", "street", "hidden", "riding", "out"]
Pace = Literal["stay", "walk", "run"]
AttackKind = Literal["fight", "throw"]

NOWHERE = -1

PowerT = TypeVar("PowerT", bound=Power)


@cache
def built_in_missions() -> tuple[Mission, ...]:
    """The rumble comes first."""
    return load_data("turfwar_rules.wild", "missions.toml", dict[str, tuple[Mission, ...]])["missions"]


class Setup(Struct, frozen=True, dict=True):
    crews: Annotated[tuple[Crew, ...], Meta(min_length=2, max_length=6)]
    map: StreetMap
    turns: Annotated[int, Meta(ge=1, le=200)]
    points: int
    mission: str = "rumble"
    layout: Layout | None = None
    """The mission's parts and places. The first release stored none, and had only the rumble."""

    @cached_property
    def staged(self) -> Layout:
        return self.layout or Layout(built_in_missions()[0], ())

    @cached_property
    def has_objectives(self) -> bool:
        return bool(self.staged.mission.objectives)

    @cached_property
    def objective_kinds(self) -> frozenset[type]:
        return frozenset(map(type, self.staged.mission.objectives))

    @cached_property
    def has_starts(self) -> bool:
        """Whether each gang has its own ground to set up on."""
        return self.has_objectives or bool(self.staged.mission.starts)

    @cached_property
    def board(self) -> Board:
        return board_of(self.map)

    @cached_property
    def figures(self) -> "tuple[Figure, ...]":
        """Everyone, as they are before the game."""
        figures: list[Figure] = []
        unit = 0
        for seat, crew in enumerate(self.crews):
            first, veterans = len(figures), {veteran.figure: veteran for veteran in crew.veterans}
            for card in crew.cards:
                share, remainder = divmod(card.cost, card.figures)
                for index in range(card.figures):
                    number = len(figures) - first
                    veteran = veterans.get(number, Veteran(number))
                    worth = max(0, (share + 1 if index < remainder else share) + veteran.cost)
                    figure = Figure(len(figures), seat, unit, card, MARKS[number], worth, card.wounds)
                    figures.append(_seasoned(figure, veteran))
                unit += 1
        return tuple(figures)

    @cached_property
    def spans(self) -> list[slice]:
        """Where each seat's figures lie among them all."""
        return list(starmap(slice, pairwise(accumulate((crew.figures for crew in self.crews), initial=0))))

    @cached_property
    def holders(self) -> dict[type, list[tuple[int, str, Any]]]:
        """For each kind of power: the figures that have it, each with the trait's name and the power."""
        found: dict[type, list[tuple[int, str, Any]]] = {}
        for figure in self.figures:
            for trait in figure.traits:
                found.setdefault(type(trait.power), []).append((figure.id, trait.name, trait.power))
        return found

    @cached_property
    def units(self) -> list[slice]:
        """Where each unit's figures lie among them all."""
        sizes = (card.figures for crew in self.crews for card in crew.cards)
        return list(starmap(slice, pairwise(accumulate(sizes, initial=0))))

    @cached_property
    def latest_crowd(self) -> "list[Crowd]":
        """A cache of one, for `Scene.crowd`."""
        return [Crowd(self.figures, len(self.crews))]

    def event(self, seat: int, name: str) -> EventCard:
        return {event.name: event for event in self.crews[seat].events}[name]


class Modifier(Struct, frozen=True, gc=False, array_like=True):
    name: str
    amount: int


class Roll(Struct, frozen=True, gc=False):
    """One side of an attack. It has no faces until the dice are thrown."""

    modifiers: tuple[Modifier, ...]
    faces: tuple[int, ...] = ()

    @property
    def bonus(self) -> int:
        # Bots ask millions of times a game, and this is twice as quick as `sum`.
        bonus = 0
        for modifier in self.modifiers:
            bonus += modifier.amount
        return bonus

    @property
    def total(self) -> int:
        return self.bonus + sum(self.faces)


class Figure(Struct, frozen=True, gc=False):
    id: int
    seat: int
    unit: int
    """Which card of the deck activates it. Two copies of one card are two units."""
    card: Personality | Character
    mark: str
    worth: int
    wounds: int
    """How many it can still take."""
    where: Where = "waiting"
    cell: int = NOWHERE
    """Its cell, its hiding place, or the stop where it boarded."""
    boosts: tuple[tuple[Stat, Modifier], ...] = ()
    traits: tuple[Trait, ...] = ()
    own_name: str | None = None
    escaped: bool = False
    """Whether it is out because it got away, in a mission."""
    grudge: int | None = None

    @property
    def name(self) -> str:
        return self.own_name or self.card.figure_name or self.card.name

    def power(self, kind: type[PowerT]) -> PowerT | None:
        """Its first power of a kind."""
        for trait in self.traits:
            if type(trait.power) is kind:
                return trait.power
        return None

    def trait_name(self, kind: type[Power]) -> str:
        """The name of the trait that gives it that power, or "" if none does."""
        return next((trait.name for trait in self.traits if type(trait.power) is kind), "")

    @property
    def move(self) -> int:
        return max(1, self.stat("move")) if self.boosts else self.card.move

    @property
    def fight(self) -> int:
        return self.stat("fight") if self.boosts else self.card.fight

    @property
    def throw(self) -> int:
        return self.stat("throw") if self.boosts else self.card.throw

    @property
    def dodge(self) -> int:
        return self.stat("dodge") if self.boosts else self.card.dodge

    def stat(self, stat: Stat) -> int:
        value: int = getattr(self.card, stat)
        for boosted, modifier in self.boosts:
            if boosted == stat:
                value += modifier.amount
        return value

    def modifiers(self, stat: Stat) -> tuple[Modifier, ...]:
        """The printed value, a veteran's shifts, and whatever events have done to it this turn."""
        printed = Modifier(stat, getattr(self.card, stat))
        if not self.boosts:
            return (printed,)
        return (printed, *[modifier for boosted, modifier in self.boosts if boosted == stat])


def _seasoned(figure: Figure, veteran: Veteran) -> Figure:
    return replace(
        figure,
        traits=figure.card.traits + veteran.traits,
        own_name=veteran.name,
        boosts=tuple((stat, Modifier(name, amount)) for stat, name, amount in veteran.shifts),
        grudge=veteran.grudge,
    )


class Crowd:
    """Who is on the street, and on which cells."""

    __slots__ = ("cells", "figures", "routes", "sides", "standing")

    def __init__(self, figures: tuple[Figure, ...], seats: int) -> None:
        self.figures = figures
        standing: list[Figure] = []
        self.standing = standing
        self.sides = sides = [0] * seats
        for figure in figures:
            if figure.where == "street":
                standing.append(figure)
                sides[figure.seat] |= 1 << figure.cell
        self.cells = reduce(or_, sides)
        self.routes: dict[int, Any] = {}
        """By figure: what `movement.routes` has worked out."""


class Drawn(Struct, frozen=True, gc=False):
    """A card turned over this turn. An event has no unit."""

    seat: int
    name: str
    unit: int | None = None


class Activation(Struct, frozen=True, gc=False):
    figure: int
    came_from: Where
    pace: Pace | None = None
    attacked: bool = False
    follow_up: bool = False
    """Whether it has earned one more fight."""


class Attack(Struct, frozen=True, gc=False):
    kind: AttackKind
    attacker: int
    defender: int
    attack: Roll
    dodge: Roll
    damage: int = 1
    """The wounds dealt if the attacker's total is greater."""

    @property
    def rolled(self) -> bool:
        return bool(self.attack.faces)

    @property
    def wounds(self) -> int:
        return self.damage if self.attack.total > self.dodge.total else 0


class Scene(Struct, frozen=True, gc=False):
    setup: Setup
    figures: tuple[Figure, ...]
    deck: tuple[int, ...]
    """The units not yet drawn. It is a bag: the card is picked when drawn."""
    stash: tuple[tuple[EventCard, ...], ...]
    """Each seat's events that have not been drawn, including one that is in the deck."""
    held: tuple[EventCard | None, ...]
    scores: tuple[int, ...]
    turn: int = 0
    shuffled: bool = True
    added: tuple[int, ...] = ()
    """The seats with an event in the deck."""
    drawn: tuple[Drawn, ...] = ()
    queue: tuple[int, ...] = ()
    """The figures of the card in play that have yet to be placed or to act."""
    activation: Activation | None = None
    attack: Attack | None = None
    passed: tuple[int, ...] = ()
    """The seats that have had their say at this moment."""
    eliminated: tuple[int, ...] = ()
    conceded: tuple[int, ...] = ()
    pending: Decision | Outcome | None = None
    progress: Progress = field(default_factory=Progress)
    absences: tuple[tuple[int, int], ...] = ()
    """Each seat and turn at whose end that gang had nobody on the street."""

    @property
    def contest(self) -> Contest:
        return Contest(
            self.setup.staged, self.progress, self.figures, self.scores, self.turn, self.setup.turns
        )

    def is_marked(self, figure: Figure) -> bool:
        return figure.id in self.progress.marked

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def active(self) -> Figure:
        assert self.activation
        return self.figures[self.activation.figure]

    @property
    def crowd(self) -> Crowd:
        """Nearly every rule asks, and few events change the figures, so the last answer is kept."""
        latest = self.setup.latest_crowd
        crowd = latest[0]
        if crowd.figures is not self.figures:
            crowd = latest[0] = Crowd(self.figures, len(self.scores))
        return crowd

    def sides(self, seat: int) -> tuple[int, int]:
        """The cells that hold a seat's figures, and those that hold its enemies."""
        crowd = self.crowd
        own = crowd.sides[seat]
        return own, crowd.cells ^ own

    def on_street(self, cells: int = -1) -> list[Figure]:
        """The figures on the map, or on some of its cells."""
        crowd = self.crowd
        if not (cells := cells & crowd.cells):
            return []
        if cells == crowd.cells:
            return crowd.standing.copy()
        # The hottest loop of a playout, so the test is not left to `holds`.
        return [figure for figure in crowd.standing if cells >> figure.cell & 1]

    def gang(self, seat: int) -> tuple[Figure, ...]:
        """All of a seat's figures, wherever they are."""
        return self.figures[self.setup.spans[seat]]

    def having(self, kind: type[PowerT]) -> list[tuple[Figure, str, PowerT]]:
        """The figures on the street with a kind of power, each with the trait's name and the power."""
        holders = self.setup.holders.get(kind)
        if not holders:
            return []
        figures = self.figures
        return [(figures[who], name, power) for who, name, power in holders if figures[who].where == "street"]

    def came_from(self, figure: Figure) -> Where:
        """Where a figure began the activation that it is in, or would begin its next."""
        activation = self.activation
        return activation.came_from if activation and activation.figure == figure.id else figure.where

    def survivors(self, unit: int) -> list[Figure]:
        return [figure for figure in self.figures[self.setup.units[unit]] if figure.where != "out"]


class State(Struct, frozen=True, gc=False):
    scene: Scene
    secrets: tuple[str | None, ...]
    """The event that each seat has in the deck."""


class View(Struct, frozen=True, gc=False):
    scene: Scene
    viewer: Viewer
    secret: str | None
    """The viewer's own event in the deck."""


def initial(setup: Setup) -> State:
    deck = tuple(range(sum(len(crew.cards) for crew in setup.crews)))
    nothing = (None,) * len(setup.crews)
    stash = tuple(crew.events for crew in setup.crews)
    leaders = [figure.id for figure in setup.figures if figure.card.name == setup.crews[figure.seat].leader]
    progress = begin(setup.staged, setup.figures, leaders)
    return State(
        Scene(setup, setup.figures, deck, stash, nothing, (0,) * len(stash), progress=progress), nothing
    )
