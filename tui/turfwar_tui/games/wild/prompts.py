"""The one line that says what is being asked."""

from typing import NamedTuple

from turfwar_rules.street.grid import holds, inches
from turfwar_rules.street.missions.scoring import grab_of, tagged
from turfwar_rules.wild import combat, mending, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.state import Attack, Scene
from turfwar_tui.drawing.lines import Line, Span, percent, width_of
from turfwar_tui.games.wild.chances import chances
from turfwar_tui.games.wild.errands import would_tag
from turfwar_tui.games.wild.mover import Plan
from turfwar_tui.games.wild.naming import Naming, event_name
from turfwar_tui.play.skirmish import mission_news


class Asking(NamedTuple):
    scene: Scene
    seat: int
    question: str
    plan: Plan | None
    attack: tuple[Attack, str | None] | None
    """The plan's attack, and the name of any event that is armed with it."""


def prompt(naming: Naming, asking: Asking, width: int) -> Line:
    scene, seat, question, plan, _ = asking
    last = plan.commands[-1] if plan else None
    match question, last:
        case "setup", _:
            figure = scene.figures[scene.queue[0]]
            rule = (
                "your own ground"
                if scene.setup.has_starts
                else f'more than {2 * figure.move}" from every enemy'
            )
            where = "here?" if plan else f"on a dotted cell: {rule}."
            return ["Place ", naming.who(figure), f" {where}"]
        case "events", do.AddEvent(card=name):
            return [naming.gang(seat), ": shuffle ", event_name(name), " into this turn's deck?"]
        case "activating", do.Activate(figure=chosen):
            return ["Who acts next? ", naming.who(chosen)]
        case "moving", do.Activate(figure=chosen):
            return ["Act with this ", naming.who(chosen), " first?"]
        case "activating", _:
            return [
                "Who acts next? Choose one of the ",
                Span(scene.figures[scene.queue[0]].card.name, "bold"),
                ".",
            ]
        case "hiding" | "transit", _:
            verb = "come out" if question == "hiding" else "get off"
            if plan and plan.purpose:
                return [naming.who(scene.active), f": {verb} here, ", Span(plan.purpose, "objective"), "?"]
            return [naming.who(scene.active), f": {verb} {'here?' if plan else 'on a dotted cell.'}"]
        case "moving" | "attacking", _:
            if plan and asking.attack:
                return _attack(naming, scene, plan, *asking.attack, width)
            return [naming.who(scene.active), ": ", *_action(naming, scene, question, plan)]
    card = scene.held[seat]
    assert card
    if not isinstance(last, do.PlayEvent):
        return [naming.gang(seat), ": choose a figure for ", event_name(card.name), "."]
    on = [] if last.target is None else [Span(" on "), naming.who(last.target)]
    return [naming.gang(seat), ": play ", event_name(card.name), *on, "?" if card.immediate else " now?"]


def _move(plan: Plan) -> str:
    return "" if plan.pace == "stay" else f"{plan.pace} {inches(plan.halves)}"


def _attack(naming: Naming, scene: Scene, plan: Plan, attack: Attack, event: str | None, width: int) -> Line:
    """As fully as fits one line: a second would shift the screen at every move of the cursor."""
    odds, who = chances(scene, attack), naming.who(attack.attacker)
    figures = f"  wound {percent(odds.wound)}, take out {percent(odds.take_out)}, lose {percent(odds.lose)}"
    if any(other.seat == scene.figures[attack.attacker].seat for other in odds.bystanders) and not odds.lose:
        figures = f"  wound {percent(odds.wound)}, take out {percent(odds.take_out)}, may stray"
    tone = "bad" if odds.lose > odds.wound else "dim"
    verb = "fight " if attack.kind == "fight" else "throw at "
    armed: Line = [" with ", event_name(event)] if event else []
    deed: Line = [verb, naming.who(attack.defender), *armed, "?", Span(figures, tone)]
    move = f"{_move(plan)} and " if _move(plan) else ""
    forms: list[Line] = [[who, ": ", move, *deed], [who, ": ", *deed], [verb.capitalize(), *deed[1:]]]
    return next((line for line in forms if width_of(line) <= width), forms[-1])


def _tag(scene: Scene, cell: int) -> list[Span]:
    tags = [
        tagged(scene.contest, scene.active, wall) for wall in missions.walls_to_tag(scene, scene.active, cell)
    ]
    deed = "tag the wall" if all(tag.over is None for tag in tags) else "paint over their tag"
    return [Span(f"{deed} ({sum(tag.points for tag in tags):+})", "bold objective")]


def _finish(scene: Scene) -> list[Span | str]:
    if would_tag(scene):
        return ["finish and ", *_tag(scene, scene.active.cell), "?"]
    if combat.open_attacks(scene):
        return ["finish?", Span("  Any attack would be likely to cost more than it earns.", "dim")]
    return ["finish here?"]


def _action(naming: Naming, scene: Scene, question: str, plan: Plan | None) -> list[Span | str]:
    if plan is None:
        return ["that is out of reach." if question == "moving" else "choose a target, or finish."]
    move, last = _move(plan), plan.commands[-1]
    lead = f"{move} and " if move else ""
    if plan.commands == (do.Pass(),):
        return _finish(scene)
    if isinstance(last, do.Hide):
        loot = scene.progress.carried_by(scene.active.id)
        drop = "" if loot is None else f" That drops {grab_of(scene.contest, loot).name}."
        return [f"{lead}hide in the {scene.setup.board.name(last.place)}?", Span(drop, "warn")]
    arrival = missions.arrival(scene, plan.path[-1]) if question == "moving" and plan.path else ()
    if errand := mission_news.preview(scene.contest, arrival):
        return [lead, *errand, "?"]
    if plan.path and missions.walls_to_tag(scene, scene.active, plan.path[-1]):
        return [lead, *_tag(scene, plan.path[-1]), "?"]
    if isinstance(last, do.Move) and movement.boards_at(scene, last.cell):
        if plan.purpose:
            return [f"{lead}ride ", Span(plan.purpose, "objective"), "?"]
        vehicle = "subway" if holds(scene.setup.board.subways, last.cell) else "bus"
        return [lead, Span(f"board the {vehicle}? That ends the activation, with no attack.", "warn")]
    if plan.path and (friend := mending.patient(scene, scene.active, plan.path[-1])):
        return [f"{lead}patch up ", naming.who(friend), "?", Span("  Unless it attacks.", "dim")]
    if plan.purpose and move:
        return [f"{move} ", Span(plan.purpose, "objective"), "?"]
    if plan.purpose.startswith(("to hold", "and keep")):
        return ["stay ", Span(plan.purpose, "objective"), "?"]
    if not move:
        return ["point at a cell or an enemy to move. Or stay put?"]
    return [f"{move}?", Span("  No throwing after a run." if plan.pace == "run" else "", "dim")]
