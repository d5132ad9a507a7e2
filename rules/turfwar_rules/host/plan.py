"""The choices that make a table: game, seats, gangs, map and options."""

from typing import Any

from turfwar_rules import catalog
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.library import Library, default_map, make_setup
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.names import name_players
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table

OPENER = 0
"""The seat of whoever opens a shared table."""


class TablePlan:
    def __init__(self, library: Library, game: str = catalog.GAMES[0].id) -> None:
        self.library = library
        self.kinds = [HUMAN, "normal"]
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
        self.options = {option.key: option.default for option in self.game.options}

    def choose_seats(self, seats: int) -> None:
        """The map follows the number of seats, unless one was chosen that holds them all."""
        chosen = self.street != default_map(self.kit, len(self.kinds))
        self.kinds = [*self.kinds, *["normal"] * seats][:seats]
        if self.street and (self.street.gangs < seats or not chosen):
            self.street = default_map(self.kit, seats)

    def setup(self) -> Any:
        seats = len(self.kinds)
        gangs = [*map(self.fielded, self.gangs[:seats])]
        return make_setup(
            self.game, seats, kit=self.kit, gangs=gangs, street=self.street, options=self.options
        )

    def fielded(self, gang: Any) -> Any:
        """A ready gang is trimmed or filled to the points limit. A player's own is left as they built it."""
        return refitted(gang, self.kit.cards, int(self.options["points"])) if gang in self.kit.gangs else gang

    def open(self, you: str) -> Table:
        """For one keyboard. Raises a Refusal, with every reason, if the table is illegal."""
        return Table.open(self.game, self.setup(), name_players(self.kinds, you))


class SharedPlan(TablePlan):
    """For several people. A human seat is one for somebody else to take, and they bring its gang."""

    def __init__(self, library: Library, opener: str, game: str = catalog.GAMES[0].id) -> None:
        super().__init__(library, game)
        self.opener = opener
        self.kinds = [HUMAN, HUMAN]
        self.public = True
        self.hints = False

    def choose_game(self, game: str) -> None:
        """The opener can edit their own cards, so those are used only if the table says so."""
        super().choose_game(game)
        self._own_kit, self.kit = self.kit, self.game.kit()

    @property
    def edited_cards(self) -> list[str]:
        return [card.name for card in self._own_kit.cards if card not in self.game.kit().cards]

    @property
    def uses_own_cards(self) -> bool:
        return self.kit is self._own_kit

    def use_own_cards(self, own: bool) -> None:
        self.kit = self._own_kit if own else self.game.kit()

    def hand_out_gang(self, seat: int) -> None:
        """Gives a seat a ready gang that no other has, if there is one."""
        if self.gangs:
            in_use = self.gangs[:seat] + self.gangs[seat + 1 : len(self.kinds)]
            ready = self.kit.gangs
            self.gangs[seat] = next((gang for gang in ready if gang not in in_use), ready[0])

    def check_gangs(self, seat: int) -> None:
        """Raises BadRequest unless a seat's gang is legal here. The opener answers for the bots' too."""
        if not (skirmish := self.game.skirmish):
            return
        bots = [other for other, kind in enumerate(self.kinds) if kind != HUMAN]
        for each in [seat, *bots] if seat == OPENER else [seat]:
            gang = self.fielded(self.gangs[each])
            if problems := skirmish.check_gang(gang, self.kit, int(self.options["points"])).problems:
                reasons = [problem.message for problem in problems]
                raise BadRequest("\n".join([f"{gang.name} cannot play at this table.", *reasons]))
