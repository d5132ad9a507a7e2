"""An imagined future: one choice, and then everyone's reflexes, all through the game's own rules."""

from typing import NamedTuple, Protocol

from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.luck import FixedDice, Luck
from turfwar_rules.bots.wild.plans import Plan
from turfwar_rules.core.game import Decision, Step
from turfwar_rules.wild import actions, blows, combat, event_cards, flow, movement, referee
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.state import Attack, AttackKind, Figure, Pace, Scene

SHORT_TURN = 7
"""With no more activations than this to come, futures take in the next turn too. Any further ahead, they
cost more and their noise hides more than they show."""


def horizon(scene: Scene) -> int:
    """The last turn that is worth imagining."""
    to_come = len(scene.queue) + sum(len(scene.survivors(unit)) for unit in scene.deck)
    return scene.turn + 1 if to_come <= SHORT_TURN and scene.turn < scene.setup.turns else scene.turn


class Act(NamedTuple):
    """How a figure spends an activation."""

    cell: int
    pace: Pace
    attack: Attack | None = None
    hideout: int | None = None


class Player(Protocol):
    """Whoever moves the figures in a future."""

    def act(self, scene: Scene) -> Act:
        """For the active figure, which has yet to move."""

    def way_in(self, scene: Scene) -> int:
        """Where the figure that is next comes on to the street."""

    def event_to_add(self, scene: Scene, seat: int) -> do.AddEvent | do.Pass: ...

    def prize(self, scene: Scene, figure: Figure, kind: AttackKind) -> float:
        """What a figure's next wound is worth."""


class Blow(NamedTuple):
    """An attack in a future, from the side of the seat that imagines it."""

    turn: int
    stake: float
    """What the seat gains if it wounds. Negative for an attack on the seat."""
    chance: float
    hit: bool


class Future:
    """It starts from a decision. Make that with `carry_out` or `answer`, and then `play_to` a turn."""

    def __init__(self, luck: Luck, player: Player) -> None:
        scene = luck.state.scene
        assert isinstance(scene.pending, Decision)
        self._seat, self._player = scene.pending.seat, player
        self._dice = FixedDice(luck, scene.turn, scene.active.id if scene.activation else -1)
        self._step: ev.WildStep = Step(luck.state, evolve, self._dice)
        self.blows: list[Blow] = []
        self.work = 1
        """How many activations it has imagined."""

    @property
    def scene(self) -> Scene:
        return self._step.state.scene

    def answer(self, command: do.Command) -> None:
        self._step.state = referee.decide(self._step.state, command, self._dice).state

    def come_back(self, cell: int) -> None:
        figure = self.scene.active
        self._step.emit(ev.Emerged(figure.id, cell, figure.where))

    def carry_out(self, plan: Plan) -> None:
        """The rest of the activation."""
        assert self.scene.activation
        if self.scene.activation.pace or self._move(plan.cell, plan.pace):
            if isinstance(plan.finish, do.Hide):
                actions.hide(self._step, plan.finish.place)
            else:
                self._finish(plan.attack)
        self._run_on()

    def play_to(self, last_turn: int) -> None:
        """Until that turn has ended, or the game."""
        step = self._step
        while isinstance(pending := (scene := step.state.scene).pending, Decision):
            if scene.turn > last_turn:
                return
            match pending.question:
                case "moving":
                    self._act(scene)
                case "activating":
                    step.emit(ev.Activated(scene.queue[0]))
                case "windows" | "immediate":
                    self._use_event(scene, pending.seat)
                case "attacking":
                    self._press_on(scene)
                case "events":
                    self._add_event(scene, pending.seat)
                case "setup":
                    step.emit(ev.Placed(scene.queue[0], self._player.way_in(scene)))
                case _:
                    self.come_back(self._player.way_in(scene))
            self._run_on()

    def _run_on(self) -> None:
        """To the next question. While no event can cut in, figures act unasked, which is quicker."""
        step = self._step
        scene = step.state.scene
        while (
            scene.shuffled
            and scene.turn
            and not (scene.activation or any(scene.held) or scene.eliminated or scene.progress.settled)
        ):
            if scene.queue:
                step.emit(ev.Activated(scene.queue[0]))
                if scene.figures[scene.queue[0]].where == "street":
                    self._act(step.state.scene)
            elif scene.deck or scene.added:
                flow.draw(step)
            else:
                break
            scene = step.state.scene
        flow.advance(step)

    def _act(self, scene: Scene) -> None:
        figure = scene.active
        self._dice.hand_to(scene.turn, figure.id)
        self.work += 1
        cell, pace, attack, hideout = self._player.act(scene)
        if not self._move(cell, pace):
            return
        if hideout is None:
            self._finish(attack)
        else:
            actions.hide(self._step, hideout)

    def _move(self, cell: int, pace: Pace) -> bool:
        """Whether the figure is still on the street."""
        actions.move(self._step, pace, (cell,), 0)
        return self._step.state.scene.activation is not None

    def _finish(self, attack: Attack | None) -> None:
        step = self._step
        if not attack:
            actions.finish(step)
            return
        scene = step.state.scene
        if any(scene.held):
            step.emit(ev.AttackDeclared(attack))
            while (seat := event_cards.next_to_ask(step.state.scene)) is not None:
                self._use_event(step.state.scene, seat)
            attack = step.state.scene.attack or attack
        attack = blows.with_dice(step, attack)
        self._note(scene, attack)
        if any(step.state.scene.held):
            step.emit(ev.AttackRolled(attack))
        else:
            blows.resolve_attack(step, attack)

    def _note(self, scene: Scene, attack: Attack) -> None:
        attacker, defender = scene.figures[attack.attacker], scene.figures[attack.defender]
        if self._seat not in (attacker.seat, defender.seat):
            return
        prize, sign = self._player.prize, 1 if attacker.seat == self._seat else -1
        stake = sign * prize(scene, defender, attack.kind)
        self.blows.append(Blow(scene.turn, stake, combat.chance(attack), attack.wounds > 0))
        if risk := combat.counter_chance(scene, attack):
            stake = -sign * prize(scene, attacker, attack.kind)
            self.blows.append(Blow(scene.turn, stake, risk, combat.is_countered(scene, attack)))

    def _press_on(self, scene: Scene) -> None:
        """A follow-up, or hiding after an attack."""
        if attacks := combat.open_attacks(scene):
            prize, figures = self._player.prize, scene.figures
            self._finish(
                max(attacks, key=lambda it: combat.chance(it) * prize(scene, figures[it.defender], it.kind))
            )
        elif scene.progress.carried_by(scene.active.id) is None:
            actions.hide(self._step, ground.first(movement.hideouts_beside(scene, scene.active.cell)))
        else:
            actions.finish(self._step)

    def _add_event(self, scene: Scene, seat: int) -> None:
        self._dice.hand_to(scene.turn, -1)
        match self._player.event_to_add(scene, seat):
            case do.AddEvent(card=card):
                self._step.emit(ev.EventAdded(seat, card))
            case _:
                self._step.emit(ev.Passed(seat))

    def _use_event(self, scene: Scene, seat: int) -> None:
        """At the first chance that is worth anything."""
        card = scene.held[seat]
        assert card
        targets = event_cards.targets(scene, seat, card)
        worth, target = 1.0, targets[0]
        if target is not None and not isinstance(card.effect, fx.Boost):
            uses = [(timing.worth_of(scene, seat, card, each), each) for each in targets]
            worth, target = max(uses, key=lambda use: use[0])
        if worth > 0 or card.immediate:
            event_cards.play(self._step, seat, card, target)
        else:
            self._step.emit(ev.Passed(seat))
