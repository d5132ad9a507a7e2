"""A table that holds one turn of a game, with staged dice."""

from dataclasses import replace
from typing import Any

from turfwar_rules.analysis.puzzles.collection import Puzzle
from turfwar_rules.analysis.puzzles.lines import take_step
from turfwar_rules.core.dice import Dice, ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Step
from turfwar_rules.table.record import FORMAT, Entry, Header, Player, Record
from turfwar_rules.table.table import Table


class PuzzleTable(Table):
    """Its entries hold no dice, so any move can be taken back until the turn is over."""

    def __init__(self, puzzle: Puzzle, name: str) -> None:
        self.turn = turn = puzzle.turn()
        self.over = False
        game, players = turn.game, [Player("Rival", "normal")] * 2
        players[turn.seat] = Player(name, "human")
        setup = game.view(turn.start, None).scene.setup
        super().__init__(Record(Header(FORMAT, game.id, game.revision, tuple(players), setup), ()), 0)
        self.timeline.append(Entry(0, "start"), turn.start)
        self.game = replace(game, decide=self._decide)

    @property
    def commands(self) -> list[Any]:
        """The line so far."""
        return [frame.entry.command for frame in self.timeline.frames[1:]]

    def _decide(self, state: Any, command: Any, dice: Dice) -> Step[Any, Any]:
        if self.over:
            raise Refusal("turn", "The turn is over.")
        shown = take_step(self.turn, state, command).shown
        step = Step(state, self.game.evolve, ScriptedDice())
        for event in shown.events:
            step.emit(event)
        self.over = shown.over
        return step
