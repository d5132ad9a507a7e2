"""The best way for the active figure to make each attack.

It is the innermost loop of the search, so sets of cells are tested by hand.
"""

from collections.abc import Iterator
from math import inf

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.footing import Choice, Footing, listed
from turfwar_rules.bots.wild.expert.outlook import Outlook
from turfwar_rules.bots.wild.expert.profiles import CHANCE, USUAL_DODGE, USUAL_SKILL, Seen
from turfwar_rules.street.grid import INCH
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.odds import SIDES
from turfwar_rules.wild.state import AttackKind

STRAY = 0.15
"""About how often a throw that misses wounds somebody beside its target."""
FOLLOW_UP = 1.7
"""What a fight is worth that can earn a second, beside one that cannot."""
POOR_THROW = 2
"""A throw this much worse than a fight with the same enemy is not looked for."""
MOST_RALLY = 2


class Strikes:
    def __init__(self, footing: Footing, cells: int) -> None:
        """For attacks from some of its `cells`."""
        self._footing, self._outlook, self._cells = footing, footing.outlook, cells
        self._vantages = _vantages(footing)
        self._ranked: list[int] = []

    def __iter__(self) -> Iterator[Choice]:
        footing, outlook, cells = self._footing, self._outlook, self._cells
        board, figure, mine = outlook.board, outlook.figure, outlook.profile
        stands, reach = footing.walk & cells, mine.reach(figure)
        if stands and not mine.point_blank:
            stands ^= stands & board.grid.touching(footing.enemy, board.walls)
        for seen in outlook.foes:
            foe = seen[0]
            if foe.where != "street" or not reach >> foe.cell & 1:
                continue
            around, relief = board.around(foe.cell), _relief(outlook, seen)
            if around & cells:
                support = mine.backing * min(combat.MAX_SUPPORT, (around & footing.friends).bit_count())
                yield self._fight(seen, around, support, relief)
                if mine.charging + support > mine.throw + POOR_THROW:
                    continue
            if stands and (spots := stands & ground.throwing_at(board, figure, foe)):
                yield self._throw(seen, around, spots, relief)

    def _terms(self, seen: Seen, kind: AttackKind, relief: float) -> tuple[int, float]:
        """The attacker's lead before its own skill, and what a hit is worth."""
        foe, theirs, _, _ = seen
        outlook = self._outlook
        prize, card = outlook.agenda.prize(foe, kind) + relief, outlook.scene.held[outlook.figure.seat]
        if card and isinstance(edge := card.effect, fx.Edge) and edge.roll == kind:
            # Another figure might have used it, so it counts for half.
            return edge.amount // 2 - theirs.dodge, prize * (1 + edge.wounds if foe.wounds > 1 else 1)
        return -theirs.dodge, prize

    def _fight(self, seen: Seen, around: int, support: int, relief: float) -> Choice:
        foe, theirs, _, _ = seen
        footing, outlook = self._footing, self._outlook
        mine, sides, walk = outlook.profile, around & self._cells, footing.walk
        lead, prize = self._terms(seen, "fight", relief)
        lead += support
        most, best = -inf, -1
        for cell in listed(around):
            if not sides >> cell & 1:
                continue
            skill = lead + (mine.fight if walk >> cell & 1 else mine.charging)
            for zone, amount in self._vantages:
                if zone >> cell & 1:
                    skill += amount
            if mine.pins and not movement.push_path(outlook.scene, outlook.figure, cell, foe, 1):
                skill += mine.pins
            gain = CHANCE[skill] * prize
            if (
                mine.follows_up
                and foe.wounds == 1
                and (outlook.board.around(cell) & footing.enemy).bit_count() > 1
            ):
                gain *= FOLLOW_UP
            if (worth := gain + footing.worth(cell)) > most:
                most, best = worth, cell
        lead += mine.charging
        if theirs.counter:
            most -= CHANCE[1 - lead - theirs.counter] * outlook.loss
        lasts = 1 - CHANCE[lead] if foe.wounds == 1 else 1
        for _, friend, reach, to_act in outlook.friends:
            if to_act and reach >> foe.cell & 1:
                most += outlook.weights.teamwork * friend.backing * prize * lasts / SIDES
        return most + outlook.weights.zeal, best, "fight", foe.id

    def _throw(self, seen: Seen, around: int, spots: int, relief: float) -> Choice:
        footing, outlook = self._footing, self._outlook
        figure, stray = outlook.figure, 0.0
        lead, prize = self._terms(seen, "throw", relief)
        if around & (footing.friends | footing.enemy):
            friends = 0 if figure.power(tr.Scatter) else (around & footing.friends).bit_count()
            foes = (around & footing.enemy).bit_count()
            stray = STRAY * prize * (foes - friends) / max(1, foes + friends)
        cells = [self._best_stand(spots)]
        cells += [self._best_stand(spots & zone) for zone, _ in self._vantages if spots & zone]
        most, best = -inf, -1
        for cell in [*cells, figure.cell] if spots >> figure.cell & 1 else cells:
            skill = (
                lead + outlook.profile.throw + (combat.MOVED.amount if footing.pace(cell) == "walk" else 0)
            )
            for zone, amount in self._vantages:
                if zone >> cell & 1:
                    skill += amount
            if (worth := CHANCE[skill] * (prize - stray) + stray + footing.worth(cell)) >= most:
                most, best = worth, cell
        return most + outlook.weights.zeal, best, "throw", seen[0].id

    def _best_stand(self, cells: int) -> int:
        if not self._ranked:
            footing = self._footing
            self._ranked = sorted(listed(footing.open_walk), key=footing.lanes.__getitem__, reverse=True)
        return next(cell for cell in self._ranked if cells >> cell & 1)


def _relief(outlook: Outlook, seen: Seen) -> float:
    """What a wound is worth besides the figure itself: all that taking it out would put a stop to."""
    foe, theirs, reach, to_act = seen
    weights, relief = outlook.weights, outlook.fears.get(foe.id, 0.0)
    for who, stake in outlook.agenda.stakes.items():
        friend = outlook.scene.figures[who]
        if friend.seat != foe.seat and friend.where == "street" and reach >> friend.cell & 1:
            relief += weights.defence * stake * CHANCE[theirs.skill - USUAL_SKILL] * (3 if to_act else 1.5)
    if to_act:
        relief += weights.denial * CHANCE[theirs.skill - USUAL_DODGE]
    for points, place in outlook.wants.places:
        if place >> foe.cell & 1:
            relief += points
    return relief / foe.wounds**2


def _vantages(footing: Footing) -> list[tuple[int, int]]:
    """Where a trait adds to the figure's attacks, and how much."""
    outlook, found = footing.outlook, []
    figure, within = outlook.figure, outlook.board.grid.within
    for leader, _, rally in outlook.scene.having(tr.Rally):
        if leader.seat == figure.seat and leader.id != figure.id:
            found.append((within(leader.cell, INCH * rally.inches), min(rally.amount, MOST_RALLY)))
            break
    if outlook.profile.alone:
        near = 0
        for friend in outlook.scene.on_street(footing.friends):
            near |= within(friend.cell, INCH * tr.ALONE_BEYOND)
        found.append((~near, outlook.profile.alone))
    return found
