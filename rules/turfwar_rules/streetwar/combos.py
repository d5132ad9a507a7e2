"""Which cards make a combo, and what it scores."""

from turfwar_rules.core.errors import Refusal
from turfwar_rules.streetwar.cards import SMALLEST_COMBO
from turfwar_rules.streetwar.city import beside, blocks_of, groups
from turfwar_rules.streetwar.commands import Combo
from turfwar_rules.streetwar.state import EXXTA, Scene


def standing(scene: Scene) -> list[int]:
    """The blocks of each combo in the city, whether or not this turn may still score one."""
    found = []
    for live, effect in zip(scene.live_by_colour, scene.setup.effects, strict=True):
        if live.bit_count() >= SMALLEST_COMBO and effect != "double":
            for group in (live,) if effect == "anywhere" else groups(live):
                if group.bit_count() >= SMALLEST_COMBO:
                    found.append(group)
    return found


def available(scene: Scene) -> list[Combo]:
    """Each combo that may be scored now: plain, and with each Exxta card that touches it."""
    if scene.turn.combo_burnt:
        return []
    return [
        Combo(blocks_of(group), exxta)
        for group in standing(scene)
        for exxta in (None, *blocks_of(beside(group) & scene.live_by_colour[EXXTA]))
    ]


def points(scene: Scene, combo: Combo) -> int:
    total = sum([scene.card_on(block).value for block in combo.blocks])
    return total if combo.exxta is None else 2 * total


def why_not(scene: Scene, combo: Combo) -> Refusal:
    if scene.turn.combo_burnt:
        return Refusal("combos", "Only one combo may be scored in a turn.")
    if Combo(combo.blocks) in available(scene):
        return Refusal("exxta", "Only a live Exxta card that touches the combo by a side can double it.")
    return Refusal("combos", "A combo is a whole group of three or more live cards of one colour.")
