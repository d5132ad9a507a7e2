"""A server's games, which are in memory only while somebody is there or a bot is to move."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Protocol

from turfwar_rules.analysis.advance import advance_question
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.game import Decision
from turfwar_rules.host import codes, game_news, wording
from turfwar_rules.host.club_table import GAME, STAND_IN, ClubTable, TableClub
from turfwar_rules.host.game_clock import CLOCK, GameClock
from turfwar_rules.host.game_news import UnderWay
from turfwar_rules.host.inbox import GONE, Need
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import Needed, Told
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.host.quotas import Quotas
from turfwar_rules.host.results import Results
from turfwar_rules.host.shared_plan import RATED_NEEDS_A_CLOCK
from turfwar_rules.storage.offers import OfferStore
from turfwar_rules.storage.results import NEWS_READER, Result, ResultStore
from turfwar_rules.storage.seating import SeatingStore
from turfwar_rules.storage.summaries import saved_game
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.record import HUMAN, Mover
from turfwar_rules.table.table import Table

log = logging.getLogger("turfwar")


class GamesLobby(TableClub, Protocol):
    """What a server's games need of its lobby."""

    quotas: Quotas
    results: Results
    live_tables: dict[int, LiveTable]

    def changed(self) -> None: ...


class ClubGames:
    def __init__(self, lobby: GamesLobby) -> None:
        self._lobby = lobby
        self._store = lobby.store
        self._results = ResultStore(lobby.store)
        lobby.deadlines.on(CLOCK, self._check_clock)
        lobby.inbox.add_source(self._needs)
        lobby.results.follow(NEWS_READER, self._tell_result)

    def loaded(self) -> list[ClubTable]:
        return [live for live in self._lobby.live_tables.values() if isinstance(live, ClubTable)]

    def _in_memory(self, game: int) -> ClubTable | None:
        live = self._lobby.live_tables.get(game)
        return live if isinstance(live, ClubTable) else None

    def table(self, game: int) -> ClubTable:
        """Use it at once: unless somebody is admitted to it, the next call may make another."""
        return self._in_memory(game) or ClubTable(self._lobby, self._store.resume(game))

    # Starting and ending them.

    def free_code(self) -> str:
        offers = OfferStore(self._store)
        while offers.find(code := codes.new_table_code()) or self._store.game_with_code(code):
            continue
        return code

    def arrange(self, table: Table, owners: Sequence[str], terms: Terms) -> int:
        """Stores a new game between members, who need not be here. A bot's owner is "". Returns its number.

        It joins the caller's transaction, if there is one. A game with an `origin` is exempt from the limit
        of unfinished games, since its feature has a limit of its own.
        """
        people = {
            owner: player.name for player, owner in zip(table.header.players, owners, strict=True) if owner
        }
        if terms.rated and (terms.hints or terms.timing.timeout != "lose" or len(people) < len(owners)):
            raise BadRequest("A rated game is between different people, with no hints and no stand-ins.")
        if terms.rated and terms.timing.pace == "untimed":
            raise BadRequest(RATED_NEEDS_A_CLOCK)
        with self._store.transaction(write=True) as db:
            for owner, name in () if terms.origin else people.items():
                self._lobby.quotas.make_room_for_game(owner, f"{name} has")
            self._store.adopt(table, owners)
            assert table.journal
            game = table.journal.id
            self._store.keep_terms(game, terms._replace(code=terms.code or self.free_code()))
            if terms.origin:
                # Its feature counts on it, so it is not discarded even if it is one person's.
                db.execute("DELETE FROM unplayed WHERE game = ?", (game,))
            self._store.after_commit(partial(self._wake, game))
            for owner in people:
                self._lobby.inbox.changed(owner)
        return game

    def forfeit(self, game: int, seat: int, by: Mover = "clock") -> None:
        """Concedes for a seat, unless it is out of the game already. Not for use inside a transaction."""
        live = self.table(game)
        if not live.finished and seat not in live.table.timeline.conceded:
            live.table.concede(seat, by)

    def hand_to_bot(self, game: int, seat: int, level: str = STAND_IN, *, willing: bool = False) -> None:
        """For good, unless it is out of the game or a bot's already. Not for use inside a transaction."""
        live = self.table(game)
        stand_in = live.stand_in(seat)
        in_play = not live.finished and seat in live.people.keys() - live.table.timeline.conceded
        if in_play and not (stand_in and stand_in.for_good):
            live.hand_to_bot(seat, level, willing=willing)

    def call_off(self, game: int, why: str) -> None:
        """Deletes an unfinished game, which then has no result. It joins the caller's transaction."""
        with self._store.transaction(write=True) as db:
            if self._results.of(game):
                return
            for owner in filter(None, self._store.owners(game)):
                self._lobby.inbox.dismiss(owner, GAME, str(game))
            self._store.delete_game(db, game)
            self._lobby.deadlines.cancel(CLOCK, str(game))
            if live := self._in_memory(game):
                self._store.after_commit(partial(live.shut, Told("The game is off", why)))

    def give_up_waiting(self, by: Visitor, live: ClubTable) -> None:
        """Calls off a game to which another player has never come."""
        live.check_holder(by)
        if not live.never_came:
            raise BadRequest("This game has begun for everyone, so it can only be finished or conceded.")
        name = live.name_at(live.never_came[0])
        why = f"{by.person.name} has called off game {live.id}, as {name} never came."
        self._call_off_and_tell(live, why, by.person)

    def walk_out(self, game: int, owner: str) -> None:
        """An account is being deleted. Its seats concede, unless a bot has them for good."""
        live = self.table(game)
        if live.terms.rated and live.clock and live.clock.held_for == inf:
            # Nobody could move, so there is nothing to rate.
            self._call_off_and_tell(live, f"Game {game} is off: one of its players has left the club.")
            return
        for seat in (seat for seat, whose in live.people.items() if whose == owner):
            if not (stand_in := live.stand_in(seat)) or not stand_in.for_good:
                self.forfeit(game, seat, "player")

    def _call_off_and_tell(self, live: ClubTable, why: str, *by: Person) -> None:
        absent = [live.people[seat] for seat in live.away]
        with self._store.transaction(write=True):
            self.call_off(live.id, why)
            for owner in absent:
                self._lobby.inbox.tell(owner, GONE, str(live.id), why, [*by, *live.players])

    # Lists.

    def of(self, owner: str) -> list[UnderWay]:
        """An owner's unfinished games, solo ones too, with the most recently played first."""
        return self._describe(saved.id for saved in self._store.games(owner, finished=False))

    def public(self, limit: int) -> list[UnderWay]:
        return self._describe(self._results.public_under_way(limit))

    def _describe(self, games: Iterable[int]) -> list[UnderWay]:
        """A damaged game is passed over. History reports it."""
        described = []
        with self._store.transaction() as db:
            for game in games:
                try:
                    saved, terms = saved_game(db, game), self._store.terms(game) or Terms()
                except FileError:
                    continue
                stood_down = frozenset({*saved.conceded, *SeatingStore(self._store, game).stand_ins()})
                if isinstance(saved.pending, Decision):
                    described.append(
                        UnderWay(saved, terms, self._lobby.deadlines.left(CLOCK, str(game)), stood_down)
                    )
        return described

    # Keeping them going.

    def take_up(self) -> None:
        """The server has started. Bots go on, and live clocks leave their players time to connect again."""
        for each in self._describe(self._results.under_way()):
            game, timing = each.game, each.terms.timing
            try:
                if timing.pace == "live":
                    clock = GameClock(self._store, self._lobby.deadlines, game.id, timing, len(game.players))
                    if clock.held_for != inf:
                        clock.hold(self._lobby.limits.grace_seconds)
                if _may_need_nobody(each) or (timing.pace == "slow" and each.left is None):
                    self._wake(game.id)
            except FileError as error:
                log.error("%s", error)

    def _wake(self, game: int) -> None:
        self.table(game).wake()

    def _check_clock(self, game: str) -> None:
        if self._store.owners(int(game)):
            self.table(int(game)).check_clock()

    def turn_passed(self, live: ClubTable) -> None:
        if live.terms.code:
            live.changed()
            awaited = live.waits_for
            for seat, owner in live.people.items():
                elsewhere = seat == awaited and owner not in live.holders
                self._lobby.inbox.changed(owner, _your_move(live, seat) if elsewhere else None)
        if live.finished:
            self._lobby.results.deliver()
            self._lobby.changed()

    def _needs(self, owner: str) -> Iterator[Need]:
        for under_way in self._describe(self._results.under_way(owner)):
            if not under_way.game.unplayed:
                yield from game_news.needs_in(under_way, owner)

    def _tell_result(self, result: Result) -> None:
        """Not to those who played it to the end at the table."""
        game, live = result.game, self._in_memory(result.game.id)
        people = [Person(owner, player.name) for owner, player in zip(game.owners, game.players, strict=True)]
        for seat, owner in enumerate(game.owners if result.terms.code else ()):
            saw_it = live and owner in live.holders and seat not in (*game.stood_in, *game.timed_out)
            # A campaign's paper tells of a fight that a bot played, and there the result does count.
            told_elsewhere = result.terms.origin and seat in game.stood_in
            if owner and not (saw_it or told_elsewhere):
                self._lobby.inbox.tell(owner, GAME, str(game.id), game_news.result_for(result, seat), people)


def _your_move(live: ClubTable, seat: int) -> Needed:
    others = [live.name_at(other) for other in range(len(live.owners)) if other != seat]
    return Needed(f"Your move v {wording.versus(others)}.")


def _may_need_nobody(under_way: UnderWay) -> bool:
    """Whether a bot is asked, or a question that may have been answered in advance."""
    game, seat = under_way.game, under_way.asked
    question = advance_question(game.game)
    answerable = question is not None and game.pending == Decision(seat, question.id)
    return answerable or game.players[seat].kind != HUMAN or seat in under_way.stood_down
