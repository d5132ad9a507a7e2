"""The study of a record, as a series of short jobs. Its caller runs each wherever it likes, or stops."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from turfwar_rules import catalog
from turfwar_rules.analysis.coach.choices import choices, events_of, runs
from turfwar_rules.analysis.coach.findings import Course, Mistake, Swing
from turfwar_rules.analysis.coach.swings import Reckoning, reckon
from turfwar_rules.analysis.coach.trials import HEARINGS, Case, Suspect, convict, glance, hear
from turfwar_rules.analysis.coach.tutors import tutor_of
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Outcome
from turfwar_rules.table.record import HUMAN, Record
from turfwar_rules.table.timeline import Timeline

T = TypeVar("T")

MOST_MISTAKES = 3
MOST_TRIALS = 5
LONG_TRIALS = 2
"""So many, of the worst suspects, may have every hearing. The rest have the first two."""
LEAST_SUSPICION = 0.02
"""The loss at a glance that is worth a trial."""
STEPS_A_JOB = 40
CHOICES_A_JOB = 5


class Job(NamedTuple):
    work: Callable[[], Any]
    """It survives pickling, and takes a second or two at most. Its result is to be sent back."""
    done: float
    """The share of the task that is behind it."""


Task = Generator[Job, Any, T]


class Work(Generic[T]):
    """A task under way. The result of each `job` is handed in, until there is none and `found` is set."""

    found: T

    def __init__(self, task: Task[T]) -> None:
        self._task = task
        self.job: Job | None = None
        self.hand_in(None)

    def hand_in(self, result: Any) -> None:
        try:
            self.job = self._task.send(result)
        except StopIteration as end:
            self.job, self.found = None, end.value


def finish(task: Task[T], progress: Callable[[float], object] = lambda done: None) -> T:
    """Runs a whole task here and now."""
    work = Work(task)
    while work.job:
        progress(work.job.done)
        work.hand_in(work.job.work())
    return work.found


def trial(
    game: str, suspect: Suspect, hearings: int = len(HEARINGS), done: float = 0.0
) -> Task[Mistake | None]:
    """Hears more of a case for as long as it is in doubt."""
    case, trust = Case(), tutor_of(game).TRUST
    for hearing in range(hearings):
        case = case.joined((yield Job(partial(hear, game, suspect, hearing), done)))
        if case.is_proved(trust):
            mistake: Mistake | None = yield Job(partial(convict, game, suspect, case), done)
            return mistake
        if case.is_hopeless(trust, sum(HEARINGS[:hearings])):
            break
    return None


class Study:
    """The same record always gives the same findings."""

    def __init__(self, record: Record, source: str = "this game") -> None:
        self._game = record.header.game
        timeline = Timeline.of(catalog.load(self._game), record, source)
        people = sum(player.kind == HUMAN for player in record.header.players)
        if people > 1 and not isinstance(timeline.pending, Outcome):
            raise BadRequest("The coach waits until the game is over, since other people are playing in it.")
        self.frames = timeline.frames
        self.rounds = [timeline.game.standing(frame.state).round for frame in self.frames]
        self._tutor = tutor_of(self._game)
        self.round_name = self._tutor.ROUND

    def when(self, step: int) -> str:
        """Such as "Turn 3"."""
        return f"{self.round_name.capitalize()} {self.rounds[step]}" if self.rounds[step] else "Set-up"

    def course(self) -> Task[Course]:
        frames = self.frames
        opening = self._tutor.chances(frames[0].state)
        steps = [Reckoning(opening, (0.0,) * len(opening))]
        for first in range(0, len(frames) - 1, STEPS_A_JOB):
            work = partial(reckon, self._game, frames[first : first + STEPS_A_JOB + 1])
            steps += yield Job(work, first / len(frames))
        swings = [self._swing(steps, start, end) for start, end in runs(self._tutor, frames)]
        return Course([step.chances for step in steps], swings)

    def _swing(self, steps: Sequence[Reckoning], start: int, end: int) -> Swing:
        run = self.frames[start + 1 : end + 1]
        luck = tuple(map(sum, zip(*(step.luck for step in steps[start + 1 : end + 1]), strict=True)))
        changes = zip(steps[start].chances, steps[end].chances, luck, strict=True)
        choice = tuple(after - before - fortune for before, after, fortune in changes)
        entry = run[0].entry
        assert entry.seat is not None
        play = self._tutor.tell(self.frames[start].state, events_of(run))
        return Swing(
            start, end, entry.seat, "Concede" if entry.kind == "concede" else play.words, choice, luck
        )

    def mistakes(self, seat: int) -> Task[list[Mistake]]:
        """A seat's costliest choices, the worst first."""
        judged = list(choices(self._tutor, self.frames, seat))
        suspects: list[Suspect] = []
        for first in range(0, len(judged), CHOICES_A_JOB):
            work = partial(glance, self._game, judged[first : first + CHOICES_A_JOB])
            suspects += yield Job(work, first / len(judged) / 2)
        suspects.sort(key=lambda suspect: -suspect.loss)
        suspects = [suspect for suspect in suspects[:MOST_TRIALS] if suspect.loss >= LEAST_SUSPICION]
        found: list[Mistake] = []
        for number, suspect in enumerate(suspects):
            hearings, done = len(HEARINGS) if number < LONG_TRIALS else 2, (1 + number / len(suspects)) / 2
            if mistake := (yield from trial(self._game, suspect, hearings, done)):
                found.append(mistake)
        return sorted(found, key=lambda mistake: -mistake.loss)[:MOST_MISTAKES]
