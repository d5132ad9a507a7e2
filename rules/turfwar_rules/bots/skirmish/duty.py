"""Which attacks have to do with the mission."""

from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions.lures import lures, stake
from turfwar_rules.street.missions.progress import Contest, Piece


def is_in_the_way(contest: Contest, attacker: Piece, target: Piece) -> bool:
    """Whether the target is marked, carries loot, or stands where the attacker is wanted."""
    wanted_there = any(holds(lure.cells, target.cell) for lure in lures(contest, attacker))
    return wanted_there or stake(contest, target, attacker.seat) > 0
