"""A hint: what `hard` would do, and what its plan gains by that."""

from random import Random

from turfwar_rules.bots import Advice
from turfwar_rules.bots.streetwar.levels import hard_plan
from turfwar_rules.bots.streetwar.prospects import prospects
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import block_name, holds
from turfwar_rules.streetwar.referee import rehearse
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import Scene, View


def advise(view: View, rng: Random) -> Advice[do.Command]:
    plan = hard_plan(view, rng)
    step = rehearse(sample(view, rng), plan, RandomDice(rng))
    return Advice(plan[0], _explain(view, step.events, plan[0]))


def _explain(view: View, events: list[ev.Event], command: do.Command) -> str:
    scene, cards = view.scene, view.scene.setup.cards
    combo = next((event for event in events if isinstance(event, ev.ComboBurnt)), None)

    def builds(card: int, block: int) -> str:
        if combo and card in combo.cards:
            return f"it builds a combo worth {combo.points}"
        return f"it doubles a combo to {combo.points}" if combo and block == combo.exxta else ""

    match command:
        case do.Place(card=card, block=block) if holds(scene.live, block):
            taken = scene.blocks[block]
            replayed = next(
                (each for each in events if isinstance(each, ev.Placed) and each.card == taken), None
            )
            why = builds(card, block) or (replayed and builds(taken, replayed.block))
            why = why or ("you can play that card again" if replayed else "that card is better held")
            return f"Swap {cards[card].label} for {cards[taken].label} on {block_name(block)}: {why}."
        case do.Place(card=card, block=block):
            why = builds(card, block) or _why_place(scene, block, events[1:])
            return f"Place {cards[card].label} on {block_name(block)}: {why}."
        case do.Burn(block=block):
            why = "so that nobody else can use it" if _in_prospect(scene, block) else "you can spare it"
            return f"Burn {scene.card_on(block).label} on {block_name(block)}: {why}."
        case do.Revive(block=block):
            wanted = any(isinstance(each, ev.Swapped) and each.block == block for each in events)
            why = builds(scene.blocks[block], block) or (
                "a swap can take it" if wanted else "it gives little away"
            )
            return f"Revive {scene.card_on(block).label} on {block_name(block)}: {why}."
        case do.Combo(blocks=blocks):
            assert combo
            how = "" if command.exxta is None else " with Exxta"
            return f"Burn the {scene.card_on(blocks[0]).colour.upper()} combo{how}: it scores {combo.points}."
        case do.Clear():
            return "Clear the burnt cards: that makes room for the rest of your hand."
        case do.Keep():
            return "Keep this hand: it is as good as you could expect from a new one."
        case do.Mulligan():
            return "Change this hand: five new cards are likely to score more."
    if scene.last_round:
        return "End your turn: nothing more would improve your lead or cut theirs."
    return "End your turn: your cards are worth more in hand than in the city."


def _in_prospect(scene: Scene, block: int) -> bool:
    tempting = scene.card_on(block).effect in ("hand", "double")
    return tempting or any(each.need < 2 and holds(each.blocks, block) for each in prospects(scene))


def _why_place(scene: Scene, block: int, following: list[ev.Event]) -> str:
    cards = scene.setup.cards
    match following:
        case [ev.HandScored(points=points), *_]:
            return f"it scores {points} now, and less from a smaller hand"
        case [ev.Drew(occasion="effect"), *_]:
            return "you can still play what it draws"
        case [ev.TargetsAsked(), ev.Burnt(card=one), ev.Burnt(card=other), *_]:
            return f"then burn {cards[one].label} and {cards[other].label}"
        case [ev.TargetsAsked(), ev.Revived(card=one), *_] | [ev.Revived(card=one), *_]:
            return f"it brings {cards[one].label} back"
    if any(
        each.need == 1 and each.gaps.bit_count() < 4 and holds(each.gaps, block) for each in prospects(scene)
    ):
        return "it fills a gap that a combo could use"
    return "it gives little away, and you draw a new card"
