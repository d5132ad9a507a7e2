"""The plan of a server's table: a game's choices, and the terms that its players agree to."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.content.library import Library
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.content.streets import Address
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.options import OptionValue
from turfwar_rules.host.places import Person
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.storage.terms import UNTIMED, Terms, Timing, live_clock
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Clock, Table

OPENER = 0
"""The seat of whoever opens a shared table."""

RATED_OPTIONS: Mapping[str, OptionValue] = {"head_start": True}
"""What evens the seats, in the games that have these options."""

RATED_NEEDS_A_CLOCK = "A rated game needs a clock, or whoever was losing could keep it from ending."
USUAL_CLOCK = live_clock(20, 10)

CardT = TypeVar("CardT")
GangT = TypeVar("GangT")


class _Stored(Struct, Generic[CardT, GangT], frozen=True):
    """It embeds what it uses, so that no edit to the opener's files changes what was agreed."""

    kinds: list[str]
    options: dict[str, OptionValue]
    gangs: list[GangT]
    street: StreetMap | None
    address: Address | None
    defender: int | None
    mission: Mission | None
    own_cards: tuple[CardT, ...] | None
    public: bool
    hints: bool
    rated: bool
    timing: Timing


class SharedPlan(TablePlan):
    """For several people. A human seat is one for somebody else to take, and they bring its gang."""

    def __init__(self, library: Library, opener: str, game: str = catalog.GAMES[0].id) -> None:
        self.rated = False
        super().__init__(library, game)
        self.opener = opener
        self.kinds = [HUMAN, HUMAN]
        self.public = True
        self.hints = False
        self.timing = UNTIMED
        self.invited: dict[int, Person] = {}
        """Whom to challenge when the table is opened, by seat."""

    def choose_game(self, game: str) -> None:
        """The opener can edit their own cards, so those are used only if the table says so."""
        super().choose_game(game)
        self._own_kit = self.kit
        self.use_own_cards(False)
        self.rate(self.rated)

    @property
    def edited_cards(self) -> list[str]:
        return [card.name for card in self._own_kit.cards if card not in self.game.kit().cards]

    @property
    def uses_own_cards(self) -> bool:
        return self.kit is self._own_kit

    def use_own_cards(self, own: bool) -> None:
        """Their missions are on offer either way, since everyone can read the briefing."""
        self.kit = self._own_kit if own else replace(self.game.kit(), missions=self._own_kit.missions)

    def rate(self, rated: bool) -> None:
        """Rating a table also puts right the terms that would stand in the way."""
        self.rated = rated
        if rated:
            self.hints = False
            self.timing = (
                USUAL_CLOCK if self.timing.pace == "untimed" else replace(self.timing, timeout="lose")
            )
            self.use_own_cards(False)
            self.options |= {key: value for key, value in RATED_OPTIONS.items() if key in self.options}

    def obstacle(self) -> str | None:
        if self.timing.pace == "slow" and self.timing.timeout != "lose":
            return "A slow game never gets a stand-in."
        return (self._why_not_rated() if self.rated else None) or super().obstacle()

    def _why_not_rated(self) -> str | None:
        if any(kind != HUMAN for kind in self.kinds):
            return "A rated game is between people, so it can have no bot."
        if self.timing.pace == "untimed":
            return RATED_NEEDS_A_CLOCK
        if self.hints or self.uses_own_cards or self.timing.timeout != "lose":
            return "A rated game has no hints, no stand-ins and only the built-in cards."
        if any(self.options.get(key, value) != value for key, value in RATED_OPTIONS.items()):
            return "A rated game is played with the head start."
        return None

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

    def terms(self, code: str = "") -> Terms:
        alone = self.kinds.count(HUMAN) == 1
        return Terms(code, self.public, self.hints or alone, self.rated, self.timing)

    def open_for(self, names: Mapping[int, str], clock: Clock) -> Table:
        """With people's names by seat. Raises, with the reason, if the plan cannot be played."""
        if reason := self.obstacle():
            raise BadRequest(reason)
        taken: dict[int, str] = {}
        for seat, name in sorted(names.items()):
            taken[seat] = free_name(name, taken.values())
        players = [
            replace(player, name=taken.get(seat) or free_name(player.name, taken.values()))
            for seat, player in enumerate(self.players())
        ]
        return Table.open(self.game, self.setup(), players, clock=clock)

    # Keeping it.

    def encode(self) -> bytes:
        own_cards = self.kit.cards if self.uses_own_cards else None
        choices = self.kinds, self.options, self.gangs, self.street, self.address, self.defender, self.mission
        return msgspec.json.encode(
            _Stored(*choices, own_cards, self.public, self.hints, self.rated, self.timing)
        )

    @classmethod
    def decode(cls, data: bytes, library: Library, opener: str, game: str) -> "SharedPlan":
        """`library` is the opener's, from which they can go on choosing."""
        plan = cls(library, opener, game)
        skirmish, stored_type = plan.game.skirmish, _Stored
        card: Any = reduce(or_, dict.fromkeys(map(type, plan.kit.cards)))
        gang: Any = skirmish.gang_type if skirmish else None
        try:
            stored = msgspec.json.decode(data, type=stored_type[card, gang])
        except msgspec.DecodeError as error:
            raise FileError(f"{opener}'s table", "", f"its plan cannot be read ({error})") from error
        plan._restore(stored)
        return plan

    def _restore(self, stored: _Stored[Any, Any]) -> None:
        kit = self._own_kit
        if stored.mission:
            missions = {mission.id: mission for mission in (*kit.missions, stored.mission)}
            kit = replace(kit, missions=tuple(missions.values()))
        self._own_kit = replace(kit, cards=stored.own_cards or kit.cards)
        self.use_own_cards(stored.own_cards is not None)
        self.kinds, self.gangs, self.defender = stored.kinds, stored.gangs, stored.defender
        self.street, self.address = stored.street, stored.address
        self.options |= stored.options
        self.public, self.hints, self.rated = stored.public, stored.hints, stored.rated
        self.timing = stored.timing
