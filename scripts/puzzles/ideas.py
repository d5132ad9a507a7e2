"""Names the idea that sets a best line apart from the obvious one. A line with none makes a dull puzzle.

Each function tries its ideas from the most telling down. Their words are in the puzzles' `ideas.toml`.
"""

from collections import Counter

from turfwar_rules.analysis.puzzles.games import teller_of
from turfwar_rules.analysis.puzzles.goals import Score, Seize, TakeOutTwo, quarry_of
from turfwar_rules.analysis.puzzles.lines import moves_of, play_line
from turfwar_rules.mean import commands as mean_do
from turfwar_rules.mean import events as mean_ev
from turfwar_rules.street.missions import events as mission
from turfwar_rules.streetwar import events as city_ev
from turfwar_rules.wild import commands as wild_do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as wild_ev


class Line:
    """What there is to see of a line."""

    def __init__(self, turn, commands):
        self.steps = play_line(turn, commands)
        self.moves = moves_of(self.steps, teller_of(turn.game.id))
        self.events = [event for step in self.steps for event in step.shown.events]
        rolled = self.all(wild_ev.AttackRolled | mean_ev.AttackRolled)
        self.attacks = [event.attack for event in rolled if event.attack.kind != "follow-up"]
        self.pairs = [(attack.attacker, attack.defender) for attack in self.attacks]
        self.kinds = [attack.kind for attack in self.attacks]
        self.edges = Counter()
        for name, amount in (edge for move in self.moves for edge in move.edges):
            self.edges[name] = max(self.edges[name], amount)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def _first(ideas):
    return next((name for name, shows in ideas.items() if shows), None)


def wild(turn, best, obvious):
    quarry, held = quarry_of(turn.goal), turn.start.scene.held[turn.seat]
    effect = held and best.all(wild_ev.EventPlayed) and held.effect

    def gains(name):
        return best.edges[name] > obvious.edges[name]

    def helped(line):
        """Whom the event was played on, or for."""
        played = [(step.command, step.state.scene.attack) for step in line.steps]
        return [
            (attack.attacker, attack.defender) if attack else command.target
            for command, attack in played
            if isinstance(command, wild_do.PlayEvent)
        ]

    def support(line):
        return sum(amount for move in line.moves for name, amount in move.edges if name == "support")

    def exits(line):
        return {
            event.figure: event.cell for event in line.all(wild_ev.Emerged) if event.came_from == "riding"
        }

    def fights(line):
        return sum(one.kind == "fight" and quarry in (None, one.defender) for one in line.attacks)

    def victims(line):
        figures = turn.start.scene.figures
        return sorted(figures[defender].name for _, defender in line.pairs)

    differs, same_order = helped(best) != helped(obvious), best.moves[0].figure == obvious.moves[0].figure
    picks_up = any(event.victim is None for event in best.all(mission.LootTaken))
    armed = isinstance(effect, fx.Edge) and not obvious.all(wild_ev.EventPlayed)
    deeds = len(best.attacks) + len(best.all(wild_ev.Dodged | mission.Tagged | mission.LootDelivered))
    # The event may have been dealt to a gang that has played it already this turn.
    dealt_twice = any(len({*move.edges}) < len(move.edges) for move in best.moves)
    # Figures that look alike may differ by an odd point, which nobody could be asked to see.
    bounties = {(turn.start.scene.figures[figure].name, points) for figure, points in turn.bounties()}
    unfair = isinstance(turn.goal, Score) and len(dict(bounties)) < len(bounties)
    if unfair or dealt_twice or (deeds < 2 and not (picks_up or armed)):
        return None
    return _first(
        {
            "drop-it": isinstance(turn.goal, Seize) and picks_up,
            "double-kick": len(best.all(wild_ev.FollowedUp)) > len(obvious.all(wild_ev.FollowedUp)),
            "clear-the-way": quarry is not None and any(defender != quarry for _, defender in best.pairs),
            "far-stop": exits(best) != exits(obvious) and len(best.attacks) > len(obvious.attacks),
            "other-weapon": armed,
            "long-legs": isinstance(effect, fx.Boost) and differs,
            "save-the-card": isinstance(effect, fx.Edge) and differs and victims(best) == victims(obvious),
            "right-card": isinstance(effect, fx.Edge) and victims(best) != victims(obvious),
            "second-go": isinstance(effect, fx.Spur) and differs and gains("support"),
            "understudy": isinstance(effect, fx.Spur) and differs,
            "soften-up": isinstance(effect, fx.Hazard) and sorted(best.pairs) != sorted(obvious.pairs),
            "close-in": gains("support") and obvious.kinds[:1] == ["throw"] and "throw" not in best.kinds,
            "step-aside": best.kinds[:2] == ["throw", "fight"] and len(best.attacks) > len(obvious.attacks),
            "leave-room": quarry is not None and fights(best) > fights(obvious),
            "share-out": quarry is None
            and len(best.attacks) > 1
            and sorted(best.pairs) != sorted(obvious.pairs),
            "friend-first": support(best) > support(obvious) and not same_order,
        }
    )


def mean(turn, best, obvious):
    quarry = quarry_of(turn.goal)

    def gains(name):
        return best.edges[name] > obvious.edges[name]

    def only_best(kind):
        return len(best.all(kind)) > len(obvious.all(kind))

    def chance(attack):
        return attack.odds.attacker_wins.any

    declines = any(
        step.command == mean_do.Pass() and step.state.perks and step.state.perks[0].kind == "knockback"
        for step in best.steps
    )
    errands = mission.Tagged | mission.GotHome | mission.LootDelivered
    reordered = (
        len(best.pairs) > 1 and sorted(best.pairs) == sorted(obvious.pairs) and best.pairs != obvious.pairs
    )
    if not best.attacks:
        return None
    return _first(
        {
            "drop-it": isinstance(turn.goal, Seize)
            and "missile" in best.kinds
            and only_best(mission.LootTaken),
            "division": isinstance(turn.goal, Score) and best.all(errands),
            "share-out": isinstance(turn.goal, TakeOutTwo | Score)
            and len(best.pairs) > 1
            and sorted(best.pairs) != sorted(obvious.pairs),
            "break-away": only_best(mean_ev.LeaveRolled),
            "clear-the-way": quarry is not None
            and best.pairs[0][1] != quarry
            and best.pairs != obvious.pairs,
            "floor-him": gains("target prone"),
            "stay-close": declines and obvious.all(mean_ev.KnockedBack),
            "inspire": only_best(mean_ev.Inspired),
            "intimidate": only_best(mean_ev.Intimidated),
            "throw-first": best.kinds[:2] == ["missile", "melee"] and obvious.kinds[:1] == ["melee"],
            "gang-up": gains("outnumbered") and len(best.attacks) < len(obvious.attacks),
            "close-in": gains("outnumbered") and "missile" in obvious.kinds and "missile" not in best.kinds,
            "blood-first": reordered and chance(best.attacks[0]) > chance(obvious.attacks[0]),
            "friend-first": gains("outnumbered") and best.moves[0].figure != obvious.moves[0].figure,
        }
    )


def streetwar(turn, best, obvious):
    cards = turn.start.scene.setup.cards
    (combo,) = best.all(city_ev.ComboBurnt) or [None]
    scored = {*combo.cards} if combo else set()
    swaps, revived = best.all(city_ev.Swapped), [event.card for event in best.all(city_ev.Revived)]
    taken = [cards[swap.taken].effect for swap in swaps]
    again = [cards[swap.taken].effect for swap in swaps if swap.taken in turn.start.hands[turn.seat]]
    doubler = combo and combo.exxta is not None and best.steps[-1].shown.state.scene.blocks[combo.exxta]
    draws = [place for place, event in enumerate(best.events) if isinstance(event, city_ev.Drew)]
    return _first(
        {
            "raise-and-take": any(swap.taken in revived for swap in swaps),
            "cash-twice": "hand" in again and all(cash.points > 2 for cash in best.all(city_ev.HandScored)),
            "encore": "revive" in taken and len(revived) > 0 and any(card in scored for card in revived),
            "fill-up": draws and any(isinstance(one, city_ev.HandScored) for one in best.events[draws[0] :]),
            "cuckoo": any(swap.card in scored for swap in swaps),
            "old-exxta": doubler is not False and doubler in revived,
            "move-the-exxta": "double" in taken,
            "fetch": any(swap.taken in scored for swap in swaps),
            "revival": any(card in scored for card in revived),
            "pickpocket": "hand" in taken,
        }
    )


IDEAS = {"wild": wild, "mean": mean, "streetwar": streetwar}
