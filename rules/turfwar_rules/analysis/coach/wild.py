"""The coach's tutor in Wild in the Streets."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from random import Random

from turfwar_rules.analysis.coach import skirmish
from turfwar_rules.analysis.coach.findings import Advice, Play
from turfwar_rules.analysis.coach.tutor import Facts, Tutor
from turfwar_rules.analysis.coach.wording import capitalised, in_turn
from turfwar_rules.bots.wild.advice import explain
from turfwar_rules.bots.wild.expert import expert_plan
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.bots.wild.policy import next_step
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import combat
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.odds import SIDES
from turfwar_rules.wild.state import Scene, State, View

SHORTLIST = 6
_ACTING = ("moving", "attacking")
_COMING_BACK = ("hiding", "transit")


class WildTutor(Tutor[State, do.Command, ev.Event]):
    HORIZON = 5
    IDLE = (do.Stay(), do.Pass())
    THEMES = skirmish.THEMES

    def actor(self, state: State) -> Hashable | None:
        scene = state.scene
        return (scene.turn, scene.activation.figure) if scene.activation else None

    def is_judged(self, question: str, command: do.Command) -> bool:
        return question in (*_ACTING, *_COMING_BACK, "windows", "immediate")

    def leads_on(self, question: str, following: str) -> bool:
        return question in (*_ACTING, *_COMING_BACK) and following in _ACTING

    def plans(self, view: View, rng: Random) -> Iterable[Sequence[do.Command]]:
        scene = view.scene
        assert isinstance(scene.pending, Decision)
        if scene.pending.question not in _ACTING:
            return [()]
        return [(), *((next_step(scene, plan), plan.finish) for plan in Planner(scene).shortlist(SHORTLIST))]

    def advice(self, view: View, rng: Random) -> Advice:
        plan = expert_plan(view, rng)
        return Advice(plan, explain(view, plan))

    def purpose(self, state: State, command: do.Command, rolled: int, sides: int) -> Hashable:
        return self.actor(state) if sides == SIDES else (state.scene.turn, "draw", sides)

    def tell(self, state: State, events: Sequence[ev.Event]) -> Play:
        scene, asked = state.scene, self.question(state)
        assert asked
        own = list(takewhile(lambda event: not isinstance(event, ev.ActivationEnded | ev.CardDrawn), events))
        if asked.question not in (*_ACTING, *_COMING_BACK, "activating"):
            return _aside(scene, asked, own)
        activated = [event.figure for event in own if isinstance(event, ev.Activated)]
        figure = scene.figures[activated[0]] if activated or not scene.activation else scene.active
        attacks = [event.attack for event in own if isinstance(event, ev.AttackDeclared)]
        trail = tuple(cell for event in own if isinstance(event, ev.Moved) for cell in event.path[1:])
        trail = (*(event.cell for event in own if isinstance(event, ev.Emerged)), *trail)
        deeds = [deed for event in own if (deed := _deed(scene, event, attacking=bool(attacks)))]
        stayed = any(isinstance(event, ev.Moved) for event in own)
        idle = "stay put" if stayed else "do no more" if asked.question == "attacking" else "act next"
        target = scene.figures[attacks[0].defender] if attacks else figure
        return Play(f"{figure.name}: {in_turn(deeds) or idle}", trail, target.cell)

    def facts(self, start: State, end: State, seat: int) -> Facts:
        before, after = start.scene, end.scene
        hurt = [
            was.wounds - (0 if now.where == "out" and not now.escaped else now.wounds)
            if was.where != "out"
            else 0
            for was, now in zip(before.figures, after.figures, strict=True)
        ]
        return skirmish.facts(before.contest, after.contest, seat, hurt)

    def reason(self, state: State, seat: int, theme: str, played: Facts, better: Facts) -> str:
        scene = state.scene
        names, actor = (
            [figure.name for figure in scene.figures],
            scene.active.id if scene.activation else None,
        )
        return skirmish.reason(scene.contest, names, seat, actor, theme, played, better)


def _deed(scene: Scene, event: ev.Event, *, attacking: bool) -> str:
    board, figures = scene.setup.board, scene.figures
    match event:
        case ev.Emerged(came_from=came_from):
            return "come out" if came_from == "hidden" else "get off"
        case ev.Moved(pace=pace) if pace != "stay" and attacking:
            return pace
        case ev.Moved(figure=figure, pace=pace, path=path) if pace != "stay":
            where = skirmish.heading(
                board.grid, scene.contest, figures[figure], path, [each.name for each in figures]
            )
            return f"{pace} {where}"
        case ev.Boarded(stop=stop):
            return f"board at the {board.name(stop)}"
        case ev.Hid(place=place):
            return f"hide in the {board.name(place)}"
        case ev.AttackDeclared(attack=attack):
            verb, foe = "fight" if attack.kind == "fight" else "throw at", figures[attack.defender]
            harm = "take out" if foe.wounds == 1 else "wound"
            return f"{verb} {foe.name} ({combat.chance(attack):.0%} to {harm})"
    return skirmish.errand(scene.contest, event)


def _aside(scene: Scene, asked: Decision, events: Sequence[ev.Event]) -> Play:
    """Setting up, or something to do with an event card."""
    for event in events:
        match event:
            case ev.EventPlayed(seat=asked.seat, card=card, target=int(target)):
                return Play(f"Play {card} on {scene.figures[target].name}", (), scene.figures[target].cell)
            case ev.EventPlayed(seat=asked.seat, card=card):
                return Play(f"Play {card}")
            case ev.EventAdded(seat=asked.seat, card=card):
                return Play(f"Add {card} to the deck")
    held = scene.held[asked.seat]
    words = {"setup": "set up", "events": "add no event"}.get(asked.question)
    return Play(capitalised(words or (f"keep {held.name}" if held else "pass")))
