"""Beside the city: the score race, and a close look at a card or at what a choice would do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from turfwar_rules.core.game import Decision
from turfwar_rules.core.options import Option
from turfwar_rules.core.text import counted
from turfwar_rules.streetwar import combos, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import EFFECTS, Card
from turfwar_rules.streetwar.city import DECK, block_name, holds
from turfwar_rules.streetwar.game import OPTIONS
from turfwar_rules.streetwar.state import Scene, Setup, View
from turfwar_tui.drawing.lines import Line, Span, bar, fit, joined, spread, width_of, wrap
from turfwar_tui.games.streetwar.choices import Choice
from turfwar_tui.games.streetwar.faces import combo_sum, label, labels


def race(scene: Scene, players: Sequence[Span], width: int, marks: dict[str, str]) -> list[Line]:
    setup = scene.setup
    names = min(width // 3, max(width_of([player]) for player in players))
    lines: list[Line] = []
    for seat, (player, score) in enumerate(zip(players, scene.scores, strict=True)):
        playing = isinstance(scene.pending, Decision) and scene.pending.seat == seat
        track: Line = bar(score / setup.target, width - names - 7, player.style, marks)
        track = [Span("conceded", "dim")] if seat in scene.conceded else track
        pointer = Span(marks["pointer"] if playing else " ", "accent")
        lines.append([pointer, " ", *fit([player], names), Span(f"{score:>4} ", "bold"), *track])
    alternates = [option.label for option in OPTIONS if _is_on(setup, option)]
    return [*lines, *wrap([Span(", ".join(alternates), "dim")], width)] if alternates else lines


def _is_on(setup: Setup, option: Option) -> bool:
    return isinstance(option.default, bool) and bool(getattr(setup, option.key))


def unseen(view: View, width: int) -> list[Line]:
    """How many cards of each colour may still be in the deck, or in another's hand."""
    setup = view.scene.setup
    left = Counter(setup.cards[card].colour for card in view.unseen)
    colours = dict.fromkeys(card.colour for card in setup.cards)
    return _counts(tuple((colour, left[colour]) for colour in colours), width)


@lru_cache(maxsize=256)
def _counts(left: tuple[tuple[str, int], ...], width: int) -> list[Line]:
    total = [Span(f"{sum(count for _, count in left)} unseen", "dim")]
    each = [[Span(f"{colour.upper()}:{count}", colour if count else "dim")] for colour, count in left]
    return [*wrap(joined([total, *each], " "), width)]


def about(card: Card) -> list[Line]:
    return [[label(card), " ", card.name], [Span(EFFECTS[card.effect], "dim")]]


def inspect(view: View, block: int) -> list[Line]:
    scene = view.scene
    if block == DECK:
        title: Line = [Span("The deck", "bold"), f", {counted(view.deck_size, 'card')}"]
        return [title, [Span("The other unseen cards are in the players' hands.", "dim")]]
    if holds(scene.free, block):
        near = holds(placing.open_blocks(scene), block)
        return [
            [Span(block_name(block), "bold"), " is free." if near else " is free, but not beside a card."]
        ]
    state = "burnt" if holds(scene.burnt, block) else "live"
    return [*about(scene.card_on(block)), [Span(f"On {block_name(block)}, {state}.", "dim")]]


def preview(view: View, choice: Choice, cursor: int, width: int) -> list[Line]:
    scene, after, cards = view.scene, choice.after, view.scene.setup.cards
    lines: list[Line]
    match choice.command:
        case do.Place(card=card):
            lines = [about(cards[card])[0], *_placing(scene, cards[card], choice)]
        case do.Combo():
            lines = [about(scene.card_on(cursor))[0], "is part of this combo:"]
        case do.Clear():
            return [
                [Span("Clear the city", "bold")],
                f"{counted(scene.burnt.bit_count(), 'burnt card')} back to the deck.",
            ]
        case _:
            lines = inspect(view, choice.block)
    if choice.combo:
        lines += _reckoning(after, choice.combo, width, now=choice.combo == choice.command)
    elif len(combos.standing(after)) > len(combos.standing(scene)):
        late = "This leaves a combo for the next player."
        lines.append([Span(late if after.turn.combo_burnt else "That must break into the combo.", "warn")])
    if after.last_round and not scene.last_round:
        lines.append([Span("This starts the last round.", "warn")])
    return lines


def _placing(scene: Scene, card: Card, choice: Choice) -> Iterator[Line]:
    cards = scene.setup.cards
    match choice.events:
        case [ev.Swapped(taken=taken), *_]:
            yield ["Takes ", label(cards[taken]), f" {cards[taken].name} into your hand."]
            yield about(cards[taken])[1]
        case [_, ev.HandScored(points=points), *_]:
            yield ["Scores ", Span(str(points), "bold good"), " now: 1 for each card in your hand."]
        case [_, ev.Drew(count=count), *_]:
            yield "Draws 2 cards." if count == 2 else "Draws 1 card, to a full hand."
        case [_, ev.TargetsAsked(effect="burn"), *_]:
            yield "You then burn 2 live cards, for no points."
        case [_, ev.TargetsAsked(), *_]:
            yield "You then revive a burnt card."
        case [_, ev.Burnt(), *_]:
            burnt = [cards[event.card] for event in choice.events if isinstance(event, ev.Burnt)]
            yield [Span("Burns all that is live: ", "warn"), *labels(burnt), "."]
        case [_, ev.Revived(card=revived), *_]:
            yield ["Revives ", label(cards[revived]), "."]
        case [ev.Placed(fires=True), *_]:
            yield [Span("There is no burnt card to revive.", "dim")]
        case [ev.Placed(card=placed), *_] if placing.is_spent(scene, placed):
            yield [Span("No effect: Limited, and this colour has had its turn.", "warn")]
        case _ if card.effect == "swap":
            yield [Span("No effect here. On a live card, it takes that card.", "dim")]
        case _:
            yield about(card)[1]


def _reckoning(scene: Scene, combo: do.Combo, width: int, *, now: bool) -> list[Line]:
    width = min(width, 34)
    cards = [scene.card_on(block) for block in combo.blocks]
    lines: list[Line] = [
        spread([" ", *combo_sum(cards, False)], str(sum(card.value for card in cards)), width)
    ]
    if combo.exxta is not None:
        lines.append(spread([Span(" EXXTA", "bold exxta"), f" on {block_name(combo.exxta)}"], "x2", width))
    total = [Span(str(combos.points(scene, combo)), "bold good")]
    return [*lines, spread(" You score" if now else " A combo worth", total, width)]
