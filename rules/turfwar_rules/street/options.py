"""The options that both skirmish games offer."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turfwar_rules.core.options import Option, OptionValue, read_options
from turfwar_rules.street.missions.parts import Mission

TURNS = Option("turns", "Turns", 8, (4, 6, 8, 10, 12, 20), (1, 200), "After this many turns, points decide.")
POINTS = Option(
    "points", "Points limit", 100, (50, 75, 100, 150, 200, 300), (1, 10_000), "The most a gang may cost."
)
TRAITS = Option(
    "traits", "Traits", True, help="Figures have their traits, a house rule. Off is the printed game."
)


def mission_option(missions: Sequence[Mission]) -> Option:
    ids = tuple(mission.id for mission in missions)
    return Option("mission", "Mission", "rumble", ids, help="What the gangs are fighting for.")


def chosen_mission(missions: Sequence[Mission], options: Mapping[str, OptionValue]) -> Mission:
    """The one named by options that have been read."""
    return next(mission for mission in missions if mission.id == options["mission"])


def options_with(
    options: Sequence[Option], missions: Sequence[Mission], given: Mapping[str, OptionValue]
) -> list[Option]:
    """A game's options for a kit: it offers the kit's missions, and the one given sets the usual length."""
    if not missions:
        return list(options)
    offered = [mission_option(missions) if option.key == "mission" else option for option in options]
    turns = chosen_mission(missions, read_options(offered, given)).turns
    return [replace(option, default=turns) if turns and option is TURNS else option for option in offered]
