"""A held event: whether it is armed, and when its holder wants to be asked about it."""

from typing import Literal

from msgspec.structs import replace

from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Attack, Scene, View
from turfwar_tui.games.wild.chances import points_at_stake, promise

Timing = Literal["matters", "last", "always"]
TIMINGS: dict[Timing, str] = {
    "matters": "when it matters",
    "last": "at the last chance",
    "always": "every time",
}


class HeldEvent:
    def __init__(self, seat: int, card: EventCard, turn: int) -> None:
        self.seat, self.card, self.turn = seat, card, turn
        self.timing: Timing = "matters"
        self.wanted = False
        """Whether the player has asked to be offered it at the next chance."""
        self._armed_for: int | None = None
        self._declined = 0.0
        """The most that was at stake when the player kept it. Only more than that is worth asking about."""

    def next_timing(self) -> None:
        timings = list(TIMINGS)
        self.timing = timings[(timings.index(self.timing) + 1) % len(timings)]

    def toggle_wanted(self) -> None:
        self.wanted = not self.wanted

    def serves(self, scene: Scene, attack: Attack) -> bool:
        """Whether it could help an attack of its holder's, before or after the dice."""
        effect = self.card.effect
        if isinstance(effect, fx.Edge):
            return effect.roll == attack.kind
        if isinstance(effect, fx.Brutal):
            return attack.damage < scene.figures[attack.defender].wounds
        return isinstance(effect, fx.Reroll)

    def toggle(self, attacker: int) -> None:
        self._armed_for = None if self._armed_for == attacker else attacker

    def arms(self, scene: Scene, attack: Attack) -> bool:
        return self._armed_for == attack.attacker and self.serves(scene, attack)

    def applied(self, attack: Attack) -> Attack:
        """The attack as the card would make it. A reroll changes nothing that shows before the dice."""
        effect = self.card.effect
        if isinstance(effect, fx.Edge):
            return event_cards.with_edge(attack, self.card.name, effect)
        return (
            replace(attack, damage=attack.damage + effect.amount) if isinstance(effect, fx.Brutal) else attack
        )

    def kept(self, view: View) -> None:
        self._declined, self.wanted = max(self._declined, self._stake(view)), False

    def answer(self, view: View) -> do.Command | None:
        """To the referee's offer to play it. None leaves that to the player."""
        scene = view.scene
        if scene.attack and self._armed_for == scene.attack.attacker:
            return do.PlayEvent()
        if self.wanted or self.timing == "always":
            return None
        stake = self._stake(view)
        if self._is_last_chance(scene) or (self.timing == "matters" and stake > self._declined):
            return None
        return do.Pass()

    def _stake(self, view: View) -> float:
        """Roughly, the points that hang on playing it now. For one's own attack, it is armed instead."""
        scene = view.scene
        if attack := scene.attack:
            defender = scene.figures[attack.defender]
            lands = 1.0 if attack.rolled else combat.chance(attack)
            return lands * points_at_stake(scene, attack) if defender.seat == self.seat else 0.0
        if scene.activation:
            return self._menace(view)
        targets = event_cards.targets(scene, self.seat, self.card)
        return sum(1 if target is None else 1 + scene.figures[target].worth for target in targets)

    def _menace(self, view: View) -> float:
        """The most harm that the enemy about to act is likely to do."""
        scene = view.scene
        attacks = (
            WildThreats(view, figure.id).attack_on(figure.cell, scene.active.id)
            for figure in scene.on_street(scene.sides(self.seat)[0])
        )
        harms = (promise(scene, one) for one in attacks if one)
        return max(harms, default=0.0)

    def _is_last_chance(self, scene: Scene) -> bool:
        """Whether it might be discarded before another such moment comes."""
        if not scene.activation:
            return not scene.deck and not scene.added
        ours = scene.active.seat == self.seat
        to_act = [figure for figure in scene.figures if figure.id in scene.queue or figure.unit in scene.deck]
        return not any((figure.seat == self.seat) == ours for figure in to_act if figure.where != "out")
