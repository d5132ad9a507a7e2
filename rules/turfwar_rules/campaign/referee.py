"""From a command to its events. Gangs act in any order, so a command comes with its seat."""

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign import crews, dawn, dusk, orders
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.evolve import evolve
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.campaign.state import Scene, SeasonStep, State, View, initial
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Step, Viewer


def start(setup: Setup, dice: Dice) -> SeasonStep:
    step: SeasonStep = Step(initial(setup), evolve, dice)
    dusk.fall(step)
    return step


def view(state: State, viewer: Viewer) -> View:
    """With `redact`, the only place where a secret leaves the rules."""
    return View(state.scene, viewer, None if viewer is None else state.orders[viewer])


def redact(event: ev.Event, viewer: Viewer) -> ev.Event:
    return ev.Ordered(event.seat, None) if isinstance(event, ev.Ordered) and event.seat != viewer else event


def decide(state: State, seat: int | None, command: do.Command, dice: Dice) -> SeasonStep:
    """Or else a Refusal. Dice are rolled only as a phase ends."""
    step: SeasonStep = Step(state, evolve, dice)
    scene = state.scene
    if scene.phase == "over":
        raise Refusal("season", "The season is over.")
    if isinstance(command, do.Report | do.Miss) != (seat is None) or seat not in (None, *scene.seats):
        raise Refusal("season", "Only a fight can give its result, and only a deadline be missed.")
    match command:
        case do.Report():
            _report(step, command)
        case do.Miss():
            _miss(step, command)
        case do.NextNight():
            if scene.phase != "dawn":
                raise Refusal("season", "This night is not over yet.")
            dusk.fall(step)
        case do.Reply() | do.Send() | do.HandOver():
            assert seat is not None
            _prepare(step, seat, _open_fight(scene, command.fight), command)
        case _:
            assert seat is not None
            _at_dusk(step, seat, command)
    return step


def _at_dusk(step: SeasonStep, seat: int, command: dusk.Purchase | do.Order) -> None:
    scene = step.state.scene
    if scene.phase != "dusk" or seat in scene.ordered:
        raise Refusal("orders", "Your order for tonight has been given, so that must wait for the next dusk.")
    if not isinstance(command, do.Order):
        step.emit(dusk.event_for(scene, seat, command))
        return
    if refusal := orders.why_not(scene, seat, command):
        raise refusal
    step.emit(ev.Ordered(seat, command))
    given = tuple(order for order in step.state.orders if order)
    if len(given) == len(scene.seats):
        step.emit(ev.OrdersRevealed(given, orders.schedule(scene, given, step.dice)))
        _dawn_if_quiet(step)


def _open_fight(scene: Scene, number: int) -> Fight:
    if scene.phase != "fights" or number not in range(len(scene.tonight.fights)):
        raise Refusal("fights", "There is no such fight tonight.")
    fight = scene.tonight.fights[number]
    if fight.result:
        raise Refusal("fights", "That fight is over.")
    return fight


def _prepare(step: SeasonStep, seat: int, fight: Fight, command: do.Reply | do.Send | do.HandOver) -> None:
    scene = step.state.scene
    match command:
        case do.Reply() if fight not in scene.replies_owed(seat):
            raise Refusal("sit-downs", "That is not a sit-down that waits for your answer.")
        case do.Reply(accept=True):
            step.emit(ev.Accepted(seat, fight.number))
        case do.Reply():
            price = min(orders.REFUSAL_REP, scene.gangs[seat].rep)
            step.emit(ev.Refused(seat, fight.number, price, orders.after_refusal(scene, fight)))
        case do.Send():
            if fight not in scene.crews_owed(seat):
                raise Refusal("crews", "That fight is not waiting for your crew.")
            if refusal := crews.why_not(scene, fight, seat, command.fighters):
                raise refusal
            step.emit(ev.Sent(seat, fight.number, crews.lined_up(scene, fight, seat, command.fighters)))
            if command.hand_over and seat in scene.players_of(fight):
                step.emit(ev.HandedOver(seat, fight.number))
        case do.HandOver():
            if seat not in scene.players_of(fight):
                raise Refusal("fights", "That fight is not yours to hand over.")
            step.emit(ev.HandedOver(seat, fight.number))


def _miss(step: SeasonStep, miss: do.Miss) -> None:
    scene = step.state.scene
    if miss.fight is not None:
        for seat in miss.seats:
            _prepare(step, seat, _open_fight(step.state.scene, miss.fight), do.HandOver(miss.fight))
            step.emit(ev.Missed(seat, miss.fight))
    elif scene.phase == "dusk" and miss.seats == scene.waiting:
        # All at once, since to say that one gang has missed its order is to say what that order is.
        for seat in miss.seats:
            step.emit(ev.Missed(seat, None))
            _at_dusk(step, seat, do.Order("downtown") if scene.is_last_night else orders.LIE_LOW)
    elif scene.phase == "fights" and set(miss.seats) <= set(scene.waiting):
        for seat in miss.seats:
            _leave_to_a_bot(step, seat)
    else:
        raise Refusal("deadlines", "Those are not the gangs that the night is waiting for.")


def _leave_to_a_bot(step: SeasonStep, seat: int) -> None:
    """Every sit-down is accepted, which costs no rep, and the hurt stay home."""
    for fight in step.state.scene.replies_owed(seat):
        step.emit(ev.Accepted(seat, fight.number))
    for fight in step.state.scene.crews_owed(seat):
        crew = crews.suggested(step.state.scene, fight, seat)
        _prepare(step, seat, fight, do.Send(fight.number, crew, hand_over=True))
        step.emit(ev.Missed(seat, fight.number))


def _report(step: SeasonStep, report: do.Report) -> None:
    scene = step.state.scene
    if report.night != scene.tonight.number:
        raise Refusal("fights", "That fight was on another night.")
    if not _open_fight(scene, report.fight).ready:
        raise Refusal("fights", "That fight cannot have been played: it is waiting for a crew.")
    step.emit(ev.Reported(report.fight, report.result))
    _dawn_if_quiet(step)


def _dawn_if_quiet(step: SeasonStep) -> None:
    if all(fight.result for fight in step.state.scene.tonight.fights):
        dawn.break_day(step)
