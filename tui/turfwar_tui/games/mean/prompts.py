"""The one line that says what is being asked."""

from itertools import pairwise

from turfwar_rules.core.text import counted
from turfwar_rules.mean import combat, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.routes import Route
from turfwar_rules.mean.state import Attack
from turfwar_rules.street.grid import holds, inches
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.events import LootTaken
from turfwar_rules.street.missions.summary import summarise
from turfwar_tui.drawing.lines import Line, Span, joined, percent, width_of
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.plans import Plan
from turfwar_tui.play.skirmish import mission_news

Words = list[Span | str]


def prompt(naming: Naming, question: str, plan: Plan | None) -> Line:
    """For any question but a figure's actions."""
    scene = naming.scene
    target = naming.who(plan.target) if plan and plan.target is not None else None
    if question == "deployment":
        return ["Place ", naming.who(scene.yet_to_deploy()[0]), " here?" if plan else " in your dotted zone."]
    if question == "command":
        assert scene.pool
        die = scene.pool.dice[0]
        gift = f"Give the [{die}], for {counted(ACTIONS[die], 'action')}, to "
        return [gift, target, "?"] if target else [f"{gift}a figure in the shaded range."]
    winner = scene.figures[scene.perks[0].winner]
    lead: Words = [naming.who(winner), " doubled: "]
    if not (plan and target):
        return [*lead, "choose a target, or decline."]
    if plan.attack:
        return [*lead, "follow up on ", target, "?", _chances(plan.attack)]
    if question == "knockback":
        if trait := scene.perks[0].trait:
            return [naming.who(winner), f" won ({trait}): shove ", target, ' back 1" and to the ground?']
        return [*lead, "knock ", target, ' back 1"?']
    if winner.weapon == "Club":
        return [*lead, "club ", target, " to the ground?"]
    return [*lead, "cut ", target, " for a third wound?"]


def action_prompt(naming: Naming, turn: Activation, plan: Plan | None, width: int) -> Line:
    """As fully as fits one line: a second would shift the screen at every move of the cursor."""
    figure = turn.figure
    if plan is None:
        return [naming.who(figure), ": nothing can be done there."]
    if plan.deed == "select":
        assert plan.target is not None
        lost = f"  {figure.name} would lose {counted(figure.actions, 'action')}."
        return ["Act with ", naming.who(plan.target), " instead?", Span(lost if turn.begun else "", "warn")]
    legs = _legs(turn.board, plan.route) if plan.route else []
    deed, note = _deed(naming, turn, plan), _note(turn, plan)
    brief = [f"go {inches(length(turn.board, plan.path))}"] if len(plan.path) > 1 else []
    lead = ": too far. For now, " if plan.deed == "approach" else ": "
    full, short = ([naming.who(figure), lead, *_listed(way, deed), "?"] for way in (legs, brief))
    # The odds of an attack matter more than the way there.
    bare: Line = [naming.who(figure), lead, *deed, "?", note]
    forms = ([*full, note], [*short, note], bare) if plan.attack else ([*full, note], full, [*short, note])
    return next((line for line in forms if width_of(line) <= width), short)


def _listed(legs: list[str], deed: Words) -> Words:
    parts: list[Line] = [*legs, *([deed] if deed else [])]
    return [*joined(parts[:-1], ", "), " and " if len(parts) > 1 else "", *joined(parts[-1:], "")]


def _note(turn: Activation, plan: Plan) -> Span:
    if plan.attack:
        return _chances(plan.attack)
    if plan.deed == "finish" and combat.open_attacks(turn.scene):
        return Span("  It could still attack.", "dim")
    if plan.route and "leave" in plan.route.steps:
        return Span(f"  {percent(movement.chance_to_leave(turn.around))} to get away", "warn")
    return Span(f"  {plan.cost} of {counted(turn.figure.actions, 'action')}" if plan.cost else "", "dim")


def _deed(naming: Naming, turn: Activation, plan: Plan) -> Words:
    if plan.target is not None:
        verbs = {"melee": "fight", "missile": "throw at", "engage": "close with"}
        return [f"{verbs.get(plan.deed, plan.deed)} ", naming.who(plan.target), *_prize(turn, plan)]
    match plan.deed:
        case "tag":
            owner = turn.scene.tagger(plan.spot)
            return ["tag the wall"] if owner is None else ["paint over ", naming.gang(owner)]
        case "home" if plan.route:
            points = plan.route.scene.scores[turn.figure.seat] - turn.scene.scores[turn.figure.seat]
            return [Span(f"get home, for {points} points", "good")]
        case "go" | "approach" if plan.route:
            return [*mission_news.preview(turn.scene.contest, plan.route.events)] or _holding(turn, plan)
        case "activate":
            return ["act next"]
        case "finish":
            return ["stay put and finish"]
        case "stand":
            return ["stand up"]
        case "ready":
            return ["pick up something to throw"]
    return []


def _prize(turn: Activation, plan: Plan) -> Words:
    """The loot that winning a melee would take."""
    if plan.deed != "melee" or plan.target is None:
        return []
    contest = turn.scene.contest
    taken = scoring.wounded(contest, turn.scene.figures[plan.target], turn.figure)
    return [
        Span(f" for {scoring.grab_of(contest, event.loot).name}", "bold objective")
        for event in taken
        if isinstance(event, LootTaken)
    ]


def _holding(turn: Activation, plan: Plan) -> Words:
    """Whether a move steps onto a place that counts, or off it."""
    for marker in summarise(turn.scene.contest, turn.figure.seat).markers:
        before, after = (holds(marker.cells, cell) for cell in (turn.figure.cell, plan.path[-1]))
        if marker.kind in ("hold", "next") and before != after:
            return [
                Span(f"reach {marker.name}", "bold objective")
                if after
                else Span(f"leave {marker.name}", "warn")
            ]
    return []


def _chances(attack: Attack) -> Span:
    wins, loses = attack.odds.attacker_wins, attack.odds.defender_wins.any
    words = f"  {'win' if attack.risky else 'hit'} {percent(wins.any)}, take out {percent(wins.tripled)}"
    return Span(f"{words}, lose {percent(loses)}", "bad" if loses > wins.any else "dim")


def length(board: Board, path: tuple[int, ...]) -> int:
    return sum(board.grid.distance(a, b) for a, b in pairwise(path))


def climbing(board: Board, start: int, end: int) -> str:
    """What a climb between two cells is by."""
    crossing = board.crossing(start, end)
    assert crossing
    way = {"ladder": "up" if holds(board.roofs, end) else "down", "window": "through"}
    return f"{way.get(crossing.barrier, 'over')} the {board.name(crossing.over)}"


def _legs(board: Board, route: Route) -> list[str]:
    """A route in words. Moves and runs that follow each other make one leg."""
    legs: list[str] = []
    path, at, set_off, ran = route.path, 0, None, False
    for command, step in zip(route.commands, route.steps, strict=True):
        before = at
        if isinstance(command, do.Move | do.Climb | do.LeaveMelee):
            at = path.index(command.cell, at)
        elif isinstance(command, do.Open) and command.cell in path[at:]:
            at = path.index(command.cell, at) + 1
        if isinstance(command, do.Move):
            if set_off is None:
                set_off, ran = before, False
            else:
                legs.pop()
            ran = ran or step == "run"
            legs.append(f"{'run' if ran else step} {inches(length(board, path[set_off : at + 1]))}")
            continue
        set_off = None
        if isinstance(command, do.Climb):
            legs.append(f"climb {climbing(board, path[before], command.cell)}")
        elif isinstance(command, do.Open):
            legs.append(f"open the {board.name(command.cell)}")
        elif step != "tag":
            legs.append({"leave": "leave the melee", "stand": "stand up", "ready": "ready a missile"}[step])
    return legs
