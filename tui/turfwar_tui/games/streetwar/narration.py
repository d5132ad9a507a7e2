"""The events of a game, as sentences."""

from collections.abc import Iterator, Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import block_name
from turfwar_rules.streetwar.secrecy import scene_after
from turfwar_rules.streetwar.state import Scene
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.streetwar.faces import combo_sum, label, labels


def narrate(
    scene: Scene, events: Sequence[ev.Event], players: Sequence[Span], rule: str, *, shared: bool
) -> list[Line]:
    """`scene` is from before the events. A log that is `shared` names no card that was drawn."""
    lines: list[Line] = []
    for event in events:
        if isinstance(event, ev.TurnStarted) and event.round != scene.round:
            lines.append([Span(f"{rule * 2} Round {event.round} {rule * 2}", "accent")])
        lines += [*_cards(scene, event, players, shared), *_course(scene, event, players)]
        scene = scene_after(scene, event)
    return lines


def _cards(scene: Scene, event: ev.Event, players: Sequence[Span], shared: bool) -> Iterator[Line]:
    cards = scene.setup.cards
    match event:
        case ev.Placed(seat=seat, card=card, block=block):
            yield [players[seat], " put ", label(cards[card]), f" on {block_name(block)}."]
        case ev.Swapped(seat=seat, card=card, block=block, taken=taken):
            swap: Line = [label(cards[card]), " for ", label(cards[taken])]
            yield [players[seat], " swapped ", *swap, f" on {block_name(block)}."]
        case ev.HandScored(points=points):
            yield ["  It scored ", Span(str(points), "bold good"), "."]
        case ev.Burnt(card=card, block=block) | ev.Revived(card=card, block=block):
            verb = "  Burnt " if isinstance(event, ev.Burnt) else "  Revived "
            yield [verb, label(cards[card]), f" on {block_name(block)}."]
        case ev.Drew(occasion="effect", count=count, cards=drawn):
            named = (
                labels([cards[card] for card in drawn]) if drawn and not shared else [counted(count, "card")]
            )
            yield ["  Drew ", *named, "."]
        case ev.ComboBurnt(seat=seat, cards=burnt, exxta=exxta, points=points):
            combo = combo_sum([cards[card] for card in burnt], exxta is not None)
            yield [players[seat], " scored a combo: ", *combo, " = ", Span(str(points), "bold good"), "!"]
        case ev.CornerDealt(card=card, block=block):
            yield [label(cards[card]), f" starts on {block_name(block)}."]


def _course(scene: Scene, event: ev.Event, players: Sequence[Span]) -> Iterator[Line]:
    match event:
        case ev.FirstChosen(seat=seat):
            yield [players[seat], " will go first."]
        case ev.HeadStarted(seat=seat, points=points):
            yield [players[seat], f" got a head start of {points}."]
        case ev.Kept(seat=seat):
            yield [players[seat], " kept the deal."]
        case ev.Mulliganed(seat=seat):
            yield [players[seat], " took a new hand."]
        case ev.Cleared(gridlock=True):
            yield [Span("Gridlock! The whole city went back into the deck.", "bold warn")]
        case ev.Cleared(blocks=blocks):
            yield f"The city was full: {counted(len(blocks), 'burnt card')} went back into the deck."
        case ev.TurnStarted(gridlock=gridlock):
            if scene.round and not (
                scene.turn.placements or scene.turn.combo_burnt or scene.turn.seat in scene.conceded
            ):
                yield [players[scene.turn.seat], " passed."]
            if gridlock:
                yield [Span("Gridlock: the city is full, with nothing to clear and no combo.", "warn")]
        case ev.LastRoundBegan(seat=seat):
            yield [
                players[seat],
                Span(f" reached {scene.setup.target}: this round is the last!", "bold warn"),
            ]
        case ev.Conceded(seat=seat):
            yield [players[seat], " conceded."]
