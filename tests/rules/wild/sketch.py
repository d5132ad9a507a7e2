"""Small games drawn as text, played with scripted dice.

In a drawing, the letters E to N are figures of seat 0, P to R and T to W of seat 1, and X to Z of seat 2.
Each is on a card of its own with Move 2, one wound, cost 10 and no skill, unless the test says otherwise.
For a mission, the crossing (=) is the centre, the grass (") the yard, and every building a wall to tag.
"""

import re

import pytest
from msgspec.structs import replace

from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Step
from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.layout import Layout, Place
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.wild import combat, flow
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.board import board_of
from turfwar_rules.wild.cards import Character, EventCard
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Crew
from turfwar_rules.wild.odds import SIDES
from turfwar_rules.wild.state import Setup

SEATS = ("EFGHIJKLMN", "PQRTUVW", "XYZ")
PLAIN = {"faction": "mod", "cost": 10, "move": 2, "fight": 0, "throw": 0, "dodge": 0, "wounds": 1}


class Dice(ScriptedDice):
    """Every d10 has to be scripted. A draw that is not takes the first card of the deck."""

    def __init__(self, faces=()):
        super().__init__(faces)
        self.left = len(faces)

    def _face(self, sides):
        if not self.left and sides != SIDES:
            return 1
        self.left -= 1
        return super()._face(sides)


def event(effect, *windows, name="Card"):
    return EventCard(name, 5, effect, windows)


def mission(*objectives, **parts):
    return Mission(game="wild", id="test", title="Test", briefing="A test.", objectives=objectives, **parts)


def laid_out(mission, street):
    """Seat 1 defends."""
    places = [
        Place(site, f"the {site}", cells[0], tuple(cells))
        for site, symbol in (("centre", "="), ("yards", '"'))
        if (cells := list(cells_of(street.cells(symbol))))
    ]
    places += [Place("subways", "the subway", stop, (stop,)) for stop in cells_of(street.cells("S"))]
    for wall in cells_of(street.cells("#")):
        places.append(Place("walls", "the wall", wall, tuple(cells_of(board_of(street).around(wall)))))
    return Layout(mission, tuple(places), defender=1 if mission.has_roles else None)


class Sketch:
    """Starts in turn 1, with the card of `first` just drawn. `squads` put several figures on one card."""

    def __init__(self, drawing, first="E", *, squads=(), stash=(), held=(), turns=8, mission=None, **stats):
        plan = re.sub(f"[{''.join(SEATS)}]", ".", drawing)
        street = StreetMap("wild", "Sketch", 6, 30, plan)
        marked = replace(street, plan=drawing)
        crews, self.ids = [], {}
        for seat, letters in enumerate(SEATS):
            alone = [letter for letter in letters if letter in drawing and letter not in "".join(squads)]
            groups = sorted(alone + [squad for squad in squads if squad[0] in letters])
            for letter in "".join(groups):
                self.ids[letter] = len(self.ids)
            cards = [Character(name=g, figures=len(g), **PLAIN | stats.get(g[0], {})) for g in groups]
            events = [*dict(stash).get(seat, ()), *filter(None, [dict(held).get(seat)])]
            if cards:
                crews.append(Crew(f"Gang {seat}", "", tuple(cards), tuple(events)))
        setup = Setup(tuple(crews), street, turns, 100, layout=mission and laid_out(mission, street))
        self.grid, self.state = street.grid, GAME.initial(setup)
        opening = [ev.Placed(self.ids[letter], next(cells_of(marked.cells(letter)))) for letter in self.ids]
        opening.append(ev.TurnStarted(1, self.scene.deck))
        for seat, card in dict(held).items():
            opening += [ev.EventAdded(seat, card.name), ev.EventDrawn(seat, card.name)]
        if first:
            unit = self[first].unit
            opening += [ev.Shuffled(), ev.CardDrawn(unit, tuple(f.id for f in self.scene.survivors(unit)))]
        step = Step(self.state, GAME.evolve, Dice())
        for fact in opening:
            step.emit(fact)
        self.state, self.events = flow.advance(step).state, []

    def __getitem__(self, letter):
        return self.scene.figures[self.ids[letter]]

    @property
    def scene(self):
        return self.state.scene

    @property
    def asked(self):
        return self.scene.pending.seat, self.scene.pending.question

    @property
    def acting(self):
        return list(self.ids)[self.scene.active.id]

    @property
    def view(self):
        return GAME.view(self.state, self.scene.pending.seat)

    @property
    def legal(self):
        return list(GAME.legal(self.view))

    def cell(self, x, y=0):
        return self.grid.cell(x, y)

    def offered(self, kind):
        """The x and y of every legal command of this kind."""
        return {self.grid.xy(command.cell) for command in self.legal if isinstance(command, kind)}

    def attack_on(self, letter):
        return next(
            attack for attack in combat.open_attacks(self.scene) if attack.defender == self.ids[letter]
        )

    def told(self, kind):
        """The events of this kind that the latest command led to."""
        return [fact for fact in self.events if isinstance(fact, kind)]

    def do(self, command, *faces):
        dice = Dice(faces)
        step = GAME.decide(self.state, command, dice)
        assert not dice.left, "some scripted faces were never rolled"
        self.state, self.events = step.state, step.events
        return self

    def refusal(self, command):
        assert command not in self.legal
        with pytest.raises(Refusal) as refusal:
            self.do(command)
        return refusal.value

    def stay(self, *faces):
        return self.do(do.Stay(), *faces)

    def move(self, x, y=0, *faces):
        return self.do(do.Move(self.cell(x, y)), *faces)

    def hide(self, x, y=0):
        return self.do(do.Hide(self.cell(x, y)))

    def fight(self, letter, *faces):
        return self.do(do.Fight(self.ids[letter]), *faces)

    def throw(self, letter, *faces):
        return self.do(do.Throw(self.ids[letter]), *faces)

    def play(self, letter=None, *faces):
        return self.do(do.PlayEvent(self.ids.get(letter)), *faces)

    def decline(self, *faces):
        return self.do(do.Pass(), *faces)

    def idle(self):
        """Does as little as the rules allow."""
        return self.do(next((c for c in self.legal if isinstance(c, do.Stay | do.Pass)), self.legal[0]))

    def until(self, letter):
        """Everyone idles until this figure's next activation."""
        current = self.scene.turn, self.scene.activation and self.acting
        while not self.scene.activation or self.acting != letter or (self.scene.turn, letter) == current:
            self.idle()
        return self

    def finish(self):
        while hasattr(self.scene.pending, "question"):
            self.idle()
        return self.scene.pending
