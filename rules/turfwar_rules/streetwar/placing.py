"""Where a card may go, and what it does there."""

from turfwar_rules.core.errors import Refusal
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.city import CITY, DECK, beside, blocks_of, holds
from turfwar_rules.streetwar.state import Scene

MOST_PLACEMENTS = 50

_ON_PLACING = ("draw", "hand", "burn", "revive")


def open_blocks(scene: Scene) -> int:
    """The free blocks that any card may fill."""
    if scene.turn.placements >= MOST_PLACEMENTS:
        return 0
    filled = scene.live | scene.burnt
    return (CITY if scene.setup.freedom else beside(filled | 1 << DECK)) & ~filled


def is_spent(scene: Scene, card: int) -> bool:
    """Whether the Limited rule has switched off this card's effect for the rest of the turn."""
    return scene.setup.limited and holds(scene.turn.fired, scene.setup.colour_of[card])


def swap_blocks(scene: Scene, card: int) -> int:
    """The live cards that this card may replace."""
    if scene.setup.cards[card].effect != "swap" or is_spent(scene, card):
        return 0
    turn = scene.turn
    # Keeping one placement back stops an obliged player from swapping until unable.
    reserved = turn.obliged and scene.free != 0
    return scene.live if turn.placements + reserved < MOST_PLACEMENTS else 0


def why_not(scene: Scene, card: int, block: int) -> Refusal:
    if scene.turn.placements >= MOST_PLACEMENTS:
        return Refusal("endless", f"A turn has at most {MOST_PLACEMENTS} placements.")
    if not holds(CITY, block):
        return Refusal("placing", "The deck lies there." if block == DECK else "That is outside the city.")
    if holds(scene.free, block):
        return Refusal("placing", "A card must go beside another card or the deck, side to side.")
    if scene.setup.cards[card].effect != "swap":
        return Refusal("placing", "That block is taken, and only a swap card can replace a card.")
    if holds(scene.burnt, block):
        return Refusal("swap", "A swap can take only a live card.")
    if is_spent(scene, card):
        return Refusal("alternates", "Limited: this colour has already had its effect this turn.")
    return Refusal("passing", "This turn's last placement must fill a free block.")


def draw(step: ev.StreetwarStep, seat: int, occasion: ev.Occasion, most: int = FULL_HAND) -> None:
    count = min(most, FULL_HAND - len(step.state.hands[seat]))
    if count:
        deck, roll = list(step.state.deck), step.dice.roll
        cards = [deck.pop(roll(len(deck)) - 1) for _ in range(count)]
        step.emit(ev.Drew(seat, occasion, count, tuple(cards)))


def fill(step: ev.StreetwarStep, seat: int, card: int, block: int) -> None:
    """Puts a card on a free block, and resolves its effect as far as that needs no choice."""
    scene = step.state.scene
    effect = scene.setup.cards[card].effect
    fires = effect in _ON_PLACING and not is_spent(scene, card)
    step.emit(ev.Placed(seat, card, block, fires))
    if not fires:
        return
    scene = step.state.scene
    if effect == "draw":
        draw(step, seat, "effect", 2)
    elif effect == "hand":
        step.emit(ev.HandScored(seat, len(step.state.hands[seat]) + 1))
    elif effect == "burn" and scene.live.bit_count() > 2:
        step.emit(ev.TargetsAsked(seat, "burn", 2))
    elif effect == "burn":
        for target in blocks_of(scene.live):
            step.emit(ev.Burnt(seat, scene.blocks[target], target))
    elif scene.burnt.bit_count() > 1:
        step.emit(ev.TargetsAsked(seat, "revive", 1))
    else:
        for target in blocks_of(scene.burnt):
            step.emit(ev.Revived(seat, scene.blocks[target], target))
