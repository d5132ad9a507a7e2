"""Event cards: which to add to the deck, when to play one, and on whom."""

from msgspec.structs import replace

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import Planner, quarry, whereabouts
from turfwar_rules.bots.wild.worth import skill, wound_worth
from turfwar_rules.core.game import with_item
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.odds import chance_above, wound_chance
from turfwar_rules.wild.state import Attack, Figure, Modifier, Scene

PATIENCE = 0.3
"""With the whole deck to come, a card is kept unless it earns this share of its cost."""


def engaged(scene: Scene, seat: int) -> list[Figure]:
    """A seat's figures that have an enemy within a charge."""
    board, enemy = scene.setup.board, quarry(scene, seat)
    return [
        figure
        for figure in scene.figures
        if figure.seat == seat
        and (cells := whereabouts(scene, figure) & board.floor)
        and ground.charge(board, ground.first(cells), figure.move) & enemy
    ]


def event_to_add(scene: Scene, seat: int) -> do.AddEvent | do.Pass:
    """The most promising event, unless the turn looks quiet and there are turns enough for the rest."""
    stash = scene.stash[seat]
    card = max(stash, key=lambda card: _promise(scene, seat, card))
    spare = len(stash) > (scene.setup.turns - scene.turn) // 2 + 1
    if engaged(scene, seat):
        return do.AddEvent(card.name)
    return do.AddEvent(min(stash, key=lambda card: card.cost).name) if spare else do.Pass()


def _promise(scene: Scene, seat: int, card: EventCard) -> float:
    own = [figure for figure in scene.figures if figure.seat == seat and figure.where != "out"]
    throwers = sum(figure.throw > figure.fight for figure in own) / len(own)
    match card.effect:
        case fx.Heal() if all(figure.wounds == figure.card.wounds for figure in own):
            return 0
        case fx.Mood(stat="throw", who="all", amount=amount):
            rivals = [figure for figure in scene.on_street() if figure.seat != seat]
            theirs = sum(figure.throw > figure.fight for figure in rivals) / max(1, len(rivals))
            return card.cost * amount * (throwers - theirs)
        case fx.Mood():
            return card.cost * len(own) / 4
        case fx.Edge(roll="throw"):
            return 2 * card.cost * throwers
    return card.cost


def event_to_play(scene: Scene, seat: int) -> tuple[do.PlayEvent | do.Pass, float]:
    """The best use of the held card and its worth, or a pass if a better moment is likely to come."""
    card = scene.held[seat]
    assert card
    uses = [
        (worth_of(scene, seat, card, target), target) for target in event_cards.targets(scene, seat, card)
    ]
    worth, target = max(uses, key=lambda use: use[0])
    to_come = min(1.0, len(scene.deck) / (2 * len(scene.seats)))
    if card.immediate or worth > PATIENCE * card.cost * to_come:
        return do.PlayEvent(target), worth
    return do.Pass(), worth


def worth_of(scene: Scene, seat: int, card: EventCard, target: int | None) -> float:
    if scene.attack:
        return _on_the_dice(scene, scene.attack, seat, card)
    if isinstance(card.effect, fx.Mood):
        return card.cost
    assert target is not None
    figure = scene.figures[target]
    match card.effect:
        case fx.Hazard(attack=attack):
            return (
                wound_chance(attack - figure.dodge) * wound_worth(figure) * (1 + (figure.unit in scene.deck))
            )
        case fx.Heal(amount=amount):
            return min(amount, figure.card.wounds - figure.wounds) * wound_worth(figure)
        case fx.Stun() | fx.Encore():
            return _best_attack(scene, figure)
        case fx.CutIn():
            return sum(_best_attack(scene, mate) for mate in scene.survivors(figure.unit)) / 2
        case fx.Boost(stat=stat, amount=amount):
            return _boost(scene, figure, stat, amount)
    return 0


def _best_attack(scene: Scene, figure: Figure) -> float:
    """What a figure's attack would be worth if it acted now."""
    reach, bonus = ground.charge(scene.setup.board, figure.cell, figure.move), skill(figure)
    return max(
        (
            wound_chance(bonus - other.dodge) * wound_worth(other)
            for other in scene.on_street(reach)
            if other.seat != figure.seat
        ),
        default=0.0,
    )


def _boost(scene: Scene, figure: Figure, stat: fx.Stat, amount: int) -> float:
    if stat == "dodge":
        return abs(amount) * wound_worth(figure) / 10 * bool(_best_attack(scene, figure))
    boosted = replace(figure, boosts=(*figure.boosts, (stat, Modifier("", amount))))
    if scene.activation:
        after = replace(scene, figures=with_item(scene.figures, figure.id, boosted))
        return abs(Planner(after).best().value - Planner(scene).best().value)
    return abs(_best_attack(scene, boosted) - _best_attack(scene, figure)) * (figure.unit in scene.deck)


def _on_the_dice(scene: Scene, attack: Attack, seat: int, card: EventCard) -> float:
    defender = scene.figures[attack.defender]
    stake, attacking = wound_worth(defender), defender.seat != seat
    match card.effect:
        case fx.Edge() as edge:
            better = event_cards.with_edge(attack, card.name, edge)
            return stake * abs(combat.chance(better) - combat.chance(attack))
        case fx.Reroll(whose=whose):
            if attacking == (whose == "own"):
                wounds = chance_above(attack.dodge.total - attack.attack.bonus)
            else:
                wounds = 1 - chance_above(attack.attack.total - 1 - attack.dodge.bonus)
            return stake * float(wounds if attacking else 1 - wounds)
        case fx.Brutal():
            return wound_worth(replace(defender, wounds=defender.wounds - attack.damage))
    return stake
