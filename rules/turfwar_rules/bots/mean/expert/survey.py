"""What it would mean for the active figure to stand on a cell, as features."""

from functools import lru_cache
from typing import NamedTuple

from turfwar_rules.bots.mean.expert.goals import REASONS, Goals, lead_on
from turfwar_rules.bots.mean.expert.habits import Row
from turfwar_rules.bots.mean.expert.threats import Threat, threat_of
from turfwar_rules.bots.mean.ground import strongholds
from turfwar_rules.bots.mean.worth import exchange, might, stakes_of
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import RUN, Surroundings
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Figure
from turfwar_rules.street.grid import DIAGONAL, INCH, cells_of, mask_of

COMPANY = 4 * INCH
USUAL_POINTS = 5
"""Objectives are measured in these, so that every feature is about as large."""


class Danger(NamedTuple):
    """`near` enemies could charge with two actions, and `far` ones with three."""

    harm_in_melee: float = 0
    harm_near: float = 0
    harm_far: float = 0
    harm_mobbed: float = 0
    harm_before_scoring: float = 0
    harm_with_friends: float = 0
    harm_in_stronghold: float = 0
    enemies_near: float = 0
    enemies_far: float = 0
    bounty_near: float = 0
    bounty_far: float = 0
    chance_near: float = 0
    chance_far: float = 0


class Melee(NamedTuple):
    engaged: float = 0
    sets_up: float = 0
    """What outnumbering adds to the attacks of friends that have yet to act."""
    relieves: float = 0
    pins: float = 0
    pins_might: float = 0
    pins_wanted: float = 0
    pins_at_gate: float = 0
    holds_fast: float = 0
    """How much harder it is for the enemy to leave than for the figure."""
    holds_wanted_fast: float = 0
    chance_in_melee: float = 0


class Station(NamedTuple):
    moved: float
    commanded: float
    commands: float
    company: float
    stronghold: float
    on_roof: float
    screens: float
    tips_post: float
    pads_post: float
    awaits_post: float
    bars_inside: float
    bars_outside: float
    at_gate: float
    awaits_next_post: float
    bars_next_inside: float
    at_next_gate: float


JOURNEYS = tuple(f"{reason}_{measure}" for reason in REASONS for measure in ("gained", "close", "in_time"))
PLACE = (*Danger._fields, *Melee._fields, *Station._fields, *JOURNEYS)
_NO_DANGER, _NO_MELEE = Danger(), Melee()
_SLOTS = {reason: 3 * index for index, reason in enumerate(REASONS)}


class Survey:
    """These loops are the hottest of a playout."""

    def __init__(self, around: Surroundings, goals: Goals, reach: int) -> None:
        self.around, self.scene, self.figure, self.board = around, around.scene, around.figure, around.board
        scene, figure, within = self.scene, self.figure, self.board.grid.within
        self.goals, self.offers = goals.of(around), goals.offers(scene, figure)
        self.bounty = goals.bounty(scene, figure) / USUAL_POINTS
        self.stakes = stakes_of(scene, figure)
        self.friends = [each for each in scene.gang(figure.seat) if each.id != figure.id]
        self.allies = around.occupied & ~around.enemies
        threats = [
            threat_of(around, enemy, reach, self.stakes, goals.bounty(scene, enemy) / USUAL_POINTS)
            for enemy in scene.enemies(figure.seat)
        ]
        self.threats = [threat for threat in threats if threat]
        self.strongholds = strongholds(self.board)
        self._reply_comes = scene.order[-1] != figure.seat
        self._command = figure.rank.command_in_sight * INCH
        self.commanded = 0
        """The cells in the range of a leader who outranks the figure, and has made his move."""
        for friend in self.friends:
            if not friend.actions and friend.rank.command_in_sight > figure.rank.command_in_sight:
                self.commanded |= within(friend.cell, friend.rank.command_in_sight * INCH)
        self._posts = [
            (offer.lure, lead_on(around, offer.lure.cells), doorsteps(self.board, offer.lure.cells))
            for offer in self.offers
            if offer.lure.kind == "hold"
        ]
        self._wards = [goal.cells.bit_length() - 1 for goal in self.goals if goal.reason == "ward"]
        self._journeys = [
            (_SLOTS[reason], way.runs, way.runs(figure.cell), min(2.0, points / USUAL_POINTS), time)
            for reason, way, _, points, time in self.goals
        ]
        self._places: dict[int, Row] = {}

    def place(self, cell: int) -> Row:
        """In the order of `PLACE`."""
        if (row := self._places.get(cell)) is None:
            row = self._places[cell] = (*self._fighting(cell), *self._station(cell), *self._journey(cell))
        return row

    def departure(self, cell: int) -> Row:
        """The same for a cell by which the figure leaves the map."""
        return (0.0,) * (len(PLACE) - len(JOURNEYS)) + tuple(self._journey(cell))

    def _journey(self, cell: int) -> list[float]:
        row = [0.0] * len(JOURNEYS)
        for slot, runs, before, size, time in self._journeys:
            trip = runs(cell)
            spare = time - trip
            row[slot] = before - trip
            row[slot + 1] = 2 * size / (1 + trip)
            row[slot + 2] = size * spare / (0.8 + abs(spare))
        return row

    def _fighting(self, cell: int) -> Row:
        foes, near, far = [], [], []
        for threat in self.threats:
            if threat.far >> cell & 1:
                if threat.contact >> cell & 1:
                    foes.append(threat)
                elif threat.near >> cell & 1 and not threat.mob:
                    near.append(threat)
                elif not threat.mob or threat.near >> cell & 1:
                    far.append(threat)
        if not (foes or near or far):
            return (*_NO_DANGER, *_NO_MELEE)
        return (*self._danger(cell, foes, near, far), *(self._melee(foes) if foes else _NO_MELEE))

    def _danger(self, cell: int, foes: list[Threat], near: list[Threat], far: list[Threat]) -> Danger:
        mine, in_melee, mobbed, bounty_near = might(self.figure), 0.0, 0.0, 0.0
        punch, worst = -99, None
        for threat in foes:
            attack = threat.might + 1 - threat.mob
            in_melee += max(0.0, exchange(attack, mine + 1 - len(foes), threat.stakes, self.stakes))
            if attack > punch:
                punch, worst = attack, threat
        harm_near = harm_far = chance_near = chance_far = wounding = 0.0
        for threat in near:
            harm_near, chance_near = max(harm_near, threat.harm), max(chance_near, threat.chance)
            if threat.charge > punch:
                punch, worst = threat.charge, threat
        for threat in far:
            harm_far, chance_far = max(harm_far, threat.harm), max(chance_far, threat.chance)
            wounding = max(wounding, threat.wounding)
        if worst:
            defence = mine - min(3, len(foes) + len(near) - 1)
            mobbed = max(0.0, exchange(punch, defence, worst.stakes, self.stakes))
            if self.bounty:
                bounty_near = self.bounty * odds(punch, defence).attacker_wins.any
        harm = mobbed + harm_far / 3
        friends = (self.board.grid.within(cell, RUN) & self.allies).bit_count()
        return Danger(
            in_melee,
            harm_near,
            harm_far,
            mobbed,
            harm if self._reply_comes else 0,
            harm * min(3, friends) / 3,
            harm if self.strongholds >> cell & 1 else 0,
            len(near) / 2,
            len(far) / 2,
            bounty_near,
            self.bounty * wounding,
            chance_near,
            chance_far,
        )

    def _melee(self, foes: list[Threat]) -> Melee:
        sets_up = relieves = pins = pins_might = pins_wanted = at_gate = fast = wanted_fast = chance = 0.0
        mine = might(self.figure)
        for threat in foes:
            sets_up += self.set_up(threat)
            grip = max(-1.0, min(1.0, (mine - threat.might) / 4))
            if threat.mob:
                relieves += max(0, threat.might + 2) / 6
            else:
                pins, pins_might = pins + 1, pins_might + threat.might / 4
                at_gate += self.board.thresholds >> threat.enemy.cell & 1
                fast += grip
            pins_wanted += threat.bounty / (1 + threat.mob)
            wanted_fast += threat.bounty * grip
            blow = exchange(mine + 2 - len(foes), threat.might - threat.mob, self.stakes, threat.stakes)
            chance = max(chance, blow)
        return Melee(1, sets_up, relieves, pins, pins_might, pins_wanted, at_gate, fast, wanted_fast, chance)

    def set_up(self, threat: Threat) -> float:
        """What a further -1 on an enemy adds to the best two attacks that friends could still make."""
        return sum(sorted([self._help(threat, friend) for friend in self.friends])[-2:])

    def _help(self, threat: Threat, friend: Figure) -> float:
        if not friend.actions:
            return 0.0
        beside = threat.contact >> friend.cell & 1
        gap = self.board.grid.distance(friend.cell, threat.enemy.cell) - DIAGONAL
        extra = friend.actions - 1 - (0 if beside else max(1, -(-gap // RUN)))
        if extra < 0:
            return 0.0
        attack, defence = might(friend) + extra, threat.might - threat.mob + beside
        stakes = stakes_of(self.scene, friend), stakes_of(self.scene, threat.enemy, friend.seat)
        helped, alone = exchange(attack, defence - 1, *stakes), exchange(attack, defence, *stakes)
        return max(0.0, helped) - max(0.0, alone)

    def _station(self, cell: int) -> Station:
        board, bit, within = self.board, 1 << cell, self.board.grid.within
        tips = pads = awaits = inside = outside = at_gate = screens = 0.0
        awaits_next = inside_next = at_next_gate = 0.0
        for lure, lead, steps in self._posts:
            size = min(2.0, lure.points / USUAL_POINTS)
            if lure.opens > self._posts[0][0].opens:
                if lure.cells & bit:
                    awaits_next, inside_next = 1.0 if lead <= 0 else 0.3, self.strongholds >> cell & 1
                elif steps & bit:
                    at_next_gate = 1.0
            elif lure.cells & bit:
                if lure.opens > self.scene.turn:
                    awaits = 1.0
                elif lead in (-1, 0):
                    tips = size
                else:
                    pads = size
                inside = 1.0 if self.strongholds & bit else 0.0
            elif steps & bit:
                outside, at_gate = (1.0, 0.0) if lead > 0 else (0.0, 1.0)
        for ward in self._wards:
            if within(ward, 2 * DIAGONAL) & bit:
                distance = board.grid.distance
                exposed = [
                    distance(each.enemy.cell, ward) > distance(each.enemy.cell, cell) for each in self.threats
                ]
                screens = sum(exposed) / 3
        return Station(
            cell != self.figure.cell,
            self.commanded >> cell & 1,
            (within(cell, self._command) & self.allies).bit_count() / 2 if self._command else 0,
            bool(within(cell, COMPANY) & self.allies),
            self.strongholds >> cell & 1,
            board.roofs >> cell & 1,
            screens,
            tips,
            pads,
            awaits,
            inside,
            outside,
            at_gate,
            awaits_next,
            inside_next,
            at_next_gate,
        )


@lru_cache(maxsize=256)
def doorsteps(board: Board, place: int) -> int:
    """The cells just outside a place's doors and windows, and at the foot of its ladders."""
    ways = [crossing for cell in cells_of(place & board.thresholds) for crossing in board.crossings[cell]]
    return mask_of(way.end for way in ways) & ~place
