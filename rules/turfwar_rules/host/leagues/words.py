"""A league in words, the same in news, on screens and from commands."""

from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.leagues.draw import rounds_needed
from turfwar_rules.host.leagues.state import Fixture
from turfwar_rules.host.leagues.table import DRAW, WIN
from turfwar_rules.storage.league_log import Format
from turfwar_rules.storage.leagues import Listing
from turfwar_rules.storage.terms import Timing

FORMATS: dict[Format, str] = {"round-robin": "round robin", "knockout": "knockout"}

SCORING: dict[Format, str] = {
    "round-robin": f"Everyone plays everyone once, for {WIN} points a win and {DRAW} a draw. Ties go to the "
    "games between those tied, then fewer forfeits, the margin of scores, and the seeding.",
    "knockout": "Whoever loses is out. The seeding is by rating. The best seeds have any byes, and the "
    "better seed goes through from a draw.",
}

_LAST_ROUNDS = ("final", "semi-final", "quarter-final")
_ENDINGS = {"conceded": "by concession", "time": "on time", "forfeit": "by forfeit"}


def deadline_rule(timing: Timing) -> str:
    if timing.pace == "slow":
        return (
            "A game that is unfinished at the deadline is lost by whoever has taken longer over their moves."
        )
    return (
        "A game must begin by the deadline. If it has not, it goes to whoever is at the table then, or else "
        "to the only one who came. If both came and never met it is a draw, and if neither came both lose."
    )


def rounds_of(listing: Listing) -> int:
    return rounds_needed(listing.terms.format, len(listing.entrants))


def round_name(listing: Listing, number: int) -> str:
    to_come = rounds_of(listing) - number
    is_named = listing.terms.format == "knockout" and 0 <= to_come < len(_LAST_ROUNDS)
    return _LAST_ROUNDS[to_come] if is_named else f"round {number}"


def progress(listing: Listing) -> str:
    if listing.stage == "open":
        return f"{len(listing.entrants)} of {counted(listing.terms.places, 'place')} taken"
    if listing.stage == "finished":
        return "no winner" if listing.champion is None else f"won by {listing.name_of(listing.champion)}"
    name = round_name(listing, listing.round)
    return name if name in _LAST_ROUNDS else f"{name} of {rounds_of(listing)}"


def summary(listing: Listing) -> str:
    terms = listing.terms
    facts = (
        FORMATS[terms.format],
        wording.pace(terms.timing),
        f"{wording.span(terms.round_seconds)} a round",
    )
    return ", ".join((*facts, "rated" if terms.rated else "not rated"))


def pairing(listing: Listing, fixture: Fixture) -> str:
    return " v ".join(map(listing.name_of, fixture.sides))


def outcome(listing: Listing, fixture: Fixture) -> str:
    """Empty until it is settled, unless it is a bye."""
    verdict = fixture.verdict
    if len(fixture.sides) == 1:
        return "bye"
    if verdict is None:
        return ""
    score = "-".join(map(str, sorted(verdict.scores, reverse=True)))
    if len(verdict.winners) == 1:
        return f"{listing.name_of(verdict.winners[0])} won {_ENDINGS.get(verdict.how, score)}"
    level = (
        "both forfeit" if not verdict.winners else f"drawn {score if verdict.how == 'played' else 'unplayed'}"
    )
    return level if verdict.through is None else f"{level}, {listing.name_of(verdict.through)} goes on"
