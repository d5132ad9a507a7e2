"""Small games drawn as text, played with scripted dice.

In a drawing, A, B, C and E to G are figures of seat 0, P to T of seat 1, and X to Z of seat 2. Each is a
Punk with fists, standing in the street, unless the test describes it: `A="boss club armed wounds=2 on=^"`.
A trait is written `+lone_wolf`, and turns the house rule on.
"""

import re
from random import Random

import pytest
from msgspec.structs import replace

from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Step
from turfwar_rules.mean import combat, flow
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.board import board_of
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member
from turfwar_rules.mean.setup import Setup
from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.layout import Layout, Place
from turfwar_rules.street.options import chosen_mission

SEATS = ("ABCEFG", "PQRST", "XYZ")


class Dice(ScriptedDice):
    """After the script come faces of 3 or less, so whoever plays next has one action a figure."""

    def __init__(self, faces=()):
        super().__init__(faces)
        self.left, self.low = len(faces), Random(0)

    def _face(self, sides):
        if not self.left:
            return self.low.randint(1, 3)
        self.left -= 1
        return super()._face(sides)


def described(text):
    return {word.partition("=")[0]: word.partition("=")[2] for word in text.split()}


def member(letter, words):
    rank = next((word for word in words if word in ("boss", "warchief", "wimp")), "punk")
    weapon = next((word for word in words if word in ("club", "blade", "chain")), "fists")
    return Member(letter, rank, weapon, tuple(word[1:].replace("_", " ") for word in words if word[0] == "+"))


def laid_out(mission, street, seats):
    """A mission, or a built-in one's id, on a drawing. "=" is the centre, and seat 1 defends."""
    if isinstance(mission, str):
        mission = chosen_mission(GAME.kit().missions, {"mission": mission})
    board = board_of(street)
    places = [
        Place("walls", "a wall", wall, tuple(cells_of(board.tagging_cells(wall))))
        for wall in cells_of(board.tag_walls)
    ]
    drawn = [("centre", "=", None), ("interior", "_", None), ("interiors", "_", None), ("roofs", "^", None)]
    drawn += [("side", "1", 0), ("side", "2", 1), ("opposite", "2", 0), ("opposite", "1", 1)]
    for site, symbol, seat in drawn:
        if cells := tuple(cells_of(street.cells(symbol))):
            places.append(Place(site, f"the {site}", cells[0], cells, seat))
    return Layout(mission, tuple(places), 0, seats - 1 if mission.has_roles else None)


def modifiers(roll):
    """By name, without the Combat Rating."""
    return {modifier.name: modifier.amount for modifier in roll.modifiers[1:]}


class Sketch:
    """Starts in seat 0's Action Phase of turn 1, where A has three actions unless described otherwise.

    Given `command` dice, it starts at that seat's Command & Control Phase instead.
    """

    def __init__(
        self,
        drawing,
        *,
        mission="rumble",
        knockback=True,
        turns=8,
        command=None,
        opened=False,
        traits=False,
        **told,
    ):
        letters = [[letter for letter in seat if letter in drawing] for seat in SEATS]
        words = {letter: described(told.get(letter, "")) for seat in letters for letter in seat}
        plan = re.sub(f"[{''.join(words)}]", lambda found: words[found[0]].get("on", "."), drawing)
        street = StreetMap("mean", "Sketch", 6, 30, plan)
        gangs = [
            Gang(name=seat[0], figures=tuple(member(letter, words[letter]) for letter in seat))
            for seat in letters
            if seat
        ]
        traits = traits or any("+" in text for text in told.values())
        layout = laid_out(mission, street, len(gangs))
        setup = Setup(
            tuple(gangs),
            GAME.kit().cards,
            street,
            turns,
            100,
            layout.mission.id,
            knockback,
            0,
            traits,
            layout,
        )
        self.grid, self.ids = street.grid, {letter: index for index, letter in enumerate(words)}
        marked, scene = replace(street, plan=drawing), GAME.initial(setup)
        if command is None:
            words["A"].setdefault("actions", "3")
        figures = tuple(
            replace(
                figure,
                where="street",
                cell=next(cells_of(marked.cells(figure.name))),
                wounds=int(word.get("wounds", 0)),
                prone="prone" in word,
                missile=figure.missile or "armed" in word,
                inspired="inspired" in word,
                intimidated_by=(1 - figure.seat,) if "intimidated" in word else (),
                die=6 if "actions" in word else 0,
                actions=int(word.get("actions", 0)),
            )
            for figure, word in zip(scene.figures, words.values(), strict=True)
        )
        phase = "action" if command is None else "command"
        scene = replace(scene, figures=figures, turn=1, order=tuple(scene.seats), seat=0, phase=phase)
        scene = replace(scene, opened=street.cells("DW") if opened else 0)
        self._take(flow.advance(Step(scene, GAME.evolve, Dice(command or ()))))

    def _take(self, step):
        assert not step.dice.left, "some scripted faces were never rolled"
        self.scene, self.events = step.state, step.events
        return self

    def __getitem__(self, letter):
        return self.scene.figures[self.ids[letter]]

    @property
    def asked(self):
        return self.scene.pending.seat, self.scene.pending.question

    @property
    def view(self):
        return GAME.view(self.scene, self.scene.pending.seat)

    @property
    def legal(self):
        return list(GAME.legal(self.view))

    def cell(self, x, y=0):
        return self.grid.cell(x, y)

    def at(self, letter):
        return self.grid.xy(self[letter].cell)

    def offered(self, kind):
        """The x and y of every legal command of this kind."""
        return {self.grid.xy(command.cell) for command in self.legal if isinstance(command, kind)}

    def targets(self, kind):
        """The letter of each figure that a legal command of this kind is aimed at."""
        return {
            self.scene.figures[command.target].name for command in self.legal if isinstance(command, kind)
        }

    def attack_on(self, letter, extra=0):
        attacks = combat.open_attacks(self.scene, extra)
        return next(attack for attack in attacks if attack.defender == self.ids[letter])

    def told(self, kind):
        """The events of this kind that the latest command led to."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def spent(self):
        """The latest action and its cost."""
        (acted,) = self.told(ev.Acted)
        return acted.action, acted.cost

    def do(self, command, *faces):
        return self._take(GAME.decide(self.scene, command, Dice(faces)))

    def concede(self, seat):
        return self._take(GAME.concede(self.scene, seat, Dice()))

    def refusal(self, command):
        assert command not in self.legal
        with pytest.raises(Refusal) as refusal:
            self.do(command)
        return refusal.value

    def activate(self, letter):
        return self.do(do.Activate(self.ids[letter]))

    def move(self, x, y=0):
        return self.do(do.Move(self.cell(x, y)))

    def melee(self, letter, *faces, extra=0):
        return self.do(do.Melee(self.ids[letter], extra), *faces)

    def throw(self, letter, *faces, extra=0):
        return self.do(do.Missile(self.ids[letter], extra), *faces)

    def use_weapon(self, letter, *faces):
        return self.do(do.UseWeapon(self.ids[letter]), *faces)

    def decline(self, *faces):
        return self.do(do.Pass(), *faces)

    def end_phase(self, *faces):
        return self.do(do.EndPhase(), *faces)

    def until(self, seat, turn):
        """Everyone idles until that gang's phase of that turn, or the end of the game."""
        while isinstance(self.scene.pending, Decision) and (self.scene.seat, self.scene.turn) != (seat, turn):
            self.end_phase()
        return self

    def finish(self):
        return self.until(None, None).scene.pending
