"""A season at one moment. All of it but the orders that are not yet revealed is a `Scene`."""

from typing import Literal

from msgspec import Struct

from turfwar_rules.campaign.city import LOCALS, Turf, having, live
from turfwar_rules.campaign.events import Event, Missed, News
from turfwar_rules.campaign.fights import Fight, Order
from turfwar_rules.campaign.gangs import Fighter, Gang
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.core.game import Outcome, Step, Viewer
from turfwar_rules.streetwar.cards import Effect

Phase = Literal["dusk", "fights", "dawn", "over"]


class Night(Struct, frozen=True):
    """One night's facts, so far."""

    number: int
    points: int
    prize: int
    """The rep that Downtown is worth: none before the last night."""
    before: tuple[Turf, ...]
    orders: tuple[Order, ...] = ()
    """By seat, once they are revealed."""
    fights: tuple[Fight, ...] = ()
    news: tuple[News, ...] = ()
    after: tuple[Turf, ...] = ()
    """The city as it was scored at dawn."""
    rep: tuple[int, ...] = ()
    """Each seat's running total at dawn."""

    def missed(self, seat: int, fight: int | None = None) -> bool:
        """Whether a seat's time ran out for a fight, or else for its order."""
        return Missed(seat, fight) in self.news


class Scene(Struct, frozen=True):
    setup: Setup
    gangs: tuple[Gang, ...]
    turf: tuple[Turf, ...]
    nights: tuple[Night, ...] = ()
    """Tonight is the last."""
    phase: Phase = "dawn"
    ordered: tuple[int, ...] = ()
    """The seats that have given tonight's order."""
    outcome: Outcome | None = None

    @property
    def seats(self) -> range:
        return range(len(self.gangs))

    @property
    def tonight(self) -> Night:
        return self.nights[-1]

    @property
    def is_last_night(self) -> bool:
        return len(self.nights) == self.setup.nights

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe an order, a reply or a crew."""
        if self.phase == "dusk":
            return tuple(seat for seat in self.seats if seat not in self.ordered)
        return tuple(seat for seat in self.seats if self.replies_owed(seat) or self.crews_owed(seat))

    def replies_owed(self, seat: int) -> list[Fight]:
        return [fight for fight in self.tonight.fights if fight.awaits_reply and fight.sides[-1].seat == seat]

    def crews_owed(self, seat: int) -> list[Fight]:
        return [
            fight
            for fight in self.tonight.fights
            if not fight.awaits_reply and any(side.seat == seat and side.crew is None for side in fight.sides)
        ]

    def players_of(self, fight: Fight) -> list[int]:
        """The humans who play a fight themselves."""
        seats = [side.seat for side in fight.sides if side.seat != LOCALS and not side.handed_over]
        return [seat for seat in seats if self.setup.bosses[seat].is_human]

    def gang_name(self, seat: int) -> str:
        return "Locals" if seat == LOCALS else self.gangs[seat].name

    def find(self, fighter: int) -> tuple[int, Fighter]:
        """Any gang's fighter as it stands now, with its seat. For one with a negative id, ask its fight."""
        return next((seat, found) for seat in self.seats if (found := self.gangs[seat].fighter(fighter)))

    def count(self, seat: int, effect: Effect) -> int:
        """How many live blocks give a seat an effect."""
        return (live(self.turf, seat) & having(self.setup.city, effect)).bit_count()


class State(Struct, frozen=True):
    scene: Scene
    orders: tuple[Order | None, ...]


class View(Struct, frozen=True):
    scene: Scene
    viewer: Viewer
    order: Order | None
    """The viewer's own, while it is secret."""


SeasonStep = Step[State, Event]


def initial(setup: Setup) -> State:
    return State(Scene(setup, setup.gangs, setup.turf), (None,) * len(setup.gangs))
