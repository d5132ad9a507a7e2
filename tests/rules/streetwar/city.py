"""Positions for tests, drawn as text.

A card is its colour's letter and its value: r4 is the red 4, and x1 to x6 are the Exxta. In a city, a dot is
a free block, # is the deck, and brackets mark a burnt card. Blocks are named A1 to E5.
"""

from itertools import chain, repeat

import pytest
from msgspec.structs import replace

from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import Card
from turfwar_rules.streetwar.city import block_name
from turfwar_rules.streetwar.flow import is_gridlocked
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import EMPTY, Setup

KINDS = {
    "b": ("blue", "draw"),
    "s": ("green", "swap"),
    "g": ("gold", "hand"),
    "r": ("red", "burn"),
    "t": ("teal", "anywhere"),
    "p": ("pink", "revive"),
}
CARDS = (
    *(Card(f"{letter}{value}", *kind, value) for letter, kind in KINDS.items() for value in range(1, 8)),
    *(Card(f"x{number}", "exxta", "double", 0) for number in range(1, 7)),
)
CARD = {card.name: index for index, card in enumerate(CARDS)}
BLOCK = {block_name(block): block for block in range(25)}

GRIDLOCK = """
    b1 g1 r1 p1 b2
    g2 r2 p2 b3 g3
    r3 p3 #  g4 r4
    p4 b4 g5 r5 p5
    b5 g6 r6 p6 x1
"""


def row(cards):
    """A city that is empty but for its second row."""
    return ". . . . . " + cards


def combo(blocks, exxta=None):
    return do.Combo(tuple(BLOCK[name] for name in blocks.split()), BLOCK.get(exxta))


class Play:
    """A game at the start of seat 0's turn. Unless faces are given, each draw takes the deck's first card."""

    def __init__(self, city="", *hands, scores=None, **options):
        hands = [*hands, "", ""][: max(2, len(hands))]
        self.state, self.events = GAME.initial(Setup(CARDS, len(hands), **options)), []
        self.opening = []
        for block, token in enumerate(city.split()):
            if (card := CARD.get(token.strip("()"))) is not None:
                self._stage(ev.CornerDealt(card, block))
                if token.startswith("("):
                    self._stage(ev.Burnt(0, card, block))
        for seat, hand in enumerate(hands):
            cards = tuple(CARD[name] for name in hand.split())
            self._stage(ev.Drew(seat, "deal", len(cards), cards))
        for seat, hand in enumerate(hands):
            if not hand:
                self._stage(ev.Drew(seat, "deal", 5, self.state.deck[-5:]))
        for seat, score in enumerate(scores or ()):
            self._stage(ev.HandScored(seat, score))
        self._stage(ev.TurnStarted(0, 1, False, is_gridlocked(self.scene)))

    def _stage(self, event):
        self.opening.append(event)
        self.state = GAME.evolve(self.state, event)

    @property
    def scene(self):
        return self.state.scene

    @property
    def view(self):
        return GAME.view(self.state, self.scene.pending.seat)

    @property
    def legal(self):
        return list(GAME.legal(self.view))

    def change(self, **changes):
        self.state = replace(self.state, scene=replace(self.scene, **changes))

    def hand(self, seat=0):
        return " ".join(CARDS[card].name for card in self.state.hands[seat])

    def at(self, name):
        block = BLOCK[name]
        if self.scene.blocks[block] == EMPTY:
            return "."
        card = self.scene.card_on(block).name
        return f"({card})" if self.scene.burnt >> block & 1 else card

    def blocks_for(self, card):
        places = [command for command in self.legal if isinstance(command, do.Place)]
        return " ".join(block_name(place.block) for place in places if place.card == CARD[card])

    def do(self, *commands, faces=()):
        for command in commands:
            assert command in self.legal
            self._take(GAME.decide(self.state, command, ScriptedDice(chain(faces, repeat(1)))))
        return self

    def place(self, card, block, faces=()):
        return self.do(do.Place(CARD[card], BLOCK[block]), faces=faces)

    def end(self, turns=1):
        return self.do(*[do.EndTurn()] * turns)

    def concede(self, seat):
        self._take(GAME.concede(self.state, seat, ScriptedDice(repeat(1))))
        return self

    def refusal(self, command, block=None):
        """The rule that refuses a command, or the placing of a card on a block."""
        if block:
            command = do.Place(CARD[command], BLOCK[block])
        assert command not in self.legal
        with pytest.raises(Refusal) as refused:
            GAME.decide(self.state, command, ScriptedDice())
        return refused.value.rule

    def _take(self, step):
        self.state, self.events = step.state, step.events
