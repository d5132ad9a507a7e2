"""The coach's tutor in Mean Streets."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from random import Random

from turfwar_rules.analysis.coach import skirmish
from turfwar_rules.analysis.coach.findings import Advice, Play
from turfwar_rules.analysis.coach.tutor import Facts, Tutor
from turfwar_rules.analysis.coach.wording import in_turn
from turfwar_rules.bots.mean.advice import explain
from turfwar_rules.bots.mean.expert.level import expert_plan
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.mean.search import has_plans
from turfwar_rules.mean import combat
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure, Scene, View

SHORTLIST = 6
OUT = 3
"""How many wounds a figure's loss counts as."""
_CHORES = {"deployment": "Deploy", "command": "Hand out the command dice"}
_OPPOSED = (do.Melee, do.Missile, do.UseWeapon, do.LeaveMelee)


class MeanTutor(Tutor[Scene, do.Command, ev.Event]):
    HORIZON = 6
    IDLE = (do.Pass(),)
    THEMES = skirmish.THEMES | {"wanted": (*skirmish.THEMES["wanted"], "pursuers", "escorts")}

    def habit(self, view: View, rng: Random) -> Sequence[do.Command]:
        """Without the throw that cannot win. It costs nothing, but would be foolish advice."""
        (command,) = super().habit(view, rng)
        if isinstance(command, do.Missile):
            attacks = combat.open_attacks(view.scene, command.extra)
            if any(one.defender == command.target and not one.odds.attacker_wins.any for one in attacks):
                return (do.Pass(),)
        return (command,)

    def actor(self, state: Scene) -> Hashable | None:
        return None if state.activated is None else (state.turn, state.activated)

    def is_judged(self, question: str, command: do.Command) -> bool:
        return question in ("actions", "weapons", "knockback") or isinstance(command, do.EndPhase)

    def leads_on(self, question: str, following: str) -> bool:
        return question in ("activating", "actions") and following == "actions"

    def plans(self, view: View, rng: Random) -> Iterable[Sequence[do.Command]]:
        yield ()
        if not has_plans(view.scene):
            return
        options = Options(view.scene)
        for plan in options.plans(wary=True)[:SHORTLIST]:
            if plan.attack and not plan.attack.odds.attacker_wins.any:
                continue
            throwing = isinstance(plan.deed, do.Missile)
            route = (options.routes.walking if throwing else options.routes.running).commands(plan.cell)
            ready = [do.ReadyWeapon()] if throwing and not options.figure.missile else []
            yield (*route, *ready, plan.deed)

    def advice(self, view: View, rng: Random) -> Advice:
        plan = expert_plan(view, rng)
        return Advice(plan, explain(view, plan))

    def purpose(self, state: Scene, command: do.Command, rolled: int, sides: int) -> Hashable:
        if rolled < 2 and isinstance(command, _OPPOSED):
            return self.actor(state), isinstance(command, do.LeaveMelee)
        return state.turn, "phase", state.seat

    def tell(self, state: Scene, events: Sequence[ev.Event]) -> Play:
        asked = self.question(state)
        assert asked
        if asked.question in _CHORES:
            return Play(_CHORES[asked.question])
        own = list(
            takewhile(lambda event: not isinstance(event, ev.ActivationEnded | ev.PhaseStarted), events)
        )
        activated = [event.figure for event in own if isinstance(event, ev.Activated)]
        if state.perks:
            figure = state.figures[state.perks[0].winner]
        elif state.activated is not None or activated:
            figure = state.figures[activated[0]] if state.activated is None else state.active
        else:
            return Play("End the phase")
        trail = tuple(
            cell
            for event in own
            if isinstance(event, ev.Moved) and event.figure == figure.id
            for cell in event.path[1:]
        )
        attacks = [event.attack for event in own if isinstance(event, ev.AttackRolled)]
        deeds = list(
            dict.fromkeys(
                deed for event in own if (deed := _deed(state, figure, event, trail, bool(attacks)))
            )
        )
        target = state.figures[attacks[0].defender] if attacks else figure
        return Play(
            f"{figure.name}: {in_turn(deeds) or ('do no more' if state.done else 'stay put')}",
            trail,
            target.cell,
        )

    def facts(self, start: Scene, end: Scene, seat: int) -> Facts:
        hurt = [
            OUT if now.where in ("out", "fled") and was.where == "street" else now.wounds - was.wounds
            for was, now in zip(start.figures, end.figures, strict=True)
        ]
        return skirmish.facts(start.contest, end.contest, seat, hurt)

    def reason(self, state: Scene, seat: int, theme: str, played: Facts, better: Facts) -> str:
        names = [figure.name for figure in state.figures]
        return skirmish.reason(state.contest, names, seat, state.activated, theme, played, better)


def _deed(scene: Scene, figure: Figure, event: ev.Event, trail: Sequence[int], attacking: bool) -> str:
    """Every move of one activation has the same words, which say where the last one ends."""
    board, figures = scene.setup.board, scene.figures
    match event:
        case ev.Moved(figure=figure.id) if attacking or not trail or trail[-1] == figure.cell:
            return "move"
        case ev.Moved(figure=figure.id):
            path = (figure.cell, *trail)
            names = [each.name for each in figures]
            return f"move {skirmish.heading(board.grid, scene.contest, figure, path, names)}"
        case ev.Acted(action="stand"):
            return "stand up"
        case ev.Acted(action="ready"):
            return "ready a missile"
        case ev.Acted(action="leave"):
            return "leave the melee"
        case ev.Opened(cell=cell):
            return f"open the {board.name(cell)}"
        case ev.Inspired(figure=friend):
            return f"inspire {figures[friend].name}"
        case ev.Intimidated(figure=foe):
            return f"intimidate {figures[foe].name}"
        case ev.AttackRolled(attack=attack):
            won, lost = attack.odds.attacker_wins.any, attack.odds.defender_wins.any
            verb = {"melee": "attack", "missile": "throw at", "follow-up": "follow up on"}[attack.kind]
            risk = f", {lost:.0%} to lose" if lost else ""
            return f"{verb} {figures[attack.defender].name} ({won:.0%} to win{risk})"
        case ev.PerkSettled(perk=perk, taken=taken) if scene.perks[:1] == (perk,):
            if perk.kind == "weapons":
                return f"{'use' if taken else 'do not use'} the {figure.weapon.lower()}"
            return f"{'knock' if taken else 'do not knock'} {figures[perk.loser].name} back"
    return skirmish.errand(scene.contest, event)
