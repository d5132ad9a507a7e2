"""What can be asked of a list of either skirmish game."""

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, AnyGang
from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.face import Face
from turfwar_rules.core.game import Kit, Verdict

__all__ = ["AnyGang", "card_names", "faces_of", "respelled", "swapped", "verdict_on"]


def verdict_on(gang: AnyGang, cards: Cards) -> Verdict:
    """What the table would say of a gang, at the gang's own points limit."""
    skirmish = catalog.load(gang.game).skirmish
    assert skirmish
    return skirmish.check_gang(gang, Kit(tuple(cards)), gang.points)


def card_names(gang: AnyGang) -> list[str]:
    """Each card that a list names, once."""
    return list(dict.fromkeys(GANG_PARTS[gang.game].card_names(gang)))


def faces_of(gang: AnyGang, cards: Cards) -> list[Face]:
    """A face for each entry of a list, in its order, at what the list pays for it."""
    return GANG_PARTS[gang.game].faces(gang, cards)


def respelled(gang: AnyGang, cards: Cards) -> AnyGang:
    """The same list with known cards spelled one way, and each in the part of the list where it belongs."""
    return swapped(gang, "", "", cards)


def swapped(gang: AnyGang, old: str, new: str, cards: Cards) -> AnyGang:
    """The list with one card's name put for another's, wherever it stands."""
    changed: AnyGang = GANG_PARTS[gang.game].respelled(gang, cards, lambda name: new if name == old else name)
    return changed
