"""What Mean Streets supplies for lists and packs."""

from collections.abc import Callable

from msgspec.structs import replace

from turfwar_rules.content.mean import faces, fill, pack
from turfwar_rules.content.mean.reading import MeanReader
from turfwar_rules.content.mean.writing import write_body
from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.parts.game import CardPart, GameContent, GangPart
from turfwar_rules.core.text import fold
from turfwar_rules.mean.gang import Gang


def _card_names(gang: Gang) -> list[str]:
    return [name for member in gang.figures for name in (member.rank, member.weapon, *member.traits)]


def _respelled(gang: Gang, cards: Cards, rename: Callable[[str], str]) -> Gang:
    known = by_name(cards)

    def spelled(name: str) -> str:
        card = known.get(fold(rename(name)))
        return str(card.name.lower()) if card else rename(name)

    members = (
        replace(m, rank=spelled(m.rank), weapon=spelled(m.weapon), traits=tuple(map(spelled, m.traits)))
        for m in gang.figures
    )
    return replace(gang, figures=tuple(members))


CONTENT = GameContent(
    gangs=GangPart(
        gang_type=Gang,
        card_names=_card_names,
        respelled=_respelled,
        card_face=faces.card_face,
        faces=faces.faces,
        completions=fill.completions,
        trimmings=fill.trimmings,
        reader=MeanReader,
        write_body=write_body,
    ),
    cards=CardPart(read=lambda table, old: [pack.read_card(table, old)], check=pack.check_cards),
)
