"""What is printed on a card, for every place that shows one."""

from collections import Counter
from typing import Any, NamedTuple

from turfwar_rules.content.gangs.lists import AnyGang, Cards, WildGang, by_name
from turfwar_rules.core.text import fold
from turfwar_rules.mean import gang as mean
from turfwar_rules.mean.cards import RankCard, WeaponCard
from turfwar_rules.wild import gang as wild
from turfwar_rules.wild.cards import EventCard

WINDOWS = {
    "draw": "before a card is drawn",
    "act": "before a figure acts",
    "before-dice": "before the dice",
    "after-dice": "after the dice",
}


# Wounds have no limit in Mean Streets, but few figures outlast this many.
_MEAN_WOUND_BOXES = 6


class Face(NamedTuple):
    name: str
    kind: str
    cost: int | None
    """None for a card that is not known."""
    stats: tuple[tuple[str, str], ...] = ()
    rules: str = ""
    flavour: str = ""
    wounds: tuple[int, ...] = ()
    """What each of its figures can take."""
    role: str = ""
    """In a list: "leader", "ally" or "free"."""

    @property
    def price(self) -> str:
        return "?" if self.cost is None else "free" if self.role == "free" else str(self.cost)


def card_face(card: Any) -> Face:
    if isinstance(card, EventCard):
        when = " or ".join(WINDOWS[window] for window in card.windows)
        timing = f"Hold it, and play it {when}." if when else "Played as soon as it is drawn."
        return Face(card.name, "Event", card.cost, (), f"{card.effect.describe()} {timing}", card.flavour)
    if isinstance(card, WeaponCard):
        return Face(card.name, "Weapon", card.cost, rules=card.ability)
    if isinstance(card, RankCard):
        reach = f'{card.command_in_sight}"/{card.command_out_of_sight}"' if card.command_in_sight else "-"
        stats = (("Combat", str(card.combat_rating)), ("Morale", f"{card.morale}+"), ("Command", reach))
        return Face(card.name, "Rank", card.cost, (*stats, ("VP", str(card.victory_points))))
    kind = f"{card.faction[:1].upper()}{card.faction[1:]} {type(card).__name__.lower()}"
    names = ("move", "fight", "throw", "dodge", "wounds")
    return Face(
        card.name,
        kind if card.figures == 1 else f"{kind}, {card.figures} figures",
        card.cost,
        tuple((name.title(), str(getattr(card, name))) for name in names),
        flavour=card.flavour,
        wounds=(card.wounds,) * card.figures,
    )


def member_face(member: mean.Member, cards: Cards) -> Face:
    rank, weapon = mean.cards_of(member, cards)
    if not rank or not weapon:
        return Face(member.name, f"Unknown: {member.rank}, {member.weapon}", None)
    return Face(
        member.name,
        f"{rank.name} with {weapon.name.lower()}",
        mean.cost(member, cards),
        card_face(rank).stats,
        weapon.ability,
        wounds=(_MEAN_WOUND_BOXES,),
    )


def faces_of(gang: AnyGang, cards: Cards) -> list[Face]:
    """A face for each entry of a list, in its order, at what the list pays for it."""
    if not isinstance(gang, WildGang):
        return [member_face(member, cards) for member in gang.figures]
    known = by_name(cards)
    crew = wild.muster(gang, cards)
    roles = Counter(leader=1, free=crew.free_events)
    faces = []
    for name in gang.cards + gang.events:
        card = known.get(fold(name))
        face = card_face(card) if card else Face(name, "Unknown card", None)
        if isinstance(card, EventCard):
            if card.cost == wild.FREE_EVENT_COST and roles["free"]:
                face = face._replace(role="free", cost=0)
        elif name == gang.leader and roles["leader"]:
            face = face._replace(role="leader")
        elif card and crew.faction not in (None, card.faction):
            face = face._replace(role="ally")
        roles[face.role] -= 1
        faces.append(face)
    return faces
