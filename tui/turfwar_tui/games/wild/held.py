"""A held event: whether it is armed, and when its holder wants to be asked about it."""

from typing import Literal

from msgspec.structs import replace

from turfwar_rules.analysis.wild_stakes import is_last_chance, window_stake
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import event_cards
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Attack, Scene, View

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
        self._declined, self.wanted = max(self._declined, window_stake(view, self.seat, self.card)), False

    def answer(self, view: View) -> do.Command | None:
        """To the referee's offer to play it. None leaves that to the player."""
        scene = view.scene
        if scene.attack and self._armed_for == scene.attack.attacker:
            return do.PlayEvent()
        if self.wanted or self.timing == "always":
            return None
        stake = window_stake(view, self.seat, self.card)
        if is_last_chance(scene, self.seat) or (self.timing == "matters" and stake > self._declined):
            return None
        return do.Pass()
