"""A game at one moment. The scene is public; the hands and the deck are not."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.streetwar.cards import Card, Colour, Effect
from turfwar_rules.streetwar.city import CITY, SIDE

EMPTY = -1
TARGETS = (10, 1000)


class Setup(Struct, frozen=True, dict=True):
    cards: tuple[Card, ...]
    seats: Annotated[int, Meta(ge=2, le=4)]
    target: Annotated[int, Meta(ge=TARGETS[0], le=TARGETS[1])] = 100
    neighborhood: bool = False
    limited: bool = False
    freedom: bool = False
    deck: str = "classic"
    head_start: tuple[Annotated[int, Meta(ge=0, le=TARGETS[1])], ...] = ()
    """The points that each player starts with, in turn order."""
    first: Annotated[int, Meta(ge=0, le=3)] | None = None
    """The seat that starts, if that is not left to chance."""

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        """The deck's colours, Exxta first. Elsewhere a colour is its index here."""
        return tuple(dict.fromkeys(["exxta", *(card.colour for card in self.cards)]))

    @cached_property
    def colour_of(self) -> tuple[int, ...]:
        return tuple(self.colours.index(card.colour) for card in self.cards)

    @cached_property
    def values(self) -> tuple[int, ...]:
        """Each card's value."""
        return tuple(card.value for card in self.cards)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Each colour's effect."""
        by_colour = {card.colour: card.effect for card in self.cards}
        return tuple(by_colour.get(colour, "double") for colour in self.colours)


EXXTA = 0
"""The index of Exxta among the colours."""


class Turn(Struct, frozen=True):
    seat: int
    obliged: bool = False
    """The player still has to fill a free block or score a combo, if able."""
    gridlock: bool = False
    """The turn began in gridlock, and no combo has broken it."""
    placements: int = 0
    fired: int = 0
    """The colours whose effect has activated, as bits."""
    combo_burnt: bool = False
    targets: int = 0
    """How many targets the effect in progress still needs."""


class Scene(Struct, frozen=True):
    """What everyone at the table knows."""

    setup: Setup
    scores: tuple[int, ...]
    live_by_colour: tuple[int, ...]
    blocks: tuple[int, ...] = (EMPTY,) * (SIDE * SIDE)
    """The card on each block."""
    live: int = 0
    burnt: int = 0
    taken: tuple[tuple[int, int], ...] = ()
    """Each seat and card that was seen to go into a hand by a swap, and is still there."""
    first: int = 0
    round: int = 0
    last_round: bool = False
    turn: Turn = Turn(0)
    idle_turns: int = 0
    """Turns begun since anyone filled a free block or scored a combo."""
    settled: tuple[int, ...] = ()
    """The seats that have kept or changed their opening hand."""
    conceded: tuple[int, ...] = ()
    pending: Decision | Outcome | None = None

    @property
    def free(self) -> int:
        return CITY ^ self.live ^ self.burnt

    @property
    def playing(self) -> list[int]:
        """The seats still in the game, in turn order from the first player."""
        seats = self.setup.seats
        order = [(self.first + later) % seats for later in range(seats)]
        return [seat for seat in order if seat not in self.conceded]

    def card_on(self, block: int) -> Card:
        return self.setup.cards[self.blocks[block]]


class State(Struct, frozen=True):
    scene: Scene
    hands: tuple[tuple[int, ...], ...]
    deck: tuple[int, ...]
    """A bag, kept sorted. A card is picked from it at the moment of drawing."""


class View(Struct, frozen=True):
    scene: Scene
    viewer: Viewer
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]

    @property
    def deck_size(self) -> int:
        scene = self.scene
        return len(scene.setup.cards) - (scene.live | scene.burnt).bit_count() - sum(self.hand_sizes)

    @property
    def unseen(self) -> list[int]:
        """The cards that, for all this viewer knows, may be in the deck or in another's hand."""
        scene = self.scene
        seen = {*scene.blocks, *self.hand, *(card for _, card in scene.taken)}
        return [card for card in range(len(scene.setup.cards)) if card not in seen]


def initial(setup: Setup) -> State:
    scene = Scene(setup, (0,) * setup.seats, (0,) * len(setup.colours))
    return State(scene, ((),) * setup.seats, tuple(range(len(setup.cards))))
