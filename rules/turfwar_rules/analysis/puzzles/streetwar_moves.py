"""The words for a line in Experience: Streetwar."""

from turfwar_rules.analysis.puzzles.lines import Move, Step
from turfwar_rules.analysis.streetwar_deeds import deed_of
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import block_name
from turfwar_rules.streetwar.state import Scene


def tell(step: Step) -> Move | None:
    scene: Scene = step.state.scene
    deeds = [deed for event in step.shown.events if (deed := _deed(scene, event))]
    if not deeds:
        return None
    scoring = isinstance(step.shown.events[0], ev.ComboBurnt)
    return Move((", then ".join(deeds),), part_of=None if scoring else step.shown.state.scene.turn.placements)


def _deed(scene: Scene, event: ev.Event) -> str:
    """In enough detail to be played from."""
    cards = scene.setup.cards
    match event:
        case ev.Swapped(block=block):
            return f"{deed_of(scene, event)} on {block_name(block)}"
        case ev.Revived(card=card, block=block):
            return f"revive {cards[card].label} on {block_name(block)}"
        case ev.Drew(count=count):
            return f"draw {count}"
        case ev.HandScored(points=points):
            return f"cash in for {points}"
        case ev.ComboBurnt(cards=burnt, exxta=exxta, points=points):
            doubled = "" if exxta is None else " and the EXXTA"
            return f"score {len(burnt)} {cards[burnt[0]].colour.upper()} cards{doubled} for {points}"
    return deed_of(scene, event)
