"""Anyone can mute anyone, and a table's players can silence or remove its spectators."""

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import Changed, Told
from turfwar_rules.host.places import Place, Visitor
from turfwar_rules.storage.moderation import EVERYONE, ModerationStore, Sanction
from turfwar_rules.storage.server import ServerStore

_REFUSALS: dict[Sanction, str] = {
    "silenced": "The players have asked you not to talk at this table.",
    "removed": "The players would rather you did not watch this game.",
}
_NEWS: dict[tuple[Sanction, bool], str] = {
    ("silenced", True): "{by} has silenced {whom}.",
    ("silenced", False): "{by} has let {whom} talk again.",
    ("removed", True): "{by} has removed {whom}.",
    ("removed", False): "{by} has let {whom} watch again.",
}


class Moderation:
    def __init__(self, store: ServerStore, limits: Limits) -> None:
        self._store = store
        self._kept = ModerationStore(store)
        self._limits = limits
        self._ignored: dict[str, frozenset[str]] = {}

    # Muting, of which the other person is not told.

    def muted_by(self, owner: str) -> dict[str, str]:
        """Their names, by owner."""
        return self._kept.muted_by(owner)

    def ignored_by(self, owner: str) -> frozenset[str]:
        """The same owners, remembered, since a screen asks whenever it draws."""
        if owner not in self._ignored:
            self._ignored[owner] = frozenset(self.muted_by(owner))
        return self._ignored[owner]

    def keeps_apart(self, one: str, other: str) -> bool:
        """Whether either has muted the other."""
        return other in self.ignored_by(one) or one in self.ignored_by(other)

    def forget(self) -> None:
        """The stored mutes have changed."""
        self._ignored.clear()

    def mute(self, by: Visitor, other: str, *, muted: bool = True) -> None:
        owner = by.person.owner
        if muted:
            if other == owner:
                raise BadRequest("You cannot mute yourself.")
            self._name_of(other)
            if len(self.muted_by(owner).keys() - {other}) >= self._limits.mutes:
                raise BadRequest(f"The limit of muted people is {self._limits.mutes}. Unmute somebody first.")
        self._kept.set_mute(owner, other, muted=muted)
        self.forget()
        by.notify(Changed())

    def _name_of(self, owner: str) -> str:
        name = self._store.name_of(owner)
        if name is None:
            raise BadRequest("That person no longer has an account here.")
        return name

    # Spectators.

    def sanctions(self, live: LiveTable) -> set[tuple[str, Sanction]]:
        """Each is on an owner, or on `EVERYONE` who has no seat."""
        return self._kept.sanctions(live.id)

    def sanction(
        self, by: Visitor, live: LiveTable, whom: str, kind: Sanction, *, imposed: bool = True
    ) -> None:
        """For the rest of the game, and its rematches. Any of its players can impose one, or lift it."""
        live.check_holder(by)
        if whom in live.people.values():
            raise BadRequest("They are playing in this game. You can mute them instead.")
        name = "all spectators" if whom == EVERYONE else self._name_of(whom)
        self._kept.set_sanction(live.id, whom, kind, imposed=imposed)
        if imposed and kind == "removed":
            for watcher in live.watchers:
                if whom in (watcher.person.owner, EVERYONE):
                    live.release(watcher, dropped=False)
                    watcher.notify(Told("You have been asked to leave", _REFUSALS[kind]))
        live.announce(_NEWS[kind, imposed].format(by=by.person.name, whom=name))

    def carry_over(self, live: LiveTable, rematch: LiveTable) -> None:
        self._kept.copy_sanctions(live.id, rematch.id)

    def check_not(self, kind: Sanction, visitor: Visitor, place: Place | None) -> None:
        """Raises BadRequest for a spectator who is under this sanction there."""
        if not isinstance(place, LiveTable) or place.seats_of(visitor):
            return
        if {(visitor.person.owner, kind), (EVERYONE, kind)} & self.sanctions(place):
            raise BadRequest(_REFUSALS[kind])
