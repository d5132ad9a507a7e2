"""What Wild in the Streets supplies for lists and packs."""

from collections.abc import Callable

from msgspec.structs import replace

from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.parts.game import CardPart, GameContent, GangPart
from turfwar_rules.content.wild import faces, fill, pack
from turfwar_rules.content.wild.reading import WildReader
from turfwar_rules.content.wild.writing import write_body
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.gang import Gang


def _card_names(gang: Gang) -> tuple[str, ...]:
    return gang.cards + gang.events


def _respelled(gang: Gang, cards: Cards, rename: Callable[[str], str]) -> Gang:
    known = by_name(cards)
    fighters: list[str] = []
    events: list[str] = []
    for names, written_in in ((gang.cards, fighters), (gang.events, events)):
        for name in map(rename, names):
            if card := known.get(fold(name)):
                (events if isinstance(card, EventCard) else fighters).append(card.name)
            else:
                written_in.append(name)
    leader = rename(gang.leader)
    card = known.get(fold(leader))
    return replace(gang, leader=card.name if card else leader, cards=tuple(fighters), events=tuple(events))


CONTENT = GameContent(
    gangs=GangPart(
        gang_type=Gang,
        card_names=_card_names,
        respelled=_respelled,
        card_face=faces.card_face,
        faces=faces.faces,
        completions=fill.completions,
        trimmings=fill.trimmings,
        reader=WildReader,
        write_body=write_body,
    ),
    cards=CardPart(
        read=lambda table, old: [pack.read_card(table, old)], check=pack.check_cards, write=pack.card_table
    ),
)
