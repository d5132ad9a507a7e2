"""The choices that make a table: game, seats, gangs, map and options."""

from random import Random, getrandbits
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.gangs import gang_of
from turfwar_rules.bots.rivals.roster import Rival
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.library import Library, default_map, make_setup, table_options
from turfwar_rules.content.streets import STREETS, Address, street_at
from turfwar_rules.host.names import draw_rivals, name_players
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.street.missions.staging import shift_for, why_not, why_not_seated
from turfwar_rules.street.options import chosen_mission
from turfwar_rules.table.record import HUMAN, Player
from turfwar_rules.table.table import Table


class TablePlan:
    def __init__(self, library: Library, game: str = catalog.GAMES[0].id) -> None:
        self.library = library
        self.kinds = [HUMAN, "normal"]
        self.rivals: dict[int, Rival] = {}
        """By seat. The others are drawn by lot."""
        self._lots = Random(getrandbits(64))
        self.choose_game(game)

    def choose_game(self, game: str) -> None:
        self.listing, self.game = catalog.listing(game), catalog.load(game)
        self.kit = self.library.kit(self.game)
        most = self.listing.seats[-1]
        ready = self.kit.gangs
        self.gangs: list[Any] = [ready[seat % len(ready)] for seat in range(most)] if ready else []
        """One for every seat that there could be."""
        self.kinds = self.kinds[:most]
        self.street = default_map(self.kit, len(self.kinds))
        """None in a game without maps, and for a generated one until it has been drawn."""
        self.address: Address | None = None
        self.defender: int | None = None
        """Who defends, in a mission with roles. If nobody is named, lots are drawn, as they are for sides."""
        self.options = table_options(self.game, self.kit, {})

    def choose_seats(self, seats: int) -> None:
        """The map follows the number of seats, unless one was chosen that holds them all."""
        chosen = self.street != default_map(self.kit, len(self.kinds))
        self.kinds = [*self.kinds, *["normal"] * seats][:seats]
        self.defender = None
        if self.address:
            self.choose_map(self.address)
        elif self.street and (self.street.gangs < seats or not chosen):
            self.street = default_map(self.kit, seats)

    def choose_map(self, chosen: StreetMap | Address) -> None:
        if isinstance(chosen, Address):
            self.street, self.address = None, chosen._replace(gangs=len(self.kinds))
        else:
            self.street, self.address = chosen, None

    @property
    def mission(self) -> Mission | None:
        return chosen_mission(self.kit.missions, self.options) if self.kit.missions else None

    def choose_mission(self, mission: Mission) -> None:
        """The game takes the mission's length."""
        usual = table_options(self.game, self.kit, {"mission": mission.id})
        self.options |= {"mission": mission.id, "turns": usual["turns"]}

    def obstacle(self) -> str | None:
        """Why the mission cannot be played by these seats on this map, if it cannot."""
        if not (mission := self.mission) or not self.game.skirmish:
            return None
        if self.street is None:
            return why_not_seated(mission, len(self.kinds))
        return why_not(mission, self.game.skirmish.terrain(self.street), len(self.kinds))

    def surprise(self, rng: Random) -> None:
        """Ready gangs, rivals with their own, a mission, a new street and sides, all at random."""
        seats, self._lots = len(self.kinds), Random(rng.getrandbits(64))
        if len(self.kit.gangs) >= seats:
            self.gangs[:seats] = rng.sample(self.kit.gangs, seats)
        if self.game.skirmish:
            self.choose_map(Address(self.game.id, rng.randrange(STREETS)))
            if playable := self.playable_missions():
                self.choose_mission(rng.choice(playable))
        for seat, rival in draw_rivals(self.kinds, rng).items():
            self.seat_rival(seat, rival)

    def playable_missions(self) -> list[Mission]:
        assert self.game.skirmish
        terrain = self.game.skirmish.terrain(self.map())
        return [mission for mission in self.kit.missions if not why_not(mission, terrain, len(self.kinds))]

    def seat_rival(self, seat: int, rival: Rival) -> None:
        """With their own gang, unless a pack has made it illegal."""
        self.rivals[seat] = rival
        if skirmish := self.game.skirmish:
            points = int(self.options["points"])
            gang = gang_of(rival, self.game.id, points, self.kit)
            if not skirmish.check_gang(gang, self.kit, points).problems:
                self.gangs[seat] = gang

    def map(self) -> StreetMap | None:
        """Draws a generated one if that is still to do, which for six gangs takes about a second."""
        if self.address and not self.street:
            self.street = street_at(self.address)
        return self.street

    def setup(self) -> Any:
        seats = len(self.kinds)
        gangs = [*map(self.fielded, self.gangs[:seats])]
        named = self.defender if self.mission and self.mission.has_roles else None
        shift = self._lots.randrange(seats) if named is None else shift_for(named, seats)
        return make_setup(
            self.game, seats, kit=self.kit, gangs=gangs, street=self.map(), options=self.options, shift=shift
        )

    def fielded(self, gang: Any) -> Any:
        """A ready gang is trimmed or filled to the points limit. A player's own is left as they built it."""
        return refitted(gang, self.kit.cards, int(self.options["points"])) if gang in self.kit.gangs else gang

    def players(self, you: str = "You") -> tuple[Player, ...]:
        return name_players(self.kinds, you, draw_rivals(self.kinds, self._lots, self.rivals))

    def open(self, you: str) -> Table:
        """For one keyboard. Raises a Refusal, with every reason, if the table is illegal."""
        return Table.open(self.game, self.setup(), self.players(you))
