"""What is printed on a Wild in the Streets card."""

from collections import Counter

from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.parts.face import Face, TraitFace
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import Card, EventCard
from turfwar_rules.wild.gang import FREE_EVENT_COST, Gang, muster

WINDOWS = {
    "draw": "before a card is drawn",
    "act": "before a figure acts",
    "before-dice": "before the dice",
    "after-dice": "after the dice",
}


def card_face(card: Card) -> Face:
    if isinstance(card, EventCard):
        when = " or ".join(WINDOWS[window] for window in card.windows)
        timing = f"Hold it, and play it {when}." if when else "Played as soon as it is drawn."
        return Face(card.name, "Event", card.cost, (), f"{card.effect.describe()} {timing}", card.flavour)
    kind = f"{card.faction[:1].upper()}{card.faction[1:]} {type(card).__name__.lower()}"
    names = ("move", "fight", "throw", "dodge", "wounds")
    return Face(
        card.name,
        kind if card.figures == 1 else f"{kind}, {card.figures} figures",
        card.cost,
        tuple((name.title(), str(getattr(card, name))) for name in names),
        flavour=card.flavour,
        wounds=(card.wounds,) * card.figures,
        traits=tuple(TraitFace(trait.name, trait.text) for trait in card.traits),
    )


def faces(gang: Gang, cards: Cards) -> list[Face]:
    known = by_name(cards)
    crew = muster(gang, cards)
    roles = Counter(leader=1, free=crew.free_events)
    listed = []
    for name in gang.cards + gang.events:
        card = known.get(fold(name))
        face = card_face(card) if card else Face(name, "Unknown card", None)
        if isinstance(card, EventCard):
            if card.cost == FREE_EVENT_COST and roles["free"]:
                face = face._replace(role="free", cost=0)
        elif name == gang.leader and roles["leader"]:
            face = face._replace(role="leader")
        elif card and crew.faction not in (None, card.faction):
            face = face._replace(role="ally")
        roles[face.role] -= 1
        listed.append(face)
    return listed
