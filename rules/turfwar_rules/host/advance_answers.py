"""Answers that players leave for a question that would otherwise stop the game each time that it comes up."""

from collections.abc import Iterator
from typing import Any

from turfwar_rules.analysis.advance import ASK, advance_question
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Decision
from turfwar_rules.storage.seating import SeatingStore
from turfwar_rules.table.table import Table


class AdvanceAnswers:
    def __init__(self, table: Table, kept: SeatingStore, *, live: bool) -> None:
        self.question = advance_question(table.game.id)
        """None in a game that has no such question."""
        self._table = table
        self._kept = kept
        self._given = kept.answers() if self.question else {}
        self._usual = self.question.usual if self.question and not live else ASK

    def of(self, seat: int) -> str:
        return self._given.get(seat, self._usual)

    def give(self, seat: int, answer: str) -> None:
        if not self.question or answer not in self.question.answers:
            raise BadRequest(f'"{answer}" is no answer that can be given in advance in this game.')
        self._kept.set_answer(seat, answer)
        self._given[seat] = answer

    def command(self) -> Any:
        """For whoever is asked now. None if they must decide for themselves."""
        pending = self._table.pending
        if not (self.question and isinstance(pending, Decision) and pending.question == self.question.id):
            return None
        view = self._table.game.view(self._table.timeline.state, pending.seat)
        return self.question.reply(self.of(pending.seat), view, self._earlier(pending))

    def steps_missed_by(self, seat: int) -> range:
        """Those since a seat last did anything that it could not have answered in advance."""
        game, frames = self._table.game, self._table.timeline.frames
        answerable = Decision(seat, self.question.id) if self.question else None
        for step in reversed(range(1, len(frames))):
            if frames[step].entry.seat == seat and game.pending(frames[step - 1].state) != answerable:
                return range(step + 1, len(frames))
        return range(1, len(frames))

    def _earlier(self, asked: Decision) -> Iterator[Any]:
        """The views in which this seat has already faced the question in this round."""
        game, frames = self._table.game, self._table.timeline.frames
        this_round = game.standing(frames[-1].state).round
        for _, state in reversed(frames[:-1]):
            if game.standing(state).round != this_round:
                return
            if game.pending(state) == asked:
                yield game.view(state, asked.seat)
