"""The state of a game. Mean Streets has no secrets, so everyone sees the whole `Scene`."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.mean.cards import RankCard, Weapon
from turfwar_rules.mean.gang import cards_of, traits_of
from turfwar_rules.mean.odds import Odds, odds
from turfwar_rules.mean.setup import Setup, Veteran
from turfwar_rules.mean.traits import NO_TRAITS, Traits
from turfwar_rules.street.maps import MARKS
from turfwar_rules.street.missions.progress import Contest, Progress, begin

Phase = Literal["deployment", "command", "action", "morale"]
Where = Literal["waiting", "street", "home", "out", "fled"]
AttackKind = Literal["melee", "missile", "follow-up"]
Action = Literal[
    "stand", "crawl", "move", "run", "climb", "open", "leave",
    "melee", "missile", "ready", "intimidate", "inspire", "tag",
]  # fmt: skip

NOWHERE = -1


class Figure(Struct, frozen=True):
    id: int
    seat: int
    name: str
    mark: str
    rank: RankCard
    weapon: Weapon
    where: Where = "waiting"
    """Any figure on the map is on the "street", whatever its level."""
    cell: int = NOWHERE
    wounds: int = 0
    prone: bool = False
    missile: bool = False
    """Whether it has something ready to throw."""
    inspired: bool = False
    intimidated_by: tuple[int, ...] = ()
    """The seats whose leaders have intimidated it."""
    die: int = 0
    """Its command die while its gang's turn lasts, and 0 before it has one."""
    actions: int = 0
    """How many it has left."""
    traits: Traits = NO_TRAITS
    grudge: int | None = None

    @property
    def worth(self) -> int:
        """What its rank costs."""
        return self.rank.cost


class Modifier(Struct, frozen=True, array_like=True):
    """`name` is an id, which screens put into words. Records of revision 1 hold English labels instead."""

    name: str
    amount: int


class Roll(Struct, frozen=True):
    """One side of an opposed roll: Combat Rating first, then each modifier. `die` is 0 until thrown."""

    modifiers: tuple[Modifier, ...]
    die: int = 0

    @property
    def bonus(self) -> int:
        bonus = 0
        for modifier in self.modifiers:
            bonus += modifier.amount
        return bonus

    @property
    def total(self) -> int:
        return self.bonus + self.die


class Attack(Struct, frozen=True):
    kind: AttackKind
    attacker: int
    defender: int
    attack: Roll
    defence: Roll
    risky: bool
    """Whether the attacker is hurt by losing."""

    @property
    def odds(self) -> Odds:
        return odds(self.attack.bonus, self.defence.bonus, self.risky)


class Pool(Struct, frozen=True):
    """Command dice still to be assigned, best first, and the figures that may have them."""

    leader: int | None
    """None for a lone figure."""
    figures: tuple[int, ...]
    dice: tuple[int, ...]


class Perk(Struct, frozen=True, omit_defaults=True):
    """Something that the winner of a double has yet to take or decline."""

    kind: Literal["weapons", "knockback"]
    winner: int
    loser: int
    trait: str | None = None
    """The name of the trait that makes a knockback a shove, which floors the loser."""


class Outset(NamedTuple):
    """Where a figure began its activation, and what was open then."""

    cell: int
    opened: int


class Scene(Struct, frozen=True):
    setup: Setup
    figures: tuple[Figure, ...]
    scores: tuple[int, ...]
    last_hurt_by: tuple[int | None, ...]
    turn: int = 0
    order: tuple[int, ...] = ()
    """This turn's seats, by initiative."""
    seat: int | None = None
    """Whose phase it is. None until a turn's first phase."""
    phase: Phase = "deployment"
    pool: Pool | None = None
    activated: int | None = None
    done: tuple[Action, ...] = ()
    """What the active figure has done so far."""
    moved: bool = False
    perks: tuple[Perk, ...] = ()
    opened: int = 0
    """The set of open doors and windows."""
    progress: Progress = Progress()
    shaken: tuple[int, ...] = ()
    """The seats that owe a morale test."""
    gone: tuple[int, ...] = ()
    """The seats with nobody left on the map."""
    conceded: tuple[int, ...] = ()
    pending: Decision | Outcome | None = None
    tested: bool = False
    """Whether this phase's morale tests have been rolled."""
    began: Outset | None = None
    """Of the active figure."""

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def active(self) -> Figure:
        assert self.activated is not None
        return self.figures[self.activated]

    @property
    def contest(self) -> Contest:
        return Contest(
            self.setup.staged, self.progress, self.figures, self.scores, self.turn, self.setup.turns
        )

    @property
    def tags(self) -> tuple[tuple[int, int], ...]:
        """Each painted wall's cell, with the seat whose tag it shows."""
        return self.progress.tags

    def outset(self, figure: int) -> Outset:
        """For a figure that is not active, as if its activation began now."""
        if self.began and figure == self.activated:
            return self.began
        return Outset(self.figures[figure].cell, self.opened)

    def on_street(self, cells: int = -1) -> list[Figure]:
        """The figures on the map, or on some of its cells."""
        return [figure for figure in self.figures if figure.cell >= 0 and cells >> figure.cell & 1]

    def gang(self, seat: int | None) -> list[Figure]:
        """A seat's figures that are on the map."""
        return [figure for figure in self.figures if figure.seat == seat and figure.cell >= 0]

    def enemies(self, seat: int) -> list[Figure]:
        return [figure for figure in self.figures if figure.seat != seat and figure.cell >= 0]

    def yet_to_act(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.actions and figure.id != self.activated]

    def yet_to_deploy(self) -> list[Figure]:
        """Of the gang that is deploying, in the order that they are placed."""
        return [figure for figure in self.figures if figure.seat == self.seat and figure.where == "waiting"]

    def tagger(self, wall: int) -> int | None:
        return self.progress.tagger(wall)


class View(Struct, frozen=True):
    scene: Scene
    viewer: Viewer


def initial(setup: Setup) -> Scene:
    figures: list[Figure] = []
    veterans = {veteran.figure: veteran for veteran in setup.veterans}
    for seat, gang in enumerate(setup.gangs):
        for mark, member in zip(MARKS, gang.figures, strict=False):
            rank, weapon = cards_of(member, setup.cards)
            if rank and weapon:
                veteran = veterans.get(len(figures)) or Veteran(len(figures))
                of_weapon = [weapon.trait] if weapon.trait else []
                cards = [*traits_of(member, setup.cards), *veteran.traits, *of_weapon]
                traits = Traits(tuple(cards)) if setup.traits else NO_TRAITS
                figure = Figure(len(figures), seat, member.name, mark, veteran.rank or rank, weapon.name)
                figures.append(replace(figure, traits=traits, missile=traits.armed, grudge=veteran.grudge))
    seats = len(setup.gangs)
    bosses = [figure.id for figure in figures if figure.rank.name == "Boss"]
    return Scene(
        setup, tuple(figures), (0,) * seats, (None,) * seats, progress=begin(setup.staged, figures, bosses)
    )
