"""The state of a game. All of it but the events added face down is a `Scene`, which anyone may see."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.street.grid import holds
from turfwar_rules.street.maps import MARKS, StreetMap
from turfwar_rules.wild.board import Board, board_of
from turfwar_rules.wild.cards import Character, EventCard, Personality
from turfwar_rules.wild.effects import Stat
from turfwar_rules.wild.gang import Crew

Where = Literal["waiting", "street", "hidden", "riding", "out"]
Pace = Literal["stay", "walk", "run"]
AttackKind = Literal["fight", "throw"]

NOWHERE = -1


class Setup(Struct, frozen=True, dict=True):
    crews: Annotated[tuple[Crew, ...], Meta(min_length=2, max_length=6)]
    map: StreetMap
    turns: Annotated[int, Meta(ge=1, le=200)]
    points: int

    @cached_property
    def board(self) -> Board:
        return board_of(self.map)

    def event(self, seat: int, name: str) -> EventCard:
        return {event.name: event for event in self.crews[seat].events}[name]


class Modifier(Struct, frozen=True, array_like=True):
    name: str
    amount: int


class Roll(Struct, frozen=True):
    """One side of an attack. It has no faces until the dice are thrown."""

    modifiers: tuple[Modifier, ...]
    faces: tuple[int, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.bonus + sum(self.faces)


class Figure(Struct, frozen=True):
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

    @property
    def name(self) -> str:
        return self.card.figure_name or self.card.name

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
        return sum(modifier.amount for modifier in self.modifiers(stat))

    def modifiers(self, stat: Stat) -> tuple[Modifier, ...]:
        """The printed value, and whatever events have done to it this turn."""
        printed = Modifier(stat, getattr(self.card, stat))
        return (printed, *[modifier for boosted, modifier in self.boosts if boosted == stat])


class Drawn(Struct, frozen=True):
    """A card turned over this turn. An event has no unit."""

    seat: int
    name: str
    unit: int | None = None


class Activation(Struct, frozen=True):
    figure: int
    came_from: Where
    pace: Pace | None = None


class Attack(Struct, frozen=True):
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


class Scene(Struct, frozen=True):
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

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def active(self) -> Figure:
        assert self.activation
        return self.figures[self.activation.figure]

    def sides(self, seat: int) -> tuple[int, int]:
        """The cells that hold a seat's figures, and those that hold its enemies."""
        own = enemy = 0
        for figure in self.figures:
            if figure.where == "street":
                if figure.seat == seat:
                    own |= 1 << figure.cell
                else:
                    enemy |= 1 << figure.cell
        return own, enemy

    def on_street(self, cells: int = -1) -> list[Figure]:
        """The figures on the map, or on some of its cells."""
        return [figure for figure in self.figures if figure.where == "street" and holds(cells, figure.cell)]

    def survivors(self, unit: int) -> list[Figure]:
        return [figure for figure in self.figures if figure.unit == unit and figure.where != "out"]


class State(Struct, frozen=True):
    scene: Scene
    secrets: tuple[str | None, ...]
    """The event that each seat has in the deck."""


class View(Struct, frozen=True):
    scene: Scene
    viewer: Viewer
    secret: str | None
    """The viewer's own event in the deck."""


def initial(setup: Setup) -> State:
    figures: list[Figure] = []
    unit = 0
    for seat, crew in enumerate(setup.crews):
        first = len(figures)
        for card in crew.cards:
            share, remainder = divmod(card.cost, card.figures)
            for index in range(card.figures):
                mark, worth = MARKS[len(figures) - first], share + 1 if index < remainder else share
                figures.append(Figure(len(figures), seat, unit, card, mark, worth, card.wounds))
            unit += 1
    nothing = (None,) * len(setup.crews)
    stash = tuple(crew.events for crew in setup.crews)
    return State(Scene(setup, tuple(figures), tuple(range(unit)), stash, nothing, (0,) * len(stash)), nothing)
