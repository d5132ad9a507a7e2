"""What the coach has to be told about a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic

from turfwar_rules import catalog
from turfwar_rules.analysis.coach.findings import Advice, Chances, Play
from turfwar_rules.bots import bot, bots_of
from turfwar_rules.core.game import CommandT, Decision, EventT, StateT

Facts = Mapping[str, float]
"""What came of a play in one imagined future, or on average over so many "tries"."""


class Tutor(ABC, Generic[StateT, CommandT, EventT]):
    ROUND = "turn"
    """What the game calls one go round the table."""
    HORIZON: int
    """How many activations, or turns, are imagined after the one in question."""
    TRUST = 0.5
    """How much of a loss is taken from the judgement straight after the play, and not at the horizon."""
    IDLE: tuple[CommandT, ...]
    """The commands that do nothing."""
    THEMES: Mapping[str, Sequence[str]]
    """The judgement's features, by what they are about."""

    def __init__(self, game: str) -> None:
        self.game, self.judgement = catalog.load(game), bots_of(game).judgement
        self._normal = bot(game, "normal")

    def question(self, state: StateT) -> Decision | None:
        pending = self.game.pending(state)
        return pending if isinstance(pending, Decision) else None

    def chances(self, state: StateT) -> Chances:
        """As they look afterwards."""
        return self.judgement.chances(self.game.view(state, None))

    def chance(self, state: StateT, seat: int) -> float:
        """As a seat sees its own."""
        return self.judgement.chances(self.game.view(state, seat))[seat]

    def habit(self, view: Any, rng: Random) -> Sequence[CommandT]:
        """What an ordinary player does next: one command or more."""
        return (self._normal(view, rng),)

    def appeal(self, played: Facts, better: Facts) -> int:
        """How much further than the horizon a verdict has to be borne out before it stands."""
        return 0

    @abstractmethod
    def actor(self, state: StateT) -> Hashable | None:
        """What names the activation, or the turn, that is under way. None between them."""

    @abstractmethod
    def is_judged(self, question: str, command: CommandT) -> bool:
        """Whether the coach weighs a choice that begins with this command."""

    @abstractmethod
    def leads_on(self, question: str, following: str) -> bool:
        """Whether a person answers these two questions, one after the other, with a single plan."""

    @abstractmethod
    def plans(self, view: Any, rng: Random) -> Iterable[Sequence[CommandT]]:
        """How some sensible alternatives begin. Habit finishes each, so an empty one is ordinary play."""

    @abstractmethod
    def advice(self, view: Any, rng: Random) -> Advice:
        """What `expert` means to do."""

    @abstractmethod
    def purpose(self, state: StateT, command: CommandT, rolled: int, sides: int) -> Hashable:
        """What a command's next die is for, so that it can fall alike in futures that differ."""

    @abstractmethod
    def tell(self, state: StateT, events: Sequence[EventT]) -> Play:
        """The play that led from a state to these events."""

    @abstractmethod
    def facts(self, start: StateT, end: StateT, seat: int) -> Facts: ...

    @abstractmethod
    def reason(self, state: StateT, seat: int, theme: str, played: Facts, better: Facts) -> str:
        """Why one play is better, in a sentence. The `theme` is what the judgement likes most about it."""
