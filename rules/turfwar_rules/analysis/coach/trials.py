"""Tries a choice against its alternatives, from what its seat knew and through the same futures.

A glance judges each play as soon as it is made, which is quick but trusts the judgement. A trial plays on
through the replies. It convicts only if they bear the glance out, and by more than its noise can explain.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from turfwar_rules.analysis.coach.choices import Choice, is_same_plan
from turfwar_rules.analysis.coach.findings import Mistake
from turfwar_rules.analysis.coach.futures import CountedFuture, Future, Futures
from turfwar_rules.analysis.coach.tutor import Facts
from turfwar_rules.analysis.coach.tutors import AnyTutor, tutor_of
from turfwar_rules.core.errors import Refusal

GLANCE = 10
"""How many futures each play is put through at a glance."""
PEEK = 4
"""The same where a play has to be followed to the horizon before it can be judged at all."""
HEARINGS = (8, 16, 16, 16)
"""The same in a trial, until it is settled. They are new, so the glance's pick is not flattered."""
FEWEST_TO_CONVICT = 24
APPEAL_FUTURES = 16
LEAST_LOSS = 0.03
DOUBT = 2.5
"""A loss must be this many standard errors."""

Commands = tuple[Any, ...]


class Suspect(NamedTuple):
    choice: Choice
    loss: float
    """At a glance."""
    better: Commands


class _Followed(NamedTuple):
    commands: Commands
    events: list[Any]
    state: Any


def _follow(tutor: AnyTutor, state: Any, commands: Sequence[Any], future: Future) -> _Followed:
    """Plays commands, and then by habit, until a die is rolled or the choice is over."""
    given, events, waiting = [], [], list(commands)
    while True:
        if afresh := not waiting:
            asked = tutor.question(state)
            assert asked
            waiting = list(tutor.habit(tutor.game.view(state, asked.seat), future.rng))
        command = waiting.pop(0)
        try:
            step = future.decide(state, command)
        except Refusal:
            if afresh:
                raise
            # A forced move has overtaken the plan, or it was made under older rules.
            waiting = []
            continue
        given.append(command)
        events += step.events
        if step.dice.faces or not is_same_plan(tutor, state, step.state):
            return _Followed(tuple(given), events, step.state)
        state = step.state


def _play(tutor: AnyTutor, choice: Choice, commands: Sequence[Any], future: Future) -> _Followed:
    return _follow(tutor, tutor.game.sample(choice.view, future.rng), commands, future)


def glance(game: str, choices: Sequence[Choice]) -> list[Suspect]:
    """Those of some choices that look worse than an alternative."""
    tutor = tutor_of(game)
    return [suspect for choice in choices if (suspect := _glance(tutor, choice))]


def _glance(tutor: AnyTutor, choice: Choice) -> Suspect | None:
    futures = Futures(GLANCE, f"glance/{choice.step}")
    played = _play(tutor, choice, choice.commands, Future(tutor, futures, 0)).commands
    if played != choice.commands:
        # It was cut short, or today's rules make something else of it.
        return None
    plans = tutor.plans(choice.view, Random(futures.seed))
    found = dict.fromkeys(_play(tutor, choice, plan, Future(tutor, futures, 0)).commands for plan in plans)
    if not (rivals := [commands for commands in found if commands != played]):
        return None

    def value(commands: Commands) -> float:
        if not tutor.TRUST:
            return fmean(
                end.at_horizon for end in _play_on(tutor, choice, commands, Futures(PEEK, futures.seed))
            )
        ends = [_play(tutor, choice, commands, Future(tutor, futures, n)).state for n in range(GLANCE)]
        return fmean(tutor.chance(end, choice.seat) for end in ends)

    values = {commands: value(commands) for commands in rivals}
    better = max(rivals, key=values.__getitem__)
    loss = values[better] - value(played)
    return Suspect(choice, loss, better) if loss > 0 else None


class _End(NamedTuple):
    """Where a play led in one future. Both chances are the seat's, less its luck on the way."""

    state: Any
    at_once: float
    at_horizon: float


def _play_on(
    tutor: AnyTutor, choice: Choice, commands: Commands, futures: Futures, further: int = 0
) -> list[_End]:
    ends = []
    for number in range(futures.count):
        future = CountedFuture(tutor, futures, number, choice.seat)
        state = tutor.game.sample(choice.view, future.rng)
        actors = {None, tutor.actor(state)}
        enough = len(actors) + tutor.HORIZON + further
        state = _follow(tutor, state, commands, future).state
        at_once = future.deserved(state)
        while tutor.question(state) and len(actors := actors | {tutor.actor(state)}) <= enough:
            state = _follow(tutor, state, (), future).state
        ends.append(_End(state, at_once, future.deserved(state)))
    return ends


def _estimate(gaps: Sequence[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    return fmean(gaps), stdev(gaps) / sqrt(len(gaps))


class Case(NamedTuple):
    """Where the two plays led, in the same futures."""

    as_played: Sequence[_End] = ()
    as_advised: Sequence[_End] = ()

    def gaps(self, trust: float = 0.0) -> list[float]:
        """What the better play gains in each, with a share of `trust` in how it looked at once."""
        return [
            trust * (advised.at_once - played.at_once)
            + (1 - trust) * (advised.at_horizon - played.at_horizon)
            for played, advised in zip(self.as_played, self.as_advised, strict=True)
        ]

    def joined(self, other: "Case") -> "Case":
        return Case((*self.as_played, *other.as_played), (*self.as_advised, *other.as_advised))

    def is_proved(self, trust: float) -> bool:
        (loss, error), (lasting, doubt) = _estimate(self.gaps(trust)), _estimate(self.gaps())
        is_clear = loss >= max(LEAST_LOSS, DOUBT * error) and lasting >= doubt
        return is_clear and len(self.as_played) >= FEWEST_TO_CONVICT

    def is_hopeless(self, trust: float, futures: int) -> bool:
        """Whether even with luck it would not be proved by so many futures."""
        loss, error = _estimate(self.gaps(trust))
        return loss + error < max(LEAST_LOSS, DOUBT * error * sqrt(len(self.as_played) / futures))


def _case(tutor: AnyTutor, suspect: Suspect, futures: Futures, further: int = 0) -> Case:
    plays = suspect.choice.commands, suspect.better
    return Case(*(_play_on(tutor, suspect.choice, play, futures, further) for play in plays))


def hear(game: str, suspect: Suspect, hearing: int) -> Case:
    return _case(
        tutor_of(game), suspect, Futures(HEARINGS[hearing], f"trial/{suspect.choice.step}/{hearing}")
    )


def convict(game: str, suspect: Suspect, case: Case) -> Mistake | None:
    """On a case that is proved, unless it fails on appeal."""
    tutor, (choice, _, better) = tutor_of(game), suspect
    future = Future(tutor, Futures(1, f"telling/{choice.step}"), 0)
    start = tutor.game.sample(choice.view, future.rng)
    before, after = (_facts(tutor, start, ends, choice.seat) for ends in case)
    further = tutor.appeal(before, after)
    final = (
        _case(tutor, suspect, Futures(APPEAL_FUTURES, f"appeal/{choice.step}"), further) if further else case
    )
    borne_out, doubt = _estimate(final.gaps())
    if borne_out < doubt:
        return None
    loss, error = _estimate(case.gaps(tutor.TRUST))
    # However bad it looked at once, it is charged with no more than the replies could support.
    loss = max(LEAST_LOSS, min(loss, borne_out + doubt))
    play = tutor.tell(start, _follow(tutor, start, better, future).events)
    if play.words == choice.play.words:
        how = "from another place" if play.target == choice.play.target else "aimed at another of that name"
        play = play._replace(words=f"{play.words}, but {how}")
    theme = max(tutor.THEMES, key=lambda name: sum(after[key] - before[key] for key in tutor.THEMES[name]))
    reason = tutor.reason(start, choice.seat, theme, before, after)
    return Mistake(choice.step, choice.seat, loss, error, choice.play, play, reason, choice.commands, better)


def _facts(tutor: AnyTutor, start: Any, ends: Sequence[_End], seat: int) -> Facts:
    """The tutor's own, and what each feature adds to the seat's strength over its rivals', on average."""
    totals: defaultdict[str, float] = defaultdict(float, tries=len(ends))
    judgement = tutor.judgement
    for end, _, _ in ends:
        for name, fact in tutor.facts(start, end, seat).items():
            totals[name] += fact / len(ends)
        if not tutor.question(end):
            continue
        rows = {other: row for other, row in enumerate(judgement.features(tutor.game.view(end, seat))) if row}
        for other, row in rows.items():
            share = 1 if other == seat else -1 / (len(rows) - 1)
            for name, weight, number in zip(judgement.names, judgement.weights, row, strict=True):
                totals[name] += share * weight * number / len(ends)
    return totals
