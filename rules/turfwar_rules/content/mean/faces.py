"""What is printed on a Mean Streets card."""

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.face import Face
from turfwar_rules.mean.cards import Card, WeaponCard
from turfwar_rules.mean.gang import Gang, Member, cards_of, cost
from turfwar_rules.mean.traits import TraitCard

# Wounds have no limit, but few figures outlast this many.
_WOUND_BOXES = 6


def card_face(card: Card) -> Face:
    if isinstance(card, WeaponCard):
        return Face(card.name, "Weapon", card.cost, rules=card.ability)
    if isinstance(card, TraitCard):
        return Face(card.name, "Trait", card.cost, rules=card.text)
    reach = f'{card.command_in_sight}"/{card.command_out_of_sight}"' if card.command_in_sight else "-"
    stats = (("Combat", str(card.combat_rating)), ("Morale", f"{card.morale}+"), ("Command", reach))
    return Face(card.name, "Rank", card.cost, (*stats, ("VP", str(card.victory_points))))


def member_face(member: Member, cards: Cards) -> Face:
    rank, weapon = cards_of(member, cards)
    if not rank or not weapon:
        kind = f"Unknown: {member.rank}, {member.weapon}"
        return Face(member.name, kind, None, gist=kind.lower())
    kind = f"{rank.name} with {weapon.name.lower()}"
    return Face(
        member.name,
        kind,
        cost(member, cards),
        card_face(rank).stats,
        weapon.ability,
        wounds=(_WOUND_BOXES,),
        gist=kind.lower(),
    )


def faces(gang: Gang, cards: Cards) -> list[Face]:
    return [member_face(member, cards) for member in gang.figures]
