"""Plays every gang by habit, in the game's own flow. Only the path to a cell is never worked out."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from turfwar_rules.bots.mean import perks
from turfwar_rules.bots.mean.expert.futures import Future
from turfwar_rules.bots.mean.expert.goals import Goals
from turfwar_rules.bots.mean.expert.habits import Choice, Topic
from turfwar_rules.bots.mean.expert.moves import Move, Moves
from turfwar_rules.bots.mean.expert.roster import roster
from turfwar_rules.bots.mean.ground import closest
from turfwar_rules.core.game import Step
from turfwar_rules.mean import actions, control, flow, missions, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Range
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import cells_of, holds


class Story(Step[Scene, ev.Event]):
    """One imagined run of play."""

    __slots__ = ("future",)

    def __init__(self, scene: Scene, future: Future) -> None:
        self.future = future.again()
        super().__init__(scene, evolve, self.future)

    def cue_dice(self) -> None:
        scene = self.state
        self.future.turn_to((scene.turn, scene.seat, scene.phase, scene.activated))


class Instinct:
    def __init__(self, choose: Callable[[Choice], int]) -> None:
        self._choose = choose
        self.goals = Goals()
        self._seen: dict[Hashable, tuple[list[Move], Choice]] = {}

    def phases(self, story: Story) -> Iterator[Scene]:
        """Plays on, and gives the scene as each gang's phase begins. It stops when the game ends."""
        while True:
            story.cue_dice()
            match question := flow.proceed(story):
                case ev.Asked():
                    self._answer(story, question.question)
                case ev.Ended():
                    story.emit(question)
                    return
                case None if (
                    isinstance(last := story.events[-1], ev.PhaseStarted) and last.phase == "command"
                ):
                    yield story.state

    def _answer(self, story: Story, question: str) -> None:
        scene = story.state
        if question == "command":
            assert scene.pool
            control.assign(
                story, self._pick("dice", scene, [scene.figures[each] for each in scene.pool.figures])
            )
        elif question == "activating":
            story.emit(ev.Activated(self._pick("order", scene, scene.yet_to_act())))
        elif scene.active.prone:
            actions.take(story, do.StandUp())
        else:
            around = Surroundings(scene, scene.active)
            moves, choice = self._moves(around)
            _carry_out(story, around, moves[self._choose(choice)])

    def _moves(self, around: Surroundings) -> tuple[list[Move], Choice]:
        """Futures run alike until their dice differ, so the same position comes up again and again."""
        scene = around.scene
        figures = [
            (
                each.cell,
                each.wounds,
                each.actions,
                each.prone,
                each.missile,
                each.inspired,
                each.intimidated_by,
            )
            for each in scene.figures
        ]
        moment = scene.turn, scene.order, scene.activated, scene.began, scene.done
        key = (*figures, *moment, scene.opened, scene.scores, scene.progress)
        if (found := self._seen.get(key)) is None:
            options = Moves(around, self.goals, Range(around, scene.active.actions).layers)
            moves = options.all()
            found = self._seen[key] = moves, options.choice(moves)
        return found

    def _pick(self, topic: Topic, scene: Scene, figures: Sequence[Figure]) -> int:
        return figures[self._choose(roster(topic, scene, figures, self.goals))].id


def _carry_out(story: Story, around: Surroundings, move: Move) -> None:
    """As far as the dice allow."""
    figure, spent = around.figure, move.spent
    if spent and around.foes:
        movement.leave_melee(story, around, closest(around.board.grid, move.cell, around.exits()))
        spent -= 1
        if story.state.active.cell in (figure.cell, -1):
            return
    if spent:
        _go(story, move.cell, spent)
    if story.state.active.cell < 0 or move.deed is None:
        return
    if move.attack:
        assert isinstance(move.deed, do.Melee | do.Missile)
        if not move.attack.risky and not figure.missile:
            actions.take(story, do.ReadyWeapon())
        story.emit(ev.Acted(figure.id, "melee" if move.attack.risky else "missile", 1 + move.deed.extra))
        perks.fight(story, move.attack)
    elif not isinstance(move.deed, do.Pass):
        actions.take(story, move.deed)
    if isinstance(move.deed, do.Pass | do.ReadyWeapon):
        story.emit(ev.ActivationEnded(figure.id))


def _go(story: Story, cell: int, spent: int) -> None:
    """Going in or out is taken to be by the handiest door or window."""
    figure, board = story.state.active, story.state.setup.board
    distance = board.grid.distance
    if holds(board.indoors, figure.cell) != holds(board.indoors, cell):
        openings = cells_of(board.doors | board.windows)
        way = min(openings, key=lambda over: distance(figure.cell, over) + distance(over, cell))
        story.emit(ev.Opened(figure.id, way))
    story.emit(ev.Acted(figure.id, "move" if distance(figure.cell, cell) <= movement.MOVE else "run", spent))
    story.emit(ev.Moved(figure.id, (cell,)))
    missions.arrive(story, story.state.active)
