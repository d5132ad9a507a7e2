"""The two keys of a held event: one to use it, and one to say when it should be offered."""

from collections.abc import Callable, Sequence
from functools import partial

from turfwar_rules.wild import commands as do
from turfwar_rules.wild import event_cards
from turfwar_rules.wild.state import Attack
from turfwar_tui.games.wild.hand import Hand
from turfwar_tui.games.wild.held import TIMINGS, HeldEvent
from turfwar_tui.player.keymap import Control


def event_controls(
    held: HeldEvent, hand: Hand, attack: Attack | None, give: Callable[[Sequence[do.Command]], object]
) -> list[Control]:
    """To use it is to arm it with the attack in hand, to play it now, or to ask for it next time."""
    timing = Control("ask_when", f"ask {TIMINGS[held.timing]}", held.next_timing)
    if hand.question == "windows":
        return [timing]
    scene, card = hand.view.scene, held.card
    run: Callable[[], object]
    if attack and held.serves(scene, attack):
        verb, run = "disarm" if held.arms(scene, attack) else "arm", partial(held.toggle, attack.attacker)
    elif hand.prelude and "act" in card.windows and event_cards.targets(scene, held.seat, card):
        activating = [command for command in hand.prelude if isinstance(command, do.Activate)]
        verb, run = "play", partial(give, (*activating, do.PlayEvent(scene.active.id)))
    else:
        verb, run = "will offer" if held.wanted else "offer", held.toggle_wanted
    return [Control("use_event", f"{verb} {card.name}", run), timing]
