"""The questions that a player can answer in advance, so that a slow game need not wait on each."""

from turfwar_rules.analysis.advance.question import ASK, AdvanceQuestion

__all__ = ["ASK", "AdvanceQuestion", "advance_question"]


def advance_question(game: str) -> AdvanceQuestion | None:
    if game != "wild":
        return None
    from turfwar_rules.analysis.advance.wild import WINDOWS

    return WINDOWS
