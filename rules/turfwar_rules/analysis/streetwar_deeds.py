"""What a player of Experience: Streetwar did, in the fewest words."""

from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import block_name
from turfwar_rules.streetwar.state import Scene


def deed_of(scene: Scene, event: ev.Event) -> str:
    cards = scene.setup.cards
    match event:
        case ev.Placed(card=card, block=block):
            return f"place {cards[card].label} on {block_name(block)}"
        case ev.Swapped(card=card, block=block, taken=taken):
            return f"swap {cards[card].label} for {cards[taken].label}"
        case ev.Burnt(block=block):
            return f"burn {block_name(block)}"
        case ev.Revived(block=block):
            return f"revive {block_name(block)}"
        case ev.ComboBurnt(cards=burnt, points=points):
            return f"score {points} with {cards[burnt[0]].colour.upper()}"
        case ev.Drew(occasion="effect"):
            return "draw"
        case ev.Kept():
            return "keep the hand"
        case ev.Mulliganed():
            return "change the hand"
    return ""
