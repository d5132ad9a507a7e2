"""The first command of a plan, and what the plan gains by it."""

from collections.abc import Sequence
from random import Random

from turfwar_rules.bots.streetwar.prospects import prospects
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import block_name, holds
from turfwar_rules.streetwar.referee import rehearse
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import Scene, View


def explain(view: View, commands: Sequence[do.Command]) -> str:
    """The cards that the plan draws are imagined, and nothing is said of them."""
    rng = Random(0)
    events = rehearse(sample(view, rng), commands, RandomDice(rng)).events
    return _for_command(view.scene, commands[0], events)


def _for_command(scene: Scene, command: do.Command, plan: list[ev.Event]) -> str:
    cards = scene.setup.cards

    def at(card: int, block: int) -> str:
        return f"{cards[card].label} on {block_name(block)}"

    match plan[0]:
        case ev.Swapped(card=card, block=block, taken=taken):
            replayed = any(isinstance(event, ev.Placed) and event.card == taken for event in plan)
            why = _builds(scene, plan, card) or _builds(scene, plan, taken)
            why = why or ("you can play that card again" if replayed else "that card is better held")
            return f"Swap {cards[card].label} for {at(taken, block)}: {why}."
        case ev.Placed(card=card, block=block):
            return f"Place {at(card, block)}: {_why_place(scene, plan, card, block)}."
        case ev.Burnt(card=card, block=block):
            why = "so that nobody else can use it" if _is_tempting(scene, block) else "you can spare it"
            return f"Burn {at(card, block)}: {why}."
        case ev.Revived(card=card, block=block):
            wanted = any(isinstance(event, ev.Swapped) and event.taken == card for event in plan)
            why = _builds(scene, plan, card) or ("a swap can take it" if wanted else "it gives little away")
            return f"Revive {at(card, block)}: {why}."
        case ev.ComboBurnt(cards=burnt, exxta=exxta, points=points):
            how = "" if exxta is None else " with Exxta"
            return f"Score the {cards[burnt[0]].colour.upper()} combo{how}: it is worth {points}."
        case ev.Cleared() if command == do.Clear():
            return "Clear the burnt cards: that makes room for the rest of your hand."
        case ev.Kept():
            return "Keep this hand: it is as good as you could expect from a new one."
        case ev.Mulliganed():
            return "Change this hand: five new cards are likely to score more."
    if scene.last_round:
        return "End your turn: nothing more would improve your lead or cut theirs."
    return "End your turn: your cards are worth more in hand than in the city."


def _builds(scene: Scene, plan: list[ev.Event], card: int) -> str:
    """What a card does for the combo that the plan scores, if anything."""
    came_to = None
    for event in plan:
        if isinstance(event, ev.Placed | ev.Revived) and event.card == card:
            came_to = event.block
        elif isinstance(event, ev.ComboBurnt):
            if card in event.cards:
                return f"it builds a combo worth {event.points}"
            if scene.setup.cards[card].effect == "double" and came_to is not None and came_to == event.exxta:
                return f"it doubles a combo to {event.points}"
    return ""


def _is_tempting(scene: Scene, block: int) -> bool:
    prized = holds(scene.live, block) and scene.card_on(block).effect in ("hand", "double")
    return prized or any(each.need < 2 and holds(each.blocks, block) for each in prospects(scene))


def _why_place(scene: Scene, plan: list[ev.Event], card: int, block: int) -> str:
    """It names no target, since each is weighed afresh when its moment comes."""
    builds = _builds(scene, plan, card)
    match plan[1:]:
        case [ev.HandScored(points=points), *_]:
            return f"it scores {points} now, and less from a smaller hand"
        case _ if builds:
            return builds
        case [ev.Drew(occasion="effect"), *_]:
            return "you can still play what it draws"
        case [ev.TargetsAsked(), ev.Burnt(block=target), *_] if _is_tempting(scene, target):
            return "you can burn what the next player could use"
        case [ev.TargetsAsked(), ev.Revived(card=back), *_] | [ev.Revived(card=back), *_]:
            if _builds(scene, plan, back):
                return "it revives a card that your combo needs"
    narrow = [each.gaps for each in prospects(scene) if each.need == 1 and each.gaps.bit_count() < 4]
    if any(holds(gaps, block) for gaps in narrow):
        return "it fills a gap that a combo could use"
    return "it gives little away, and you draw a new card"
