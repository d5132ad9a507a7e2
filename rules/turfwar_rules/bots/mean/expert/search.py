"""Habit names a few candidates, and playouts settle which is best."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from turfwar_rules.bots.mean.expert import placing
from turfwar_rules.bots.mean.expert.futures import Future, futures
from turfwar_rules.bots.mean.expert.habits import Topic, fitted
from turfwar_rules.bots.mean.expert.heats import Candidate, winner
from turfwar_rules.bots.mean.expert.instinct import Story
from turfwar_rules.bots.mean.expert.lines import Line, line_of, looks_foolish
from turfwar_rules.bots.mean.expert.moves import Move, Moves
from turfwar_rules.bots.mean.expert.playout import Opening, Playouts
from turfwar_rules.bots.mean.expert.roster import roster
from turfwar_rules.bots.mean.leaning import leaning
from turfwar_rules.bots.mean.outlook import Outlook
from turfwar_rules.bots.mean.worth import turns_left
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import control
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Figure, Scene


class Effort(NamedTuple):
    field: int
    """The most candidates."""
    behind: float
    """How far a candidate's score by habit may trail the best."""
    playouts: int


MOVING = Effort(9, 11.0, 56)
DEALING = Effort(4, 4.0, 24)
ORDERING = Effort(3, 2.0, 8)
PLACING = Effort(5, 3.0, 40)
USUAL_FIGURES = 12
"""With more than these, a playout is dearer and fewer are played."""
LAST_TURN = 2
"""The effort is so many times greater then: playouts are short, and a long shot has to be found."""

FOOLISH = 50.0
"""What is taken off the score of a move that looks so."""
A_SCORE = 0.002
A_POINT = 0.03
"""What a point of habit's score adds to a candidate's chance of winning, and a point of a style's leaning."""


class Search:
    def __init__(self, scene: Scene, seat: int, rng: Random) -> None:
        self._scene, self._seat, self._rng, self._habits = scene, seat, rng, fitted()
        self._playouts = Playouts(scene, seat, self._habits)

    def commands(self, style: Style) -> tuple[do.Command, ...]:
        scene = self._scene
        routes = Planner(scene)
        options = Moves(routes.around, self._playouts.instinct.goals, routes.running.layers)
        moves = options.all()
        scores, leanings = self._habits.scores(options.choice(moves)), _leanings(scene, moves, style)
        scores = [
            score - FOOLISH if looks_foolish(scene, move) else score
            for score, move in zip(scores, moves, strict=True)
        ]
        liking = [score + lean / A_SCORE for score, lean in zip(scores, leanings, strict=True)]
        effort = self._scaled(MOVING)
        lines: dict[int, Line] = {}
        for index in sorted(range(len(moves)), key=lambda index: -liking[index]):
            trails = any(liking[each] - liking[index] > effort.behind for each in lines)
            if trails or len(lines) == effort.field:
                break
            if line := line_of(routes, moves[index]):
                lines[index] = line
        candidates = [
            self._candidate(line.follow, scores[index], leanings[index]) for index, line in lines.items()
        ]
        return list(lines.values())[winner(candidates, futures(self._rng), effort.playouts)].commands

    def next_to_act(self) -> int:
        return self._figure("order", self._scene.yet_to_act(), _activate, ORDERING)

    def best_die(self) -> int:
        """Who has it, of those left in the pool."""
        scene = self._scene
        assert scene.pool
        return self._figure("dice", [scene.figures[each] for each in scene.pool.figures], _assign, DEALING)

    def _figure(
        self, topic: Topic, figures: Sequence[Figure], opening: Callable[[int, Story], None], effort: Effort
    ) -> int:
        scores = self._habits.scores(roster(topic, self._scene, figures, self._playouts.instinct.goals))
        effort = self._scaled(effort)
        ranked = sorted(zip(scores, figures, strict=True), key=lambda each: -each[0])[: effort.field]
        ranked = [(score, figure) for score, figure in ranked if ranked[0][0] - score <= effort.behind]
        candidates = [self._candidate(partial(opening, figure.id), score) for score, figure in ranked]
        return ranked[winner(candidates, futures(self._rng), effort.playouts)][1].id

    def start(self) -> int:
        scene, seat, effort = self._scene, self._seat, self._scaled(PLACING)
        cells, seed = placing.cells_to_try(scene, seat, self._rng)[: effort.field], self._rng.random()
        if len(cells) == 1:
            return cells[0]
        starts = [placing.all_placed(scene, seat, cell, Random(seed)) for cell in cells]
        candidates = [
            self._candidate(partial(_begin_at, start), -effort.behind if index else 0)
            for index, start in enumerate(starts)
        ]
        return cells[winner(candidates, futures(self._rng), effort.playouts)]

    def _candidate(self, opening: Opening, score: float, leaning: float = 0.0) -> Candidate[Future]:
        playouts = self._playouts
        return Candidate(
            partial(playouts.glance, opening), partial(playouts.play, opening), A_SCORE * score + leaning
        )

    def _scaled(self, effort: Effort) -> Effort:
        share = min(1.0, USUAL_FIGURES / max(1, len(self._scene.on_street())))
        more = LAST_TURN if turns_left(self._scene) == 1 else 1
        return Effort(
            max(2, round(effort.field * share)), effort.behind * more, round(effort.playouts * share * more)
        )


def _leanings(scene: Scene, moves: Sequence[Move], style: Style) -> list[float]:
    if style == PLAIN:
        return [0.0] * len(moves)
    outlook = Outlook(scene, scene.active)
    return [
        A_POINT * leaning(style, outlook, move.cell, move.deed or do.Pass(), outlook.strategy(move.cell))
        for move in moves
    ]


def _assign(figure: int, story: Story) -> None:
    control.assign(story, figure)


def _activate(figure: int, story: Story) -> None:
    story.emit(ev.Activated(figure))


def _begin_at(scene: Scene, story: Story) -> None:
    story.state = scene
