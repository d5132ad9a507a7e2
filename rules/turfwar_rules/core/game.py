"""The protocol that every game follows. docs/architecture.md explains how the parts meet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from turfwar_rules.core.dice import Dice
from turfwar_rules.core.options import Option, OptionValue

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
CommandT = TypeVar("CommandT")
EventT = TypeVar("EventT")
CardT = TypeVar("CardT")
MapT = TypeVar("MapT")
GangT = TypeVar("GangT")

Viewer = int | None
"""A seat, or None for a spectator."""


class Decision(Struct, frozen=True, tag="decision"):
    """A seat has a choice to make. `question` is the id of the rule that governs it."""

    seat: int
    question: str


class Outcome(Struct, frozen=True, tag="outcome"):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    rounds: int
    reason: str


class Standing(Struct, frozen=True):
    """How far a game has come. Round 0 is the set-up."""

    round: int
    scores: tuple[int, ...]


class Problem(Struct, frozen=True):
    """One reason why a gang is illegal, with a way to mend it."""

    rule: str
    message: str


class Verdict(Struct, frozen=True):
    points: int
    problems: tuple[Problem, ...]


class Kit(Struct, Generic[CardT, MapT, GangT], frozen=True):
    """What is in a game's box. The first map is the default; the gangs are ready to play."""

    cards: tuple[CardT, ...] = ()
    maps: tuple[MapT, ...] = ()
    gangs: tuple[GangT, ...] = ()
    missions: tuple[Any, ...] = ()


class Request(Struct, Generic[MapT, GangT], frozen=True):
    """A game as asked for: every option filled in and, where they apply, a map and a gang a seat.

    `shift` rotates the starting sides among the seats, in a game that has any.
    """

    seats: int
    options: Mapping[str, OptionValue]
    map: MapT | None = None
    gangs: tuple[GangT, ...] = ()
    shift: int = 0


class Step(Generic[StateT, EventT]):
    """What one command leads to: its events, and the state that they fold to.

    Rules read `state` and call `emit`, so no state ever arises except through `evolve`.
    """

    __slots__ = ("_evolve", "dice", "events", "state")

    def __init__(self, state: StateT, evolve: Callable[[StateT, EventT], StateT], dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[EventT] = []
        self._evolve = evolve

    def emit(self, event: EventT) -> None:
        self.events.append(event)
        self.state = self._evolve(self.state, event)


@dataclass(frozen=True, kw_only=True)
class Skirmish:
    """The extra parts of a game that is played with gangs on a map."""

    gang_type: Any
    check_gang: Callable[[Any, Any, int], Verdict]
    """Judges a gang against a kit and a points limit. The builder and the table share it."""
    check_map: Callable[[Any], None]
    """Raises ValueError, naming the row, if this game cannot be played on the map."""
    gang_names: Callable[[Any], tuple[str, ...]]
    """The name of each seat's gang in a setup."""
    terrain: Callable[[Any], Any]
    """A map as missions read it."""
    map_faults: Callable[[Any], Iterable[str]]
    """Everything that `check_map` could complain of."""
    map_style: Any
    """What the generator needs to draw a map for this game."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[SetupT, StateT, ViewT, CommandT, EventT]):
    """One game's rules, as pure functions over frozen values."""

    id: str
    revision: int
    """Raised whenever a command's events change, so that older records are folded, not re-judged."""
    setup_type: Any
    view_type: Any
    command_type: Any
    event_type: Any
    options: tuple[Option, ...]
    skirmish: Skirmish | None = None

    kit: Callable[[], Kit[Any, Any, Any]]
    """The built-in cards, maps and gangs."""
    prepare: Callable[[Kit[Any, Any, Any], Request[Any, Any]], SetupT]
    """A setup that embeds all it uses, so later edits to files never change a saved game."""
    initial: Callable[[SetupT], StateT]
    """The state before any event."""
    start: Callable[[SetupT, Dice], Step[StateT, EventT]]
    """The opening events. Refuses an illegal setup, with every reason."""
    pending: Callable[[StateT], Decision | Outcome]
    legal: Callable[[ViewT], Sequence[CommandT]]
    """The viewer's commands, built lazily; none unless the decision is theirs."""
    decide: Callable[[StateT, CommandT, Dice], Step[StateT, EventT]]
    """The events up to the next real decision, or a Refusal."""
    concede: Callable[[StateT, int, Dice], Step[StateT, EventT]]
    """A seat leaves the game, at any moment, and cannot win."""
    evolve: Callable[[StateT, EventT], StateT]
    """The next state. No dice, no validation, no rule arithmetic."""
    view: Callable[[StateT, Viewer], ViewT]
    redact: Callable[[EventT, Viewer], EventT]
    """The event itself, or its public form."""
    sample: Callable[[ViewT, Random], StateT]
    """A full state that fits the view, for bots."""
    standing: Callable[[StateT], Standing]
    rematch: Callable[[StateT], SetupT]
    """The setup of the next game between the same seats, from the last state of this one."""


AnyGame = Game[Any, Any, Any, Any, Any]
AnyKit = Kit[Any, Any, Any]


def with_item(items: tuple[CardT, ...], index: int, item: CardT) -> tuple[CardT, ...]:
    """A copy of a tuple with one item replaced."""
    copy = [*items]
    copy[index] = item
    return tuple(copy)
