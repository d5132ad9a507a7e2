"""What a plan does and why, in a line of at most 75 characters."""

from collections.abc import Sequence

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.bots.wild.policy import emerged
from turfwar_rules.bots.wild.timing import at_close_quarters
from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions.events import GotHome, LootDelivered, LootTaken
from turfwar_rules.street.missions.scoring import grab_of
from turfwar_rules.wild import combat, mending, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.event_cards import with_edge
from turfwar_rules.wild.state import Scene, View

NAME_ROOM = 16
"""Names are cut to this length, which none of the built-in ones exceeds."""


def explain(view: View, commands: Sequence[do.Command]) -> str:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if scene.pending.question not in ("moving", "attacking"):
        return _for_command(scene, scene.pending.seat, commands[0])
    reason = _for_plan(scene, _plan_of(scene, commands))
    return reason[0].upper() + reason[1:]


def _plan_of(scene: Scene, commands: Sequence[do.Command]) -> Plan:
    assert scene.activation
    figure, first, last = scene.active, commands[0], commands[-1]
    cell = first.cell if isinstance(first, do.Move) else figure.cell
    pace = scene.activation.pace or movement.routes(scene).to(cell)[0]
    if isinstance(last, do.Fight | do.Throw):
        strike = combat.fight if isinstance(last, do.Fight) else combat.throw
        return Plan(0, cell, last, pace, strike(scene, figure, cell, pace, scene.figures[last.target]))
    finish = last if isinstance(last, do.Hide) else do.Pass()
    return Plan(0, cell, finish, pace, boards=movement.boards_at(scene, cell))


def _short(name: str) -> str:
    return name[:NAME_ROOM].rstrip()


def _name(scene: Scene, figure: int) -> str:
    return _short(scene.figures[figure].name)


def _for_plan(scene: Scene, plan: Plan) -> str:
    assert scene.activation
    board, moved = scene.setup.board, scene.activation.pace
    pace = plan.pace
    first = "" if moved else f"{pace} and "
    match plan.finish:
        case do.Fight(target=target):
            return f"{first}fight {_name(scene, target)}: {_prospects(scene, plan)}."
        case do.Throw(target=target):
            return f"{first}throw at {_name(scene, target)}: {_prospects(scene, plan)}."
        case do.Hide(place=place):
            return f"{first}hide in the {board.name(place)}: nobody can attack you there."
    if deed := _deed(scene, plan):
        return f"{first}{deed}."
    if plan.boards:
        return f"{pace} to the {board.name(plan.cell)}: ride in safety, and act on getting off."
    if not scene.activation.attacked and (friend := mending.patient(scene, scene.active, plan.cell)):
        return f"{first}finish beside {_name(scene, friend.id)}, who then heals."
    planner = Planner(scene)
    if not moved and (lure := planner.goals.main_lure(plan.cell)):
        if lure.kind == "hold" and holds(lure.cells, plan.cell):
            return f"{pace}: help to hold {lure.name}."
        return f"{pace}: {'keep near' if pace == 'stay' else 'make for'} {lure.name}."
    could_attack = planner.attacks()
    if moved:
        return f"finish: {'a stray could hit a friend' if could_attack else 'hiding would gain nothing'}."
    if could_attack:
        return f"{pace}: a safer spot is worth more than the attacks on offer."
    if ground.charge(board, scene.active, plan.cell) & ground.quarry(scene, scene.active.seat):
        return f"{pace}: nobody is in reach yet, but someone should be next turn."
    reason = "this is as good a spot as any" if pace == "stay" else "take up a better position"
    return f"{pace}: nobody is in reach yet, {'and' if pace == 'stay' else 'so'} {reason}."


def _deed(scene: Scene, plan: Plan) -> str:
    """What a plan with no attack does for the mission at once, if anything."""
    assert scene.activation
    if (
        not scene.activation.attacked
        and not plan.boards
        and missions.walls_to_tag(scene, scene.active, plan.cell)
    ):
        return "finish beside the wall, to tag it"
    for event in [] if scene.activation.pace else reversed(missions.arrival(scene, plan.cell)):
        match event:
            case GotHome(points=points):
                return f"get away, for {points} points"
            case LootDelivered(loot=loot, points=points):
                return f"deliver {_short(grab_of(scene.contest, loot).name)}, for {points} points"
            case LootTaken(loot=loot):
                return f"pick up {_short(grab_of(scene.contest, loot).name)}"
    return ""


def _prospects(scene: Scene, plan: Plan) -> str:
    attack = plan.attack
    assert attack
    foe = scene.figures[attack.defender]
    chance = f"{combat.chance(attack):.0%}"
    if foe.wounds == 1 and foe.unit in scene.deck:
        return f"{chance} to take them out before they act"
    odds = f"{chance} to {'take them out' if foe.wounds == 1 else 'wound'}"
    support = [modifier.amount for modifier in attack.attack.modifiers if modifier.name == "support"]
    return f"{odds}, with +{support[0]} support" if support else odds


def _for_command(scene: Scene, seat: int, command: do.Command) -> str:
    card = scene.held[seat]
    match command:
        case do.Place() if scene.setup.has_objectives:
            return "Start here: with the gang, and on the way to the objective."
        case do.Place():
            return "Start here: a gang does best together, and out of the enemy's reach."
        case do.Activate(figure=figure) if not _others_fight(scene, figure):
            return f"Start with {_name(scene, figure)}: the rest can act on how that goes."
        case do.Activate(figure=figure):
            return f"Start with {_name(scene, figure)}: any who touch an enemy do best to go last."
        case do.Emerge(cell=cell):
            fights = Planner(emerged(scene, cell)).attacks()
            return f"Come out here: {'an enemy is in reach' if fights else 'it is the best way forward'}."
        case do.AddEvent(card=name) if at_close_quarters(scene, seat):
            return f"Add {_short(name)}: there should be fighting this turn."
        case do.AddEvent(card=name):
            return f"Add {_short(name)}: you have more events than you are likely to need."
        case do.PlayEvent(target=target):
            assert card
            on = "" if target is None else f" on {_name(scene, target)}"
            return f"Play {_short(card.name)}{on}: {_payoff(scene, seat)}."
    if card:
        return f"Keep {_short(card.name)}: it would do too little just now."
    return "Add no event: keep them for a turn when they will count."


def _others_fight(scene: Scene, first: int) -> bool:
    """Whether some of a card's figures touch an enemy, and this one does not."""
    mates = (scene.figures[mate] for mate in scene.queue)
    fighting = [mate.id for mate in mates if mate.where == "street" and movement.in_contact(scene, mate)]
    return bool(fighting) and first not in fighting


def _payoff(scene: Scene, seat: int) -> str:
    card, attack = scene.held[seat], scene.attack
    assert card
    match card.effect:
        case fx.Edge() as edge if attack:
            before, after = combat.chance(attack), combat.chance(with_edge(attack, card.name, edge))
            return f"the chance of a wound goes from {before:.0%} to {after:.0%}"
        case fx.Reroll():
            return "the dice have gone against you"
        case fx.Shrug():
            return "it saves a wound"
        case fx.Brutal():
            return "it makes this hit count for more"
        case fx.Hazard():
            return "the best target for the odds"
        case fx.Heal():
            return "the wounds most worth healing"
        case fx.Stun():
            return "they have an attack lined up"
        case fx.Encore() | fx.CutIn():
            return "your best attack on offer"
    return "it is worth using now"
