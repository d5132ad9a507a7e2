"""A mission, as a pack gives it."""

import re

import msgspec

from turfwar_rules.content.parts.tables import Table, read_table
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.folder import file_stem
from turfwar_rules.core.game import AnyKit, Skirmish
from turfwar_rules.core.text import find_named, fold
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.street.missions.staging import why_not


def read_mission(table: Table, kit: AnyKit, skirmish: Skirmish) -> Mission:
    """Whatever is left out comes from the kit's mission of the same id. Some map must be able to host it."""
    if "id" not in table and "title" not in table:
        raise ValueError('"title" is missing')
    name = fold(str(table["id"])) if "id" in table else file_stem(str(table["title"]), "mission")[:40]
    if not re.fullmatch("[a-z][a-z0-9-]{0,39}", name):
        raise FileError(
            "", "id", "it must be one word of up to 40 letters, digits and dashes, with a letter first"
        )
    seats = table.get("seats")
    if isinstance(seats, int):
        table = table | {"seats": [seats, seats]}
    elif seats is not None and not (isinstance(seats, list) and len(seats) == 2):
        raise FileError("", "seats", "it must be the fewest and the most gangs, as in [2, 4]")
    old = msgspec.to_builtins(find_named(name, kit.missions)) or {}
    mission: Mission = read_table(old | table | {"id": name}, Mission)
    if reason := _why_no_map_will_do(mission, kit, skirmish):
        raise ValueError(f"no map can host it. {reason}")
    return mission


def _why_no_map_will_do(mission: Mission, kit: AnyKit, skirmish: Skirmish) -> str | None:
    reason = None
    seats = mission.seats[0]
    for street in (street for street in kit.maps if street.gangs >= seats):
        if (fault := why_not(mission, skirmish.terrain(street), seats)) is None:
            return None
        reason = reason or fault
    return reason or f"None holds {seats} gangs."
