"""Asking a finished game's players whether they will play again."""

from collections.abc import Callable

from turfwar_rules.core.errors import BadRequest, TurfwarError
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import RematchOffered, Told
from turfwar_rules.host.places import Visitor


class Rematch:
    def __init__(self, live: LiveTable, start: Callable[[], LiveTable]) -> None:
        self._live = live
        self._start = start
        self._willing: set[str] = set()

    def offer(self, visitor: Visitor) -> None:
        """Starts one if all want it. Until then, the table's talk says who has yet to say so."""
        live = self._live
        live.check_holder(visitor)
        if not live.finished:
            raise BadRequest("This game is not over yet.")
        if gone := [live.name_at(seat) for seat, owner in live.people.items() if owner not in live.holders]:
            raise BadRequest(f"A rematch needs everyone, and {gone[0]} has left the table.")
        if visitor.person.owner in self._willing:
            return
        first = not self._willing
        self._willing.add(visitor.person.owner)
        undecided = [holder for owner, holder in live.holders.items() if owner not in self._willing]
        for holder in undecided if first else ():
            holder.notify(RematchOffered(visitor.person.name))
        if undecided:
            others = " and ".join(holder.person.name for holder in undecided)
            live.announce(f"{visitor.person.name} has asked {others} for a rematch.")
        else:
            self._begin(visitor)

    def _begin(self, last_to_agree: Visitor) -> None:
        try:
            rematch = self._start()
        except TurfwarError as error:
            self._drop(last_to_agree, str(error))
            raise
        self._willing.clear()
        for each in list(self._live.present):
            rematch.admit(each)

    def decline(self, visitor: Visitor) -> None:
        """To leave the table is to decline, too."""
        self._drop(visitor, f"{visitor.person.name} would rather not.")

    def _drop(self, by: Visitor, why: str) -> None:
        for owner in self._willing - {by.person.owner}:
            self._live.holders[owner].notify(Told("No rematch", why))
        self._willing.clear()
