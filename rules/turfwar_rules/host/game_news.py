"""What a member's inbox says of their games: whose move it is, and how each one ended."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules import catalog
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.host import wording
from turfwar_rules.host.club_table import GAME
from turfwar_rules.host.inbox import Need
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.summaries import SavedGame
from turfwar_rules.storage.terms import Terms


class UnderWay(NamedTuple):
    """An unfinished game, as a list shows it."""

    game: SavedGame
    terms: Terms
    left: float | None
    """The time of whoever is asked, while it runs."""
    stood_down: frozenset[int]
    """The seats that have conceded, or that a bot plays."""

    @property
    def asked(self) -> int:
        assert isinstance(self.game.pending, Decision)
        return self.game.pending.seat

    def waits_for(self, owner: str) -> bool:
        return self.game.owners[self.asked] == owner and self.asked not in self.stood_down


def rivals(game: SavedGame, owner: str) -> str:
    seats = zip(game.players, game.owners, strict=True)
    return wording.versus([player.name for player, whose in seats if whose != owner])


def needs_in(under_way: UnderWay, owner: str) -> Iterator[Need]:
    """A live game needs all its players, whoever is to move."""
    game, terms, left, stood_down = under_way
    about = f"{catalog.listing(game.game).title}, {wording.summary(terms)}. {wording.timeout(terms.timing)}"
    if under_way.waits_for(owner):
        yield Need(GAME, str(game.id), f"Your move v {rivals(game, owner)}", about, left)
    elif terms.timing.pace == "live" and game.owners.index(owner) not in stood_down:
        yield Need(GAME, str(game.id), f"Your live game v {rivals(game, owner)}", about)


def _how(result: Result, seat: int) -> str:
    """The score with this seat's first, unless leaving the game settled its result."""
    game, scores = result.game, result.outcome.scores
    others = [other for other in range(len(scores)) if other != seat]
    leavers = [seat] if seat in game.conceded else others
    if all(leaver in game.conceded for leaver in leavers):
        return "on time" if all(leaver in game.timed_out for leaver in leavers) else "by concession"
    return "-".join(str(scores[each]) for each in (seat, *others))


def who_won(game: SavedGame, outcome: Outcome) -> str:
    """As a bystander would say it, without the score."""
    names = [
        f"{game.players[seat].name}'s stand-in" if seat in game.stood_in else game.players[seat].name
        for seat in outcome.winners
    ]
    if len(names) != 1:
        return "drawn" if len(names) in (0, len(game.players)) else f"{' and '.join(names)} drew"
    if len(game.conceded) + 1 < len(game.players):
        return f"{names[0]} won"
    return f"{names[0]} won {'on time' if game.timed_out == game.conceded else 'by concession'}"


def result_for(result: Result, seat: int) -> str:
    game, outcome = result.game, result.outcome
    verb = "lost" if seat not in outcome.winners else "won" if len(outcome.winners) == 1 else "drew"
    how, against = _how(result, seat), rivals(game, game.owners[seat])
    title = catalog.listing(game.game).title
    if seat in game.stood_in:
        return f"Your stand-in {verb} {how} v {against} at {title}: no credit."
    return f"You {verb} {how} v {against} at {title}."
