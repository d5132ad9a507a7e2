"""What happened, as facts. The tags and field names are part of the record format."""

from typing import Literal

from msgspec import Struct

from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.mean.odds import Result
from turfwar_rules.mean.state import Action, Attack, Perk, Phase, Pool, Roll, Scene
from turfwar_rules.street.missions.events import GotHome as GotHome
from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.street.missions.events import Tagged as Tagged


class Asked(Struct, frozen=True, tag="asked"):
    seat: int
    question: str


class TurnStarted(Struct, frozen=True, tag="turn-started"):
    turn: int


class InitiativeRolled(Struct, frozen=True, tag="initiative-rolled"):
    """Each roll is a seat and its two dice. A seat that tied appears again with its reroll."""

    rolls: tuple[tuple[int, int, int], ...]
    order: tuple[int, ...]


class PhaseStarted(Struct, frozen=True, tag="phase-started"):
    seat: int
    phase: Phase


class Placed(Struct, frozen=True, tag="placed"):
    figure: int
    cell: int


class PoolRolled(Struct, frozen=True, tag="pool-rolled"):
    pool: Pool


class DieAssigned(Struct, frozen=True, tag="die-assigned"):
    figure: int
    die: int
    actions: int


class Activated(Struct, frozen=True, tag="activated"):
    figure: int


class Acted(Struct, frozen=True, tag="acted"):
    """A figure spends actions. What comes of it follows."""

    figure: int
    action: Action
    cost: int


class ActivationEnded(Struct, frozen=True, tag="activation-ended"):
    figure: int


class Moved(Struct, frozen=True, tag="moved"):
    figure: int
    path: tuple[int, ...]


class Opened(Struct, frozen=True, tag="opened"):
    figure: int
    cell: int


class StoodUp(Struct, frozen=True, tag="stood-up"):
    figure: int


class LeaveRolled(Struct, frozen=True, tag="leave-rolled"):
    figure: int
    enemy: int
    roll: Roll
    against: Roll
    escaped: bool


class Readied(Struct, frozen=True, tag="readied"):
    figure: int


class Inspired(Struct, frozen=True, tag="inspired"):
    leader: int
    figure: int


class Intimidated(Struct, frozen=True, tag="intimidated"):
    leader: int
    figure: int


class AttackRolled(Struct, frozen=True, tag="attack-rolled"):
    attack: Attack
    result: Result
    loser: int | None


class Wounded(Struct, frozen=True, tag="wounded"):
    """`by` is the figure that dealt the wounds."""

    figure: int
    by: int
    wounds: int


class TakenOut(Struct, frozen=True, tag="taken-out"):
    figure: int
    by: int
    points: int


class PerksWon(Struct, frozen=True, tag="perks-won"):
    perks: tuple[Perk, ...]


class PerkSettled(Struct, frozen=True, tag="perk-settled"):
    perk: Perk
    taken: bool


class KnockedProne(Struct, frozen=True, omit_defaults=True, tag="knocked-prone"):
    figure: int
    trait: str | None = None
    """What did it, unless a club did."""


class KnockedBack(Struct, frozen=True, tag="knocked-back"):
    figure: int
    cell: int


class Shaken(Struct, frozen=True, tag="shaken"):
    """A gang owes a morale test."""

    seat: int
    cause: Literal["boss", "losses", "flight"]


class MoraleRolled(Struct, frozen=True, omit_defaults=True, tag="morale-rolled"):
    """Each roll is a figure, its die and the die that it needed."""

    seat: int
    rolls: tuple[tuple[int, int, int], ...]
    rallied_by: tuple[int, ...] = ()
    """The figures whose traits lowered what some needed."""


class Fled(Struct, frozen=True, tag="fled"):
    figure: int
    scorer: int | None
    points: int


class GangGone(Struct, frozen=True, tag="gang-gone"):
    """A seat has nobody left on the map."""

    seat: int


class Conceded(Struct, frozen=True, tag="conceded"):
    seat: int


class Ended(Struct, frozen=True, tag="ended"):
    outcome: Outcome


Event = (
    Asked | TurnStarted | InitiativeRolled | PhaseStarted | Placed | PoolRolled | DieAssigned | Activated
    | Acted | ActivationEnded | Moved | Opened | StoodUp | LeaveRolled | Readied | Inspired | Intimidated
    | AttackRolled | Wounded | TakenOut | PerksWon | PerkSettled | KnockedProne | KnockedBack | Shaken
    | MoraleRolled | Fled | GangGone | Conceded | Ended | MissionEvent
)  # fmt: skip

MeanStep = Step[Scene, Event]
