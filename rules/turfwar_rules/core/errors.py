"""The errors that a player may see. Each reads as a sentence."""

from collections.abc import Iterable
from difflib import get_close_matches


class TurfwarError(Exception):
    """Anything that is reported to the player, as opposed to a bug."""


class Refusal(TurfwarError):
    """A well-formed request that the rules forbid. `rule` is its id in the rules reference."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return self.message


class BadRequest(TurfwarError):
    """A name or an option that means nothing."""


class FileError(TurfwarError):
    """A file that cannot be read or written."""

    def __init__(self, source: str, place: str, cause: str) -> None:
        super().__init__(source, place, cause)
        self.source = source
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, with a leading space; empty if none is near."""
    folded = {candidate.casefold(): candidate for candidate in known}
    near = get_close_matches(name.casefold(), folded, n=1, cutoff=0.5)
    return f' Did you mean "{folded[near[0]]}"?' if near else ""
