"""What a seat can do. The tags are part of the record format."""

from msgspec import Struct


class Place(Struct, frozen=True, tag="place"):
    """Deploys the gang's next figure."""

    cell: int


class Assign(Struct, frozen=True, tag="assign"):
    """Gives a figure the best die left in the pool."""

    figure: int


class Activate(Struct, frozen=True, tag="activate"):
    figure: int


class Move(Struct, frozen=True, tag="move"):
    """One action: a crawl if prone, a move if the cell is near enough, and otherwise a run."""

    cell: int


class Climb(Struct, frozen=True, tag="climb"):
    """To the cell beyond a fence, a low wall or an open window, or at a ladder's other end."""

    cell: int


class Open(Struct, frozen=True, tag="open"):
    """Opens the door or window on this cell, and goes through if there is room."""

    cell: int


class StandUp(Struct, frozen=True, tag="stand-up"):
    pass


class LeaveMelee(Struct, frozen=True, tag="leave-melee"):
    cell: int


class Melee(Struct, frozen=True, tag="melee"):
    target: int
    extra: int = 0


class Missile(Struct, frozen=True, tag="missile"):
    target: int
    extra: int = 0


class ReadyWeapon(Struct, frozen=True, tag="ready-weapon"):
    pass


class Intimidate(Struct, frozen=True, tag="intimidate"):
    target: int


class Inspire(Struct, frozen=True, tag="inspire"):
    target: int


class Tag(Struct, frozen=True, tag="tag"):
    """Paints the wall on this cell."""

    cell: int


class UseWeapon(Struct, frozen=True, tag="use-weapon"):
    """After a double. The target is the loser, though a chain may pick another."""

    target: int


class KnockBack(Struct, frozen=True, tag="knock-back"):
    pass


class Pass(Struct, frozen=True, tag="pass"):
    """Finishes the active figure, or declines a weapon's ability or a knockback."""


class EndPhase(Struct, frozen=True, tag="end-phase"):
    """Gives up every action that the gang has left."""


Command = (
    Place | Assign | Activate | Move | Climb | Open | StandUp | LeaveMelee | Melee | Missile | ReadyWeapon
    | Intimidate | Inspire | Tag | UseWeapon | KnockBack | Pass | EndPhase
)  # fmt: skip
