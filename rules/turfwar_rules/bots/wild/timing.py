"""Event cards: which to add to the deck, when to play one, and on whom."""

from msgspec.structs import replace

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.bots.wild.worth import skill, wound_worth
from turfwar_rules.core.game import with_item
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.odds import chance_above, hazard_chance, wound_chance
from turfwar_rules.wild.state import Attack, Figure, Modifier, Scene

CLOSE_QUARTERS = 0.3
"""With this share of a gang able to charge, the turn is worth a good card."""
BUSY_TURNS = 3
"""About how many turns of hard fighting a game has, each worth keeping a card for."""
PATIENCE = 0.5
"""With the whole deck to come, a card is kept unless it earns this share of its cost."""


def _standing(scene: Scene, seat: int) -> list[Figure]:
    return [figure for figure in scene.figures if figure.seat == seat and figure.where != "out"]


def at_close_quarters(scene: Scene, seat: int) -> bool:
    """Whether enough of a seat's figures have an enemy within a charge."""
    board, enemy, own = scene.setup.board, ground.quarry(scene, seat), _standing(scene, seat)
    engaged = [
        figure
        for figure in own
        if (cells := ground.whereabouts(scene, figure) & board.floor)
        and ground.charge(board, figure, ground.first(cells)) & enemy
    ]
    return len(engaged) / len(own) >= CLOSE_QUARTERS


def event_to_add(scene: Scene, seat: int) -> do.AddEvent | do.Pass:
    """The most promising event if the gangs are at close quarters, else one that can be spared."""
    stash, own = scene.stash[seat], _standing(scene, seat)
    promise = {card.name: _promise(scene, own, card) for card in stash}
    if at_close_quarters(scene, seat) and max(promise.values()) > 0:
        return do.AddEvent(max(promise, key=promise.__getitem__))
    if len(stash) > min(BUSY_TURNS, scene.setup.turns - scene.turn):
        return do.AddEvent(min(stash, key=lambda card: (card.cost, not _opens_well(card))).name)
    return do.Pass()


def _opens_well(card: EventCard) -> bool:
    """Whether a card is of use before the gangs have met."""
    return isinstance(card.effect, fx.Hazard) or getattr(card.effect, "stat", None) == "move"


def _promise(scene: Scene, own: list[Figure], card: EventCard) -> float:
    throwers = sum(figure.throw > figure.fight for figure in own) / len(own)
    match card.effect:
        case fx.Heal() if all(figure.wounds == figure.card.wounds for figure in own):
            return 0
        case fx.Brutal() if all(other.wounds < 2 for other in scene.figures if other.seat != own[0].seat):
            return 0
        case fx.Mood():
            return card.cost * (1 + len(own)) / 5
        case fx.Edge(roll="throw"):
            return card.cost * (0.5 + throwers)
    return card.cost


def event_to_play(scene: Scene, seat: int) -> do.PlayEvent | do.Pass:
    """The best use of the held card, or a pass if a better moment is likely to come."""
    card = scene.held[seat]
    assert card
    uses = [
        (worth_of(scene, seat, card, target), target) for target in event_cards.targets(scene, seat, card)
    ]
    worth, target = max(uses, key=lambda use: use[0])
    to_come = min(1.0, len(scene.deck) / (2 * len(scene.seats)))
    if card.immediate or worth > PATIENCE * card.cost * to_come:
        return do.PlayEvent(target)
    return do.Pass()


def worth_of(scene: Scene, seat: int, card: EventCard, target: int | None) -> float:
    if scene.attack:
        return _on_the_dice(scene, scene.attack, seat, card)
    if isinstance(card.effect, fx.Mood):
        return card.cost
    assert target is not None
    figure = scene.figures[target]
    match card.effect:
        case fx.Hazard(attack=attack):
            worth = hazard_chance(attack - combat.dodge_of(scene, figure).bonus) * wound_worth(scene, figure)
            return 2 * worth if figure.unit in scene.deck else worth
        case fx.Heal(amount=amount):
            return min(amount, figure.card.wounds - figure.wounds) * wound_worth(scene, figure)
        case fx.Stun():
            return _best_attack(scene, figure)
        case fx.Encore(bonus=bonus):
            return _best_attack(scene, figure, bonus)
        case fx.CutIn(bonus=bonus):
            # They would have acted anyway, if they lived that long.
            mates = scene.survivors(figure.unit)
            return sum(_best_attack(scene, mate, bonus) - 0.7 * _best_attack(scene, mate) for mate in mates)
        case fx.Boost(stat=stat, amount=amount):
            return _boost(scene, figure, stat, amount)
    return 0


def _best_attack(scene: Scene, figure: Figure, bonus: int = 0) -> float:
    """What a figure's attack would be worth if it acted now."""
    reach, bonus = ground.charge(scene.setup.board, figure, figure.cell), bonus + skill(figure)
    return max(
        (
            wound_chance(bonus - other.dodge) * wound_worth(scene, other)
            for other in scene.on_street(reach)
            if other.seat != figure.seat
        ),
        default=0.0,
    )


def _boost(scene: Scene, figure: Figure, stat: fx.Stat, amount: int) -> float:
    if stat == "dodge":
        return abs(amount) * wound_worth(scene, figure) / 10 if _best_attack(scene, figure) else 0
    boosted = replace(figure, boosts=(*figure.boosts, (stat, Modifier("", amount))))
    if scene.activation:
        after = replace(scene, figures=with_item(scene.figures, figure.id, boosted))
        return abs(Planner(after).best().value - Planner(scene).best().value)
    if figure.unit not in scene.deck:
        return 0
    return abs(_best_attack(scene, boosted) - _best_attack(scene, figure))


def _on_the_dice(scene: Scene, attack: Attack, seat: int, card: EventCard) -> float:
    defender = scene.figures[attack.defender]
    stake, attacking = wound_worth(scene, defender), defender.seat != seat
    match card.effect:
        case fx.Edge() as edge:
            better = event_cards.with_edge(attack, card.name, edge)
            harder = combat.chance(better) * _further_wounds(scene, defender, attack, edge.wounds)
            return stake * abs(combat.chance(better) - combat.chance(attack)) + harder
        case fx.Reroll(whose=whose):
            if attacking == (whose == "own"):
                wounds = chance_above(attack.dodge.total - attack.attack.bonus)
            else:
                wounds = 1 - chance_above(attack.attack.total - 1 - attack.dodge.bonus)
            return stake * float(wounds if attacking else 1 - wounds)
        case fx.Brutal(amount=amount):
            return _further_wounds(scene, defender, attack, amount)
    return stake


def _further_wounds(scene: Scene, defender: Figure, attack: Attack, amount: int) -> float:
    left = defender.wounds - attack.damage
    return sum(wound_worth(scene, replace(defender, wounds=left - n)) for n in range(min(amount, left)))
