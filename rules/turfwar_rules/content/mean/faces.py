"""What is printed on a Mean Streets card."""

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.face import Face, TraitFace
from turfwar_rules.core.text import find_named
from turfwar_rules.mean.cards import Card, WeaponCard, traits
from turfwar_rules.mean.gang import Gang, Member, cards_of, cost
from turfwar_rules.mean.traits import RANKS, TraitCard

# Wounds have no limit, but few figures outlast this many.
_WOUND_BOXES = 6


def card_face(card: Card) -> Face:
    if isinstance(card, WeaponCard):
        return Face(card.name, "Weapon", card.cost, rules=card.ability, traits=_comes_with(card))
    if isinstance(card, TraitCard):
        kind = "Flaw" if card.cost < 0 else "Trait"
        takers = "" if set(card.ranks) == set(RANKS) else f", for a {' or '.join(card.ranks)}"
        return Face(card.name, kind + takers, card.cost, rules=card.text)
    reach = f'{card.command_in_sight}"/{card.command_out_of_sight}"' if card.command_in_sight else "-"
    stats = (("Combat", str(card.combat_rating)), ("Morale", f"{card.morale}+"), ("Command", reach))
    return Face(card.name, "Rank", card.cost, (*stats, ("VP", str(card.victory_points))))


def _comes_with(weapon: WeaponCard) -> tuple[TraitFace, ...]:
    return (TraitFace(weapon.trait.name, weapon.trait.text),) if weapon.trait else ()


def _bought(name: str, cards: Cards) -> TraitFace:
    card = find_named(name, traits(cards))
    return TraitFace(card.name, card.text, bought=True) if card else TraitFace(name, "Unknown.", bought=True)


def member_face(member: Member, cards: Cards) -> Face:
    rank, weapon = cards_of(member, cards)
    bought = tuple(_bought(name, cards) for name in member.traits)
    if not rank or not weapon:
        kind = f"Unknown: {member.rank}, {member.weapon}"
        return Face(member.name, kind, None, gist=kind.lower(), traits=bought)
    kind = f"{rank.name} with {weapon.name.lower()}"
    return Face(
        member.name,
        kind,
        cost(member, cards),
        card_face(rank).stats,
        weapon.ability,
        wounds=(_WOUND_BOXES,),
        gist=kind.lower(),
        traits=(*bought, *_comes_with(weapon)),
    )


def faces(gang: Gang, cards: Cards) -> list[Face]:
    return [member_face(member, cards) for member in gang.figures]
