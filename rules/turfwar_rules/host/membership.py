"""One member's way into a shared campaign. It acts only for their seats, and shows only their secrets."""

from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.core.errors import Refusal
from turfwar_rules.host.club_season import ClubSeason
from turfwar_rules.table.record import Record


class Membership:
    def __init__(self, season: ClubSeason, owner: str) -> None:
        self.id, self.plan = season.id, season.plan
        self._season = season
        self._owner = owner
        self.seats = self._own_seats()
        """Those that they had when they opened it."""

    def _own_seats(self) -> list[int]:
        return [seat for seat, owner in self._season.owners.items() if owner == self._owner]

    def _check(self, seat: int) -> None:
        if seat not in self._own_seats():
            raise Refusal("deadlines", "That gang is not yours.")

    @property
    def scene(self) -> Scene:
        return self._season.scene

    @property
    def owners(self) -> dict[int, str]:
        """By seat, the members who are still in it."""
        return self._season.owners

    @property
    def time_left(self) -> float | None:
        return self._season.time_left

    def view(self, seat: int) -> View:
        if seat not in self.seats:
            raise Refusal("orders", "An order is secret until every gang has given one.")
        return self._season.view(seat)

    def submit(self, seat: int, command: Command) -> None:
        self._check(seat)
        self._season.submit(seat, command)

    def game_of(self, fight: Fight) -> int | None:
        return self._season.game_of(fight)

    def chances(self, fight: Fight) -> tuple[float, ...]:
        return self._season.chances(fight)

    def record_of(self, fight: Fight) -> Record | None:
        """A record holds every secret, so it waits until the fight is over."""
        is_over = self.scene.nights[fight.night - 1].fights[fight.number].result is not None
        return self._season.record_of(fight) if is_over else None
