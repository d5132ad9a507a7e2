"""The coach's tutor in Experience: Streetwar."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from random import Random

from turfwar_rules.analysis.coach.findings import Advice, Chances, Play
from turfwar_rules.analysis.coach.tutor import Facts, Tutor
from turfwar_rules.analysis.coach.wording import about, capitalised, in_turn
from turfwar_rules.analysis.streetwar_deeds import deed_of
from turfwar_rules.bots.streetwar.advice import explain
from turfwar_rules.bots.streetwar.expert.level import expert_plan
from turfwar_rules.bots.streetwar.judge import Judge
from turfwar_rules.bots.streetwar.levels import STEADY, hard_plan
from turfwar_rules.bots.streetwar.planner import plans
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.state import State, View

_PLAYING = ("placing", "burn", "revive")
_PLAIN_POINTS = 8


class StreetwarTutor(Tutor[State, do.Command, ev.Event]):
    ROUND = "round"
    HORIZON = 0
    """The judgement weighs what the city offers the next player, with less noise than dealing them hands."""
    TRUST = 0.0
    """In the middle of a turn the judgement does not see all that a hand can do."""
    IDLE = (do.EndTurn(),)
    THEMES = {  # noqa: RUF012
        "points": ("score",),
        "city": ("city_now", "city_next"),
        "hand": ("combo_in_hand", "cash_in_hand", "draws_in_hand", "exxta_in_hand", "pairs_in_hand"),
    }

    def chances(self, state: State) -> Chances:
        """With every hand face up, so that a good draw counts when it is drawn."""
        if not self.question(state):
            return super().chances(state)
        seats = range(state.scene.setup.seats)
        return self.judgement.weigh(
            [self.judgement.features(self.game.view(state, seat))[seat] for seat in seats]
        )

    def habit(self, view: View, rng: Random) -> Sequence[do.Command]:
        """The whole of a plan, which spares making it again after each card."""
        lines = plans(view, Judge(view, thrift=0.3), STEADY, rng) if view.scene.round else []
        return (*lines[0].commands, do.EndTurn()) if lines else super().habit(view, rng)

    def appeal(self, played: Facts, better: Facts) -> int:
        """Short of plain points, it takes the reply and the turn in which a kept hand is played."""
        return 0 if better["scored"] - played["scored"] >= _PLAIN_POINTS else 2

    def actor(self, state: State) -> Hashable | None:
        return state.scene.round, state.scene.turn.seat

    def is_judged(self, question: str, command: do.Command) -> bool:
        return question in _PLAYING

    def leads_on(self, question: str, following: str) -> bool:
        return question in _PLAYING and following in _PLAYING

    def plans(self, view: View, rng: Random) -> Iterable[Sequence[do.Command]]:
        """Only what `hard` would play: among many lines, the judgement would pick its own errors."""
        return [hard_plan(view, rng)]

    def advice(self, view: View, rng: Random) -> Advice:
        plan = expert_plan(view, rng)
        return Advice(plan, explain(view, plan))

    def purpose(self, state: State, command: do.Command, rolled: int, sides: int) -> Hashable:
        return self.actor(state)

    def tell(self, state: State, events: Sequence[ev.Event]) -> Play:
        own = list(takewhile(lambda event: not isinstance(event, ev.TurnStarted), events))
        deeds = [deed for event in own if (deed := deed_of(state.scene, event))]
        blocks = [
            event.block for event in own if isinstance(event, ev.Placed | ev.Swapped | ev.Burnt | ev.Revived)
        ]
        blocks = blocks or [
            block for event in own if isinstance(event, ev.ComboBurnt) for block in event.blocks
        ]
        # "place A on B1, place C on B2" needs the verb only once.
        verbs = [deed.partition(" ")[0] for deed in deeds]
        short = [deed.removeprefix(f"{earlier} ") for deed, earlier in zip(deeds, ["", *verbs], strict=False)]
        return Play(capitalised(in_turn(short) or "end the turn"), tuple(blocks))

    def facts(self, start: State, end: State, seat: int) -> Facts:
        return {"scored": end.scene.scores[seat] - start.scene.scores[seat]}

    def reason(self, state: State, seat: int, theme: str, played: Facts, better: Facts) -> str:
        more = better["scored"] - played["scored"]
        if theme == "city":
            return "It leaves less in the city for the next player to use."
        if theme == "hand":
            return "It leaves you a better hand for your next turn."
        if more >= 0.5:
            return (
                f"It scores about {about(better['scored'], 'point')} this turn, not {played['scored']:.0f}."
            )
        return "It times the last round better."
