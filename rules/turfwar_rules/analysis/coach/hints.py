"""A hint: `expert`'s plan, with what the judgement makes of it and of doing nothing."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from turfwar_rules.analysis.coach.findings import Advice
from turfwar_rules.analysis.coach.futures import CountedFuture, Future, Futures
from turfwar_rules.analysis.coach.tutors import AnyTutor, tutor_of
from turfwar_rules.core.errors import Refusal

FUTURES = 6
WORTH_SAYING = 0.015


class Hint(NamedTuple):
    advice: Advice
    chance: float
    """Of winning, once the activation or turn has been played so."""
    idle: float | None
    """The same if nothing were done with it. None unless that is plainly less."""


def hint(game: str, view: Any, seed: int) -> Hint:
    """In a form that a worker process can be handed."""
    tutor = tutor_of(game)
    advice, futures = tutor.advice(view, Random(seed)), Futures(FUTURES, f"hint/{seed}")

    def by_habit(view: Any, future: Future) -> Sequence[Any]:
        return tutor.habit(view, future.rng)

    def idly(view: Any, future: Future) -> Sequence[Any]:
        legal = tutor.game.legal(view)
        return [command for command in tutor.IDLE if command in legal][:1] or by_habit(view, future)

    chance, asked = _worth(tutor, view, advice.commands, by_habit, futures), view.scene.pending.question
    if not (
        tutor.leads_on(asked, asked) and any(command in tutor.game.legal(view) for command in tutor.IDLE)
    ):
        return Hint(advice, chance, None)
    idle = _worth(tutor, view, (), idly, futures)
    return Hint(advice, chance, idle if chance - idle >= WORTH_SAYING else None)


def _worth(
    tutor: AnyTutor,
    view: Any,
    plan: Sequence[Any],
    go_on: Callable[[Any, Future], Sequence[Any]],
    futures: Futures,
) -> float:
    """The chance of winning after a plan. Where the plan ends or the dice upset it, `go_on` takes over."""
    chances = []
    for number in range(futures.count):
        future = CountedFuture(tutor, futures, number, view.viewer)
        state, waiting = tutor.game.sample(view, future.rng), list(plan)
        actor = tutor.actor(state)
        while asked := tutor.question(state):
            waiting = waiting or list(go_on(tutor.game.view(state, asked.seat), future))
            try:
                state = future.decide(state, waiting.pop(0)).state
            except Refusal:
                waiting.clear()
            if actor is None or tutor.actor(state) != actor:
                break
        chances.append(future.deserved(state))
    return min(1.0, max(0.0, fmean(chances)))
