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
HEARINGS = (8, 16)
"""The same in a trial, which may be dropped halfway. They are new, so the glance's pick is not flattered."""
APPEAL_FUTURES = 16
LEAST_LOSS = 0.02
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


def _appeal(tutor: AnyTutor, suspect: Suspect, further: int) -> list[float]:
    """What the better play gains in each of some longer futures."""
    choice, futures = suspect.choice, Futures(APPEAL_FUTURES, f"appeal/{suspect.choice.step}")
    gained, kept = (
        _play_on(tutor, choice, play, futures, further) for play in (suspect.better, choice.commands)
    )
    return [advised.at_horizon - played.at_horizon for advised, played in zip(gained, kept, strict=True)]


def try_suspect(game: str, suspect: Suspect) -> Mistake | None:
    tutor, (choice, _, better) = tutor_of(game), suspect
    as_played: list[_End] = []
    as_advised: list[_End] = []
    for hearing, count in enumerate(HEARINGS):
        futures = Futures(count, f"trial/{choice.step}/{hearing}")
        as_played += _play_on(tutor, choice, choice.commands, futures)
        as_advised += _play_on(tutor, choice, better, futures)
        pairs = list(zip(as_advised, as_played, strict=True))
        lasting = [gained.at_horizon - kept.at_horizon for gained, kept in pairs]
        at_once = [gained.at_once - kept.at_once for gained, kept in pairs]
        loss, error = _estimate(
            [tutor.TRUST * now + (1 - tutor.TRUST) * then for now, then in zip(at_once, lasting, strict=True)]
        )
        # It is dropped unless, with luck, it could still be convicted once every future is in.
        if loss + error < max(LEAST_LOSS, DOUBT * error * sqrt(len(pairs) / sum(HEARINGS))):
            return None
    if loss < max(LEAST_LOSS, DOUBT * error):
        return None
    future = Future(tutor, futures, 0)
    start = tutor.game.sample(choice.view, future.rng)
    before, after = (_facts(tutor, start, ends, choice.seat) for ends in (as_played, as_advised))
    further = tutor.appeal(before, after)
    borne_out, doubt = _estimate(_appeal(tutor, suspect, further) if further else lasting)
    if borne_out < doubt:
        return None
    # However bad it looked at once, it is charged with no more than the replies could support.
    loss = max(LEAST_LOSS, min(loss, borne_out + doubt))
    play = tutor.tell(start, _follow(tutor, start, better, future).events)
    theme = max(tutor.THEMES, key=lambda name: sum(after[key] - before[key] for key in tutor.THEMES[name]))
    reason = tutor.reason(start, theme, before, after)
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
