"""The guided first game of Experience: Streetwar."""

from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.cards import Effect
from turfwar_rules.streetwar.city import SIDE
from turfwar_rules.streetwar.state import Setup
from turfwar_tui.play.tutorial import Beat, Lesson

_TARGET = 35


def _at(name: str) -> int:
    return (int(name[1]) - 1) * SIDE + "ABCDE".index(name[0])


def lesson() -> Lesson:
    setup: Setup = make_setup(catalog.load("streetwar"), 2, options={"target": _TARGET})
    deck = list(range(len(setup.cards)))

    def having(effect: Effect) -> list[int]:
        """The best first."""
        cards = [card for card in deck if setup.cards[card].effect == effect]
        return sorted(cards, key=lambda card: -setup.cards[card].value)

    def draw(*cards: int) -> tuple[int, ...]:
        """The faces that take these cards from the deck."""
        faces = []
        for card in cards:
            faces.append(deck.index(card) + 1)
            deck.remove(card)
        return tuple(faces)

    def put(card: int, block: str, say: str = "", dice: tuple[int, ...] = ()) -> Beat:
        label = setup.cards[card].label
        nudge = f"Press the number over {label}, then go to {block}."
        return Beat(do.Place(card, _at(block)), say.replace("CARD", label), dice, _at(block), nudge)

    (best, second, theirs, *blues), (*teals, their_teal) = having("draw"), having("anywhere")[:4]
    (cash, *golds), (swap, *greens), (burn, *reds) = having("hand"), having("swap"), having("burn")
    (revive, *pinks), exxta = having("revive"), having("double")[0]
    opening = (1, *draw(cash, best, second, revive, exxta), *draw(theirs, their_teal, *greens[:3]))
    beats = [
        Beat(
            do.Keep(),
            f"Cards go on the city's blocks, and three of a colour score. The first to {_TARGET} wins this "
            "game. You may change your whole hand once, but press {confirm} to keep it.",
        ),
        Beat(do.Keep()),
        put(
            cash,
            "C2",
            "A card goes beside the deck or another card, and its colour's effect happens. Press the number "
            "of CARD, move to block C2 with the arrows, and press {confirm}.",
        ),
        put(
            best,
            "B3",
            "Play as many cards as you like. CARD draws two more: pick it by its number, and put it on B3.",
            draw(swap, burn),
        ),
        Beat(
            do.EndTurn(), "Save the rest for now. Press {pass} to end your turn; your hand refills to five."
        ),
        put(
            theirs,
            "A3",
            "The cards in the city belong to nobody, so Vic can build on yours.",
            draw(greens[3]),
        ),
        put(their_teal, "D3"),
        Beat(do.EndTurn(), dice=draw(blues[0])),
        put(swap, "C2", "CARD swaps with any live card. Put it on C2, to take that card back."),
        put(cash, "C1", "A card that you take can be played again, effect and all. Put CARD on C1."),
        put(burn, "C4", "CARD burns two cards, to spoil a rival's plans. Put it on C4."),
        Beat(
            do.Burn(_at("D3")), "Point at Vic's card on D3, and press {confirm} to burn it.", star=_at("D3")
        ),
        Beat(
            do.Burn(_at("C1")),
            "Now burn the card on C1. A burnt card is out of play, and scores nothing.",
            star=_at("C1"),
        ),
        put(
            second,
            "B2",
            "Three live cards of one colour, side by side, are a combo. Make one: put CARD on B2.",
            draw(*teals[:2]),
        ),
        put(exxta, "B4", "An CARD card doubles a combo that it touches. Put it on B4."),
        Beat(
            do.Combo((_at("B2"), _at("A3"), _at("B3")), _at("B4")),
            "Score one combo a turn; its cards are then burnt. Press {combo} to see it, then {confirm}.",
        ),
        put(revive, "D2", "Your turn goes on after a combo. Put CARD on D2."),
        Beat(do.Revive(_at("B3")), "It brings one burnt card back to life. Choose B3.", star=_at("B3")),
        Beat(do.EndTurn(), "Keep your teal cards for later, and press {pass}.", draw(teals[2], *reds[:2])),
        put(greens[0], "D1", "Vic is about to play card after card, and all but fill the city."),
        put(greens[1], "D4"),
        put(greens[2], "E4"),
        put(greens[3], "B5"),
        put(blues[0], "A2", dice=draw(golds[0], blues[1])),
        put(golds[0], "B1"),
        put(blues[1], "E3", dice=draw(golds[1], blues[2])),
        put(golds[1], "E2"),
        put(blues[2], "C5", dice=draw(golds[2], blues[3])),
        put(golds[2], "A4"),
        put(blues[3], "E5", dice=draw(golds[3], reds[2])),
        put(golds[3], "D5"),
        Beat(do.EndTurn(), dice=draw(*pinks[:4])),
        put(teals[0], "A1", "No free blocks touch, but teal cards need not. Put CARD on A1."),
        put(teals[1], "E1", "Put CARD on E1, right across the city."),
        put(teals[2], "A5", "Any three teal cards are a combo. Put CARD on A5."),
        Beat(do.Combo((_at("A1"), _at("E1"), _at("A5"))), "Score them: press {combo}, then {confirm}."),
        Beat(do.Clear(), "The city is full. Press {clear} to shuffle its burnt cards back into the deck."),
        Beat(
            do.EndTurn(),
            "You have passed the target. Press {pass}: the round is finished, and then the game.",
            (1, 1, 1),
        ),
        Beat(do.EndTurn()),
    ]
    return Lesson(setup, opening, beats)
