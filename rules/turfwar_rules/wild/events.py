"""What happened, as facts. The tags and field names are part of the record format."""

from msgspec import Struct

from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.wild.effects import Stat
from turfwar_rules.wild.state import Attack, Modifier, Pace, Roll, State, Where


class Asked(Struct, frozen=True, tag="asked"):
    seat: int
    question: str


class Passed(Struct, frozen=True, tag="passed"):
    seat: int


class Placed(Struct, frozen=True, tag="placed"):
    figure: int
    cell: int


class TurnStarted(Struct, frozen=True, tag="turn-started"):
    turn: int
    deck: tuple[int, ...]


class EventAdded(Struct, frozen=True, tag="event-added"):
    """Only the seat itself is told which card."""

    seat: int
    card: str | None


class Shuffled(Struct, frozen=True, tag="shuffled"):
    pass


class CardDrawn(Struct, frozen=True, tag="card-drawn"):
    unit: int
    figures: tuple[int, ...]


class EventDrawn(Struct, frozen=True, tag="event-drawn"):
    seat: int
    card: str


class EventPlayed(Struct, frozen=True, tag="event-played"):
    seat: int
    card: str
    target: int | None


class EventDiscarded(Struct, frozen=True, tag="event-discarded"):
    seat: int
    card: str


class Activated(Struct, frozen=True, tag="activated"):
    figure: int


class Emerged(Struct, frozen=True, tag="emerged"):
    figure: int
    cell: int
    came_from: Where


class Moved(Struct, frozen=True, tag="moved"):
    figure: int
    pace: Pace
    path: tuple[int, ...]
    halves: int


class Boarded(Struct, frozen=True, tag="boarded"):
    figure: int
    stop: int


class Hid(Struct, frozen=True, tag="hid"):
    figure: int
    place: int


class ActivationEnded(Struct, frozen=True, tag="activation-ended"):
    figure: int


class AttackDeclared(Struct, frozen=True, tag="attack-declared"):
    attack: Attack


class AttackChanged(Struct, frozen=True, tag="attack-changed"):
    """An event has altered a modifier or the damage."""

    attack: Attack


class AttackRolled(Struct, frozen=True, tag="attack-rolled"):
    attack: Attack
    again: bool = False


class AttackResolved(Struct, frozen=True, tag="attack-resolved"):
    attack: Attack
    wounds: int


class StrayRolled(Struct, frozen=True, tag="stray-rolled"):
    face: int
    victim: int | None
    needed: int = 6
    trait: str = ""
    """The thrower's trait that set what was needed, if one did."""


class Dodged(Struct, frozen=True, tag="dodged"):
    """A figure's roll against a stray throw or a hazard."""

    figure: int
    attack: Roll
    dodge: Roll
    hit: bool


class Countered(Struct, frozen=True, tag="countered"):
    figure: int
    trait: str
    attacker: int


class Shoved(Struct, frozen=True, tag="shoved"):
    figure: int
    trait: str
    target: int
    cell: int


class FollowedUp(Struct, frozen=True, tag="followed-up"):
    """A figure has earned one more fight."""

    figure: int
    trait: str


class Mended(Struct, frozen=True, tag="mended"):
    figure: int
    trait: str
    friend: int


class Wounded(Struct, frozen=True, tag="wounded"):
    figure: int
    left: int


class Healed(Struct, frozen=True, tag="healed"):
    figure: int
    left: int


class Boosted(Struct, frozen=True, tag="boosted"):
    figures: tuple[int, ...]
    stat: Stat
    modifier: Modifier


class TakenOut(Struct, frozen=True, tag="taken-out"):
    figure: int
    seat: int
    """Who did it, and scores `points` for it."""
    points: int
    by: int | None
    """The figure that did it, unless an event did."""


class StayedAway(Struct, frozen=True, tag="stayed-away"):
    """A turn ended with none of a gang on the street. Each of `rivals` scores: none, the first time."""

    seat: int
    rivals: tuple[int, ...]
    points: int


class Conceded(Struct, frozen=True, tag="conceded"):
    seat: int


class Eliminated(Struct, frozen=True, tag="eliminated"):
    seat: int


class Ended(Struct, frozen=True, tag="ended"):
    outcome: Outcome


Event = (
    Asked | Passed | Placed | TurnStarted | EventAdded | Shuffled | CardDrawn | EventDrawn | EventPlayed
    | EventDiscarded | Activated | Emerged | Moved | Boarded | Hid | ActivationEnded | AttackDeclared
    | AttackChanged | AttackRolled | AttackResolved | StrayRolled | Dodged | Wounded | Healed | Boosted
    | TakenOut | Conceded | Eliminated | Ended | Countered | Shoved | FollowedUp | Mended | StayedAway
    | MissionEvent
)  # fmt: skip

WildStep = Step[State, Event]
