"""The one line that says what is being asked."""

from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.city import block_name, holds
from turfwar_rules.streetwar.state import Scene
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.streetwar.choices import Choice, Choices
from turfwar_tui.games.streetwar.faces import label


def prompt(scene: Scene, question: str, choices: Choices, choice: Choice | None, card: int | None) -> Line:
    if question == "mulligan":
        return "keep this hand, or change all five cards? You get one chance."
    return [*_asking(scene, question, choices, choice, card), *_reminder(scene, question, choices, choice)]


def _asking(scene: Scene, question: str, choices: Choices, choice: Choice | None, card: int | None) -> Line:
    cards = scene.setup.cards
    match choice and choice.command:
        case do.Place(card=placed, block=block) if holds(scene.live, block):
            return ["swap ", label(cards[placed]), " for ", *_named(scene, block), "?"]
        case do.Place(card=placed, block=block):
            return ["place ", label(cards[placed]), f" on {block_name(block)}?"]
        case do.Burn(block=block):
            return ["burn ", *_named(scene, block), "?"]
        case do.Revive(block=block):
            return ["revive ", *_named(scene, block), "?"]
        case do.Combo() if choice:
            return [f"score this combo for {choice.points}?"]
        case do.Clear():
            return ["the city is full. Clear its burnt cards now?"]
    if question != "placing":
        return ["choose a live card to burn." if question == "burn" else "choose a burnt card to revive."]
    if card is not None and choices.placings(card):
        return ["choose a block for ", label(cards[card]), "."]
    return ["that card has nowhere to go." if card is not None else "your hand is empty."]


def _named(scene: Scene, block: int) -> Line:
    return [label(scene.card_on(block)), f" on {block_name(block)}"]


def _reminder(scene: Scene, question: str, choices: Choices, choice: Choice | None) -> Line:
    if question == "burn":
        return [Span("  The first of two." if scene.turn.targets > 1 else "  The second of two.", "dim")]
    if choices.combos and choice not in choices.combos:
        return [Span(f"  A combo worth {choices.combos[0].points} is ready.", "good")]
    if scene.turn.gridlock and not choices.combos:
        return [
            Span("  Gridlock: unless a swap makes a combo, the whole city goes back into the deck.", "warn")
        ]
    if question == "placing" and do.EndTurn() not in choices.commands:
        return [Span("  Everyone passed, so you must play.", "warn")]
    if question == "placing" and scene.turn.combo_burnt:
        return [Span("  You have scored this turn's combo.", "dim")]
    return []
