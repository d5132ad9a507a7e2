"""What a game says of a question that can be answered in advance."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

ASK = "always"
"""The answer that leaves every decision to the player."""


class AdvanceQuestion(NamedTuple):
    id: str
    title: str
    about: str
    answers: Mapping[str, str]
    """The words for each, by id."""
    usual: str
    """The answer of a player who has given none, unless the game is live."""
    may_come_up: Callable[[Any], bool]
    """Whether a view's seat has anything that it could be asked about."""
    reply: Callable[[str, Any, Iterable[Any]], Any]
    """From an answer, a view and the round's earlier views of this question: a command, or None to ask."""
