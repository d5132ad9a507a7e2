"""The moments of a game that might make a puzzle: each a view and a goal.

The street is always as the game left it. What is varied is what the luck of the deal might have varied.
"""

from itertools import combinations

from msgspec.structs import replace

from turfwar_rules.analysis.puzzles.goals import Score, Seize, TakeOut, TakeOutTwo, Wound
from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.mean import approaches, control
from turfwar_rules.mean import missions as mean_missions
from turfwar_rules.mean.routes import Planner
from turfwar_rules.street.grid import DIAGONAL, INCH
from turfwar_rules.street.missions import scoring
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import event_cards
from turfwar_rules.wild.state import Drawn


def _seizure(scene, foe):
    loot = scene.progress.carried_by(foe.id)
    return [] if loot is None else [Seize(foe.id, loot, scoring.grab_of(scene.contest, loot).name)]


def _helps_an_attack(card):
    match card.effect:
        case fx.Boost(stat=stat, amount=amount):
            return not card.immediate and stat != "dodge" and amount > 0
        case fx.Edge(roll=roll):
            return roll != "dodge"
    return not card.immediate and isinstance(card.effect, fx.Hazard | fx.Spur)


def _holding(view, card):
    """With this event in the player's hand, and none in the enemy's."""
    scene, seat = view.scene, view.viewer
    held = with_item((None,) * len(scene.held), seat, card)
    stash = with_item(scene.stash, seat, tuple(other for other in scene.stash[seat] if other != card))
    *earlier, in_play = (one for one in scene.drawn if one.unit is not None)
    drawn = (*earlier, *([Drawn(seat, card.name)] if card else []), in_play)
    return replace(
        view, scene=replace(scene, held=held, stash=stash, added=(), passed=(), drawn=drawn), secret=None
    )


def _wild_goals(view, movers, rng):
    scene, held = view.scene, view.scene.held[view.viewer]
    distance = scene.setup.board.grid.distance

    def reaches(figure, foe):
        return (
            figure.where == "riding" or distance(figure.cell, foe.cell) <= 2 * INCH * figure.move + DIAGONAL
        )

    enemies = scene.on_street(scene.sides(view.viewer)[1])
    near = [foe for foe in enemies if any(reaches(figure, foe) for figure in movers)]
    blows = len(movers) + (1 if held else 0)
    goals = [goal for foe in near for goal in _seizure(scene, foe)]
    tough = [foe for foe in near if foe.wounds <= blows and (foe.wounds > 1 or not held)]
    goals += [TakeOut(foe.id, foe.name) for foe in rng.sample(tough, min(3, len(tough)))]
    spurred = held and isinstance(held.effect, fx.Spur)
    simple = len(near) <= 3 and len(movers) <= (1 if spurred else 2)
    if simple and len(near) > 1:
        goals.append(TakeOutTwo())
    if simple and near and scene.setup.has_objectives:
        goals.append(Score(1 + max(scoring.takeout_points(scene.setup.staged, foe.worth) for foe in near)))
    return goals if blows > 1 else []


def wild(view, rng):
    """As a card is drawn: with no event in hand, and with one of the gang's own."""
    scene, seat = view.scene, view.viewer
    asked, card_in_play = scene.pending.question, scene.drawn[-1].unit if scene.drawn else None
    if not (scene.turn and scene.deck) or card_in_play is None:
        return
    if asked == "activating" and len(scene.queue) <= 3:
        movers = [scene.figures[figure] for figure in scene.queue]
    elif asked in ("moving", "transit") and not scene.queue and len(scene.survivors(card_in_play)) == 1:
        movers = [scene.active]
    else:
        return
    events = [card for card in scene.setup.crews[seat].events if _helps_an_attack(card)]
    for card in (None, *rng.sample(events, min(len(events), 1 if len(movers) < 3 else 0))):
        dealt = _holding(view, card)
        if asked == "moving" and event_cards.next_to_ask(dealt.scene) == seat:
            dealt = replace(dealt, scene=replace(dealt.scene, pending=Decision(seat, "windows")))
        yield from ((dealt, goal) for goal in _wild_goals(dealt, movers, rng))


def mean(view, rng):
    """As an Action Phase begins. All but two or three of the figures are taken to have acted."""
    scene, seat = view.scene, view.viewer
    if scene.pending.question != "activating" or scene.yet_to_act() != scene.gang(seat):
        return
    planners = [Planner(scene, figure) for figure in scene.yet_to_act()]

    def left_to(crew):
        figures = tuple(one if one.id in crew else replace(one, actions=0) for one in scene.figures)
        return replace(view, scene=replace(scene, figures=figures))

    def reach(foe, spare):
        return {
            each.scene.activated
            for each in planners
            if approaches.contact_cells(each, foe, each.scene.active.actions - spare)
        }

    leaders = {each.scene.activated for each in planners if control.sways(each.scene, each.scene.active)}
    foes = scene.enemies(seat)
    strikers = {foe.id: reach(foe, 1) for foe in foes}
    for foe in foes:
        helpers = sorted(reach(foe, 0) | leaders)
        crews = [crew for size in (2, 3) for crew in combinations(helpers, size)]
        crews = [crew for crew in crews if 1 <= len(strikers[foe.id] & {*crew}) <= 2]
        weak = foe.rank.combat_rating - foe.wounds <= 3
        goal = TakeOut(foe.id, foe.name) if weak else Wound(foe.id, foe.name, 2)
        for crew in rng.sample(crews, min(len(crews), 2)):
            yield left_to(crew), next(iter(_seizure(scene, foe)), goal)
    for crew in combinations([each.scene.activated for each in planners], 2):
        reached = [foe for foe in foes if strikers[foe.id] & {*crew}]
        if 2 <= len(reached) <= 3 and sum(foe.rank.combat_rating - foe.wounds <= 1 for foe in reached) >= 2:
            yield left_to(crew), TakeOutTwo()
        elif 1 <= len(reached) <= 2 and scene.setup.has_objectives and rng.random() < 0.3:
            yield left_to(crew), Score(max(mean_missions.victory_points(scene, foe) for foe in reached) + 1)


def streetwar(view, rng):
    """As a turn begins, in a city too empty to be filled. The goal is then raised as far as it will go."""
    scene, turn = view.scene, view.scene.turn
    fresh = scene.pending.question == "placing" and not (turn.placements or turn.combo_burnt or turn.obliged)
    plain = not (scene.setup.limited or scene.setup.freedom)
    if fresh and plain and scene.free.bit_count() > FULL_HAND and (scene.live | scene.burnt).bit_count() >= 6:
        yield view, Score(16)


POSITIONS = {"wild": wild, "mean": mean, "streetwar": streetwar}
