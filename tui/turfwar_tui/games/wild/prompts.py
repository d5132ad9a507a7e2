"""The one line that says what is being asked."""

from turfwar_rules.street.grid import holds, inches
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import commands as do
from turfwar_tui.drawing.lines import Line, Span, percent
from turfwar_tui.games.wild.naming import Naming, event_name
from turfwar_tui.games.wild.plans import Plan


def prompt(naming: Naming, seat: int, question: str, plan: Plan | None) -> Line:
    scene = naming.scene
    last = plan.commands[-1] if plan else None
    match question, last:
        case "setup", _:
            figure = scene.figures[scene.queue[0]]
            where = "here?" if plan else f'on a dotted cell: more than {2 * figure.move}" from every enemy.'
            return ["Place ", naming.who(figure), f" {where}"]
        case "events", do.AddEvent(card=name):
            return [naming.gang(seat), ": shuffle ", event_name(name), " into this turn's deck?"]
        case "activating", do.Activate(figure=chosen):
            return ["Who acts next? ", naming.who(chosen)]
        case "activating", _:
            return [
                "Who acts next? Choose one of the ",
                Span(scene.figures[scene.queue[0]].card.name, "bold"),
                ".",
            ]
        case "hiding" | "transit", _:
            verb = "come out" if question == "hiding" else "get off"
            return [naming.who(scene.active), f": {verb} {'here?' if plan else 'on a dotted cell.'}"]
        case "moving" | "attacking", _:
            return [naming.who(scene.active), ": ", *_action(naming, question, plan)]
    card = scene.held[seat]
    assert card
    if not isinstance(last, do.PlayEvent):
        return [naming.gang(seat), ": choose a figure for ", event_name(card.name), "."]
    on = [] if last.target is None else [Span(" on "), naming.who(last.target)]
    return [naming.gang(seat), ": play ", event_name(card.name), *on, "?" if card.immediate else " now?"]


def _action(naming: Naming, question: str, plan: Plan | None) -> list[Span | str]:
    scene = naming.scene
    if plan is None:
        return ["that is out of reach." if question == "moving" else "choose a target, or finish."]
    move = "" if plan.pace == "stay" else f"{plan.pace} {inches(plan.halves)}"
    lead, last = f"{move} and " if move else "", plan.commands[-1]
    if plan.attack:
        verb = "fight " if plan.attack.kind == "fight" else "throw at "
        odds = Span(f"  {percent(combat.chance(plan.attack))} to wound", "dim")
        return [lead, verb, naming.who(plan.attack.defender), "?", odds]
    if isinstance(last, do.Hide):
        return [f"{lead}hide in the {scene.setup.board.name(last.place)}?"]
    if isinstance(last, do.Move) and movement.boards_at(scene, last.cell):
        vehicle = "subway" if holds(scene.setup.board.subways, last.cell) else "bus"
        return [lead, Span(f"board the {vehicle}? That ends the activation, with no attack.", "warn")]
    if not move:
        return ["point at a cell or an enemy to move. Or stay put?"]
    return [f"{move}?", Span("  No throwing after a run." * (plan.pace == "run"), "dim")]
